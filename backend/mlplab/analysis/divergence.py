"""What to say of a run whose loss stopped being a number."""

from mlplab.messages import Message
from mlplab.schemas.run import Run


def divergence(run: Run) -> Message:
    train, epoch = run.spec.train, run.epoch + 1
    if change := train.change_in_force(epoch):
        rate = f"{change.lr:g}"
        return Message("diverged-by-change", epoch=str(epoch), rate=rate, since=str(change.epoch))
    return Message("diverged", epoch=str(epoch), rate=f"{train.lr:g}")
