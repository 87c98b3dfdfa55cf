"""A sweep, as it is stored and served."""

import json
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple, TypeAlias

from pydantic import Field

from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.schemas.report import Estimate
from mlplab.spec.base import Answer, Strict
from mlplab.spec.plan import Measure, Name

Verdict: TypeAlias = Literal["best", "tied", "worse"]
CurveName: TypeAlias = Literal["val_loss", "train_loss", "val_accuracy", "train_accuracy"]

_HOPELESS_SHARE = 0.8
_LONGEST_LABEL = 80


class Outcome(NamedTuple):
    """Of one run that trained to its end."""

    loss: float | None
    """`None` if it diverged."""
    accuracy: float | None
    wobble: float | None
    one_row: float = 0
    """About what one validation row adds to the accuracy."""


class GroupResult(Answer, WithMessages):
    """How a group fared, by the validation scores of the weights that its runs kept."""

    mean: float | None = None
    """The loss. Like every score here, it is of the runs that did not diverge."""
    low: float | None = None
    high: float | None = None
    """The mean's 95% interval. Null with a single seed."""
    accuracy: float | None = None
    accuracy_low: float | None = None
    accuracy_high: float | None = None
    wobble: float | None = None
    """The typical jump of the validation loss from epoch to epoch, late in training."""
    counted: int = 0
    """Runs that finished or diverged. Those that failed or were stopped say nothing."""
    diverged: int = 0
    verdict: Verdict | None = None
    """Null with too few runs, or where it diverged more than the best but may have by luck."""
    other_verdict: Verdict | None = None
    """By the measure that the sweep is not judged by."""
    ratio: Estimate | None = None
    """Its loss over the best group's, with an interval that allows for all the comparisons."""
    gap: Estimate | None = None
    """In a sweep by accuracy, in place of `ratio`: the best group's accuracy less its own."""
    sentence: Message | None = None

    @property
    def diverged_share(self) -> float:
        return self.diverged / (self.counted or 1)

    @property
    def is_a_candidate(self) -> bool:
        """Whether it has runs enough to be compared, and did not diverge in nearly all."""
        return self.counted > 1 and self.diverged_share < _HOPELESS_SHARE


def other_than(measure: Measure) -> Measure:
    return "accuracy" if measure == "loss" else "loss"


def leader(groups: Sequence[GroupResult], by: Measure) -> int | None:
    """The index of the best score among the groups that diverged least.

    Groups of a single run lead only where no group has more.
    """

    def standing(at: int) -> tuple[float, ...]:
        group = groups[at]
        hits = (group.accuracy or 0) if by == "accuracy" else 0
        # Rounded, so that the loss decides between accuracies that are equal but for their sums.
        return group.diverged_share, -round(hits, 9), group.mean or 0

    if any(each.counted > 1 for each in groups):
        entrants = [at for at, each in enumerate(groups) if each.is_a_candidate]
    else:
        entrants = [at for at, each in enumerate(groups) if each.mean is not None]
    return min(entrants, key=standing, default=None)


class Band(Answer):
    """One of a group's curves at some epochs: the mean, lowest and highest of its runs."""

    epochs: list[int]
    mean: list[float]
    low: list[float]
    high: list[float]


class Group(GroupResult):
    values: dict[str, Any]
    """What sets it apart from the other groups."""
    runs: list[str]
    """One for each seed, in the same order in every group."""

    @property
    def label(self) -> str:
        """Its values as the spec writes them, such as `width 8, train.lr 0.1`."""
        written = ", ".join(
            f"{path} {value if isinstance(value, str) else json.dumps(value)}"
            for path, value in self.values.items()
        )
        return written if len(written) <= _LONGEST_LABEL else written[:_LONGEST_LABEL] + "…"


class SweepChanges(Strict):
    name: Name | None


class Sweep(Answer, WithMessages):
    id: str = Field(default_factory=lambda: secrets.token_hex(6))
    name: str | None = None
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    owner: str = Field("", exclude=True)
    status: Literal["running", "interrupted", "finished", "stopped", "failed"] = "running"
    data: str
    """The name of the first group's data."""
    by: Measure = "loss"
    has_accuracy: bool = False
    """Some of its runs predict classes."""
    chronological: bool = False
    """The groups repeat earlier runs, from the oldest to the newest."""
    groups: list[Group]
    summary: Message | None = None
    """Once it is judged, what it found, in plain words."""
    progress: float = 0
    """From 0 to 1."""
    notes: list[Message] = []
    error: Message | None = None

    @property
    def run_ids(self) -> list[str]:
        return [run_id for group in self.groups for run_id in group.runs]

    @property
    def has_ended(self) -> bool:
        return self.status not in ("running", "interrupted")
