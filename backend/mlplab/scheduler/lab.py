"""All that can be done with runs. The server's routes are a thin layer over this."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, closing, suppress
from typing import TYPE_CHECKING

from mlplab.errors import BusyError, DiskError, NotFoundError, PlainError, WrongStateError
from mlplab.scheduler.job import Job, ended_error
from mlplab.scheduler.places import Places
from mlplab.scheduler.services import Services
from mlplab.scheduler.uploads import Uploads
from mlplab.schemas.damaged import Damaged
from mlplab.schemas.run import Run
from mlplab.settings import Settings
from mlplab.spec.data import UploadData
from mlplab.spec.experiment import Spec
from mlplab.store.database import Store
from mlplab.store.events import Records
from mlplab.store.home import Home
from mlplab.tables import stored
from mlplab.workers.downloads import Downloads
from mlplab.workers.helpers import Helpers
from mlplab.workers.pool import Pool
from mlplab.workers.requests import Reply, Request, Stored, WorkerSpentError

if TYPE_CHECKING:
    from mlplab.workers.cluster import Cluster

RUNS_PER_WORKER = 8
MOST_UNENDED_RUNS = 2000
_ROOM_KEPT_FROM_SWEEPS = 200


class Lab:
    def __init__(
        self, settings: Settings, home: Home, store: Store, cluster: "Cluster | None"
    ) -> None:
        self.cluster = cluster
        self.records = Records(store)
        self.pool = Pool(settings)
        self.helpers = Helpers()
        self.uploads = Uploads(home.tables, self.helpers, store)
        self.image_root = settings.image_root
        self.downloads = Downloads(settings.image_root, settings.mirror)
        self.home = home
        places = Places(RUNS_PER_WORKER * self.pool.size)
        self._services = Services(home, self.records, self.pool, self.downloads, places, cluster)
        self._jobs = self._services.jobs
        self._stopping: set[asyncio.Task[None]] = set()

    def get(self, run_id: str) -> Run:
        return self._jobs[run_id].run if run_id in self._jobs else self.records.store.get(run_id)

    def newest(
        self, limit: int | None, offset: int, leftover: bool | None, owner: str
    ) -> list[Run | Damaged]:
        runs = self.records.store.newest(limit, offset, leftover, owner)
        return [self._jobs[run.id].run if run.id in self._jobs else run for run in runs]

    async def submit(self, run: Run, *, paused: bool, pace: float | None) -> Run:
        self.require_room()
        self.require_data(run.spec)
        if run.draft:
            self._stop_drafts_before(run)
        self.records.update(run, status="paused" if paused else "queued")
        job = self._add_job(run)
        if not paused:
            await job.play(pace)
        return run

    def require_room(self, swept: int = 0) -> None:
        if len(self._jobs) + (swept and swept + _ROOM_KEPT_FROM_SWEEPS) >= MOST_UNENDED_RUNS:
            raise BusyError(f"{len(self._jobs):,} runs have not ended yet. Wait, or stop some.")

    def adopt(self, runs: list[Run]) -> None:
        """Stored runs that wait for `train_to_the_end`."""
        for run in runs:
            if run.id not in self._jobs:
                self._add_job(run)

    def unended(self, run_ids: Iterable[str]) -> list[Run]:
        return [self._jobs[run_id].run for run_id in run_ids if run_id in self._jobs]

    async def train_to_the_end(self, run_id: str) -> None:
        if job := self._jobs.get(run_id):
            with suppress(WrongStateError):  # It has been stopped meanwhile.
                await job.play()
            await job.halted.wait()
            if not job.run.has_ended:
                raise DiskError(job.run.error)

    async def play(self, run_id: str, pace: float | None = None, *, one_epoch: bool = False) -> Run:
        await self._job(run_id).play(pace, one_epoch=one_epoch)
        return self.get(run_id)

    async def pause(self, run_id: str) -> Run:
        if self.get(run_id).status != "interrupted":
            await self._job(run_id).pause()
        return self.get(run_id)

    async def stop(self, run_id: str) -> Run:
        if not self.get(run_id).has_ended:
            await self._job(run_id).stop()
        return self.get(run_id)

    async def change_rate(self, run_id: str, rate: float) -> Run:
        await self._job(run_id).change_rate(rate)
        return self.get(run_id)

    def rename(self, run_id: str, name: str | None) -> Run:
        run = self.get(run_id)
        self._store_for_good(run, name=name)
        return run

    def keep(self, run_id: str) -> Run:
        if (run := self.get(run_id)).draft and not run.kept:
            self._store_for_good(run, kept=True)
        return run

    def _store_for_good(self, run: Run, **changes: object) -> None:
        self.home.sync_files(run.id)
        with self.records.store.durably():
            self.records.update(run, **changes)

    async def leave(self, run_id: str, client: str, owner: str) -> Run:
        run = self.get(run_id)
        return await self.stop(run_id) if run.is_leftover_of(client, owner) else run

    async def delete(self, run_id: str) -> None:
        """Without reading its record, which may be damaged."""
        data = self.records.store.data_of(run_id)
        if run_id in self._jobs:
            await self._jobs[run_id].delete()
        else:
            self.records.delete(run_id)
            self.home.checkpoint(run_id).unlink(missing_ok=True)
        for file in self.home.files(run_id):
            file.unlink(missing_ok=True)
        self.uploads.forget_if_unused(data)

    async def clear_leftovers(self, keep: list[str], owner: str) -> None:
        """Only one's own, also for the server's owner. Spares any in training or being watched."""
        for listed in self.records.store.leftovers_of(owner):
            with suppress(NotFoundError):
                run = self.get(listed.id)
                is_in_use = run.is_active or self.records.is_watched(run.id)
                if run.is_leftover and not is_in_use and run.id not in keep:
                    await self.delete(run.id)
            await asyncio.sleep(0)

    async def delete_table(self, table_id: str) -> None:
        for run in self.records.store.on_data(table_id):
            with suppress(NotFoundError):
                await self.stop(run.id)
            self.home.sync_files(run.id)  # It cannot be trained again.
        self.uploads.delete(table_id)

    def require_data(self, spec: Spec) -> None:
        """A worker may still hold the rows of a table that has been deleted."""
        if isinstance(spec.data, UploadData) and spec.data.table.deleted:
            raise stored.gone(spec.data.table)

    async def consult(self, run_id: str, ask: Callable[[str | Stored], Request[Reply]]) -> Reply:
        try:
            if not self.get(run_id).has_ended and (reply := await self._job(run_id).consult(ask)):
                return reply
            run = self.get(run_id)
            if run.weights_epoch is None:
                raise no_model(run)
            worker = await self.pool.least_busy()
            request = ask(Stored(run.spec, self.home.files(run.id), run.weights_epoch))
            return await worker.ask(request)
        except WorkerSpentError:
            raise BusyError("The worker ended while answering. Try again in a moment.") from None

    def _job(self, run_id: str) -> Job:
        """A run from before a restart gets its job when it is first needed."""
        run = self.get(run_id)
        if run.has_ended:
            raise ended_error(run)
        return self._jobs.get(run_id) or self._add_job(run)

    def _add_job(self, run: Run) -> Job:
        job = self._jobs[run.id] = Job(run, self._services)
        return job

    def _stop_drafts_before(self, draft: Run) -> None:
        """In the background: the new draft does not wait for the old one to be scored."""
        for job in self._jobs.values():
            if job.run.is_leftover_of(draft.client, draft.owner):
                task = asyncio.create_task(_stop_quietly(job))
                self._stopping.add(task)
                task.add_done_callback(self._stopping.discard)

    def interrupt_all(self) -> list[Run]:
        for job in self._jobs.values():
            job.cancel()
        unfinished = self.records.store.unfinished()
        for run in unfinished:
            if run.status != "interrupted":
                with suppress(DiskError):  # Then the next start does it.
                    self.records.update(run, status="interrupted")
        return unfinished


async def _stop_quietly(job: Job) -> None:
    with suppress(DiskError):  # The run itself says so.
        await job.stop()


def no_model(run: Run) -> WrongStateError:
    cause = run.error or "It was stopped before it had weights."
    return WrongStateError(f"This run left no model ({run.status}). {cause}")


@asynccontextmanager
async def open_lab(settings: Settings, home: Home) -> AsyncIterator[Lab]:
    with closing(Store(home.database, home.tables)) as store:
        cluster = await _connect(settings) if settings.cluster else None
        lab = Lab(settings, home, store, cluster)
        # What a server that was killed left behind.
        home.tidy({run.id for run in lab.interrupt_all()})
        lab.pool.start()
        try:
            yield lab
        finally:
            lab.interrupt_all()
            lab.helpers.close()
            await lab.downloads.close()
            await lab.pool.close()
            if cluster:
                await cluster.close()


async def _connect(settings: Settings) -> "Cluster":
    try:
        from mlplab.workers.cluster import Cluster
    except ImportError:
        raise PlainError(
            '--cluster needs Dask. Install it with: pip install ".[cluster]"'
        ) from None
    return await Cluster.connect(settings.cluster or "", settings.image_root)
