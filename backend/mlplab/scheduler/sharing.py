"""Large runs of one spec share one computation: the first trains, and the others copy its news.

Runs repeat exactly, so a follower's curve is what its own training would have given. Whenever it
has to go on by itself, it does so from the leader's checkpoint.
"""

import asyncio
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from mlplab.analysis.inspection import is_large
from mlplab.schemas.run import Run
from mlplab.store.home import Home, link
from mlplab.workers import requests
from mlplab.workers.requests import Reply, Request

if TYPE_CHECKING:
    from mlplab.scheduler.job import Job

_RESULTS = {"status", "best_epoch", "weights_epoch", "seconds", "validation", "test", "error"}
_SECONDS_AN_ANSWER_IS_FRESH = 1


def can_share(run: Run) -> bool:
    return not (run.draft or run.sweep) and run.spec.train.epochs is not None and is_large(run.spec)


def take_checkpoint(home: Home, leader: Run, follower: Run) -> None:
    with suppress(OSError):
        link(home.checkpoint(leader.id), home.checkpoint(follower.id))


def take_results(home: Home, leader: Run, follower: Run) -> dict[str, Any] | None:
    """`None` if the leader's weights are not to be had."""
    with suppress(OSError):
        for source, path in zip(home.files(leader.id), home.files(follower.id), strict=True):
            link(source, path)
        return {name: getattr(leader, name) for name in _RESULTS}
    return None


class SharedAnswers:
    """Thirty pages that watch one computation cost it little more than one does."""

    def __init__(self, leader: "Job") -> None:
        self._leader = leader
        self._recent: dict[object, tuple[float, asyncio.Task[Any]]] = {}

    async def consult(self, request: Request[Reply]) -> Reply | None:
        if type(request) not in (requests.Draw, requests.TakeVitals, requests.Examine):
            return await self._leader.consult_own(request)
        now = time.monotonic()
        self._recent = {key: each for key, each in self._recent.items() if each[0] > now}
        if request not in self._recent:
            task = asyncio.create_task(self._leader.consult_own(request))
            self._recent[request] = (now + _SECONDS_AN_ANSWER_IS_FRESH, task)
        return cast("Reply | None", await asyncio.shield(self._recent[request][1]))
