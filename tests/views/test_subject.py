"""The views' numbers, against PyTorch written out by hand."""

from base64 import b64decode

import numpy as np
import pytest
import torch
from hypothesis import example, given, settings
from sklearn.metrics import confusion_matrix
from torch.nn import functional

from mlplab.content.presets import PRESETS
from mlplab.engine import timeline
from mlplab.engine.slicing import complete
from mlplab.errors import BadInputError
from mlplab.schemas.scene import GalleryQuestion, Question
from mlplab.views.probing import placed
from mlplab.views.subject import Subject
from tests.support.specs import layer, linear, small, specs
from tests.support.training import trainer_for


def subject_of(spec, datasets, epochs=None):
    trainer = trainer_for(spec, datasets)
    trainer.advance(until_epoch=epochs)
    return Subject(trainer.timeline, trainer.epoch, datasets), trainer.model.network, trainer.data


def scene(subject, **question):
    return complete(subject.scene(Question(**question)))


def assert_tiles(tiles, expected):
    cells = np.frombuffer(b64decode(tiles.cells), np.int8).reshape(len(tiles.scales), -1)
    scales = np.array(tiles.scales)[:, None]
    assert (np.abs(cells / 127 * scales - expected.detach().numpy()) <= scales / 250 + 1e-6).all()


@settings(max_examples=60)
@given(spec=specs)
def test_any_network_can_be_looked_at(spec, datasets):
    subject, _, _ = subject_of(spec, datasets)
    for answer in (
        scene(subject),
        scene(subject, epoch=1, show="mistakes"),
        complete(subject.health(1)),
    ):
        assert type(answer).model_validate_json(answer.model_dump_json()) == answer


def test_units_are_their_outputs_over_the_plane_and_wide_layers_the_most_telling(datasets):
    layers = [linear(9, enabled=False), linear(1024), layer("residual", layers=[layer("tanh")])]
    subject, network, _ = subject_of(small(layers=layers, epochs=1), datasets)
    telling = list(range(500, 516))
    network[0].weight.data[telling] = 1
    network[-1].weight.data[:, telling] = 5
    network[-1].weight.data[:, 7], network[0].weight.data[7] = 100, 0  # It never varies.
    by_path = {each.path: each for each in scene(subject).layers}
    steps = torch.linspace(-6, 6, 24)
    plane = torch.cartesian_prod(-steps, steps).flip(1)
    first = by_path["layers", 1]
    hidden = network[0](plane)[:, telling].T

    assert first.units == by_path["output",].sources == telling
    assert_tiles(first.tiles, hidden)
    assert_tiles(by_path["layers", 2, "layers", 0].tiles, hidden.tanh())
    assert_tiles(by_path["layers", 2].tiles, hidden + hidden.tanh())
    assert first.weights == network[0].weight[telling].tolist()
    assert_tiles(first.matrix, network[0].weight[::32].reshape(1, -1))


def test_on_one_input_a_unit_is_its_curve_and_on_a_table_its_mean_by_class(datasets):
    subject, network, _ = subject_of(small("parabola"), datasets)
    assert_tiles(scene(subject).layers[2].tiles, network[:2](torch.linspace(-2, 2, 48)[:, None]).T)

    subject, network, data = subject_of(small("iris"), datasets)
    outputs, classes = network(data.inputs(data.val)), data.targets[data.val]
    means = torch.stack([outputs[classes == label].mean(dim=0) for label in range(3)], dim=1)
    assert_tiles(scene(subject).layers[-1].tiles, means)


def gallery(subject, **question):
    return complete(subject.gallery(GalleryQuestion(**question)))


def test_first_layer_units_on_images_are_what_they_learnt_in_the_pixels_own_places(datasets):
    spec = small({"name": "mnist", "shuffle_pixels": True}, epochs=1)
    first = trainer_for(spec, datasets).model.network[0].weight.detach()
    subject, network, data = subject_of(spec, datasets)
    learnt, weights = torch.empty(2, 8, 784)
    weights[:, data.prepare.order] = network[0].weight.detach()
    learnt[:, data.prepare.order] = network[0].weight.detach() - first
    assert_tiles(scene(subject).layers[1].tiles, learnt)
    plain = gallery(subject, layer="0", as_change=False)
    assert_tiles(plain.tiles, weights[plain.units])


@pytest.mark.parametrize("question", [{"layer": "0"}, {"layer": "5.1"}, {"layer": "1", "start": 8}])
def test_a_gallery_of_units_that_are_not_there_is_refused(question, datasets):
    subject, _, _ = subject_of(small(layers=[linear(3, enabled=False), linear(8)]), datasets)
    with pytest.raises(BadInputError, match="no such units"):
        gallery(subject, **question)


@settings(max_examples=60)
@given(spec=specs)
@example(spec=small(layers=[layer("periodic"), linear(8)]))
@example(spec=small(layers=[layer("residual", layers=[layer("periodic", columns=1)])]))
@example(spec=small(layers=[layer("residual", layers=[layer("tanh")]), linear(8)]))
@example(spec=small(layers=[layer("batchnorm"), linear(8)]))
def test_weights_drawn_as_a_picture_are_what_each_pixel_does_to_the_unit(spec, datasets):
    on_pictures = small("digits", spec["layers"], epochs=1, batch_size=512)
    subject, network, data = subject_of(on_pictures, datasets)
    drawn = [each for each in scene(subject).layers if each.tiles.kind == "change"]
    assert len(drawn) <= 1
    for each in drawn:
        place = ".".join(map(str, each.path[1::2])) or "output"
        shown = gallery(subject, layer=place, as_change=False)
        outputs = []
        placed(subject.timeline.model)[each.path].register_forward_hook(
            lambda _module, _inputs, output, outputs=outputs: outputs.append(output)
        )
        pixels = data.inputs(data.val[:1]).requires_grad_()
        network.eval()(pixels)
        effects = torch.cat(
            [
                torch.autograd.grad(outputs[0][0, u], pixels, retain_graph=True)[0]
                for u in shown.units
            ]
        )
        scales = torch.tensor(shown.tiles.scales)[:, None]  # Each tile is shaded by its own.
        assert_tiles(shown.tiles, effects * scales / effects.abs().amax(dim=1, keepdim=True))


@pytest.mark.parametrize(
    ("layers", "kind"),
    [
        ([layer("periodic", enabled=False), layer("dropout"), linear(8)], "change"),
        ([layer("residual", layers=[linear(8)])], "change"),
        ([layer("periodic"), linear(8)], "profile"),
    ],
)
def test_the_first_linear_is_a_picture_where_it_sees_the_pixels(layers, kind, datasets):
    subject, _, _ = subject_of(small("digits", layers, epochs=1), datasets)
    assert next(each for each in scene(subject).layers if each.weights).tiles.kind == kind


def test_confusion_its_cells_and_the_worst_mistakes(datasets):
    subject, network, data = subject_of(small("digits", epochs=1), datasets)
    logits, actual = network(data.inputs(data.val)), data.targets[data.val]
    counts = confusion_matrix(actual, logits.argmax(dim=1))
    assert scene(subject, show="confusion").result.counts == counts.tolist()

    row, column = divmod(int((counts * (1 - np.eye(10))).argmax()), 10)
    cell = scene(subject, show="examples", actual=row, predicted=column).result
    assert (cell.actual, cell.predicted) == tuple(
        [n] * min(30, counts[row, column]) for n in (row, column)
    )

    worst = functional.cross_entropy(logits, actual, reduction="none").argsort(descending=True)
    assert scene(subject, show="mistakes").result.actual[:5] == actual[worst[:5]].tolist()


def test_predicted_against_actual_is_in_the_targets_units(datasets):
    subject, network, data = subject_of(small("diabetes"), datasets)
    scatter, scale = scene(subject, show="scatter").result, data.target_scale
    expected = network(data.inputs(data.val)) * scale.spread + scale.centre
    assert scatter.predicted == pytest.approx(expected.flatten().tolist())
    assert 25 <= min(scatter.actual) < max(scatter.actual) <= 347


def test_health(datasets):
    layers = [
        linear(20),
        layer("relu"),
        linear(12, init={"scheme": "normal", "std": 5}),
        layer("tanh"),
    ]
    subject, network, data = subject_of(small(layers=layers, lr=0.5), datasets)
    network[0].bias.data[:5] = -1000
    first, relu, _, tanh, _ = complete(subject.health(after=99)).now.layers

    inputs = data.inputs(data.train)
    loss = functional.binary_cross_entropy_with_logits(network(inputs), data.targets[data.train])
    (gradient,) = torch.autograd.grad(loss, network[0].weight)
    assert first.gradient == pytest.approx(gradient.norm().item(), rel=1e-5)
    assert (
        0 < relu.dead == pytest.approx((network[:2](inputs) == 0).all(dim=0).float().mean().item())
    )
    flat = (network[:4](inputs).abs() > 0.95).float().mean(dim=0)
    assert 0 < tanh.saturated == pytest.approx((flat >= 0.9).float().mean().item())
    weights = first.weights
    expected, _ = np.histogram(network[0].weight.detach().double(), 25, (weights.low, weights.high))
    assert weights.counts == expected.tolist()


def test_health_shows_the_vanishing_preset_for_what_it_is(datasets):
    spec = next(preset.spec for preset in PRESETS if preset.name == "vanishing")
    layers = complete(subject_of(spec, datasets, epochs=1)[0].health(after=99)).now.layers
    assert layers[0].gradient < 1e-3 * layers[-1].gradient


def test_looking_back_shows_what_was_there_then(datasets):
    spec = small(layers=[linear(8), layer("batchnorm"), layer("relu")], epochs=300)
    past = scene(subject_of(spec, datasets)[0], epoch=100)
    then = scene(subject_of(spec, datasets, epochs=past.epoch)[0])
    assert 85 <= past.epoch <= 100
    assert (past.layers, past.result) == (then.layers, then.result)


def test_snapshots_stay_bounded_and_span_the_run(datasets, monkeypatch):
    endless = small({"name": "xor", "samples": 8}, epochs=None)
    epochs = list(subject_of(endless, datasets, epochs=5000)[0].timeline.snapshots)
    assert 32 <= len(epochs) <= timeline.MOST_SNAPSHOTS
    assert (epochs[0], epochs[-1] > 4500) == (0, True)

    monkeypatch.setattr(timeline, "MOST_BYTES", 1000)
    snapshots = subject_of(endless, datasets, epochs=500)[0].timeline.snapshots
    assert 500 <= sum(each.nbytes for each in snapshots.values()) <= 1000
