"""How a network is trained."""

import math
from itertools import pairwise
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, WithJsonSchema, model_validator

from mlplab.messages import Message
from mlplab.spec import limits
from mlplab.spec.base import FieldError, Strict
from mlplab.spec.optimizers import OPTIMIZERS, Optimizer
from mlplab.spec.tasks import OTHER_LOSSES

OptimizerName: TypeAlias = Literal[*OPTIMIZERS]  # type: ignore[valid-type]
LossName: TypeAlias = Literal[*OTHER_LOSSES]  # type: ignore[valid-type]
_Beta: TypeAlias = Annotated[float, Field(ge=0, lt=1)]
_Betas: TypeAlias = Annotated[
    tuple[_Beta, _Beta],
    # The page's client turns tuple types into arrays, which its own types then would not match.
    WithJsonSchema({"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}),
]


class RateChange(Strict):
    """From this epoch on, `lr` is this. A schedule goes on scaling it."""

    epoch: int = Field(ge=1, le=limits.EPOCHS)
    lr: float = Field(gt=0, le=limits.MAGNITUDE)


class Training(Strict):
    """The optimizer, its schedule, and when to stop."""

    optimizer: OptimizerName = "adam"
    lr: float = Field(0.01, gt=0, le=limits.MAGNITUDE)
    lr_changes: tuple[RateChange, ...] = Field((), max_length=limits.RATE_CHANGES)
    momentum: float = Field(0, ge=0, lt=1, description="Used by `sgd` and `rmsprop`.")
    nesterov: bool = Field(False, description="Used by `sgd`, with a momentum.")
    betas: _Betas = Field((0.9, 0.999), description="Used by `adam` and `adamw`.")
    weight_decay: float = Field(0, ge=0, le=limits.MAGNITUDE)
    l1: float = Field(
        0, ge=0, le=limits.MAGNITUDE, description="Times the sum of |w| over the Linear weights."
    )
    loss: LossName | None = Field(None, description="For regression. `null`: the task's own.")
    label_smoothing: float = Field(0, ge=0, le=1, description="For classes.")
    batch_size: int | None = Field(
        32, ge=1, le=limits.SAMPLES, description="`null`: all the training rows."
    )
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
            raise FieldError(("schedule",), Message("cosine-needs-an-end"))
        if self.epochs is None and self.schedule == "step" and self.step_size is None:
            raise FieldError(("schedule",), Message("step-needs-a-length"))
        return self

    @model_validator(mode="after")
    def _changes_are_in_order(self) -> Self:
        for index, (before, change) in enumerate(pairwise(self.lr_changes), start=1):
            if change.epoch <= before.epoch:
                message = Message(
                    "changes-out-of-order", epoch=str(change.epoch), before=str(before.epoch)
                )
                raise FieldError(("lr_changes", index, "epoch"), message)
        return self

    @model_validator(mode="after")
    def _nesterov_has_a_momentum(self) -> Self:
        if self.optimizer_options.get("nesterov") and not self.momentum:
            raise FieldError(("nesterov",), Message("nesterov-needs-momentum"))
        return self

    @property
    def optimizer_record(self) -> Optimizer:
        return OPTIMIZERS[self.optimizer]

    @property
    def optimizer_options(self) -> dict[str, Any]:
        """The settings that the optimizer takes, under names that are also PyTorch's."""
        return {key: getattr(self, key) for key in settings_of(self.optimizer_record)}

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


def settings_of(optimizer: Optimizer) -> list[str]:
    return [name for name in optimizer.options if name in Training.model_fields]
