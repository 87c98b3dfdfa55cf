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
        self._waiting: dict[str, list[asyncio.Event]] = {}

    @asynccontextmanager
    async def enter(self, who: str) -> AsyncIterator[None]:
        self._waiting.setdefault(who, []).append(admitted := asyncio.Event())
        try:
            self._admit()
            await admitted.wait()
            yield
        finally:
            if admitted.is_set():
                self._inside -= Counter([who])
            else:
                self._stop_waiting(who, admitted)
            self._admit()

    def _admit(self) -> None:
        while self._waiting:
            who = min(self._waiting, key=self._inside.__getitem__)
            if self._inside[who] >= self._guaranteed and self._inside.total() >= self._total:
                return
            self._inside[who] += 1
            (admitted := self._waiting[who][0]).set()
            self._stop_waiting(who, admitted)

    def _stop_waiting(self, who: str, admitted: asyncio.Event) -> None:
        """Whoever has more waiting goes to the back."""
        (others := self._waiting.pop(who)).remove(admitted)
        if others:
            self._waiting[who] = others
