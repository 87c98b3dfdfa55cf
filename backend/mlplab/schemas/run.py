"""A run, as it is stored and served."""

import secrets
from datetime import UTC, datetime
from typing import Any, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.schemas.results import Batch, Score, Validation
from mlplab.spec.base import Answer
from mlplab.spec.experiment import Spec
from mlplab.spec.problem import Label

EVEN_THRESHOLD = 0.5

Status: TypeAlias = Literal[
    "queued", "running", "paused", "interrupted", "finished", "stopped", "diverged", "failed"
]
StepSize: TypeAlias = Literal["epoch", "batch"]


class Run(Answer, WithMessages):
    id: str = Field(default_factory=lambda: secrets.token_hex(6))
    name: str | None = None
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    draft: bool = False
    """Started by the page on small data. Unless it is kept or named, the next edit stops it."""
    kept: bool = False
    """A draft that was trained on purpose, predicted with or exported."""
    attended: bool = False
    """If it has no end, it pauses when nobody has its socket open."""
    client: str = Field("", exclude=True)
    owner: str = ""
    """The member of the class whose it is. Empty for the server's owner."""
    sweep: str | None = None
    stack: dict[str, Any] | None = None
    """Stored by format 1 for seeds that trained together. Their specs repeat them only roughly."""
    status: Status = "queued"
    spec: Spec
    parameters: int
    epoch: int = 0
    """The last stored epoch."""
    batch: Batch | None = None
    """Where a step by one batch has left it. Null once it has trained on, or ended."""
    best_epoch: int | None = None
    """With early stopping, the epoch with the best validation score."""
    weights_epoch: int | None = None
    """Once it has ended, the epoch whose weights were kept, if any were."""
    device: str | None = None
    uses_every_core: bool = False
    """Then whatever else the machine does, such as painting a page, slows it down."""
    seconds: float | None = None
    """Once it has ended, the time that its training took, without any waiting."""
    validation: Validation | None = None
    """Once it has ended, the validation scores at `weights_epoch`."""
    test: Score | None = None
    """The score on the test rows, once the run has ended.

    Its accuracy, like the curve's, is that of the likeliest class, whatever `threshold` is.
    """
    rare_labels: list[Label] = []
    """Once it has ended, the classes with under a fifth of the commonest's training rows."""
    threshold: float | None = None
    """For two classes, the probability from which the second label is predicted."""
    chosen_threshold: float | None = None
    """Where one of two classes is rare, the threshold that did best on the validation rows."""
    has_own_threshold: bool = False
    """The user has set `threshold`, so the chosen one does not replace it."""
    error: Message | None = None
    warning: Message | None = None
    """Set if something cost the run time. Its results are the same."""

    @model_validator(mode="after")
    def _start_even(self) -> Self:
        if "threshold" not in self.model_fields_set and self.spec.data.problem.task == "binary":
            self.threshold = EVEN_THRESHOLD
        return self

    @property
    def epochs_done(self) -> float:
        """How far its readers know it to be. A trainer that was lost has to come back to there."""
        return max(self.epoch, self.batch.epochs_done if self.batch else 0)

    @property
    def user(self) -> str:
        """Whose share of the machine it takes: its member's, or else its client's."""
        return self.owner or self.client

    @property
    def is_leftover(self) -> bool:
        """Started by an edit, and neither kept nor named since."""
        return self.draft and not (self.kept or self.name)

    def is_leftover_of(self, client: str, owner: str) -> bool:
        """Whether it is that client's to stop in passing."""
        return self.is_leftover and (self.client, self.owner) == (client, owner)

    @property
    def is_active(self) -> bool:
        return self.status in ("queued", "running")

    @property
    def has_ended(self) -> bool:
        return self.status in ("finished", "stopped", "diverged", "failed")
