"""In a worker: keeps the checkpoint of a run."""

import time
from pathlib import Path

from mlplab.engine import checkpoint
from mlplab.engine.trainer import Trainer
from mlplab.errors import DiskError, PlainError
from mlplab.messages import Message

_LEAST_SECONDS_APART = 0.5
_TRAINING_PER_SECOND_OF_SAVING = 100


class Checkpoints:
    def __init__(self, trainer: Trainer, path: Path, stored_epoch: int) -> None:
        """Restores the trainer, if there is a checkpoint to go on from."""
        self.mishap: Message | None = None
        self._trainer = trainer
        self._path = path
        if path.exists():
            self._restore(stored_epoch)
        self._due = trainer.seconds + _LEAST_SECONDS_APART

    def save_if_due(self) -> None:
        """Before a slice, by when the server has stored every epoch that it was told of."""
        if self._trainer.seconds >= self._due:
            self.save()

    def save(self) -> None:
        trainer, start = self._trainer, time.perf_counter()
        try:
            checkpoint.save(trainer.state(), self._path)
        except DiskError as error:
            self.mishap = Message("checkpoint-not-saved", cause=error.message)
        wait = _TRAINING_PER_SECOND_OF_SAVING * (time.perf_counter() - start)
        self._due = trainer.seconds + max(_LEAST_SECONDS_APART, wait)

    def _restore(self, stored_epoch: int) -> None:
        try:
            state = checkpoint.load(self._path)
        except PlainError:
            self.mishap = Message("checkpoint-damaged")
            return
        if "members" in state:  # Format 1 kept it in two halves.
            state = state["loop"] | state["members"][0]
        # One that is ahead of the store, as after a power cut, would leave a gap.
        if state["epoch"] > stored_epoch:
            self._path.unlink()
        else:
            self._trainer.restore(state)
