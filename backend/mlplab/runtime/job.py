"""One run that has not ended, driven slice by slice on its worker."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from mlplab.errors import PlainError, WrongStateError
from mlplab.runtime import requests
from mlplab.runtime.clock import Clock
from mlplab.runtime.downloads import Downloads
from mlplab.runtime.home import Home
from mlplab.runtime.pool import Pool, Worker, WorkerGoneError
from mlplab.runtime.records import Records
from mlplab.runtime.requests import Reply, Request, WorkerSpentError
from mlplab.runtime.run import Progress, Run
from mlplab.spec import limits
from mlplab.spec.data import ImageData
from mlplab.spec.experiment import Spec
from mlplab.spec.results import Point, Validation
from mlplab.spec.training import RateChange

if TYPE_CHECKING:
    from mlplab.runtime.cluster import Cluster, RemoteStack

_log = logging.getLogger(__name__)

_MOST_CRASHES = 3
_SECONDS_FOR_A_RELOAD = 5
_LOST_WEIGHTS = "Its weights were lost in an interruption. Train its spec again to get them back."
# With fewer multiplications than this in its share of a forward pass, a thread gains nothing.
_PRODUCTS_PER_THREAD = 2_000_000


@dataclass(frozen=True)
class Services:
    home: Home
    records: Records
    pool: Pool
    downloads: Downloads
    places: asyncio.Semaphore
    """The queue: a run holds a place while it trains."""
    cluster: "Cluster | None"


def threads_for(spec: Spec, cores: int) -> int:
    """Follows from the spec and the machine alone, since it changes the last bits of a result."""
    return max(1, min(spec.parameters * spec.batch_rows // _PRODUCTS_PER_THREAD, cores, 8))


class Job:
    def __init__(self, run: Run, services: Services, on_end: Callable[[], object]) -> None:
        self.run = run
        self._services = services
        self._records = services.records
        self._on_end = on_end
        self._threads = threads_for(run.spec, services.pool.cores)
        self._worker: Worker | RemoteStack | None = None
        self._cluster = services.cluster if run.sweep else None
        self.ended = asyncio.Event()
        self._epochs_done = 0.0
        """In the worker. Behind the run's own count while lost work is being redone."""
        self._crashes = 0
        self._clock = Clock(pace=None)
        self._last_watched = 0.0
        self._until_epoch: int | None = None
        self._task: asyncio.Task[None] | None = None
        # Held for each exchange with the worker, so that none is cut off or left unstored.
        self._lock = asyncio.Lock()

    async def play(self, pace: float | None = None, *, one_epoch: bool = False) -> None:
        """`pace` is the most epochs a second."""
        async with self._lock:
            self._require_unended()
            self._clock = Clock(pace)
            self._last_watched = time.monotonic()
            self._until_epoch = self.run.epoch + 1 if one_epoch else None
            if self.run.status not in ("queued", "running") or self._task is None:
                self.cancel()
                self._set_status("queued")
                self._task = asyncio.create_task(self._train())

    async def change_rate(self, rate: float) -> None:
        """From the next epoch to begin, so that the spec can repeat the run exactly."""
        async with self._lock:
            self._require_unended()
            run, train = self.run, self.run.spec.train
            if run.sweep:
                raise WrongStateError(
                    "A sweep's runs keep their rate. Post its spec to try another."
                )
            epoch = max(math.ceil(self._epochs_done), run.epoch) + 1
            if (
                epoch > (train.epochs or limits.EPOCHS)
                or len(train.lr_changes) == limits.RATE_CHANGES
            ):
                raise WrongStateError("The run has no epoch left to change, or too many changes.")
            train = train.with_rate_change(RateChange(epoch=epoch, lr=rate))
            self._records.update(run, spec=run.spec.model_copy(update={"train": train}))
            if self._worker:
                with suppress(WorkerSpentError):
                    await self._worker.ask(requests.Retune(run.id, run.spec), run.client)

    async def pause(self) -> None:
        async with self._lock:
            self._require_unended()
            self.cancel()
            self._set_status("paused")

    async def stop(self) -> None:
        async with self._lock:
            if not self.run.has_ended:
                self.cancel()
                await self._conclude("stopped")

    async def delete(self) -> None:
        async with self._lock:
            self._records.delete(self.run.id)
            if not self.run.has_ended:
                self.cancel()
                self.run.status = "stopped"  # For those who wait for the lock.
                await self._retire()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    async def consult(self, request: Request[Reply]) -> Reply | None:
        """Asks about the model as it is now, between two slices. `None` if the run has ended."""
        async with self._lock:
            if self.run.has_ended:
                return None
            if self.run.epoch and not self._has_caught_up:
                raise WrongStateError(
                    f"The run's weights were lost when it was interrupted. Resume it, and they "
                    f"are back once it has redone its first {self.run.epoch} epochs."
                )
            return await (await self._loaded_worker()).ask(request, self.run.client, self._threads)

    @property
    def _has_caught_up(self) -> bool:
        is_loaded = self._worker is not None and self._worker.is_alive
        return is_loaded and self._epochs_done >= self.run.epoch

    async def _train(self) -> None:
        try:
            await self._fetch_data()
            # Each client has one draft, and a person is waiting for it. A sweep has its own queue.
            if self.run.draft or self.run.sweep:
                await self._slices()
            else:
                async with self._services.places:
                    await self._slices()
        except Exception as error:
            if not isinstance(error, PlainError):
                _log.exception("Run %s failed", self.run.id)
            async with self._lock:
                await self._end("failed", error=str(error))

    async def _fetch_data(self) -> None:
        def announce(fraction: float) -> None:
            self._records.announce(self.run, Progress(stage="download", fraction=fraction))

        if isinstance(self.run.spec.data, ImageData):
            await self._services.downloads.ensure(self.run.spec.data.name, announce)

    async def _slices(self) -> None:
        while self.run.status in ("queued", "running"):
            await self._services.pool.least_busy()  # Warming up is waited for outside the lock.
            await self._clock.wait()
            async with self._lock:
                try:
                    await self._slice()
                except WorkerSpentError as error:
                    self._survive(error)

    async def _slice(self) -> None:
        clock, until_epoch = self._clock, self._until_epoch
        run, worker = self.run, await self._loaded_worker()
        self._note_start(worker.device)
        # A slice of its own for the first epoch puts a point on the curve at once.
        goal = until_epoch or (clock.goal(run.epoch) if run.epoch else 1)
        announces = clock.is_progress_due and self._records.is_watched(run.id)
        request = requests.Advance(run.id, goal, wants_glimpse=announces and not run.draft)
        report = await worker.ask(request, run.client, self._threads)
        self._note_start(worker.device)
        self._epochs_done = report.epochs_done
        clock.tick(report.epochs_done, self._store(report.points))
        if report.fault and not run.warning:
            warning = f"This run trains without the fast path, because {report.fault}."
            _log.warning("Run %s: %s", run.id, warning)
            self._records.update(run, warning=warning)

        if report.outcome:
            await self._conclude(report.outcome)
        elif run.epoch >= (until_epoch or math.inf) or self._is_abandoned():
            self._set_status("paused")
        elif announces and not self._has_caught_up:
            self._records.announce(run, clock.progress("redoing", run.epoch))
        elif announces:
            progress = clock.progress("training", run.spec.train.epochs)
            progress.glimpse = report.glimpse
            self._records.announce(run, progress)

    def _note_start(self, device: str | None) -> None:
        """On a cluster, the device is known only with the first news."""
        if device and self.run.status != "running":
            crowds = device == "cpu" and 1 < self._threads == self._services.pool.cores
            self._records.update(self.run, status="running", device=device, uses_every_core=crowds)

    def _store(self, points: list[Point]) -> int:
        """Those that are not being redone. Gives their number."""
        if fresh := [point for point in points if point["epoch"] > self.run.epoch]:
            self._records.add_points(self.run, fresh)
        return len(fresh)

    def _is_abandoned(self) -> bool:
        if self._records.is_watched(self.run.id):
            self._last_watched = time.monotonic()
        is_unwatched = time.monotonic() - self._last_watched > _SECONDS_FOR_A_RELOAD
        return self.run.attended and self.run.spec.train.epochs is None and is_unwatched

    async def _loaded_worker(self) -> "Worker | RemoteStack":
        """The same spec gives the same curve, so a run whose worker is gone just starts again."""
        if self._worker is None or not self._worker.is_alive:
            self._leave_worker()
            worker: Worker | RemoteStack
            if self._cluster:
                worker = self._worker = self._cluster.worker_for(self.run)
            else:
                worker = self._worker = await self._services.pool.worker_for(self.run)
            worker.runs[self.run.id] = self.run
            self._epochs_done = 0
            try:
                await worker.ask(
                    requests.Load(self.run.id, self.run.spec, self.run.stack),
                    self.run.client,
                    self._threads,
                )
            except Exception:
                self._leave_worker()
                raise
        return self._worker

    def _leave_worker(self) -> None:
        if self._worker:
            self._worker.leave(self.run)
        self._worker = None

    def _survive(self, error: WorkerSpentError) -> None:
        self._crashes += not isinstance(error, WorkerGoneError)
        if self._crashes == _MOST_CRASHES:
            raise PlainError(
                f"The worker ended {_MOST_CRASHES} times while training this run, most likely "
                "for lack of memory. Use a smaller batch or narrower layers."
            )

    async def _conclude(self, status: Literal["finished", "stopped", "diverged"]) -> None:
        run = self.run
        if not (self._worker and self._has_caught_up):
            return await self._end(status, error=_LOST_WEIGHTS if run.epoch else None)
        request = requests.Conclude(run.id, self._services.home.files(run.id))
        try:
            conclusion = await self._worker.ask(request, self.run.client, self._threads)
        except WorkerSpentError:
            if status != "stopped":
                raise
            return await self._end(status, error=_LOST_WEIGHTS if run.epoch else None)
        except PlainError as error:
            return await self._end("failed", error=str(error))
        self._leave_worker()
        results = dict(vars(conclusion))
        self._store(results.pop("points"))
        if conclusion.test is None:
            return await self._end("diverged", error=_divergence(run), **results)
        if epoch := conclusion.weights_epoch:
            (kept,) = self._records.store.points(run.id, epoch - 1, epoch)
            results["validation"] = Validation(loss=kept["val_loss"], accuracy=kept["val_accuracy"])
        return await self._end(status, **results)

    async def _end(self, status: str, **results: object) -> None:
        try:
            self._records.update(self.run, status=status, **results)
        finally:
            await self._retire()

    async def _retire(self) -> None:
        self._on_end()
        self.ended.set()
        if worker := self._worker:
            self._leave_worker()
            with suppress(WorkerSpentError):
                await worker.ask(requests.Unload(self.run.id), self.run.client)

    def _set_status(self, status: Literal["queued", "paused"]) -> None:
        if self.run.status != status:
            self._records.update(self.run, status=status)

    def _require_unended(self) -> None:
        if self.run.has_ended:
            raise ended_error(self.run)


def ended_error(run: Run) -> WrongStateError:
    return WrongStateError(f"The run has ended ({run.status}). Post its spec to train it again.")


def _divergence(run: Run) -> str:
    train, epoch = run.spec.train, run.epoch + 1
    rate = f"train.lr (now {train.lr:g})"
    if change := train.change_in_force(epoch):
        rate = f"or remove the rate change to {change.lr:g} at epoch {change.epoch}"
    return (
        f"The loss stopped being a finite number in epoch {epoch}: the weights grew "
        f"without bound. Lower {rate}, or set train.clip_norm."
    )
