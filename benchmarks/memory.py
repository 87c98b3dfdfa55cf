"""How much memory a process holds."""

import threading

import psutil


def megabytes(pid: int) -> float:
    return float(psutil.Process(pid).memory_info().rss / 1e6)


class PeakMemory:
    """The most that any of these processes held while this was entered."""

    def __init__(self, *pids: int) -> None:
        self.megabytes = 0.0
        self._pids = pids

    def __enter__(self) -> None:
        self._done = threading.Event()
        threading.Thread(target=self._sample, args=(self._done,), daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self._done.set()

    def _sample(self, done: threading.Event) -> None:
        while True:
            self.megabytes = max(self.megabytes, *map(megabytes, self._pids))
            if done.wait(0.2):
                return
