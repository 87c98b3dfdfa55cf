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
from mlplab.tables.rows import PredictedRows
from mlplab.views.predicting import predict
from mlplab.views.subject import Subject
from mlplab.workers.checkpoints import Checkpoints
from mlplab.workers.payload import Payload
from mlplab.workers.protocol import ModelSource, StoredModel
from mlplab.workers.spare_loops import SpareLoops

_PARAMETERS_WORTH_GIVING_BACK = 500_000


class Trainers:
    def __init__(self, data_dir: Path, device: torch.device) -> None:
        self.datasets = Datasets(data_dir, device)
        self.trainers: dict[str, Trainer] = {}
        self.checkpoints: dict[str, Checkpoints] = {}
        self._spares = SpareLoops()

    def load(
        self,
        run_id: str,
        spec: Spec,
        checkpoint: Path,
        stored_epoch: int,
        keeps_snapshots: bool = True,
    ) -> float:
        """Gives the epochs that its checkpoint had done."""
        data = self.datasets.get(spec.data)
        spare = self._spares.take(spec, data)
        trainer = Trainer(spec, data, spare=spare, keeps_snapshots=keeps_snapshots)
        self.checkpoints[run_id] = Checkpoints(trainer, checkpoint, stored_epoch)
        self.trainers[run_id] = trainer
        return trainer.epochs_done

    def unload(self, run_id: str, to_checkpoint: bool) -> None:
        if to_checkpoint and self.trainers[run_id].epochs_done:
            self.checkpoints[run_id].save()
        del self.checkpoints[run_id]
        self._spares.keep(self.trainers[run_id])
        if self.trainers.pop(run_id).spec.parameters > _PARAMETERS_WORTH_GIVING_BACK:
            gc.collect()
            psutil.heap_trim()
            torch.cuda.empty_cache()

    def subject(self, source: ModelSource) -> Subject:
        if isinstance(source, StoredModel):
            timeline = _stored_timeline(source, source.files.timeline.exists(), self.datasets)
            timeline.model.threshold = source.threshold
            return Subject(timeline, source.weights_epoch, self.datasets)
        trainer = self.trainers[source]
        return Subject(self.timeline(source), trainer.epoch, self.datasets, trainer)

    def timeline(self, run_id: str) -> Timeline:
        if (trainer := self.trainers[run_id]).keeps_snapshots:
            return trainer.timeline
        return ReplayedTimeline(trainer.model, trainer.epoch, lambda: trainer.data)

    def predict(
        self, source: ModelSource, rows: Payload, is_file: bool, explain: bool
    ) -> Sliced[PredictedRows]:
        """`rows` are pictures as they were sent, or the pickled rows that a helper has read."""
        subject = self.subject(source)
        model = subject.timeline.model
        if not model.problem.picture:
            return predict(subject, rows.unpickled(), explain)
        read = read_picture_file if is_file else read_picture_rows
        return model.predict(read(rows.read(), model.spec.data))


@lru_cache(maxsize=2)
def _stored_timeline(stored: StoredModel, has_snapshots: bool, datasets: Datasets) -> Timeline:
    model = Model.load(stored.spec, stored.files.weights)
    if not has_snapshots:
        return ReplayedTimeline(model, stored.last_epoch, partial(datasets.get, stored.spec.data))
    timeline = Timeline(model)
    timeline.load(stored.files.timeline)
    return timeline
