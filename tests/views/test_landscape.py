"""The landscape, against PyTorch written out by hand."""

import numpy as np
import pytest
import torch
from hypothesis import assume, given, settings
from torch import nn
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from mlplab.analysis.rivals import rivals_of
from mlplab.content.starters import MNIST_CLASSIC
from mlplab.engine.slicing import complete
from mlplab.errors import BadInputError
from mlplab.schemas.landscape import PlaneQuestion
from mlplab.spec.experiment import Spec
from mlplab.views.landscape import landscape, race
from mlplab.views.space import spaces
from mlplab.views.subject import Subject
from tests.support import by_hand
from tests.support.looking import hand_trained, subject_of
from tests.support.specs import layer, linear, small, specs
from tests.support.training import trainer_for

# A bias before batch norm has only rounding errors for a gradient, which Adam would follow.
BLOCK = layer("residual", layers=[linear(5, bias=False), layer("batchnorm"), layer("tanh")])
DROPOUT = layer("dropout", p=0.3)
SPECS = {
    "plain": small("spiral"),
    "batch norm in a block": small("iris", [DROPOUT, linear(4), BLOCK, DROPOUT]),
    "no Linear first": small("diabetes", [BLOCK, layer("layernorm")], loss="huber"),
    "only the output": small("moons", [], label_smoothing=0.1),
}


def surveyed(subject, side=5, **weights):
    return complete(landscape(subject, PlaneQuestion(side=side, **weights)))


def raced(spec, datasets, **weights):
    rivals = rivals_of(Spec.model_validate(spec))
    return complete(race(rivals, datasets, PlaneQuestion(side=5, **weights)))


def weights_by_hand(spec, datasets):
    """`[epochs + 1, weights]`."""
    models = (hand_trained(spec, datasets, n)[0] for n in range(spec["train"]["epochs"] + 1))
    return torch.stack([parameters_to_vector(each.parameters()) for each in models]).detach()


def loss_by_hand(spec, datasets):
    model, data = hand_trained(spec, datasets, 0)
    for module in model.modules():
        module.training = isinstance(module, nn.BatchNorm1d)
    task = Spec.model_validate(spec).data.problem.task
    criterion, rows = by_hand.criterion_of(spec["train"], task), data.train[:512]

    def loss_at(weights):
        vector_to_parameters(weights.float(), model.parameters())
        return criterion(model(data.inputs(rows)), data.targets[rows]).item()

    return loss_at


def assert_is_best_plane(answer, path, points, through, loss_at):
    """The plane is that of the first two singular vectors, however it is turned within itself."""
    offsets, places = (points - through).double(), torch.tensor(path).double()
    directions = torch.linalg.svd(offsets).Vh[:2]
    turn = torch.linalg.lstsq(offsets @ directions.T, places).solution
    np.testing.assert_allclose(turn.T @ turn, np.eye(2), atol=2e-3)
    np.testing.assert_allclose(offsets @ directions.T @ turn, places, atol=1e-3)
    across, up = turn.T @ directions
    expected = [[loss_at(through + x * across + y * up) for x in answer.xs] for y in answer.ys]
    np.testing.assert_allclose(answer.loss, expected, rtol=3e-3)


@settings(max_examples=40)
@given(spec=specs)
@pytest.mark.filterwarnings("error")
def test_any_network_has_a_landscape(spec, datasets):
    assume(Spec.model_validate(spec).parameters > 1)
    answer = surveyed(subject_of(spec, datasets), side=3)
    assert type(answer).model_validate_json(answer.model_dump_json()) == answer
    assert np.shape(answer.loss) == (3, 3)
    assert len(answer.path) == len(answer.epochs) == len(answer.losses) > 0


@pytest.mark.parametrize("spec", SPECS.values(), ids=SPECS)
def test_the_loss_over_the_plane_that_best_holds_the_path(spec, datasets):
    answer = surveyed(subject_of(spec, datasets))
    points, loss_at = weights_by_hand(spec, datasets), loss_by_hand(spec, datasets)
    assert_is_best_plane(answer, answer.path, points, points[-1], loss_at)
    assert answer.epochs == [0, 1, 2, 3, 4, 5]
    assert answer.losses == pytest.approx(list(map(loss_at, points)), rel=1e-3)
    held = np.var(answer.path, axis=0).sum() / points.numpy().var(axis=0).sum()
    assert answer.held == pytest.approx(held, rel=1e-3)
    (start_x, start_y), *_, end = answer.path
    assert answer.xs[0] < start_x < 0 < answer.xs[-1]
    assert [start_y, *end] == pytest.approx([0, 0, 0], abs=1e-9)
    assert np.mean(answer.path, axis=0)[1] > 0


def test_the_loss_over_two_chosen_weights(datasets):
    spec = SPECS["batch norm in a block"]
    answer = surveyed(subject_of(spec, datasets), x="1.weight[3, 1]", y="2.body.1.bias[2]")
    points, loss_at = weights_by_hand(spec, datasets), loss_by_hand(spec, datasets)
    places = [3 * 4 + 1, (16 + 4) + 20 + 5 + 2]

    def with_values(*values):
        weights = points[-1].clone()
        weights[places] = torch.tensor(values)
        return loss_at(weights)

    np.testing.assert_allclose(answer.path, points[:, places], atol=1e-4)
    expected = [[with_values(x, y) for x in answer.xs] for y in answer.ys]
    np.testing.assert_allclose(answer.loss, expected, rtol=1e-3)
    variances = points.numpy().var(axis=0)
    assert answer.held == pytest.approx(variances[places].sum() / variances.sum(), rel=1e-2)

    x, y = answer.most_moved
    farthest = (points.amax(dim=0) - points.amin(dim=0)).topk(2).values
    path = surveyed(subject_of(spec, datasets), x=x, y=y).path
    np.testing.assert_allclose(np.ptp(path, axis=0), farthest, atol=1e-4)


def test_a_path_of_one_point_has_a_plane_that_goes_downhill_to_the_right(datasets):
    answer = surveyed(subject_of(small("gauss"), datasets, 0), side=41)
    assert (answer.path, answer.epochs, answer.held) == ([[0, 0]], [0], None)
    left, middle, right = answer.loss[20][19:22]
    assert left > middle > right
    assert middle == pytest.approx(answer.losses[0])


def test_a_run_without_snapshots_has_its_present_weights(datasets):
    subject = subject_of(small(), datasets)
    whole = surveyed(subject)
    subject.timeline.snapshots.clear()
    answer = surveyed(subject)
    assert (answer.epochs, answer.losses) == ([5], whole.losses[-1:])
    assert answer.loss[2][2] == pytest.approx(answer.losses[0])


def test_a_diverging_path_leaves_the_picture(datasets):
    spec = small("parabola", [linear(16)], optimizer="sgd", lr=0.6, batch_size=None, epochs=50)
    trainer = trainer_for(spec, datasets)
    trainer.advance()
    assert trainer.outcome == "diverged"
    answer = surveyed(Subject(trainer.timeline, trainer.epoch, datasets))
    assert np.isfinite([*np.ravel(answer.loss), *np.ravel(answer.path), *answer.losses]).all()
    assert answer.xs[0] < answer.path[0][0] < answer.xs[-1] < 100 < np.abs(answer.path).max()


def test_the_loss_is_of_at_most_512_rows_and_a_large_network_gets_fewer_points(datasets):
    spec = small({"name": "xor", "samples": 2000}, epochs=1)
    answer = surveyed(subject_of(spec, datasets))
    assert (answer.rows, answer.training_rows) == (512, Spec(**spec).data.problem.training_rows)
    points = weights_by_hand(spec, datasets)
    assert answer.losses == pytest.approx(list(map(loss_by_hand(spec, datasets), points)), 1e-3)
    large = subject_of(MNIST_CLASSIC.model_dump(), datasets, 0)
    assert 20 < len(surveyed(large, side=101).loss) < 30


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ({"x": "0.bias[0]"}, "two different weights"),
        ({"x": "0.bias[0]", "y": "0.bias[ 0 ]"}, "two different weights"),
        ({"x": "0.bias", "y": "0.bias[1]"}, r"like 0\.weight\[0,0\]"),
        ({"x": "0.bias[-1]", "y": "0.bias[1]"}, r"like 0\.weight\[0,0\]"),
        ({"x": "0.bias[0]", "y": "0.weight[8,0]"}, r"0\.weight\[0,0\] to 0\.weight\[7,1\]"),
        ({"x": "0.bias[0]", "y": "2.weight[3]"}, r"2\.weight\[0,0\] to 2\.weight\[0,7\]"),
        ({"x": "0.bias[0]", "y": "1.bias[0]"}, r"0\.weight, 0\.bias, 2\.weight, 2\.bias"),
    ],
)
def test_weights_that_are_not_there_are_refused(weights, words, datasets):
    with pytest.raises(BadInputError, match=words):
        surveyed(subject_of(small(), datasets, 0), **weights)


def test_a_single_weight_has_no_landscape(datasets):
    spec = small("sine", []) | {"output": {"bias": False}}
    with pytest.raises(BadInputError, match=r"this network has 1\."):
        surveyed(subject_of(spec, datasets, 0))


def test_three_optimizers_from_the_runs_own_start(datasets):
    spec = small("iris", [linear(4), BLOCK, DROPOUT], seed=7, batch_size=16, epochs=3)
    answer = raced(spec | {"train": spec["train"] | {"l1": 0.1, "schedule": "cosine"}}, datasets)
    plain = [
        {"optimizer": "sgd", "lr": 0.03},
        {"optimizer": "sgd", "lr": 0.03, "momentum": 0.9},
        {"optimizer": "adam", "lr": 0.01},
    ]
    paths = [weights_by_hand(spec | {"train": spec["train"] | own}, datasets) for own in plain]
    loss_at = loss_by_hand(spec, datasets)
    assert [(each.name, each.lr, each.momentum) for each in answer.rivals] == [
        ("sgd", 0.03, 0),
        ("momentum", 0.03, 0.9),
        ("adam", 0.01, 0),
    ]
    places = [place for rival in answer.rivals for place in rival.path]
    assert_is_best_plane(answer, places, torch.cat(paths), paths[0][0], loss_at)
    for rival, points in zip(answer.rivals, paths, strict=True):
        assert rival.losses == pytest.approx(list(map(loss_at, points)), rel=1e-3)
        held = np.var(rival.path, axis=0).sum() / points.numpy().var(axis=0).sum()
        assert rival.held == pytest.approx(held, rel=1e-2)


def test_an_optimizer_that_diverges_is_said_to_and_leaves_the_others_in_view(datasets):
    spec = small("plane", [linear(16), linear(16)]) | {"init": {"scheme": "normal", "std": 0.5}}
    answer = raced(spec, datasets)
    assert [each.diverged for each in answer.rivals] == [True, True, False]
    assert np.ptp(answer.rivals[2].path, axis=0)[0] > (answer.xs[-1] - answer.xs[0]) / 2


def test_the_optimizers_training_is_bounded():
    def epochs(spec):
        return {each.train.epochs for each in rivals_of(Spec.model_validate(spec)).values()}

    assert epochs(small(epochs=None)) == epochs(small(epochs=10**6)) == {500}
    assert epochs(small(epochs=500, batch_size=1)) == {40}
    assert epochs(small("mnist", [linear(2048)], epochs=100)) == {3}


def test_looking_changes_no_curve(datasets):
    spec = SPECS["batch norm in a block"]
    expected, trainer, curve = (
        trainer_for(spec, datasets).advance(),
        trainer_for(spec, datasets),
        [],
    )
    while not trainer.outcome:
        subject = Subject(trainer.timeline, trainer.epoch, datasets)
        surveyed(subject)
        complete(spaces(subject, None, False))
        if trainer.epoch == 2:
            raced(spec, datasets)
        curve += trainer.advance(seconds=0)  # As little as it can: a part of an epoch.
    assert curve == expected
