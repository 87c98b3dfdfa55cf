"""All that can be done with runs. The server's routes are a thin layer over this."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from mlplab.errors import BusyError, DiskError, NotFoundError, PlainError, WrongStateError
from mlplab.messages import Message
from mlplab.scheduler.job import Job, Services
from mlplab.scheduler.states import status_after
from mlplab.scheduler.upkeep import keep_up
from mlplab.scheduler.uploads import Uploads
from mlplab.schemas.damaged import Damaged, readable
from mlplab.schemas.map import Thumbnail
from mlplab.schemas.run import Run, StepSize
from mlplab.settings import Settings
from mlplab.store.database import Store, missing
from mlplab.store.home import Home
from mlplab.workers import calls
from mlplab.workers.calls import Arguments, Call, ModelCall, Reply
from mlplab.workers.helpers import Helpers
from mlplab.workers.protocol import StoredModel, WorkerEndedError

if TYPE_CHECKING:
    from mlplab.workers.cluster import Cluster

_RUNS_IN_A_PAGE = 100


class Lab(Services):
    def __init__(
        self, settings: Settings, home: Home, store: Store, cluster: "Cluster | None"
    ) -> None:
        super().__init__(settings, home, store, cluster)
        self.helpers = Helpers()
        self.uploads = Uploads(home.tables, self.helpers, store, self.admission)
        self.image_root = settings.image_root
        self._latest_drafts: dict[tuple[str, str], str] = {}
        self._replays: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._leaving: set[asyncio.Task[Run]] = set()

    def get(self, run_id: str) -> Run:
        return self.jobs[run_id].run if run_id in self.jobs else self.store.get(run_id)

    async def newest(
        self, limit: int | None, offset: int, leftover: bool | None, owner: str
    ) -> AsyncIterator[list[Run | Damaged]]:
        """In pages, so that a long history holds nothing up."""
        async for page in self._in_pages(self.store.newest_ids(limit, offset, leftover, owner)):
            yield page

    async def read(self, ids: list[str]) -> list[Run]:
        """Those that exist and are sound, with pauses for other work. In no certain order."""
        return [run async for page in self._in_pages(ids) for run in readable(page)]

    async def _in_pages(self, ids: list[str]) -> AsyncIterator[list[Run | Damaged]]:
        for start in range(0, len(ids), _RUNS_IN_A_PAGE):
            runs = self.store.some(ids[start : start + _RUNS_IN_A_PAGE])
            yield [self.jobs[run.id].run if run.id in self.jobs else run for run in runs]
            await asyncio.sleep(0)

    def job(self, run_id: str) -> Job:
        """A run from before a restart gets its job when it is first needed."""
        status_after(run := self.get(run_id), "play")  # Refuses one that has ended.
        return self.jobs.get(run_id) or Job(run, self)

    def require_room(self, owner: str, swept: int = 0) -> None:
        self.admission.require_room(owner, (job.run for job in self.jobs.values()), swept)

    async def submit(self, run: Run, *, paused: bool, pace: float | None) -> Run:
        self.require_room(run.owner)
        self.uploads.require_rows(run.spec.data)
        self.events.update(run, status="paused" if paused else "queued")
        if run.draft:
            self._leave_drafts_before(run)
        job = Job(run, self)
        if not paused:
            await job.play(pace)
        return run

    async def play(
        self, run_id: str, pace: float | None = None, *, step: StepSize | None = None
    ) -> Run:
        job = self.job(run_id)
        self.admission.require_disk(job.run.owner)
        await job.play(pace, step=step)
        return job.run

    async def stop(self, run_id: str, *, with_snapshots: bool = True) -> Run:
        if (run := self.get(run_id)).has_ended:
            return run
        await (job := self.jobs.get(run_id) or Job(run, self)).stop(with_snapshots=with_snapshots)
        if not self.store.has(run_id):  # It was deleted meanwhile.
            raise missing("runs", run_id)
        return job.run

    def store_for_good(self, run_id: str, **changes: object) -> Run:
        run = self.get(run_id)
        self.home.sync_run(run.id)
        with self.store.durably():
            self.events.update(run, **changes)
        return run

    def keep(self, run_id: str) -> Run:
        run = self.get(run_id)
        return self.store_for_good(run_id, kept=True) if run.draft and not run.kept else run

    async def leave(self, run_id: str, client: str, owner: str) -> Run:
        """A leftover is stopped and loses its snapshots, which training can make again."""
        if (run := self.get(run_id)).is_leftover_of(client, owner):
            run = await self.stop(run_id, with_snapshots=False)
            self.home.model_files(run_id).timeline.unlink(missing_ok=True)
            self.store.measure(run)
        return run

    def _leave_drafts_before(self, draft: Run) -> None:
        """In the background: the new draft does not wait for the old one to be scored."""
        tab = (draft.client, draft.owner)
        earlier = {job.run.id for job in self.jobs.values() if job.run.is_leftover_of(*tab)}
        for run_id in filter(None, {*earlier, self._latest_drafts.get(tab)}):
            self._leaving.add(task := asyncio.create_task(self.leave(run_id, *tab)))
            task.add_done_callback(self._note_left)
        self._latest_drafts[tab] = draft.id

    def _note_left(self, task: asyncio.Task[Run]) -> None:
        self._leaving.remove(task)
        with suppress(PlainError, asyncio.CancelledError):  # It is gone, or itself says why not.
            task.result()

    async def delete(self, run_id: str) -> None:
        """Without reading its record, which may be damaged."""
        data = self.store.data_of(run_id)
        if run_id in self.jobs:
            await self.jobs[run_id].delete()
        else:
            self.events.delete(run_id)
        self.uploads.forget_if_unused(data)

    async def clear_leftovers(self, keep: list[str], owner: str) -> None:
        """Only one's own, also for the server's owner. Spares any in training or being watched."""
        for run_id in self.store.leftover_ids(owner):
            with suppress(NotFoundError, WrongStateError):
                run = self.get(run_id)
                is_in_use = run.is_active or self.events.is_watched(run_id)
                if run.is_leftover and not is_in_use and run_id not in keep:
                    await self.delete(run_id)
            await asyncio.sleep(0)

    async def delete_table(self, table_id: str) -> None:
        async def end(run_id: str) -> None:
            with suppress(NotFoundError, WrongStateError):  # It is gone, or damaged.
                await self.stop(run_id)
            self.home.sync_run(run_id)  # It cannot be trained again.

        with self.uploads.closed(table_id):
            await asyncio.gather(*map(end, self.store.ids_on_data(table_id)))
            self.uploads.delete(table_id)

    async def consult(
        self,
        run_id: str,
        call: ModelCall[Arguments, Reply],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Reply:
        """Asks a worker about a run's model, whether it is in training or stored."""
        if not (run := self.get(run_id)).has_ended:
            if not run.device:  # Asking gives it weights, which stopping would then store.
                self.admission.require_disk(run.owner)
            if (reply := await self.job(run_id).consult(call, *args, **kwargs)) is not None:
                return reply
        if (model := self._stored_model(run := self.get(run_id))) is None:
            raise no_model(run)
        return await self._ask(run, call, model, *args, **kwargs)

    async def thumbnails(self, run_ids: list[str]) -> list[Thumbnail | None]:
        """One run that was deleted does not cost the others theirs."""
        if not (runs := {run.id: run for run in await self.read(run_ids)}):
            return [None] * len(run_ids)
        models = [self._stored_model(runs[key]) if key in runs else None for key in run_ids]
        return await self._ask(next(iter(runs.values())), calls.draw_thumbnails, models)

    def _stored_model(self, run: Run) -> StoredModel | None:
        if run.weights_epoch is None:
            return None
        files = self.home.model_files(run.id)
        return StoredModel(run.spec, files, run.weights_epoch, run.epoch, run.threshold)

    async def _ask(
        self,
        run: Run,
        call: Call[Arguments, Reply],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Reply:
        try:
            return await (await self.pool.least_busy()).ask(run, 1, call, *args, **kwargs)
        except WorkerEndedError:
            raise BusyError(Message("worker-ended-answering")) from None

    async def restore_snapshots(self, run_id: str) -> None:
        """Of a sweep's run or a left edit. Where they cannot be stored, a worker holds them."""
        run, files = self.get(run_id), self.home.model_files(run_id)
        async with self._replays.setdefault(run_id, asyncio.Lock()):
            if run.has_ended and not files.timeline.exists():
                with suppress(PlainError):
                    self.admission.require_disk(run.owner)
                    await self.consult(run_id, calls.save_snapshots, files)
                    self.store.measure(run)
                if not self.store.has(run_id):
                    files.timeline.unlink(missing_ok=True)


def no_model(run: Run) -> WrongStateError:
    cause = run.error or Message("stopped-before-weights")
    return WrongStateError(Message("no-model", status=run.status, cause=cause))


@asynccontextmanager
async def open_lab(settings: Settings, home: Home) -> AsyncIterator[Lab]:
    with closing(Store(home)) as store:
        unended = store.unended()
        for run in unended:
            with suppress(DiskError):  # Then the next start does it.
                store.save(run.model_copy(update={"status": status_after(run, "interrupt")}))
        home.tidy({run.id for run in unended})
        cluster = await _connect(settings) if settings.cluster else None
        lab = Lab(settings, home, store, cluster)
        lab.pool.start()
        upkeep = asyncio.create_task(keep_up(lab))
        try:
            yield lab
        finally:
            upkeep.cancel()
            for job in lab.jobs.values():
                job.cancel()
            lab.helpers.close()
            await lab.downloads.close()
            await lab.pool.close()
            if cluster:
                await cluster.close()


async def _connect(settings: Settings) -> "Cluster":
    try:
        from mlplab.workers.cluster import Cluster
    except ImportError:
        advice = '--cluster needs Dask. Install it with: pip install ".[cluster]"'
        raise PlainError(Message.of(advice)) from None
    return await Cluster.connect(settings.cluster or "", settings.image_root)
