"""What the server asks of a worker, each with the type of its reply."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from mlplab.spec.experiment import Spec
from mlplab.spec.results import Point, Prediction, Score, View

SLICE_SECONDS = 0.03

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
    fault: str | None
    """Why the step is running eagerly, if it is."""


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
class Unfinished(Request[Any]):
    """The reply to a request that outlasted its slice. Sending it back carries the work on."""

    ticket: int


@dataclass(frozen=True)
class Load(Request[None]):
    run_id: str
    spec: Spec


@dataclass(frozen=True)
class Advance(Request[Report]):
    run_id: str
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
    content: bytes
    """Read in the worker, since a large body would hold up the server."""
    is_file: bool


@dataclass(frozen=True)
class Draw(Request[View]):
    model: str | Stored
