"""The numbers and claims in the words of the lessons that look inside, against the real runs."""

import base64
import itertools
import math
import re

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog

from mlplab.content.lessons import STEPS
from mlplab.content.lessons_inside import INSIDE
from scripts.environment import ROOT
from tests.support.lessons import waiting_run

CORNERS = [(2, 2), (-2, -2), (2, -2), (-2, 2)]
A, B = "0.weight[0,1]", "0.weight[0,0]"


def before(name):
    return STEPS[name].before.model_dump(mode="json")


def after(name):
    return STEPS[name].after.model_dump(mode="json")


def words(name, language="en"):
    """A step's question, its three choices, its task and its reason."""
    path = ROOT / "frontend/src/text" / language / "lessons-inside.ts"
    script = path.read_text(encoding="utf-8").split(f" {name}: script(")[1].split("\n  ),")[0]
    return re.findall(r'"([^"]*)"', script)


def answer(name):
    return words(name)[1 + STEPS[name].answer]


def numbers(text):
    return [float(each.replace("−", "-")) for each in re.findall(r"−?[0-9]+(?:\.[0-9]+)?", text)]


def follow(server, spec, **question):
    question = {"split": "val", "index": 0} if "row" not in question else question
    return server.post(f"/runs/{waiting_run(server, spec)}/backprop", question)


def at_corners(server, spec, place, **more):
    """The outputs of a layer, with a row for each corner."""
    run, outputs = waiting_run(server, spec), []
    for x1, x2 in CORNERS:
        question = {"row": {"x1": x1, "x2": x2}, "target": 1, **more}
        layers = server.post(f"/runs/{run}/backprop", question)["layers"]
        outputs.append(next(each["output"] for each in layers if each["place"] == place))
    return np.array(outputs)


def can_a_line_part(points, is_blue):
    sides = np.where(is_blue, -1, 1)[:, None] * np.c_[points, np.ones(len(points))]
    return linprog(np.zeros(3), sides, -np.ones(len(points)), bounds=(None, None)).success


def accuracy(space):
    return np.mean(np.equal(space["labels"], space["predicted"]))


@pytest.mark.parametrize("name", [step.name for steps in INSIDE.values() for step in steps])
def test_both_languages_have_the_same_numbers(name):
    english, chinese = (
        [set(numbers(each)) for each in words(name, language)] for language in ("en", "zh")
    )
    assert english == chinese
    assert len(english) == 6


def test_the_forward_pass(server):
    spec = before("weighted_sum")
    assert all(step.before == step.after == STEPS["nudge"].before for step in INSIDE["forward"])
    assert spec["weights"] == {
        "0.weight": [[1, 2], [-1, 1]],
        "0.bias": [-1, 0],
        "2.weight": [[2, -1]],
        "2.bias": [-6],
    }
    seen = follow(server, spec)
    given, sums, relus, output = (layer["output"] for layer in seen["layers"])
    assert (given, seen["target"]) == ([2, 1], 1)
    assert sums == [*numbers(answer("weighted_sum")), -1] == [3, -1]
    assert relus == numbers(answer("through_relu")) == [3, 0]
    assert output == numbers(answer("output_sum")) == [0]
    assert seen["probabilities"] == [0.5, 0.5]
    assert [round(seen["loss"], 2)] == numbers(answer("to_the_loss"))
    assert round(seen["loss"], 4) == 0.6931


def test_the_backward_pass(server):
    run = waiting_run(server, before("chain_rule"))
    question = {"split": "val", "index": 0, "unit": {"layer": "0", "index": 0}}
    seen = server.post(f"/runs/{run}/backprop", question)
    _, sums, relus, output = seen["layers"]
    assert output["gradient"] == numbers(answer("output_gradient")) == [-0.5]
    assert (relus["gradient"], relus["slopes"]) == ([-1, 0.5], [1, 0])
    assert sums["gradient"] == numbers(answer("hidden_gradients")) == [-1, 0]
    term = seen["unit"]["terms"][0]
    assert (term["source"], term["input"], term["weight"]) == (0, 2, 1)
    assert [term["gradient"]] == numbers(answer("chain_rule")) == [-2]
    assert (seen["step"]["optimizer"], seen["step"]["settings"]["lr"]) == ("sgd", 0.1)
    assert term["update"]["weight"] == approx(1.2)

    assert after("nudge")["weights"]["0.weight"][0][0] == 1.01
    loss = follow(server, after("nudge"))["loss"]
    assert [round(loss, 2)] == numbers(answer("nudge"))
    assert (round(loss, 4), round(loss - seen["loss"], 2)) == (0.6733, -0.02)


def test_xor_is_built_a_corner_at_a_time(server):
    spec = before("one_corner")
    val = server.post("/datasets/points", {"data": spec["data"]})["val"]
    assert dict(zip(map(tuple, val["inputs"]), val["targets"], strict=True)) == dict(
        zip(CORNERS, [1, 1, 0, 0], strict=True)
    )
    assert len(val["inputs"]) == 4
    assert at_corners(server, spec, "1")[:, 0].tolist() == [4, 0, 0, 0]
    assert answer("one_corner") == "One"
    assert at_corners(server, after("one_corner"), "output").ravel().tolist() == [2, -2, -2, -2]
    assert not can_a_line_part(CORNERS, [True, True, False, False])

    solved = after("both_corners")
    assert solved["weights"]["0.weight"][1] == numbers(answer("both_corners"))
    assert at_corners(server, solved, "1")[:, 1].tolist() == [0, 4, 0, 0]
    assert at_corners(server, solved, "output").ravel().tolist() == [2, 2, -2, -2]


def test_xor_without_a_unit_or_without_the_relu(server):
    spec, (silenced,) = before("silence"), STEPS["silence"].goal.silenced
    question = {"silenced": [silenced.model_dump()]}
    effect = server.post(f"/runs/{waiting_run(server, spec)}/view", question)["effect"]
    assert (effect["before"]["accuracy"], effect["after"]["accuracy"]) == (1, 0.75)
    assert answer("silence") == "Three"
    unheard = [{"tensor": "2.weight", "index": [0, silenced.unit], "value": 0}]
    assert at_corners(server, spec, "output", changes=unheard).ravel().tolist() == [-2, 2, -2, -2]

    scene = server.get(f"/runs/{waiting_run(server, after('cancel_out'))}/view")
    assert scene["collapsed"] == [0, 0, -2]
    assert answer("cancel_out") == "Two"


@pytest.mark.parametrize(
    ("hidden", "output", "bias", "is_solved"),
    [
        ([[1, -1], [-1, 1]], [-1, -1], 2, True),
        ([[0.3, 0.4], [-2, -1.5]], [5, 0.7], -2, True),
        ([[1, 1], [-1, -1]], [1, 0], -2, False),
        ([[1, 1], [-1, 1]], [1, 1], -2, False),
        ([[1, 1], [-1, -1]], [1, 1], 1, False),
    ],
)
def test_any_weights_that_solve_xor_pass_and_no_others(server, hidden, output, bias, is_solved):
    spec = before("both_corners")
    weights = {**spec["weights"], "0.weight": hidden, "2.weight": [output], "2.bias": [bias]}
    run = waiting_run(server, spec)
    result = server.post(
        "/lessons/check", {**spec, "weights": weights}, step="both_corners", run=run
    )
    assert bool(result["holds"]) == is_solved


def test_weights_that_training_or_another_run_supplies_do_not_pass(server):
    spec = before("both_corners")
    trained, solved = server.train(spec)["id"], waiting_run(server, after("both_corners"))
    just_a_bias = {**spec, "weights": {"2.bias": [-2]}}
    for sent, run in [(spec, trained), (spec, solved), (just_a_bias, solved)]:
        assert not server.post("/lessons/check", sent, step="both_corners", run=run)["is_changed"]


def test_a_linear_keeps_lines_straight_and_a_relu_folds_them(server):
    assert before("stretch") == before("fold")
    spaces = server.get(f"/runs/{waiting_run(server, before('stretch'))}/spaces")
    given, sums, relus = (np.array(layer["points"]) for layer in spaces["layers"][:3])
    is_disc = np.array(spaces["labels"]) == 1
    assert sums == approx(np.c_[2 * given[:, 0] + given[:, 1], given[:, 1]], abs=0.01)
    grid = np.frombuffer(base64.b64decode(spaces["layers"][1]["grid"]), np.float32)
    lines = grid.reshape(-1, spaces["lines"]["steps"], 2)
    assert np.abs(np.diff(lines, 2, axis=1)).max() < 1e-4
    assert answer("stretch") == "It keeps them straight"
    assert not can_a_line_part(sums, is_disc)

    negatives = (sums < 0).sum(axis=1)
    assert np.bincount(negatives).min() > 30
    assert (relus[negatives == 2] == 0).all()
    assert (relus[negatives == 1].min(axis=1) == 0).all()
    assert answer("fold") == "All on one spot"
    is_called_disc = np.array(spaces["predicted"]) == 1
    assert is_called_disc[is_disc].mean() > 0.9
    assert 0.2 < is_called_disc[~is_disc].mean() < 0.8


def test_three_trained_folds_let_a_line_part_the_classes(server):
    assert server.train(before("third_unit"))["validation"]["accuracy"] < 0.9
    run = server.train(after("third_unit"))["id"]
    first, last = (server.get(f"/runs/{run}/space", layer="1", epoch=each) for each in (0, 100))
    scores = np.c_[last["points"], np.ones(len(last["points"]))] @ np.transpose(last["scores"])
    assert np.mean(scores.argmax(axis=1) == last["labels"]) > 0.97
    assert answer("third_unit") == "Yes"
    assert accuracy(first) == approx(0.5, abs=0.1)
    assert first["points"] != last["points"] and first["scores"] != last["scores"]
    assert answer("before_training").startswith("No")


def landscape(server, spec, route=""):
    return server.get(f"/runs/{server.train(spec)['id']}/landscape{route}", x=A, y=B, side=101)


def test_sgd_crawls_along_the_valley(server):
    spec = before("valley")
    assert spec["data"]["features"] == ["x1", "sin(x1)"]
    seen = landscape(server, spec)
    assert seen["most_moved"] == STEPS["valley"].goal.axes == [A, B]
    assert seen["tensors"][0]["shape"] == [1, 2] and len(seen["tensors"]) == 1
    loss, path = np.array(seen["loss"]), np.array(seen["path"])
    row, column = np.unravel_index(loss.argmin(), loss.shape)
    assert [seen["xs"][column], seen["ys"][row]] == approx(numbers(answer("valley")), abs=0.02)
    assert loss[row + 10, column] > 10 * loss[row, column - 10]
    exact = follow(server, {**spec, "weights": {"0.weight": [[0, 1]]}})
    assert exact["loss"] == approx(0, abs=1e-9)

    floor = seen["ys"][loss[:, np.searchsorted(seen["xs"], path[2, 0])].argmin()]
    assert path[2, 1] == approx(floor, abs=0.02)
    assert (seen["epochs"][-1], spec["train"]["batch_size"]) == (100, None)
    assert round(path[-1, 0], 2) == 0.93


@pytest.mark.parametrize("rate", [0.07, 0.08])
def test_longer_steps_zigzag(server, rate):
    spec = before("zigzag")
    slow, fast, too_fast = (
        {**spec, "train": {**spec["train"], "lr": each}} for each in (0.03, rate, 0.1)
    )
    seen = landscape(server, fast)
    assert seen["epochs"][:12] == [*range(11), 12]
    rises = np.diff(np.array(seen["path"])[:11, 1])
    assert all(one * other < 0 for one, other in itertools.pairwise(rises))
    assert "zigzags" in answer("zigzag")
    assert seen["losses"][-1] < landscape(server, slow)["losses"][-1] / 10
    assert server.train(too_fast)["validation"]["loss"] > 1e6


def test_momentum_wins_in_the_valley(server):
    sgd, momentum, adam = landscape(server, before("race"), "/optimizers")["rivals"]
    assert {(*each["path"][0], each["epochs"][-1]) for each in (sgd, momentum, adam)} == {
        (0, 0, 100)
    }
    assert momentum["losses"][-1] < sgd["losses"][-1] < adam["losses"][-1]
    assert answer("race") == "Momentum"
    along = np.array(momentum["path"])[:, 0]
    assert np.diff(along)[5] > 2 * np.diff(along)[0]
    assert along.max() > 1.2 and along[-1] == approx(1, abs=0.02)
    steps = np.abs(np.diff(adam["path"], axis=0)) / np.diff(adam["epochs"])[:, None]
    assert steps.max() == approx(adam["lr"], rel=0.1) and adam["lr"] == 0.01


def test_adam_wins_on_the_circle(server):
    run = server.train(before("larger_race"))
    rivals = server.get(f"/runs/{run['id']}/landscape/optimizers")["rivals"]
    sgd, momentum, adam = rivals
    assert (run["parameters"], run["spec"]["train"]["batch_size"]) == (105, None)
    assert [(each["lr"], each["epochs"][-1]) for each in rivals] == [
        (each["lr"], 100) for each in landscape(server, before("race"), "/optimizers")["rivals"]
    ]
    assert adam["losses"][-1] < momentum["losses"][-1] / 2 < sgd["losses"][-1] / 20
    assert answer("larger_race") == "Adam"
    assert sgd["losses"][-1] > 0.7 * math.log(2)
    assert adam["losses"][adam["epochs"].index(30)] < sgd["losses"][-1]
    assert all(0.5 < each["held"] < 0.99 for each in rivals)
