"""Who computes next. A worker does one thing at a time, and threads never outnumber cores."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

_HALF_LIFE_SECONDS = 0.5
_SECONDS_WORTH_REMEMBERING = 1e-5


@dataclass(eq=False)
class _Claim:
    worker: object
    user: str
    client: str
    threads: int
    granted: asyncio.Event = field(default_factory=asyncio.Event)


class FairShare:
    """Serves first the user who has lately had the least time, and of theirs the same by client.

    So many runs or tabs earn no more time, and a quick edit goes ahead of long training.
    """

    def __init__(self, cores: int) -> None:
        self._cores = cores
        self._claims: list[_Claim] = []
        self._used: defaultdict[object, float] = defaultdict(float)
        self._faded_at = time.monotonic()

    @asynccontextmanager
    async def turn(
        self, worker: object, user: str, client: str, threads: int
    ) -> AsyncIterator[None]:
        self._claims.append(claim := _Claim(worker, user, client, threads))
        try:
            self._grant()
            await claim.granted.wait()
            start = time.monotonic()
            yield
            self._charge(claim, threads * (time.monotonic() - start))
        finally:
            self._claims.remove(claim)
            self._grant()

    def _grant(self) -> None:
        used, working = self._used, [claim for claim in self._claims if claim.granted.is_set()]
        for claim in sorted(self._claims, key=lambda c: (used[c.user], used[c.user, c.client])):
            if any(claim.worker is other.worker for other in working):
                continue
            if claim.threads + sum(other.threads for other in working) > self._cores:
                return  # Nobody may overtake, or a wide claim could wait for ever.
            claim.granted.set()
            working.append(claim)

    def _charge(self, claim: _Claim, seconds: float) -> None:
        now = time.monotonic()
        fading, self._faded_at = 0.5 ** ((now - self._faded_at) / _HALF_LIFE_SECONDS), now
        for key, used in list(self._used.items()):
            self._used[key] = used * fading
            if used < _SECONDS_WORTH_REMEMBERING:
                del self._used[key]
        self._used[claim.user] += seconds
        self._used[claim.user, claim.client] += seconds
