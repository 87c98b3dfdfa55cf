"""The layers' spaces, against PyTorch written out by hand."""

from base64 import b64decode
from itertools import pairwise

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from mlplab.content.starters import STARTERS
from mlplab.data.loading import Datasets
from mlplab.engine.slicing import complete
from mlplab.errors import BadInputError
from mlplab.views.space import space, spaces
from tests.support.looking import hand_trained, subject_of
from tests.support.specs import layer, linear, small, specs

# A bias before batch norm has only rounding errors for a gradient, which Adam would follow.
BLOCK = layer("residual", layers=[linear(2, bias=False), layer("batchnorm"), layer("tanh")])
NARROW = [linear(5, enabled=False), linear(2), BLOCK, layer("dropout", p=0.3)]
WIDE = [linear(12), layer("batchnorm"), layer("relu"), layer("residual", layers=[linear(12)])]


def seen(subject, place=None, epoch=None):
    return complete(space(subject, place, epoch))


def assert_near(found, expected):
    np.testing.assert_allclose(found, expected.detach(), atol=2e-4)


@settings(max_examples=40)
@given(spec=specs)
def test_any_network_has_a_space_at_each_layer(spec, datasets):
    answer = complete(spaces(subject_of(spec, datasets), 1, with_pictures=True))
    assert type(answer).model_validate_json(answer.model_dump_json()) == answer
    assert [answer.layers[0].layer, answer.layers[-1].layer] == ["input", "output"]
    assert {len(each.points) for each in answer.layers} == {len(answer.labels)}


@pytest.mark.parametrize("epoch", [0, 2, None])
def test_two_units_are_shown_exactly_through_a_block_and_batch_norm(epoch, datasets):
    spec = small("circle", NARROW)
    subject, (model, data) = subject_of(spec, datasets), hand_trained(spec, datasets, epoch)
    inputs = data.raw[data.val]
    for place, expected in {
        "input": inputs,
        "1": model[0](inputs),
        "2.1": model[1].f[:2](model[0](inputs)),
        "2": model[:2](inputs),
        "3": model[:3](inputs),
        None: model[:3](inputs),
    }.items():
        answer = seen(subject, place, epoch)
        assert_near(answer.points, expected)
        assert answer.labels == data.targets[data.val, 0].tolist()
    across, up = np.array(seen(subject, "output", epoch).points).T
    assert_near(across, model(inputs)[:, 0])
    assert up.std() > 1


def test_layers_come_in_the_order_of_their_outputs_and_a_deep_network_is_thinned(datasets):
    def names(layers):
        answer = complete(spaces(subject_of(small(layers=layers), datasets, 0), None, False))
        return [each.layer for each in answer.layers]

    assert names(NARROW) == ["input", "1", "2.0", "2.1", "2.2", "2", "output"]
    assert names([]) == ["input", "output"]
    deep = names([layer("tanh")] * 100)
    assert len(deep) <= 32
    assert deep[-2:] == ["99", "output"]


def test_the_grid_goes_where_the_plane_goes(datasets):
    spec = small("circle", NARROW)
    subject, (model, _) = subject_of(spec, datasets), hand_trained(spec, datasets)
    flat, bent = (
        torch.tensor(np.frombuffer(b64decode(seen(subject, place).grid), np.float32)).view(-1, 2)
        for place in ("input", "2")
    )
    lines = seen(subject).lines
    assert flat[[0, lines.steps - 1, -1]].tolist() == [[-6, -6], [6, -6], [6, 6]]
    assert_near(bent, model[:2](flat))
    assert lines.predicted == (model(flat)[:, 0] > 0).tolist()


@pytest.mark.parametrize("name", ["spiral", "iris", "breast_cancer", "diabetes", "sine"])
def test_a_wide_layer_is_projected_at_right_angles(name, datasets):
    spec = small(name, [linear(6), layer("batchnorm"), layer("tanh"), linear(5), layer("tanh")])
    subject = subject_of(spec, datasets)
    data = datasets.get(subject.timeline.model.spec.data)
    for place in (2, 4):
        units = subject.timeline.model.network.eval()[: place + 1](data.inputs(data.val))
        units, points = units.detach().double().numpy(), np.array(seen(subject, str(place)).points)
        directions = np.linalg.lstsq(units, points, rcond=None)[0]
        np.testing.assert_allclose(units @ directions, points, atol=1e-5)
        np.testing.assert_allclose(directions.T @ directions, np.eye(2), atol=1e-2)


@pytest.mark.parametrize(
    ("data", "layers"),
    [
        ("spiral", WIDE),
        ("breast_cancer", WIDE),
        ("iris", WIDE),
        ("iris", []),
        ("xor", [linear(1)]),
        ({"name": "blobs", "classes": 5}, [linear(2), layer("tanh")]),
    ],
)
@pytest.mark.parametrize("place", [None, "output"])
def test_the_straight_lines_give_the_networks_own_answers(data, layers, place, datasets):
    spec = small(data, layers)
    answer, (model, rows) = seen(subject_of(spec, datasets), place), hand_trained(spec, datasets)
    if len(answer.classes) > 3 and place == "output":
        assert answer.scores is None
        return
    outputs = model(rows.inputs(rows.val))
    expected = outputs[:, 0] > 0 if len(answer.classes) == 2 else outputs.argmax(dim=1)
    scores = np.c_[answer.points, np.ones(len(outputs))] @ np.array(answer.scores).T
    assert scores.argmax(axis=1).tolist() == expected.tolist()
    assert answer.predicted == [answer.classes[index] for index in expected.tolist()]


def test_the_line_moves_with_the_threshold(datasets):
    subject = subject_of(small("moons", WIDE), datasets)
    even = seen(subject)
    subject.timeline.model.threshold = 0.9
    answer = seen(subject)
    scores = np.c_[answer.points, np.ones(len(answer.points))] @ np.array(answer.scores).T
    assert scores.argmax(axis=1).tolist() == answer.predicted != even.predicted


def test_a_regression_has_its_targets_in_their_units_and_a_picture_that_follows_its_predictions(
    datasets,
):
    subject = subject_of(small("diabetes", WIDE), datasets)
    answer, data = seen(subject), datasets.get(subject.timeline.model.spec.data)
    assert_near(answer.labels, data.target_scale.undo(data.targets[data.val])[:, 0])
    points = np.c_[answer.points, np.ones(len(answer.points))]
    slopes = np.linalg.lstsq(points, answer.predicted, rcond=None)[0]
    assert np.corrcoef(points @ slopes, answer.predicted)[0, 1] > 0.98


def test_pictures_are_those_of_the_points(datasets):
    subject = subject_of(small("digits", epochs=1), datasets)
    answer = complete(spaces(subject, None, with_pictures=True))
    data = datasets.get(subject.timeline.model.spec.data)
    pixels = np.frombuffer(b64decode(answer.pictures), np.uint8).reshape(-1, 64)
    assert np.abs(pixels / 255 - data.raw[data.val].numpy() / 16).max() < 0.003
    assert answer.labels == data.targets[data.val].tolist()


@pytest.mark.parametrize(
    "name",
    [
        "spiral",
        "circle",
        "xor",
        "gauss",
        "moons",
        "blobs",
        "cones",
        "sine",
        "iris",
        "wine",
        "breast_cancer",
        "diabetes",
        "digits",
    ],
)
def test_the_projection_neither_flips_nor_spins_from_epoch_to_epoch(name, datasets):
    spec = next(each for each in STARTERS if each.data.name == name).model_dump()
    spec["train"]["epochs"] = 30
    subject = subject_of(spec, datasets)
    moments = [complete(spaces(subject, epoch, False)).layers for epoch in range(31)]
    for before, after in pairwise(moments):
        for pair in zip(before[:-1], after[:-1], strict=True):
            old, new = (np.array(each.points) - np.mean(each.points, axis=0) for each in pair)
            # As they are, they match nearly as well as after the best rotation or reflection.
            match = old.T @ new
            assert match.trace() > 0.85 * np.linalg.norm(match, "nuc"), pair[0].layer


def test_ten_classes_stand_apart_more_at_the_last_hidden_layer(real_images):
    spec = small("mnist", [linear(128), layer("relu")] * 2, epochs=2, lr=0.002, batch_size=128)
    subject = subject_of(spec, Datasets(real_images, torch.device("cpu")))
    first, last = (
        cross_val_score(KNeighborsClassifier(), each.points, each.labels).mean()
        for each in (seen(subject, "input"), seen(subject))
    )
    assert last > max(0.7, first + 0.2)


def test_an_epoch_looks_the_same_in_training_and_afterwards(datasets):
    spec = small("spiral", WIDE)
    then, afterwards = subject_of(spec, datasets, 2), subject_of(spec, datasets)
    assert seen(then, "2").points == seen(afterwards, "2", epoch=2).points


@pytest.mark.parametrize("place", ["0", "2.3", "7", "hidden", "1."])
def test_a_layer_that_is_not_there_is_refused_with_those_that_are(place, datasets):
    with pytest.raises(BadInputError, match=r"input, 1, 2\.0, 2\.1, 2\.2, 2, 3, output"):
        seen(subject_of(small(layers=NARROW), datasets, 0), place)
