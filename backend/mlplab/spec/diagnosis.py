"""What the doctor goes by, and what it says."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from mlplab.spec.base import Answer, Path
from mlplab.spec.experiment import Spec
from mlplab.spec.results import Point
from mlplab.spec.scene import LayerHealth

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
class Vitals:
    start: list[LayerHealth]
    now: list[LayerHealth]
    errors: Errors
    constant_loss: float
    """What a constant guess would show on the curve."""
    largest_first_bias: float


@dataclass(frozen=True)
class Case:
    spec: Spec
    points: list[Point]
    """Of a long run, an even sample."""
    outcome: Literal["finished", "diverged"] | None
    vitals: Vitals | None
    """`None` if the run has no weights to measure."""


class Symptom(Answer):
    code: Code
    message: str
    cure: str
    """What `fix` changes."""
    fix: Spec
    path: Path | None = None
    """The layer where it shows."""
    epochs: list[int] | None = None
    """The first and last epoch of the stretch of curve where it shows."""


class Diagnosis(Answer):
    findings: list[Symptom]
    """The root cause first. A healthy run has none."""
    remark: str | None = None
    """Where the result is poor, and yet the network is not to blame."""
    seconds: float = 0
