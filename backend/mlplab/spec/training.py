"""How a network is trained."""

import math
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, model_validator

from mlplab.spec import limits
from mlplab.spec.base import FieldError, Strict


class RateChange(Strict):
    """From this epoch on, `lr` is this. A schedule goes on scaling it."""

    epoch: int = Field(ge=1, le=limits.EPOCHS)
    lr: float = Field(gt=0, le=limits.MAGNITUDE)


class Training(Strict):
    """The optimizer, its schedule, and when to stop."""

    optimizer: Literal["sgd", "adam", "adamw"] = "adam"
    lr: float = Field(0.01, gt=0, le=limits.MAGNITUDE)
    lr_changes: tuple[RateChange, ...] = Field((), max_length=limits.RATE_CHANGES)
    momentum: float = Field(0, ge=0, lt=1, description="Used by `sgd`.")
    weight_decay: float = Field(0, ge=0, le=limits.MAGNITUDE)
    l1: float = Field(
        0, ge=0, le=limits.MAGNITUDE, description="Times the sum of |w| over the Linear weights."
    )
    batch_size: int = Field(32, ge=1, le=limits.SAMPLES)
    epochs: int | None = Field(200, ge=1, le=limits.EPOCHS, description="`null`: until stopped.")
    schedule: Literal["constant", "cosine", "step"] = "constant"
    step_size: int | None = Field(
        None,
        ge=1,
        le=limits.EPOCHS,
        description="Epochs between the drops of `step`. `null`: a third of the epochs.",
    )
    gamma: float = Field(0.1, gt=0, le=1, description="What `step` multiplies the rate by.")
    clip_norm: float | None = Field(None, gt=0, le=limits.MAGNITUDE)
    patience: int | None = Field(
        None,
        ge=1,
        le=limits.EPOCHS,
        description="Stop after this many epochs with no better validation score, "
        "and keep the best epoch's weights.",
    )
    monitor: Literal["loss", "accuracy"] = Field(
        "loss", description="The score that `patience` goes by. Regression has only the loss."
    )
    seed: int = Field(0, ge=0, le=limits.SEED, description="Fixes weights, batches and dropout.")

    @model_validator(mode="after")
    def _schedule_has_a_length(self) -> Self:
        if self.epochs is None and self.schedule == "cosine":
            raise FieldError(
                ("schedule",), '"cosine" needs an end. Set train.epochs, or use "constant".'
            )
        if self.epochs is None and self.schedule == "step" and self.step_size is None:
            raise FieldError(("schedule",), '"step" needs train.step_size or train.epochs.')
        return self

    @model_validator(mode="after")
    def _changes_are_in_order(self) -> Self:
        for index, (before, change) in enumerate(pairwise(self.lr_changes), start=1):
            if change.epoch <= before.epoch:
                message = f"{change.epoch} does not come after {before.epoch}. List them in order."
                raise FieldError(("lr_changes", index, "epoch"), message)
        return self

    def with_rate_change(self, change: RateChange) -> Self:
        earlier = (each for each in self.lr_changes if each.epoch < change.epoch)
        return self.model_copy(update={"lr_changes": (*earlier, change)})

    def change_in_force(self, epoch: int) -> RateChange | None:
        return next((each for each in reversed(self.lr_changes) if each.epoch <= epoch), None)

    @property
    def epochs_per_drop(self) -> int:
        return self.step_size or math.ceil((self.epochs or 1) / 3)

    def rate_after(self, epochs_done: int) -> float:
        """The rate that `CosineAnnealingLR` or `StepLR` gives when stepped once an epoch."""
        epochs, rate = self.epochs or 1, (self.change_in_force(epochs_done + 1) or self).lr
        match self.schedule:
            case "constant":
                return rate
            case "cosine":
                return rate * (1 + math.cos(math.pi * epochs_done / epochs)) / 2
            case "step":
                return rate * self.gamma ** (epochs_done // self.epochs_per_drop)
