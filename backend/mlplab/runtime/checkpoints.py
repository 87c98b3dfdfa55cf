"""In a worker: keeps the checkpoint of a run, or of a whole stack."""

import time
from pathlib import Path

from mlplab.engine import checkpoint
from mlplab.engine.trainer import Trainer
from mlplab.errors import DiskError, PlainError

_LEAST_SECONDS_APART = 0.5
_TRAINING_PER_SECOND_OF_SAVING = 100


class Keeper:
    def __init__(self, trainers: list[Trainer], path: Path, stored: dict[int, int]) -> None:
        """`stored` has, by seed, the last epoch that the server holds of each unended run."""
        self.trainers = trainers
        self.mishap: str | None = None
        self._path = path
        self._loop = trainers[0].loop
        if path.exists():
            self._restore(stored)
        self._due = self._loop.seconds + _LEAST_SECONDS_APART

    def before_slice(self, trainer: Trainer, until_epoch: int | None) -> int | None:
        """Saves if it is time, or else has the slice end with its epoch, where saving can be.

        By now the server has stored every epoch that it was told of.
        """
        if self._loop.seconds < self._due:
            return until_epoch
        if not self._loop.is_between_epochs:
            return trainer.epoch + 1
        start = time.perf_counter()
        members = [each.state() for each in self.trainers]
        try:
            checkpoint.save({"loop": self._loop.state(), "members": members}, self._path)
        except DiskError as error:
            self.mishap = f"A checkpoint could not be saved. {error}"
        wait = _TRAINING_PER_SECOND_OF_SAVING * (time.perf_counter() - start)
        self._due = self._loop.seconds + max(_LEAST_SECONDS_APART, wait)
        return until_epoch

    def _restore(self, stored: dict[int, int]) -> None:
        try:
            state = checkpoint.load(self._path)
        except PlainError:
            self.mishap = "Its checkpoint was damaged, so it redid its epochs from the start."
            return
        members = list(zip(self.trainers, state["members"], strict=True))
        for trainer, own in members:
            seed = trainer.spec.train.seed
            if seed in stored and own["epoch"] - len(own["unreported"]) > stored[seed]:
                return  # It is ahead of the store, as after a power cut, and would leave a gap.
        self._loop.restore(state["loop"])
        for trainer, own in members:
            trainer.restore(own)
