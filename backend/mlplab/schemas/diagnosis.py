"""What the doctor goes by, and what it says."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.schemas.results import Point
from mlplab.schemas.scene import LayerHealth
from mlplab.spec.base import Answer, SpecPath
from mlplab.spec.experiment import Spec
from mlplab.spec.problem import Label

Code: TypeAlias = Literal[
    "no_activation",
    "diverged",
    "vanishing_gradients",
    "exploding_gradients",
    "dead_units",
    "symmetric_units",
    "overfitting",
    "underfitting",
    "unstable",
]


@dataclass(frozen=True)
class Errors:
    """Mean squared errors, of probabilities for classes, as shares of a constant guess's."""

    train: float
    val: float
    simple: float
    """Of the best simple method on the validation rows. It tells a poor fit from noisy data."""
    constant: float
    """On the validation rows, which may vary more or less than the training rows."""
    doubt: float
    """The standard error of `val - simple`."""


@dataclass(frozen=True)
class RareClass:
    label: Label
    share: float
    """Of the training rows. The rest is measured on the validation rows."""
    rows: int
    found: int
    false_alarms: int
    stands_out: bool
    """Whether its rows get higher probabilities than the others, by more than chance."""


@dataclass(frozen=True)
class Vitals:
    start: list[LayerHealth]
    now: list[LayerHealth]
    errors: Errors
    constant_loss: float
    """What a constant guess would show on the curve."""
    largest_first_bias: float
    rare_classes: list[RareClass]
    suspected_groups: list[str]
    """The inputs that seem to mark groups of rows."""


@dataclass(frozen=True)
class Case:
    spec: Spec
    points: list[Point]
    """Of a long run, an even sample."""
    outcome: Literal["finished", "diverged"] | None
    vitals: Vitals | None
    """`None` if the run has no weights to measure."""
    threshold: float | None


class Symptom(Answer, WithMessages):
    code: Code
    message: Message
    cure: Message
    """What `fix` changes."""
    fix: Spec
    path: SpecPath | None = None
    """The layer where it shows."""
    epochs: list[int] | None = None
    """The first and last epoch of the stretch of curve where it shows."""


class Diagnosis(Answer, WithMessages):
    findings: list[Symptom]
    """The root cause first. A healthy run has none."""
    remark: Message | None = None
    """What the network is not to blame for: a suspected leak, a rare class, or nothing to learn."""
    seconds: float = 0
