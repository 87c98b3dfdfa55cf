"""Makes a sweep's runs, plays them, and has them judged."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import chain

from mlplab.analysis import sweep_curves, sweep_summary
from mlplab.errors import DiskError, NotFoundError, WrongStateError, plain
from mlplab.messages import Message
from mlplab.scheduler.job import Job
from mlplab.scheduler.lab import Lab
from mlplab.schemas.damaged import Damaged
from mlplab.schemas.run import Run
from mlplab.schemas.sweep import Band, CurveName, Group, Sweep
from mlplab.spec.grid import coarse_to_fine
from mlplab.spec.plan import Plan
from mlplab.store.curve import spread
from mlplab.workers import tasks

_log = logging.getLogger(__name__)

_EPOCHS_IN_A_BAND = 120
_MOST_POINTS_FOR_BANDS = 20_000
# These change what the network is given, but not what it is scored on.
_SAME_ROWS = {"features", "standardize", "rotate", "shuffle_pixels", "drop", "kinds"}


class Sweeps:
    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._store = lab.store
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def start(self, plan: Plan, client: str, owner: str) -> Sweep:
        variants, seeds = plan.variants(), plan.seed_list
        self._lab.require_room(owner, len(variants) * len(seeds))
        sweep, runs = Sweep(data=variants[0].spec.data.name, groups=[], owner=owner), []
        sweep.name, sweep.by, sweep.chronological = plan.name or None, plan.by, plan.chronological
        sweep.has_accuracy = any(each.spec.data.problem.labels for each in variants)
        # As a client of its own, so that its owner's edits do not wait behind it.
        make = partial(Run, sweep=sweep.id, owner=owner, client=f"{client} sweep")
        for values, spec in variants:
            self._lab.uploads.require_rows(spec.data)
            group = [make(spec=spec.with_seed(seed), parameters=spec.parameters) for seed in seeds]
            sweep.groups.append(Group(values=values, runs=[run.id for run in group]))
            runs += group
        if len({each.spec.data.model_dump_json(exclude=_SAME_ROWS) for each in variants}) > 1:
            sweep.notes.append(Message("scored-on-different-rows"))
        with self._store.durably():
            self._store.save_sweep(sweep, runs)
        self._drive(sweep, runs)
        return sweep

    def get(self, sweep_id: str) -> Sweep:
        return self._as_it_stands(self._store.sweep(sweep_id))

    async def judged(self, sweep_id: str) -> Sweep:
        """One that an older version judged gets its summary, and new verdicts if they misled."""
        sweep = self.get(sweep_id)
        if sweep.status in ("finished", "stopped") and not sweep.summary:
            if not sweep_summary.is_misjudged(sweep):
                sweep.summary = sweep_summary.summary(sweep)
            elif len(self._store.of_sweep(sweep_id)) == len(sweep.run_ids):
                with suppress(DiskError):
                    await self._conclude(sweep)
        return sweep

    def rename(self, sweep_id: str, name: str | None) -> Sweep:
        with self._store.durably():
            self._store.save_sweep(self._store.sweep(sweep_id).model_copy(update={"name": name}))
        return self.get(sweep_id)

    def newest(self, limit: int, offset: int, owner: str) -> list[Sweep | Damaged]:
        sweeps = self._store.sweeps(limit, offset, owner)
        return [self._as_it_stands(each) if isinstance(each, Sweep) else each for each in sweeps]

    def _as_it_stands(self, sweep: Sweep) -> Sweep:
        if not sweep.has_ended:
            # Not stored, since a full disk or a killed server leaves no way to.
            sweep.status = "running" if sweep.id in self._tasks else "interrupted"
            sweep.progress = self._progress(sweep)
        return sweep

    def resume(self, sweep_id: str) -> Sweep:
        sweep = self.get(sweep_id)
        if sweep.has_ended:
            raise WrongStateError(Message("sweep-has-ended", status=sweep.status))
        if sweep.status == "interrupted":
            self._lab.admission.require_disk(sweep.owner)
            sweep.status = "running"
            self._drive(sweep, self._store.of_sweep(sweep.id))
        return sweep

    async def stop(self, sweep_id: str) -> Sweep:
        """The runs that had trained to their end are judged."""
        if not (sweep := self.get(sweep_id)).has_ended:
            self._cancel(sweep_id)
            task = self._tasks[sweep_id] = asyncio.create_task(self._stop(sweep))
            await asyncio.wait([task])
            if not task.cancelled():
                task.result()
        return self.get(sweep_id)

    async def _stop(self, sweep: Sweep) -> None:
        try:
            await asyncio.shield(self._for_each_run(sweep.id, self._stop_run))
            await self._conclude(sweep)
        finally:
            if self._tasks.get(sweep.id) is asyncio.current_task():
                del self._tasks[sweep.id]

    async def delete(self, sweep_id: str) -> None:
        self._cancel(sweep_id)
        await self._for_each_run(sweep_id, self._lab.delete)
        self._store.delete_sweep(sweep_id)

    async def _stop_run(self, run_id: str) -> None:
        with suppress(WrongStateError):  # It is damaged.
            await self._lab.stop(run_id)

    async def _for_each_run(self, sweep_id: str, end: Callable[[str], Awaitable[object]]) -> None:
        """One at a time, so that thousands hold nobody up.

        Those in training go last and together, since each would make room for another to begin.
        """

        async def if_there(run_id: str) -> None:
            with suppress(NotFoundError):
                await end(run_id)

        jobs, training = self._lab.jobs, []
        for run_id in self._store.ids_of_sweep(sweep_id):
            if run_id in jobs and jobs[run_id].is_training:
                training.append(run_id)
            else:
                await if_there(run_id)
                await asyncio.sleep(0)
        await asyncio.gather(*map(if_there, training))

    def bands(self, sweep_id: str, name: CurveName) -> list[Band]:
        sweep = self._store.sweep(sweep_id)
        most = min(_EPOCHS_IN_A_BAND, _MOST_POINTS_FOR_BANDS // len(sweep.run_ids))
        return [self._band(group.runs, most, name) for group in sweep.groups]

    def _band(self, run_ids: list[str], most: int, name: CurveName) -> Band:
        curves = {curve: curve.epochs for curve in map(self._lab.home.curve, run_ids)}
        epochs = spread(max(curves.values()), most)
        return sweep_curves.band(
            (curve.read([at for at in epochs if at <= last]) for curve, last in curves.items()),
            name,
        )

    def interrupt_all(self) -> None:
        for sweep_id in list(self._tasks):
            self._cancel(sweep_id)

    def _progress(self, sweep: Sweep) -> float:
        runs = (self._lab.jobs[key].run for key in sweep.run_ids if key in self._lab.jobs)
        left = (1 - run.epoch / (run.spec.train.epochs or 1) for run in runs)
        return 1 - sum(left) / len(sweep.run_ids) if sweep.id in self._tasks else 0

    def _cancel(self, sweep_id: str) -> None:
        if task := self._tasks.pop(sweep_id, None):
            task.cancel()

    def _drive(self, sweep: Sweep, runs: list[Run]) -> None:
        lab = self._lab
        unended = (run for run in runs if not run.has_ended)
        jobs = {run.id: lab.jobs.get(run.id) or Job(run, lab) for run in unended}
        # Seed by seed, so that every group's curve is soon there.
        groups = coarse_to_fine([group.values for group in sweep.groups])
        order = chain(*zip(*(sweep.groups[at].runs for at in groups), strict=True))
        work = self._train(sweep, [jobs[key] for key in order if key in jobs])
        self._tasks[sweep.id] = asyncio.create_task(work)

    async def _train(self, sweep: Sweep, jobs: list[Job]) -> None:
        """It is judged, or fails, only once none of its runs is in training."""

        async def train(job: Job) -> None:
            with suppress(WrongStateError, DiskError):  # It has ended, or is interrupted.
                await job.play()
            await job.halted.wait()

        warm_up = self._lab.helpers.run(sweep.owner, tasks.judge, [])  # SciPy takes a while.
        await asyncio.gather(warm_up, *map(train, jobs), return_exceptions=True)
        try:
            if all(job.run.has_ended for job in jobs):
                await self._conclude(sweep)
        except DiskError as error:
            _log.warning("Sweep %s: %s", sweep.id, error)
        except Exception as error:
            sweep.status, sweep.error = "failed", plain(error).message
            with suppress(DiskError):
                self._save(sweep)
        self._tasks.pop(sweep.id, None)

    async def _conclude(self, sweep: Sweep) -> None:
        runs = await self._lab.read(sweep.run_ids)
        outcomes = sweep_curves.outcomes(sweep, runs, self._lab.events.points)
        results = await self._lab.helpers.run(sweep.owner, tasks.judge, outcomes, sweep.by)
        pairs = zip(sweep.groups, results, strict=True)
        sweep.groups = [group.model_copy(update=dict(result)) for group, result in pairs]
        sweep.summary = sweep_summary.summary(sweep)
        sweep.error = next((run.error for run in runs if run.status == "failed"), None)
        sweep.progress = sum(map(len, outcomes)) / len(sweep.run_ids)
        is_whole = sweep.progress and all(run.status != "stopped" for run in runs)
        has_failed = sweep.error and not sweep.progress
        sweep.status = "finished" if is_whole else "failed" if has_failed else "stopped"
        self._save(sweep)

    def _save(self, sweep: Sweep) -> None:
        """It may have been renamed or deleted meanwhile."""
        with suppress(NotFoundError):
            sweep.name = self._store.sweep(sweep.id).name
            self._store.save_sweep(sweep)
