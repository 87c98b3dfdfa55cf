"""Keeps memory and disk within bounds, by looking over the jobs a few times a second."""

import asyncio
import time

from mlplab.errors import DiskError, plain
from mlplab.scheduler.job import Job, Services

_SECONDS_BETWEEN_ROUNDS = 0.25
_SECONDS_KEPT_IDLE = 20
_PARAMETERS_KEPT_IDLE = 10_000_000
_LEAST_PARAMETERS_COUNTED = 100_000  # A trainer takes some memory however small its network.


async def keep_up(services: Services) -> None:
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_ROUNDS)
        jobs = list(services.jobs.values())
        chores = [job.unload() for job in _idle_to_unload(jobs)]
        owners = {job.run.owner for job in jobs if job.run.status == "running"}
        chores += [_hold_to_quota(services, owner) for owner in owners if owner]
        for outcome in await asyncio.gather(*chores, return_exceptions=True):
            if isinstance(outcome, Exception):
                plain(outcome)  # Logs one that is unexpected. The next round tries again.


def _idle_to_unload(jobs: list[Job]) -> list[Job]:
    """Those unused for long, and all but the most recently used once they take too much."""
    idle = sorted((job for job in jobs if job.is_idle), key=lambda job: -job.last_used)
    unload, parameters = [], 0
    for job in idle:
        parameters += max(job.run.parameters, _LEAST_PARAMETERS_COUNTED)
        is_surplus = parameters > _PARAMETERS_KEPT_IDLE and job is not idle[0]
        if is_surplus or time.monotonic() - job.last_used > _SECONDS_KEPT_IDLE:
            unload.append(job)
    return unload


async def _hold_to_quota(services: Services, owner: str) -> None:
    active = [job for job in services.jobs.values() if job.run.owner == owner and job.run.is_active]
    for job in active:
        if job.run.status == "running":
            services.store.measure(job.run)
    try:
        services.admission.require_disk(owner)
    except DiskError as error:
        await asyncio.gather(*(job.interrupt(error) for job in active))
