"""A sweep, as it is stored and served."""

import secrets
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from pydantic import Field

from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.schemas.report import Estimate
from mlplab.spec.base import Answer


class Outcome(NamedTuple):
    """Of one run that trained to its end."""

    loss: float | None
    """`None` if it diverged."""
    accuracy: float | None
    wobble: float | None


class GroupResult(Answer, WithMessages):
    """How a group fared, by the validation loss of the weights that its runs kept."""

    mean: float | None = None
    low: float | None = None
    high: float | None = None
    """The mean's 95% interval. Null with a single seed."""
    accuracy: float | None = None
    wobble: float | None = None
    """The typical jump of the validation loss from epoch to epoch, late in training."""
    counted: int = 0
    """Runs that finished or diverged. Those that failed or were stopped say nothing."""
    diverged: int = 0
    verdict: Literal["best", "tied", "worse"] | None = None
    ratio: Estimate | None = None
    """Its loss over the best group's, with an interval that allows for all the comparisons."""
    sentence: Message | None = None


class Band(Answer):
    """A group's validation loss at some epochs: the mean, lowest and highest of its runs."""

    epochs: list[int]
    mean: list[float]
    low: list[float]
    high: list[float]


class Group(GroupResult):
    values: dict[str, Any]
    """What sets it apart from the other groups."""
    runs: list[str]
    """One for each seed, in the same order in every group."""


class Sweep(Answer, WithMessages):
    id: str = Field(default_factory=lambda: secrets.token_hex(6))
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    owner: str = Field("", exclude=True)
    status: Literal["running", "interrupted", "finished", "stopped", "failed"] = "running"
    data: str
    """The name of the first group's data."""
    groups: list[Group]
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
