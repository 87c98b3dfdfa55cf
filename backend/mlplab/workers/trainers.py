"""In a worker: the trainers that it holds, and the stored models that it was last asked about."""

import gc
from functools import lru_cache, partial
from pathlib import Path

import psutil
import torch

from mlplab.data.loading import Datasets
from mlplab.data.picture_rows import read_picture_file, read_picture_rows
from mlplab.engine.model import Model
from mlplab.engine.replay import ReplayedTimeline
from mlplab.engine.slicing import Sliced
from mlplab.engine.timeline import Timeline
from mlplab.engine.trainer import Trainer
from mlplab.spec.experiment import Spec
from mlplab.store.home import ModelFiles
from mlplab.tables.rows import PredictedRows
from mlplab.views.subject import Subject
from mlplab.workers.checkpoints import Checkpoints
from mlplab.workers.payload import Payload
from mlplab.workers.protocol import SLICE_SECONDS, Conclusion, ModelSource, SliceResult, StoredModel

_PARAMETERS_WORTH_GIVING_BACK = 500_000


class Trainers:
    def __init__(self, data_dir: Path, device: torch.device) -> None:
        self.datasets = Datasets(data_dir, device)
        self.trainers: dict[str, Trainer] = {}
        self._checkpoints: dict[str, Checkpoints] = {}

    def load(self, run_id: str, spec: Spec, checkpoint: Path, stored_epoch: int) -> float:
        """Gives the epochs that its checkpoint had done."""
        trainer = Trainer(spec, self.datasets.get(spec.data))
        self._checkpoints[run_id] = Checkpoints(trainer, checkpoint, stored_epoch)
        self.trainers[run_id] = trainer
        return trainer.epochs_done

    def advance(
        self, run_id: str, until_epoch: int | None, threads: int, with_scores: bool
    ) -> SliceResult:
        trainer, checkpoints = self.trainers[run_id], self._checkpoints[run_id]
        points = trainer.advance(SLICE_SECONDS, checkpoints.before(until_epoch), threads)
        warning = trainer.loop.fault or checkpoints.mishap
        scores = trainer.batch_scores() if with_scores else None
        return SliceResult(points, trainer.epochs_done, bool(trainer.outcome), warning, scores)

    def conclude(
        self, run_id: str, files: ModelFiles, threads: int, with_snapshots: bool
    ) -> Sliced[Conclusion]:
        """Scores the test rows and saves the weights."""
        trainer = self.trainers[run_id]
        test, timeline = (yield from trainer.conclude(threads)), trainer.timeline
        epoch: int | None = trainer.best_epoch or trainer.epoch
        model = trainer.model
        if test is None and (epoch := timeline.latest_up_to(trainer.epoch)) is not None:
            model = timeline.restored(timeline.snapshots[epoch])
        if epoch is not None:
            model.save(files.weights)
            if with_snapshots:
                timeline.save(files.timeline)
        return Conclusion(
            "diverge" if test is None else "finish" if trainer.outcome else "stop",
            *(trainer.validation, test, trainer.best_epoch, epoch, trainer.seconds),
        )

    def unload(self, run_id: str, to_checkpoint: bool) -> None:
        if to_checkpoint:
            self._checkpoints[run_id].save()
        del self._checkpoints[run_id]
        if self.trainers.pop(run_id).spec.parameters > _PARAMETERS_WORTH_GIVING_BACK:
            gc.collect()
            psutil.heap_trim()
            torch.cuda.empty_cache()

    def subject(self, source: ModelSource) -> Subject:
        if isinstance(source, StoredModel):
            timeline = _stored_timeline(source, self.datasets)
            return Subject(timeline, source.weights_epoch, self.datasets)
        trainer = self.trainers[source]
        return Subject(trainer.timeline, trainer.epoch, self.datasets)

    def predict(self, source: ModelSource, rows: Payload, is_file: bool) -> Sliced[PredictedRows]:
        """`rows` are pictures as they were sent, or the pickled rows that a helper has read."""
        model = self.subject(source).timeline.model
        if not model.problem.picture:
            return model.predict(rows.unpickled())
        read = read_picture_file if is_file else read_picture_rows
        return model.predict(read(rows.read(), model.spec.data))


@lru_cache(maxsize=2)
def _stored_timeline(stored: StoredModel, datasets: Datasets) -> Timeline:
    model = Model.load(stored.spec, stored.files.weights)
    if not stored.files.timeline.exists():
        return ReplayedTimeline(model, stored.last_epoch, partial(datasets.get, stored.spec.data))
    timeline = Timeline(model)
    timeline.load(stored.files.timeline)
    return timeline
