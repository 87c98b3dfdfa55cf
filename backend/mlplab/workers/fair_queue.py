"""Lets in a limited number at a time, first for whoever has the fewest inside."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class FairQueue:
    def __init__(self, total: int, guaranteed: int) -> None:
        """Everyone may have `guaranteed` inside, even if that comes to more than `total`."""
        self._total = total
        self._guaranteed = guaranteed
        self._inside: Counter[str] = Counter()
        self._waiting: dict[asyncio.Event, str] = {}

    @asynccontextmanager
    async def enter(self, who: str) -> AsyncIterator[None]:
        self._waiting[admitted := asyncio.Event()] = who
        try:
            self._admit([admitted])
            await admitted.wait()
            yield
        finally:
            if self._waiting.pop(admitted, None) is None:
                self._inside -= Counter([who])
                self._admit(sorted(self._waiting, key=lambda at: self._inside[self._waiting[at]]))

    def _admit(self, candidates: list[asyncio.Event]) -> None:
        room = self._total - self._inside.total()
        for admitted in candidates:
            if room > 0 or self._inside[self._waiting[admitted]] < self._guaranteed:
                self._inside[self._waiting.pop(admitted)] += 1
                room -= 1
                admitted.set()
