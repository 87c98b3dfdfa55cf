"""Long work is written as a generator, so that a worker can serve others between its parts."""

import math
import time
from collections.abc import Generator
from typing import Generic, TypeAlias, TypeVar

Result = TypeVar("Result")

Sliced: TypeAlias = Generator[None, None, Result]
"""Yields wherever it may be left for a while, and returns its result."""


class SlicedWork(Generic[Result]):
    result: Result

    def __init__(self, work: Sliced[Result]) -> None:
        self._work = work

    def advance(self, seconds: float) -> bool:
        """Works for about that long, and tells whether `result` is there."""
        deadline = time.perf_counter() + seconds
        try:
            next(self._work)
            while time.perf_counter() < deadline:
                next(self._work)
        except StopIteration as end:
            self.result = end.value
            return True
        return False


def complete(work: Sliced[Result]) -> Result:
    sliced = SlicedWork(work)
    sliced.advance(math.inf)
    return sliced.result
