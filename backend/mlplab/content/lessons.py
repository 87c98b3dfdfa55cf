"""The lessons. Their words are with the page's, and a test runs each step and checks its claim."""

from enum import StrEnum
from typing import TYPE_CHECKING

from mlplab.content.lessons_inside import INSIDE
from mlplab.content.lessons_shorthand import changed, steps
from mlplab.content.presets import PRESETS
from mlplab.content.starters import STARTERS
from mlplab.schemas.lesson import LessonStep
from mlplab.spec.base import Answer
from mlplab.spec.plan import Plan
from mlplab.spec.shorthand import experiment, hidden_layers

_PRESET = {str(preset.name): preset.spec for preset in PRESETS}
_STARTER = {spec.data.name: spec for spec in STARTERS}
_NOISY = _PRESET["overfitting"]
_DEEP = experiment(
    "circle", hidden_layers([8] * 4, "sigmoid"), optimizer="sgd", lr=0.05, epochs=150
)
_BLOCKS = [{"type": "residual", "layers": [{"type": "sigmoid"}, *hidden_layers([8])]}] * 4
_HINGE = experiment("parabola", hidden_layers([1], "relu"), lr=0.02, epochs=200, schedule="cosine")
_NARROW = experiment("circle", hidden_layers([3], "relu"), seed=1)
_DIGITS = experiment(
    "mnist", hidden_layers([128], "relu"), init={"scheme": "he"}, lr=0.001, batch_size=256, epochs=3
)

_STEPS = {
    "activations": steps(
        experiment("circle", hidden_layers([8, 8], "relu"), epochs=100),
        ("switch_off", {"activation": None}, 2, "activations = 0", "val_accuracy < 0.75"),
        ("widen", {"width": 64}, 1, "activations = 0 and width > 31", "val_accuracy < 0.75"),
        ("switch_on", {"activation": "relu"}, 0, "activations > 0", "val_accuracy > 0.97"),
    ),
    "shapes": steps(
        experiment("iris", hidden_layers([4], "relu"), epochs=100),
        ("count", {"width": 8}, 2, "width = 8 and depth = 1", "parameters = 67"),
        ("deepen", {"depth": 2}, 1, "width = 8 and depth = 2", "parameters = 139"),
    ),
    "tasks": steps(
        _STARTER["plane"],
        ("two_classes", _STARTER["gauss"], 0, "data = gauss", "outputs = 1 and task = binary"),
        ("many_classes", _STARTER["iris"], 1, "data = iris", "outputs = 3 and task = multiclass"),
        ("number", _STARTER["diabetes"], 2, "data = diabetes", "outputs = 1 and task = regression"),
    ),
    "curve": steps(
        _HINGE,
        ("four_units", {"width": 4}, 1, "width = 4", "val_loss > 0.001 and val_loss < 0.1"),
        ("many_units", {"width": 64}, 0, "width > 47", "val_loss < 0.001"),
    ),
    "rate": steps(
        experiment("plane", hidden_layers([8], "relu"), optimizer="sgd", lr=0.01, epochs=60),
        ("tiny_rate", {"train.lr": 1e-5}, 1, "lr < 0.00002", "val_loss > 0.05"),
        ("huge_rate", {"train.lr": 10}, 2, "lr > 9", "status = diverged"),
        ("fair_rate", {"train.lr": 0.03}, 0, "lr > 0.009 and lr < 0.04", "val_loss < 0.005"),
    ),
    **INSIDE,
    "initialisation": steps(
        experiment("circle", hidden_layers([8, 8], "sigmoid"), epochs=100),
        ("zeros", {"init.scheme": "zeros"}, 1, "init = zeros", "twins = 1 and val_accuracy < 0.85"),
        (
            "xavier",
            {"init.scheme": "xavier"},
            0,
            "init = xavier",
            "twins = 0 and val_accuracy > 0.97",
        ),
    ),
    "overfitting": steps(
        changed(_NOISY, **{"data.noise": 0}),
        ("noise", _NOISY, 2, "noise > 0.29", "train_loss < 0.3 and val_loss > 0.55"),
        ("dropout", _PRESET["cure_dropout"], 0, "dropouts > 1", "val_loss < 0.55"),
        _NOISY,
        ("decay", _PRESET["cure_weight_decay"], 1, "weight_decay > 0.009", "val_loss < 0.5"),
        _NOISY,
        ("early", _PRESET["cure_early_stopping"], 2, "patience > 0", "val_loss < 0.5"),
        _PRESET["few_digits"],
        ("rotate", _PRESET["cure_rotation"], 0, "rotate > 4", "val_loss < 0.45"),
    ),
    "vanishing": steps(
        changed(_DEEP, depth=1),
        ("stack", _DEEP, 2, "sigmoids > 3", "first_gradient < 0.0001 and val_accuracy < 0.7"),
        (
            "batchnorm",
            {"layers": hidden_layers([8] * 4, "batchnorm", "sigmoid")},
            0,
            "batchnorms > 3 and sigmoids > 3",
            "first_gradient > 0.002 and val_accuracy > 0.9",
        ),
        _DEEP,
        (
            "residual",
            {"layers": [*hidden_layers([8]), *_BLOCKS]},
            1,
            "residuals > 3 and sigmoids > 3",
            "first_gradient > 0.01 and val_accuracy > 0.9",
        ),
    ),
    "luck": steps(
        _NARROW,
        ("other_seed", {"train.seed": 2}, 2, "seed = 2", "val_accuracy < 0.92"),
        ("wider", {"width": 16}, 0, "width > 11", "val_accuracy > 0.98"),
        (
            "depths",
            Plan(spec=_PRESET["task_regression"], vary={"depth": [1, 2, 3]}),
            1,
            "",
            "worse_groups = 0",
        ),
    ),
    "claims": steps(
        _DIGITS,
        ("shape", {"width": 256}, 1, "width = 256", "first_weight = [256, 784]"),
        ("biases", {"init.scheme": "default"}, 2, "init = default", "first_bias > 0.03"),
        ("no_relu", {"activation": None}, 2, "activations = 0", "val_accuracy > 0.88"),
    ),
    "limits": steps(
        _DIGITS,
        ("shuffle", {"data.shuffle_pixels": True}, 0, "shuffled = 1", "val_accuracy > 0.95"),
        ("table", _STARTER["breast_cancer"], 1, "data = breast_cancer", "val_accuracy > 0.92"),
    ),
}

# As enums in the OpenAPI schema, the names oblige the page to have a text for each.
if TYPE_CHECKING:
    LessonName = str
    StepName = str
else:
    LessonName = StrEnum("LessonName", list(_STEPS))
    StepName = StrEnum("StepName", [step.name for each in _STEPS.values() for step in each])


class Lesson(Answer):
    name: LessonName
    steps: list[LessonStep]


LESSONS = [Lesson(name=name, steps=each) for name, each in _STEPS.items()]
STEPS = {step.name: step for lesson in LESSONS for step in lesson.steps}
