"""Times a run between one play and the next pause: holds its pace, and tells the time left."""

import asyncio
import math
import time
from collections import deque
from typing import Literal

from mlplab.schemas.stream import Progress

_UPDATES_A_SECOND = 30
_SLICES_AVERAGED = 100
_SECONDS_BETWEEN_PROGRESS = 0.25


class Clock:
    def __init__(self, pace: float | None) -> None:
        self.pace = pace
        self._next_slice = time.monotonic()
        self._next_progress = 0.0
        self._readings: deque[tuple[float, float]] = deque(maxlen=_SLICES_AVERAGED)

    async def wait(self) -> None:
        now = time.monotonic()
        if self._next_slice > now:
            await asyncio.sleep(self._next_slice - now)
        else:
            self._next_slice = now  # Time that was lost is not made up in a rush.

    def goal(self, epoch: int) -> int | None:
        """The epoch at which the next slice must end."""
        return epoch + math.ceil(self.pace / _UPDATES_A_SECOND) if self.pace else None

    def tick(self, epochs_done: float, new_epochs: int) -> None:
        self._readings.append((time.monotonic(), epochs_done))
        if self.pace:
            self._next_slice += new_epochs / self.pace

    def is_time_for_progress(self) -> bool:
        if is_due := time.monotonic() >= self._next_progress:
            self._next_progress = time.monotonic() + _SECONDS_BETWEEN_PROGRESS
        return is_due

    def progress(
        self, stage: Literal["waiting", "redoing", "training"], epochs: int | None
    ) -> Progress:
        if epochs is None or not self._readings:
            return Progress(stage=stage, fraction=None if epochs is None else 0)
        (then, done_then), (now, done) = self._readings[0], self._readings[-1]
        left = (epochs - done) * (now - then) / (done - done_then) if done > done_then else None
        return Progress(stage=stage, fraction=done / epochs, seconds_left=left)
