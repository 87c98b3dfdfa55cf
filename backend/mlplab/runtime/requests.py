"""What the server asks of a worker, each with the type of its reply."""

from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Literal, TypeVar

from mlplab.data.rows import Rows
from mlplab.spec.experiment import Spec
from mlplab.spec.results import Point, Prediction, Score, View

Reply = TypeVar("Reply")


class Request(Generic[Reply]):
    pass


class WorkerSpentError(Exception):
    """The worker has ended, or is about to. Whatever it held is gone."""


@dataclass(frozen=True)
class Greeting:
    """A worker's first message, sent once it is warm."""

    device: str
    gpus: int


@dataclass(frozen=True)
class Report:
    points: list[Point]
    epochs_done: float
    """With the share of the epoch under way."""
    outcome: Literal["finished", "diverged"] | None


@dataclass(frozen=True)
class Conclusion:
    test: Score | None
    """`None` if the weights have diverged."""
    best_epoch: int | None


@dataclass(frozen=True)
class Stored:
    """The model of a run that has ended."""

    spec: Spec
    weights: Path


@dataclass(frozen=True)
class Load(Request[None]):
    run_id: str
    spec: Spec


@dataclass(frozen=True)
class Advance(Request[Report]):
    run_id: str
    seconds: float
    until_epoch: int | None


@dataclass(frozen=True)
class Conclude(Request[Conclusion]):
    """Score the test rows and save the weights."""

    run_id: str
    weights: Path


@dataclass(frozen=True)
class Unload(Request[None]):
    run_id: str


@dataclass(frozen=True)
class Predict(Request[Prediction]):
    model: str | Stored
    """A loaded run's id, or a stored model."""
    rows: Rows | bytes


@dataclass(frozen=True)
class Draw(Request[View]):
    model: str | Stored
