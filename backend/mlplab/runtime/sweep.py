"""A sweep, as it is stored and served."""

import secrets
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import Field

from mlplab.spec.base import Answer
from mlplab.spec.sweep import Finding


class Group(Finding):
    values: dict[str, Any]
    """What sets it apart from the other groups."""
    runs: list[str]
    """One for each seed, in the same order in every group."""


class Sweep(Answer):
    id: str = Field(default_factory=lambda: secrets.token_hex(6))
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    owner: str = Field("", exclude=True)
    status: Literal["running", "interrupted", "finished", "stopped", "failed"] = "running"
    data: str
    """The name of the first group's data."""
    groups: list[Group]
    progress: float = 0
    """From 0 to 1."""
    notes: list[str] = []
    error: str | None = None

    @property
    def run_ids(self) -> list[str]:
        return [run_id for group in self.groups for run_id in group.runs]

    @property
    def has_ended(self) -> bool:
        return self.status not in ("running", "interrupted")
