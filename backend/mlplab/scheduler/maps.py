"""Gives a sweep's scores to those who ask again and again. Each run is read only once."""

import asyncio
import secrets
from functools import lru_cache

from mlplab.analysis.cells import Ended, cell
from mlplab.scheduler.lab import Lab
from mlplab.schemas.map import SweepMap
from mlplab.schemas.sweep import Sweep
from mlplab.spec.data import PointData
from mlplab.spec.grid import axes_of

_SWEEPS_REMEMBERED = 64
# Different losses have different scales, so such groups are compared by the task's own.
_PATHS_TO_THE_LOSS = {"train", "train.loss", "train.label_smoothing"}


class _Tally:
    """The runs of one sweep that have trained to their end, in the order of their reading."""

    def __init__(self, sweep_id: str) -> None:
        self.name = f"{sweep_id}.{secrets.token_hex(3)}"
        """Tells its cursors from those of an earlier tally, such as before a restart."""
        self.runs: dict[str, Ended] = {}
        self.lock = asyncio.Lock()

    @property
    def cursor(self) -> str:
        return f"{self.name}-{len(self.runs)}"

    def since(self, cursor: str) -> set[str]:
        name, _, count = cursor.partition("-")
        known = int(count) if name == self.name and count.isdecimal() else 0
        return set(list(self.runs)[known:])


class Maps:
    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._tally = lru_cache(_SWEEPS_REMEMBERED)(_Tally)

    async def of(self, sweep: Sweep, after: str) -> SweepMap:
        tally = self._tally(sweep.id)
        async with tally.lock:
            unread = [key for key in self._lab.store.trained_ids(sweep.id) if key not in tally.runs]
            for run in await self._lab.read(unread):
                tally.runs[run.id] = Ended(
                    run.id, run.validation, isinstance(run.spec.data, PointData)
                )
        fresh = tally.since(after)
        by_own_loss = not _PATHS_TO_THE_LOSS.isdisjoint(sweep.groups[0].values)
        cells = [
            cell(number, [tally.runs[key] for key in group.runs if key in tally.runs], by_own_loss)
            for number, group in enumerate(sweep.groups)
            if not fresh.isdisjoint(group.runs)
        ]
        return SweepMap(
            status=sweep.status,
            progress=sweep.progress,
            axes=axes_of([group.values for group in sweep.groups]),
            cells=cells,
            cursor=tally.cursor,
        )
