"""One run that has not ended. It takes commands, and is trained slice by slice while it is active.

Its status changes only as `states.py` allows.
"""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import TYPE_CHECKING

from mlplab.analysis.divergence import divergence
from mlplab.analysis.inspection import is_large
from mlplab.errors import BusyError, DiskError, PlainError, WrongStateError, plain
from mlplab.messages import Message
from mlplab.scheduler.admission import Admission
from mlplab.scheduler.clock import Clock
from mlplab.scheduler.crashes import Crashes
from mlplab.scheduler.states import Event, status_after
from mlplab.scheduler.steps import Steps
from mlplab.schemas.results import Point
from mlplab.schemas.run import Run, StepSize
from mlplab.schemas.stream import Progress
from mlplab.settings import Settings
from mlplab.spec import limits
from mlplab.spec.data import ImageData
from mlplab.spec.training import RateChange
from mlplab.store.database import Store
from mlplab.store.events import Events
from mlplab.store.home import Home
from mlplab.workers import calls
from mlplab.workers.calls import Arguments, ModelCall, Reply
from mlplab.workers.downloads import Downloads
from mlplab.workers.pool import Pool
from mlplab.workers.protocol import Conclusion, WorkerEndedError, WorkerGoneError
from mlplab.workers.slot import WorkerSlot

if TYPE_CHECKING:
    from mlplab.workers.cluster import Cluster

_log = logging.getLogger(__name__)

_SECONDS_FOR_A_RELOAD = 5
_SECONDS_BETWEEN_LOOKS = 0.25
_TRIES_TO_CONCLUDE = 2
_ENDINGS_TO_COPY: dict[str, Event] = {"finished": "finish", "diverged": "diverge"}
_RESULTS = {"device", "error", *(Conclusion.__annotations__.keys() & Run.model_fields)}


class Services:
    """What the jobs of one server share."""

    def __init__(
        self, settings: Settings, home: Home, store: Store, cluster: "Cluster | None"
    ) -> None:
        self.home, self.store, self.cluster = home, store, cluster
        self.events = Events(store, home)
        self.pool = Pool(settings)
        self.downloads = Downloads(settings.image_root, settings.mirror)
        self.admission = Admission(store, self.pool.size, settings.member_quota)
        self.jobs: dict[str, Job] = {}


class Job:
    def __init__(self, run: Run, services: Services) -> None:
        self.run = run
        self.halted = asyncio.Event()
        """Set once the run has ended, or is interrupted."""
        self.last_used = self._last_watched = time.monotonic()
        self._services = services
        self._events = services.events
        self._cluster = services.cluster if run.sweep else None
        self._slot = (
            self._cluster.slot_for(run, services.home)
            if self._cluster
            else WorkerSlot(run, services.pool, services.home)
        )
        self._crashes = Crashes()
        self._clock = Clock(pace=None)
        self._steps: Steps | None = None
        self._task: asyncio.Task[None] | None = None
        self._is_admitted = False
        self._lock = asyncio.Lock()
        services.jobs[run.id] = self

    @property
    def is_idle(self) -> bool:
        """Whether it holds a worker's memory without training."""
        return bool(self._slot.device) and not (self._is_admitted or self._cluster)

    @property
    def is_training(self) -> bool:
        return self._is_admitted

    @property
    def _epochs_done(self) -> float:
        return max(self._slot.epochs_done, self.run.epochs_done)

    async def play(self, pace: float | None = None, *, step: StepSize | None = None) -> None:
        """`pace` is the most epochs a second. Steps that are asked for in a row add up."""
        async with self._exclusively():
            if step == "batch" and self._cluster:
                raise WrongStateError(Message("run-is-on-the-cluster"))
            self._move("play")
            self._clock, self._last_watched = Clock(pace), time.monotonic()
            self._steps = (self._steps or Steps(self.run.epoch)).and_one(step) if step else None
            self.halted.clear()
            self._task = self._task or asyncio.create_task(self._train())

    async def pause(self) -> None:
        async with self._exclusively():
            self._move("pause")

    async def change_rate(self, rate: float) -> None:
        """From the next epoch to begin, so that the spec can repeat the run exactly."""
        async with self._exclusively():
            run, train = self.run, self.run.spec.train
            status_after(run, "play")
            if run.sweep:
                raise WrongStateError(Message("sweep-keeps-its-rate"))
            if run.device:
                await self._slot.load()  # Its checkpoint may have begun the next epoch.
            epoch = math.ceil(self._epochs_done) + 1
            if epoch > (train.epochs or limits.EPOCHS):
                raise WrongStateError(Message("no-epoch-for-a-rate"))
            if len(train.lr_changes) == limits.RATE_CHANGES:
                raise WrongStateError(Message("too-many-rate-changes", most=limits.RATE_CHANGES))
            train = train.with_rate_change(RateChange(epoch=epoch, lr=rate))
            self._events.update(run, spec=run.spec.model_copy(update={"train": train}))
            if self._slot.device:
                with suppress(WorkerEndedError):
                    await self._slot.ask(calls.change_rates, run.spec)

    async def stop(self, *, with_snapshots: bool = True) -> None:
        """Where it can, with the weights of its last whole epoch."""
        async with self._exclusively():
            if self.run.has_ended:
                return
            self.cancel()
            has_begun = self.run.device or self._slot.device
            for _ in range(_TRIES_TO_CONCLUDE if has_begun else 0):
                with suppress(WorkerEndedError):
                    await self._conclude(with_snapshots)
                    return
            await self._end("stop", error=Message("weights-lost") if self.run.epoch else None)

    async def delete(self) -> None:
        async with self._exclusively():
            self._events.delete(self.run.id)
            if not self.run.has_ended:
                self.run.status = status_after(self.run, "stop")  # For those who wait for the lock.
                await self._retire()

    async def consult(
        self, call: ModelCall[Arguments, Reply], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Reply | None:
        """Asks about the model as it is now, between two slices. `None` if the run has ended."""
        async with self._exclusively():
            if self.run.has_ended:
                return None
            if not await self._slot.catch_up():
                raise WrongStateError(Message("run-is-redoing"))
            if self.run.has_own_threshold:
                await self._slot.ask(calls.set_threshold, self.run.threshold)
            return await self._slot.ask(call, *args, **kwargs)

    async def unload(self) -> None:
        if not self._lock.locked():  # Else it is in use after all.
            async with self._exclusively():
                await self._slot.unload(to_checkpoint=True)
                self._services.store.measure(self.run)

    async def interrupt(self, cause: DiskError) -> None:
        with suppress(DiskError):
            async with self._exclusively():
                raise cause

    def cancel(self) -> None:
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        self._task, self._steps, self._is_admitted = None, None, False

    @asynccontextmanager
    async def _exclusively(self) -> AsyncIterator[None]:
        """Held for each command and each slice, so that no slice is cut off or left unstored.

        What cannot be stored interrupts the run. Its trainer, which is then ahead, is dropped.
        """
        async with self._lock:
            try:
                yield
            except DiskError as error:
                if not self.run.has_ended:
                    _log.warning("Run %s: %s", self.run.id, error)
                    status = status_after(self.run, "interrupt")
                    self._events.tell(self.run, status=status, error=error.message)
                    self.cancel()
                    await self._slot.unload()
                    self.halted.set()
                raise
            except WorkerEndedError:
                raise BusyError(Message("worker-ended-answering")) from None
            finally:
                self.last_used = time.monotonic()

    def _move(self, event: Event, **changes: object) -> None:
        if (status := status_after(self.run, event)) != self.run.status:
            self._events.update(self.run, **{"status": status, "error": None, **changes})
        if not self.run.is_active:
            self.cancel()

    async def _train(self) -> None:
        run, admission = self.run, self._services.admission
        try:
            if isinstance(run.spec.data, ImageData):
                await self._services.downloads.ensure(run.spec.data.name, self._note_download)
            while run.is_active:
                if other := self._identical_job():
                    await self._wait_for(other)
                    continue
                async with nullcontext() if self._cluster else admission.to_train(run):
                    self._is_admitted = not self._identical_job()
                    while self._is_admitted:
                        await self._train_a_slice()
        except DiskError:
            pass  # The run itself says so.
        except Exception as error:
            with suppress(DiskError):
                async with self._exclusively():
                    await self._end("fail", error=plain(error).message)

    def _note_download(self, fraction: float) -> None:
        self._events.announce(self.run, Progress(stage="download", fraction=fraction))

    def _identical_job(self) -> "Job | None":
        """One in training whose result this run can take, since runs repeat exactly."""
        run, pace = self.run, self._clock.pace
        if run.epoch or run.draft or run.sweep or self._steps or not run.spec.train.epochs:
            return None
        jobs = self._services.jobs.values() if is_large(run.spec) else ()
        training = (job for job in jobs if job._is_admitted and job._clock.pace == pace)
        return next((job for job in training if job.run.spec == run.spec), None)

    async def _wait_for(self, other: "Job") -> None:
        run, theirs = self.run, other.run
        self._events.announce(run, other._clock.progress("waiting", run.spec.train.epochs))
        with suppress(TimeoutError), self._services.pool.fair_share.lending(run, theirs):
            await asyncio.wait_for(other.halted.wait(), _SECONDS_BETWEEN_LOOKS)
        async with self._exclusively():
            is_wanted = theirs.spec == run.spec and not self._steps
            ending = _ENDINGS_TO_COPY.get(theirs.status)
            if is_wanted and ending and self._services.store.has(theirs.id):
                self._events.copy_results(theirs, run)
                await self._end(ending, **{name: getattr(theirs, name) for name in _RESULTS})

    async def _train_a_slice(self) -> None:
        pool = self._services.pool
        # Outside the lock, since a worker takes a while to start.
        while not await pool.has_a_worker_within(_SECONDS_BETWEEN_LOOKS, self.run.spec):
            if pool.is_compiling:
                self._events.announce(self.run, Progress(stage="compiling", fraction=None))
        await self._clock.wait()
        async with self._exclusively():
            try:
                await self._advance()
            except WorkerGoneError:
                pass
            except WorkerEndedError:
                self._crashes.note(self.run.epoch)

    async def _advance(self) -> None:
        run, slot, clock = self.run, self._slot, self._clock
        await slot.load()
        self._note_beginning()
        steps = await self._steps_with_their_goal()
        # A slice of its own for the first epoch puts a point on the curve at once.
        goal = steps.goal if steps else (clock.goal(run.epoch) if run.epoch or run.sweep else 1)
        announces = self._events.is_watched(run.id) and clock.is_time_for_progress()
        result, before = await slot.advance(goal, announces and not run.draft), run.epoch
        self._crashes.in_a_row = 0
        self._note_beginning()
        self._store(result.points)
        clock.tick(result.epochs_done, run.epoch - before)
        if result.warning and not run.warning:
            _log.warning("Run %s: %s", run.id, result.warning)
            self._events.update(run, warning=result.warning)
        if run.batch and slot.epochs_done > run.batch.epochs_done:
            self._events.update(run, batch=None)

        if result.is_over:
            await self._conclude(with_snapshots=True)
        elif steps and slot.epochs_done >= steps.goal:
            batch = await slot.ask(calls.last_batch) if steps.by == "batch" else None
            self._move("pause", batch=batch)
        elif self._is_abandoned():
            self._move("pause")
        elif announces and slot.epochs_done < run.epoch:
            self._events.announce(run, clock.progress("redoing", run.epoch))
        elif announces:
            progress = clock.progress("training", run.spec.train.epochs)
            progress.glimpse = result.batch_scores
            self._events.announce(run, progress)

    async def _steps_with_their_goal(self) -> Steps | None:
        if (steps := self._steps) and steps.batches:
            start = max(steps.goal, self._epochs_done)
            goal = await self._slot.ask(calls.after_batches, start, steps.batches)
            self._steps = steps._replace(goal=goal, batches=0)
        return self._steps

    def _note_beginning(self) -> None:
        """On a cluster, the device is known only with the first epochs."""
        if (device := self._slot.device) and self.run.status == "queued":
            crowds = device == "cpu" and 1 < self._slot.threads == self._services.pool.cores
            self._move("begin", device=device, uses_every_core=crowds)

    def _store(self, points: Sequence[Point]) -> None:
        if fresh := [point for point in points if point["epoch"] > self.run.epoch]:
            self._events.add_points(self.run, fresh)

    def _is_abandoned(self) -> bool:
        if self._events.is_watched(self.run.id):
            self._last_watched = time.monotonic()
        is_unwatched = time.monotonic() - self._last_watched > _SECONDS_FOR_A_RELOAD
        return self.run.attended and self.run.spec.train.epochs is None and is_unwatched

    async def _conclude(self, with_snapshots: bool) -> None:
        try:
            if not await self._slot.catch_up():
                return await self._end("stop", error=Message("weights-lost"))
            # Snapshots would be most of a sweep's size, and training can make them again.
            results = dict(vars(await self._slot.conclude(with_snapshots and not self.run.sweep)))
        except DiskError:
            raise
        except WrongStateError:  # Its data is gone.
            return await self._end("stop", error=Message("weights-lost"))
        except PlainError as error:
            return await self._end("fail", error=error.message)
        self._store(results.pop("points"))
        ending = results.pop("ending")
        cause = divergence(self.run) if ending == "diverge" else None
        return await self._end(ending, error=cause, **results)

    async def _end(self, event: Event, **results: object) -> None:
        if not (self.run.is_leftover or self.run.sweep):
            self._services.home.sync_run(self.run.id)
        if results.get("chosen_threshold") is not None and not self.run.has_own_threshold:
            results["threshold"] = results["chosen_threshold"]
        self._move(event, batch=None, **results)
        await self._retire()

    async def _retire(self) -> None:
        self.cancel()
        del self._services.jobs[self.run.id]
        self.halted.set()
        self._services.home.checkpoint(self.run.id).unlink(missing_ok=True)
        self._services.store.measure(self.run)
        await self._slot.unload()
