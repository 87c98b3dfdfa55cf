"""Who computes next. A worker does one thing at a time, and threads never outnumber cores."""

import asyncio
import itertools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

_CLIENTS_REMEMBERED = 1000


@dataclass(eq=False)
class _Claim:
    worker: object
    client: str
    threads: int
    granted: asyncio.Event = field(default_factory=asyncio.Event)


class Turns:
    """Serves first the client who was served longest ago, so many runs earn no more turns."""

    def __init__(self, cores: int) -> None:
        self._cores = cores
        self._claims: list[_Claim] = []
        self._clock = itertools.count(1)
        self._last_served: dict[str, int] = {}

    @asynccontextmanager
    async def take(self, worker: object, client: str, threads: int) -> AsyncIterator[None]:
        claim = _Claim(worker, client, threads)
        self._claims.append(claim)
        try:
            self._grant()
            await claim.granted.wait()
            yield
        finally:
            self._claims.remove(claim)
            self._grant()

    def _grant(self) -> None:
        working = [claim for claim in self._claims if claim.granted.is_set()]
        for claim in sorted(self._claims, key=lambda claim: self._last_served.get(claim.client, 0)):
            if any(claim.worker is other.worker for other in working):
                continue
            if claim.threads + sum(other.threads for other in working) > self._cores:
                return  # Nobody may overtake, or a wide claim could wait for ever.
            claim.granted.set()
            working.append(claim)
            self._note_served(claim.client)

    def _note_served(self, client: str) -> None:
        self._last_served.pop(client, None)
        self._last_served[client] = next(self._clock)
        if len(self._last_served) > _CLIENTS_REMEMBERED:
            del self._last_served[next(iter(self._last_served))]
