"""Who computes next. A worker does one thing at a time, and threads never outnumber cores."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from mlplab.schemas.run import Run

_HALF_LIFE_SECONDS = 0.5
_SECONDS_FOR_AN_EDIT = 0.1
_SECONDS_WORTH_REMEMBERING = 1e-5


@dataclass(eq=False)
class _Claim:
    worker: object
    payers: list[Run]
    threads: int
    granted: asyncio.Event = field(default_factory=asyncio.Event)


class FairShare:
    """Serves first the user who has lately had the least time, and likewise among their clients."""

    def __init__(self, cores: int) -> None:
        self._cores = cores
        self._claims: list[_Claim] = []
        self._loans: list[tuple[str, Run]] = []
        self._used: defaultdict[object, float] = defaultdict(float)
        self._faded_at = time.monotonic()

    @contextmanager
    def lending(self, waiting: Run, run: Run) -> Iterator[None]:
        """Meanwhile `run` may also use the share of one that waits for its result."""
        self._loans.append(loan := (run.id, waiting))
        try:
            yield
        finally:
            self._loans.remove(loan)

    @asynccontextmanager
    async def turn(self, worker: object, run: Run, threads: int) -> AsyncIterator[None]:
        lenders = (lender for run_id, lender in self._loans if run_id == run.id)
        self._claims.append(claim := _Claim(worker, [run, *lenders], threads))
        try:
            self._grant()
            await claim.granted.wait()
            start = time.monotonic()
            yield
            self._charge(min(claim.payers, key=self._usage), threads * (time.monotonic() - start))
        finally:
            self._claims.remove(claim)
            self._grant()

    def _usage(self, run: Run) -> tuple[float, float]:
        credit = _SECONDS_FOR_AN_EDIT if run.draft and not run.epoch else 0  # A person is waiting.
        return self._used[run.user] - credit, self._used[run.user, run.client] - credit

    def _grant(self) -> None:
        working = [claim for claim in self._claims if claim.granted.is_set()]
        for claim in sorted(self._claims, key=lambda claim: min(map(self._usage, claim.payers))):
            if any(claim.worker is other.worker for other in working):
                continue
            if claim.threads + sum(other.threads for other in working) > self._cores:
                return  # Nobody may overtake, or a wide claim could wait for ever.
            claim.granted.set()
            working.append(claim)

    def _charge(self, run: Run, seconds: float) -> None:
        now = time.monotonic()
        fading, self._faded_at = 0.5 ** ((now - self._faded_at) / _HALF_LIFE_SECONDS), now
        for key, used in list(self._used.items()):
            self._used[key] = used * fading
            if used < _SECONDS_WORTH_REMEMBERING:
                del self._used[key]
        self._used[run.user] += seconds
        self._used[run.user, run.client] += seconds
