"""How much memory a process holds."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Self

import psutil


def megabytes(pid: int) -> float:
    return float(psutil.Process(pid).memory_info().rss / 1e6)


class PeakMemory:
    """The most that any of these processes held while this was entered."""

    def __init__(self, *pids: int, among: Callable[[], list[int]] = list) -> None:
        """`among` gives processes that come and go."""
        self._among = among
        self.megabytes = 0.0
        self._pids = pids

    def __enter__(self) -> Self:
        self._done = threading.Event()
        threading.Thread(target=self._sample, args=(self._done,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()

    def _sample(self, done: threading.Event) -> None:
        while True:
            with suppress(psutil.NoSuchProcess):
                sizes = map(megabytes, [*self._pids, *self._among()])
                self.megabytes = max([self.megabytes, *sizes])
            if done.wait(0.2):
                return
