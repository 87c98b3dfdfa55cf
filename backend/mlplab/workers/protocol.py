"""What passes between the server and a worker, besides the calls themselves."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from mlplab.messages import Message
from mlplab.schemas.results import BatchScores, Point, Score, Validation
from mlplab.spec.experiment import Spec
from mlplab.spec.problem import Label
from mlplab.store.home import ModelFiles

SLICE_SECONDS = 0.03


class WorkerEndedError(Exception):
    """The worker has ended, or is about to. Whatever it held is gone."""


class WorkerGoneError(WorkerEndedError):
    """The worker had ended before the call was sent, so the call is not to blame."""


class Compiling:
    """From a worker that will take a while to start, being the first on this machine."""


@dataclass(frozen=True)
class Ready:
    gpus: int


@dataclass(frozen=True)
class Unfinished:
    """The reply to a call that outlasted its slice. Sending it back carries the work on."""

    ticket: int


@dataclass(frozen=True)
class SliceResult:
    points: list[Point]
    epochs_done: float
    """With the share of the epoch under way."""
    is_over: bool
    warning: Message | None
    batch_scores: BatchScores | None = None


@dataclass(frozen=True)
class Conclusion:
    ending: Literal["finish", "stop", "diverge"]
    validation: Validation | None
    test: Score | None
    best_epoch: int | None
    weights_epoch: int | None
    """That the saved weights are from. After a divergence, those of the last snapshot."""
    seconds: float
    rare_labels: list[Label]
    chosen_threshold: float | None
    points: tuple[Point, ...] = ()
    """That a cluster has trained since its last slice."""


@dataclass(frozen=True)
class StoredModel:
    spec: Spec
    files: ModelFiles
    weights_epoch: int
    last_epoch: int
    threshold: float | None = field(default=None, compare=False)
    """Another threshold is the same model, which need not be loaded again."""


ModelSource: TypeAlias = str | StoredModel
"""The id of a run that the worker holds, or the files of one that has ended."""
