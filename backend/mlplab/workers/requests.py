"""What the server asks of a worker, each with the type of its reply."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from mlplab.schemas.diagnosis import Vitals
from mlplab.schemas.results import BatchScores, Point, Prediction, Score, Validation
from mlplab.schemas.scene import HealthHistory, Question, Scene, Trace
from mlplab.spec.experiment import Spec
from mlplab.store.home import RunFiles
from mlplab.tables.rows import RawRows

SLICE_SECONDS = 0.03

Reply = TypeVar("Reply")


class Request(Generic[Reply]):
    threads = 1
    """That it may keep busy."""


class WorkerSpentError(Exception):
    """The worker has ended, or is about to. Whatever it held is gone."""


class Compiling:
    """From a worker that will take a while to start, being the first on this machine."""


@dataclass(frozen=True)
class Greeting:
    """From a worker that is warm."""

    gpus: int


@dataclass(frozen=True)
class Report:
    points: list[Point]
    epochs_done: float
    """With the share of the epoch under way."""
    outcome: Literal["finished", "diverged"] | None
    warning: str | None
    glimpse: BatchScores | None


@dataclass(frozen=True)
class Conclusion:
    validation: Validation | None
    test: Score | None
    """Both are `None` if the weights have diverged."""
    best_epoch: int | None
    weights_epoch: int | None
    """That the saved weights are from. After a divergence, those of the last snapshot."""
    seconds: float
    points: tuple[Point, ...] = ()
    """That a cluster has trained since its last report."""


@dataclass(frozen=True)
class Stored:
    """The model of a run that has ended."""

    spec: Spec
    files: RunFiles
    epoch: int
    """That the weights are from."""


@dataclass(frozen=True)
class Unfinished(Request[Any]):
    """The reply to a request that outlasted its slice. Sending it back carries the work on."""

    ticket: int


@dataclass(frozen=True)
class Load(Request[None]):
    run_id: str
    spec: Spec
    checkpoint: Path
    stored_epoch: int = 0


@dataclass(frozen=True)
class Advance(Request[Report]):
    run_id: str
    until_epoch: int | None
    wants_glimpse: bool = False
    threads: int = 1


@dataclass(frozen=True)
class Retune(Request[None]):
    """Only the spec's later learning rates may differ."""

    run_id: str
    spec: Spec


@dataclass(frozen=True)
class Conclude(Request[Conclusion]):
    """Score the test rows and save the weights."""

    run_id: str
    files: RunFiles
    threads: int = 1


@dataclass(frozen=True)
class Unload(Request[None]):
    run_id: str


@dataclass(frozen=True)
class Predict(Request[Prediction]):
    model: str | Stored
    """A loaded run's id, or a stored model."""
    rows: RawRows


@dataclass(frozen=True)
class Classify(Request[Prediction]):
    """Predict from pictures."""

    model: str | Stored
    content: bytes
    """Read in the worker, since a large body would hold up the server."""
    is_file: bool


@dataclass(frozen=True)
class Draw(Request[Scene]):
    model: str | Stored
    question: Question


@dataclass(frozen=True)
class Examine(Request[HealthHistory]):
    model: str | Stored
    after: int


@dataclass(frozen=True)
class TakeVitals(Request[Vitals]):
    model: str | Stored


@dataclass(frozen=True)
class Follow(Request[Trace]):
    model: str | Stored
    epoch: int | None
    png: bytes
