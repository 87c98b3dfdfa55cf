"""The queue: a run holds a place while it trains, which bounds the memory that runs take."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from mlplab.schemas.run import Run


class Places:
    def __init__(self, count: int) -> None:
        self._count = count
        self._held: Counter[str] = Counter()
        self._waiting: list[tuple[str, asyncio.Event]] = []

    @asynccontextmanager
    async def take(self, run: Run) -> AsyncIterator[None]:
        """Whoever holds none gets one at once, so that nobody can shut the others out."""
        # Each client has one draft, and a person is waiting for it. A sweep has its own queue.
        if run.draft or run.sweep or run.has_ended:
            yield
            return
        holder, granted = claim = (run.owner or run.client, asyncio.Event())
        self._waiting.append(claim)
        try:
            self._grant()
            await granted.wait()
            yield
        finally:
            if granted.is_set():
                self._held -= Counter([holder])
            else:
                self._waiting.remove(claim)
            self._grant()

    def _grant(self) -> None:
        for holder, granted in list(self._waiting):
            if not self._held[holder] or self._held.total() < self._count:
                self._waiting.remove((holder, granted))
                self._held[holder] += 1
                granted.set()
