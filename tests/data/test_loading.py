import math

import numpy as np
import pytest
import torch
from pydantic import TypeAdapter
from sklearn import datasets as bundled
from torchvision.transforms import InterpolationMode
from torchvision.transforms.functional import rotate

from mlplab.data.dataset import turn
from mlplab.data.loading import Datasets
from mlplab.data.scaling import Scale
from mlplab.data.splitting import split
from mlplab.spec.data import Data


def data(name, **options):
    return TypeAdapter(Data).validate_python({"name": name, **options})


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "diabetes", "digits"])
def test_the_catalog_agrees_with_scikit_learn(name, datasets):
    original, problem = getattr(bundled, f"load_{name}")(), data(name).problem
    loaded = datasets.get(data(name))
    assert (len(loaded.train), problem.inputs) == (problem.training_rows, original.data.shape[1])
    assert sorted(torch.cat([loaded.train, loaded.val, loaded.test])) == list(
        range(len(original.data))
    )
    assert list(problem.labels or []) == list(original.get("target_names", []))
    assert name == "digits" or list(problem.columns) == list(original.feature_names)


@pytest.mark.parametrize("name", ["wine", "diabetes"])
def test_columns_are_scaled_by_the_training_rows_alone(name, datasets):
    loaded = datasets.get(data(name))
    inputs = loaded.inputs(loaded.train)
    assert inputs.mean(dim=0).abs().max() < 1e-5
    assert (inputs.std(dim=0, correction=0) - 1).abs().max() < 1e-5
    assert loaded.inputs(loaded.val).mean(dim=0).abs().max() > 0.01


def test_a_constant_column_is_not_divided_by_a_tiny_number():
    scale = Scale(2)
    scale.fit(torch.tensor([[20, 0.1]] * 7))
    assert scale(torch.tensor([[21, 0.1]])).tolist() == [[1, 0]]


def test_a_split_of_sorted_rows_is_shuffled_and_stratified():
    classes = np.repeat([0, 1, 2, 3], [100, 50, 49, 1])
    train, val, test = split(classes, [0.2, 0.2], seed=0)
    assert 199 in train
    for part in (val, test):
        assert np.bincount(classes[part]) == pytest.approx([20, 10, 10], abs=1)
    assert set(val) != set(split(classes, [0.2, 0.2], seed=1)[1])


def test_features(datasets):
    names = ["x2", "x1^2", "x2^2", "x1*x2", "sin(x1)", "sin(x2)", "x1"]
    prepared = datasets.get(data("xor", features=names)).prepare(torch.tensor([[2.0, 3.0]]))
    assert prepared[0].tolist() == pytest.approx([3, 4, 9, 6, math.sin(2), math.sin(3), 2])


def test_every_variant_of_an_image_set_shares_one_copy(datasets):
    plain = datasets.get(data("mnist", standardize=False))
    shuffled = datasets.get(data("mnist", standardize=False, shuffle_pixels=True))
    assert plain.raw is shuffled.raw
    assert datasets.get(data("mnist", standardize=False)) is plain

    before, after = plain.inputs(plain.val), shuffled.inputs(shuffled.val)
    assert torch.equal(before, plain.raw[plain.val] / 255)
    assert torch.equal(before[:, shuffled.prepare.order], after)
    assert not torch.equal(before, after)


def test_rotation_is_torchvisions_and_touches_training_batches_only(datasets):
    loaded = datasets.get(data("mnist", rotate=10))
    pixels = loaded.raw[:1].float()
    expected = rotate(pixels.view(1, 28, 28), 25, InterpolationMode.BILINEAR).flatten(1)
    assert (turn(pixels, torch.tensor([math.radians(25)])) - expected).abs().max() < 0.01

    rows = loaded.train[:4]
    assert torch.equal(loaded.inputs(rows), datasets.get(data("mnist")).inputs(rows))
    assert not torch.equal(loaded.inputs(rows, training=True), loaded.inputs(rows, training=True))


def test_the_real_mnist(real_images):
    loaded = Datasets(real_images, torch.device("cpu")).get(data("mnist"))
    assert [len(loaded.train), len(loaded.val), len(loaded.test)] == [54_000, 6_000, 10_000]
    assert loaded.targets[loaded.test[:5]].tolist() == [7, 2, 1, 0, 4]
    scale = loaded.prepare.scale
    assert [scale.centre[0] / 255, scale.spread[0] / 255] == pytest.approx(
        [0.1307, 0.3081], abs=1e-3
    )
