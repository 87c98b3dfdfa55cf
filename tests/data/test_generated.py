import numpy as np
import pytest
from pydantic import TypeAdapter

from mlplab.content.starters import STARTERS
from mlplab.data.generated import generate
from mlplab.spec.data import Data

GENERATED = [spec.data.name for spec in STARTERS if hasattr(spec.data, "samples")]


def draw(name, **options):
    return generate(TypeAdapter(Data).validate_python({"name": name, "samples": 2000, **options}))


@pytest.mark.parametrize("name", GENERATED)
def test_three_samples_are_drawn_apart_and_repeat_with_the_seed(name):
    first, again, other = draw(name), draw(name), draw(name, seed=1)
    assert [len(targets) for _, targets in first] == [2000] * 3
    assert len(np.unique(np.concatenate([inputs for inputs, _ in first]), axis=0)) == 6000
    assert all(np.array_equal(a[0], b[0]) for a, b in zip(first, again, strict=True))
    assert not np.array_equal(first[1][0], other[1][0])


@pytest.mark.parametrize("name", GENERATED)
def test_noise_changes_every_set(name):
    clean, noisy = draw(name)[0], draw(name, noise=0.5)[0]
    assert not all(np.array_equal(a, b) for a, b in zip(clean, noisy, strict=True))


def test_circle():
    points, labels = draw("circle")[0]
    radius = np.hypot(*points.T)
    assert radius[labels == 1].max() <= 2.5 < 3.5 <= radius[labels == 0].min() < radius.max() <= 5
    assert labels.mean() == 0.5


def test_xor():
    points, labels = draw("xor")[0]
    assert np.abs(points).min() >= 0.3
    assert np.array_equal(labels, points.prod(axis=1) > 0)


def test_gauss():
    points, labels = draw("gauss", noise=0.5)[0]
    assert points[labels == 1].mean(axis=0) == pytest.approx([2, 2], abs=0.2)
    assert points[labels == 0].var(axis=0) == pytest.approx([4, 4], rel=0.15)


def test_spiral():
    points, labels = draw("spiral")[0]
    arm = np.where(labels[:, None], points, -points)
    radius = np.hypot(*arm.T)
    angle = radius / 5 * 1.75 * 2 * np.pi
    assert arm == pytest.approx(np.stack([radius * np.sin(angle), radius * np.cos(angle)], axis=1))


def test_plane_and_cones():
    points, heights = draw("plane")[0]
    assert heights == pytest.approx(points.sum(axis=1) / 10)
    points, heights = draw("cones", samples=50_000)[0]
    for centre, height in {(-4, 2.5): 1, (0, 2.5): -1, (4, -2.5): -1, (0, 0): 0}.items():
        assert heights[np.hypot(*(points - centre).T).argmin()] == pytest.approx(height, abs=0.05)


def test_parabola_trains_on_evenly_spaced_points():
    x, y = draw("parabola", samples=200)[0]
    assert x[:, 0] == pytest.approx(np.linspace(-2, 2, 200))
    assert y == pytest.approx(x[:, 0] ** 2)


@pytest.mark.parametrize("name", ["blobs", "random"])
def test_the_number_of_classes(name):
    assert set(draw(name, classes=5)[0][1]) == set(range(5))
