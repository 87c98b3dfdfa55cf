"""Functions over fixed tensors, called in the same order again and again."""

from collections.abc import Callable
from typing import NamedTuple

from mlplab.engine.slicing import Sliced


class Part(NamedTuple):
    function: Callable[[], object]
    """Takes and returns nothing. Whatever changes between calls lives in a tensor."""
    times: int = 1
    uses_host: bool = False
    """It works on the CPU even where its tensors are on a GPU."""


class Routine:
    """Simply calls the functions. Its subclasses have the same effect, sooner."""

    def __init__(self, parts: list[Part]) -> None:
        self.times = [part.times for part in parts]
        self._functions = [part.function for part in parts]

    def repeat(self, part: int, times: int, threads: int) -> None:
        for _ in range(times):
            self._functions[part]()

    def cycle(self, rounds: int, threads: int) -> None:
        """All the parts, each as often as it says."""
        for _ in range(rounds):
            for part, times in enumerate(self.times):
                self.repeat(part, times, threads)

    def call_by_call(self, parts: range, threads: int) -> Sliced[None]:
        for part in parts:
            for _ in range(self.times[part]):
                self.repeat(part, 1, threads)
                yield
