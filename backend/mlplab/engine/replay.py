"""The snapshots of a run that did not keep them. Runs repeat exactly, so it is trained again."""

import math
from collections.abc import Callable

import torch

from mlplab.data.dataset import Dataset
from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced
from mlplab.engine.timeline import Timeline
from mlplab.engine.trainer import Trainer

_SECONDS_AT_ONCE = 0.015


class ReplayedTimeline(Timeline):
    """It knows its epochs at once, and trains only as far as someone looks."""

    def __init__(self, model: Model, last_epoch: int, dataset: Callable[[], Dataset]) -> None:
        super().__init__(model)
        epoch = self.next_due
        while epoch <= last_epoch:
            self._keep(int(epoch), torch.empty(0))
            epoch = max(epoch + 1, self.next_due)
        self._missing = list(self.snapshots)
        self._dataset = dataset
        self._trainer: Trainer | None = None

    def recall(self, up_to: float = math.inf) -> Sliced[None]:
        while self._missing and (epoch := self._missing[0]) <= up_to:
            trainer = self._trainer = self._trainer or Trainer(self.model.spec, self._dataset())
            if trainer.epoch < epoch and not trainer.outcome:
                trainer.advance(_SECONDS_AT_ONCE, epoch)
            else:
                self.snapshots[self._missing.pop(0)] = trainer.timeline.now()
            yield
        if not self._missing:
            self._trainer = None
