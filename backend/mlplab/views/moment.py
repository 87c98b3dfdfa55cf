"""A run exactly as it was after an epoch, in a copy that a view may change."""

from dataclasses import dataclass

from torch import Tensor

from mlplab.engine.checkpoint import State
from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced
from mlplab.engine.trainer import Trainer
from mlplab.views.subject import Subject

_SECONDS_AT_ONCE = 0.015


@dataclass(frozen=True)
class Moment:
    epoch: int
    model: Model
    """On the CPU, with dropout off and batch norm on its running statistics."""
    rate: float
    """Of the next epoch, or of the last where none follows."""
    optimizer_state: list[State] | None
    """Of each parameter, where a trainer holds it. It is not a copy."""


def moment_of(subject: Subject, epoch: int | None) -> Sliced[Moment]:
    """An epoch that has no snapshot is reached by training again, since runs repeat exactly."""
    timeline, trainer = subject.timeline, subject.trainer
    # Only a trainer's spec has the rates that were changed on the way.
    spec = (trainer or timeline.model).spec

    def moment(epoch: int, weights: Tensor, holder: Trainer | None) -> Moment:
        rate = spec.train.rate_after(min(epoch, (spec.train.epochs or epoch + 1) - 1))
        state = holder.loop.state()["moments"] if holder else None
        return Moment(epoch, timeline.restored(weights).cpu().eval(), rate, state)

    if epoch is None or epoch == (trainer.epochs_done if trainer else subject.epoch):
        return moment(subject.epoch, timeline.now(), trainer)
    if epoch in timeline.snapshots:
        yield from timeline.recall(epoch)
        return moment(epoch, timeline.snapshots[epoch], None)
    again = Trainer(spec, subject.datasets.get(spec.data))
    while again.epoch < epoch and not again.outcome:
        yield
        again.advance(_SECONDS_AT_ONCE, epoch)
    return moment(again.epoch, again.timeline.now(), again)
