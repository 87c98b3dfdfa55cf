"""The lessons that look inside a network. Tests check the numbers in their words."""

from mlplab.content.lessons_shorthand import Step, changed, steps
from mlplab.schemas.alterations import Silenced
from mlplab.schemas.lesson import LessonView as View
from mlplab.spec.shorthand import experiment, hidden_layers

_TWO_RELUS = hidden_layers([2], "relu")

# The stages of One example, for a network with one Linear and one ReLU.
_SUMS, _RELUS, _OUTPUT, _LOSS, _BACK_AT_OUTPUT, _BACK_AT_RELUS, _BACK_AT_SUMS = range(1, 8)

# In this order, (2, 1) is the first validation row. Its logit is 0, so its probability is a half.
_POINTS = [
    *([x1, x2, 0] for x1, x2 in [(-2, 1), (-3, -2), (0, -3), (2, -2), (-4, 2)]),
    *([x1, x2, 1] for x1, x2 in [(2, 1), (4, 2), (1, 4), (4, 4), (5, 0)]),
]
_ROUND = changed(
    experiment({"name": "drawn", "points": _POINTS}, _TWO_RELUS, optimizer="sgd", lr=0.1),
    weights={
        "0.weight": [[1, 2], [-1, 1]],
        "0.bias": [-1, 0],
        "2.weight": [[2, -1]],
        "2.bias": [-6],
    },
)

# Each corner is there four times, so that the validation rows are one of each.
_CORNERS = [[x1, x2, int(x1 == x2)] for x1 in (2, -2) for x2 in (2, -2)] * 4
_XOR = changed(
    experiment({"name": "drawn", "points": _CORNERS, "val_fraction": 0.25}, _TWO_RELUS),
    weights={"0.weight": [[1, 1], [0, 0]], "0.bias": [0, 0], "2.weight": [[0, 0]], "2.bias": [-2]},
)

_CIRCLE = experiment("circle", _TWO_RELUS, epochs=100)
_SHEARED = changed(
    _CIRCLE,
    weights={"0.weight": [[2, 1], [0, 1]], "0.bias": [0, 0], "2.weight": [[-1, -1]], "2.bias": [6]},
)

# It has only two weights, so its landscape leaves nothing out.
_VALLEY = experiment(
    {"name": "sine", "features": ["x1", "sin(x1)"]},
    [],
    init={"scheme": "zeros"},
    output={"bias": False},
    optimizer="sgd",
    lr=0.03,
    batch_size=None,
    epochs=100,
)
_BOTH_WEIGHTS = View(tab="landscape", axes=["0.weight[0,1]", "0.weight[0,0]"])
_RACE = View(tab="landscape", compares=True)

INSIDE = {
    "forward": steps(
        _ROUND,
        Step("weighted_sum", {}, 1, goal=View(stage=_SUMS)),
        Step("through_relu", {}, 0, goal=View(stage=_RELUS)),
        Step("output_sum", {}, 0, goal=View(column="output", unit=0, stage=_OUTPUT)),
        View(stage=_OUTPUT),
        Step("to_the_loss", {}, 2, goal=View(stage=_LOSS)),
    ),
    "backward": steps(
        _ROUND,
        View(stage=_LOSS),
        Step("output_gradient", {}, 2, goal=View(stage=_BACK_AT_OUTPUT)),
        Step("hidden_gradients", {}, 1, goal=View(stage=_BACK_AT_SUMS)),
        Step("chain_rule", {}, 2, goal=View(column="0", unit=0, source=0, stage=_BACK_AT_SUMS)),
        View(stage=_LOSS),
        Step("nudge", {"weights.0.weight[0][0]": 1.01}, 0, goal=View(stage=_LOSS)),
    ),
    "xor": steps(
        _XOR,
        Step(
            "one_corner",
            {"weights.2.weight": [[1, 0]]},
            0,
            change="hand_accuracy > 0.7",
            claim="hand_accuracy > 0.7",
        ),
        Step(
            "both_corners",
            {"weights.0.weight": [[1, 1], [-1, -1]], "weights.2.weight": [[1, 1]]},
            2,
            change="hand_accuracy = 1",
            claim="hand_accuracy = 1",
        ),
        Step("silence", {}, 1, goal=View(silenced=[Silenced(layer="1", unit=0)])),
        View(),
        Step("cancel_out", {"activation": None}, 2, claim="hand_accuracy = 0.5"),
    ),
    "folding": steps(
        _SHEARED,
        Step("stretch", {}, 1, goal=View(tab="space", layer="0")),
        Step("fold", {}, 2, goal=View(tab="space", layer="1")),
        _CIRCLE,
        Step("third_unit", {"width": 3}, 0, "width = 3 and activations = 1", "val_accuracy > 0.97"),
        Step("before_training", {}, 1, goal=View(tab="space", layer="1", epoch=0)),
    ),
    "optimizers": steps(
        _VALLEY,
        Step("valley", {}, 1, claim="val_loss < 0.005", goal=_BOTH_WEIGHTS),
        Step("zigzag", {"train.lr": 0.08}, 2, "lr > 0.069 and lr < 0.081", "val_loss < 0.001"),
        _VALLEY,
        Step("race", {}, 1, goal=_RACE),
        experiment("circle", hidden_layers([8, 8], "relu"), batch_size=None, epochs=100),
        View(tab="landscape"),
        Step("larger_race", {}, 2, goal=_RACE),
    ),
}
