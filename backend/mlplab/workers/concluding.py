"""The end of a run, wherever it trained: score the test rows and save the weights."""

from mlplab.engine.slicing import Sliced
from mlplab.engine.trainer import Trainer
from mlplab.store.home import RunFiles
from mlplab.workers.requests import Conclusion


def conclude(trainer: Trainer, files: RunFiles, threads: int = 1) -> Sliced[Conclusion]:
    test, timeline = (yield from trainer.conclude(threads)), trainer.timeline
    epoch: int | None = trainer.best_epoch or trainer.epoch
    model = trainer.model
    if test is None and (epoch := timeline.latest_up_to(trainer.epoch)) is not None:
        model = timeline.restored(timeline.snapshots[epoch])
    if epoch is not None:
        model.save(files.weights)
        timeline.save(files.timeline)
    return Conclusion(trainer.validation, test, trainer.best_epoch, epoch, trainer.seconds)
