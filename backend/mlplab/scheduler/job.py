"""One run that has not ended, driven slice by slice on its worker."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Sequence
from contextlib import aclosing, suppress
from typing import Literal

from mlplab.errors import DiskError, NotFoundError, PlainError, WrongStateError
from mlplab.scheduler import sharing
from mlplab.scheduler.clock import Clock
from mlplab.scheduler.seat import Seat
from mlplab.scheduler.services import Services
from mlplab.schemas.results import Point
from mlplab.schemas.run import Run
from mlplab.schemas.stream import Metrics, Progress, StatusChange, StreamMessage
from mlplab.spec import limits
from mlplab.spec.data import ImageData
from mlplab.spec.training import RateChange
from mlplab.workers import requests
from mlplab.workers.pool import WorkerGoneError
from mlplab.workers.requests import Reply, Request, WorkerSpentError

_log = logging.getLogger(__name__)

_SECONDS_FOR_A_RELOAD = 5
_SECONDS_TO_CATCH_UP = 60
_LOST_WEIGHTS = "Its weights were lost in an interruption. Train its spec again to get them back."

Ending = Literal["finished", "stopped", "diverged"]


class Job:
    def __init__(self, run: Run, services: Services) -> None:
        self.run = run
        self.halted = asyncio.Event()
        """Set once the run has ended, or is interrupted by a full disk."""
        self._services = services
        self._records = services.records
        self._seat = Seat(run, services)
        self._unstored: list[Point] = []
        self._ending: Ending | None = None
        self._clock = Clock(pace=None)
        self._last_watched = 0.0
        self._until_epoch: int | None = None
        self._task: asyncio.Task[None] | None = None
        self._leader: Job | None = None
        self._answers = sharing.SharedAnswers(self)
        self._can_lead = False
        # Held for each exchange with the worker, so that none is cut off or left unstored.
        self._lock = asyncio.Lock()

    async def play(self, pace: float | None = None, *, one_epoch: bool = False) -> None:
        """`pace` is the most epochs a second."""
        async with self._lock:
            self._require_unended()
            self._clock = Clock(pace)
            self._last_watched = time.monotonic()
            self._until_epoch = self.run.epoch + 1 if one_epoch else None
            if not self.run.is_active or self._task is None or self._leader:
                self._set_status("queued")
                self.cancel()
                self.halted.clear()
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
            epoch = max(math.ceil(self._seat.epochs_done), run.epoch) + 1
            if (
                epoch > (train.epochs or limits.EPOCHS)
                or len(train.lr_changes) == limits.RATE_CHANGES
            ):
                raise WrongStateError("The run has no epoch left to change, or too many changes.")
            train = train.with_rate_change(RateChange(epoch=epoch, lr=rate))
            self._records.update(run, spec=run.spec.model_copy(update={"train": train}))
            if self._seat.is_loaded:
                with suppress(WorkerSpentError):
                    await self._seat.ask(requests.Retune(run.id, run.spec))

    async def pause(self) -> None:
        async with self._lock:
            self._require_unended()
            self._set_status("paused")
            self.cancel()

    async def stop(self) -> None:
        async with self._lock:
            if not self.run.has_ended:
                self.cancel()
                try:
                    await self._stop()
                except DiskError as error:
                    self._interrupt(error)
                    raise

    async def delete(self) -> None:
        async with self._lock:
            self._records.delete(self.run.id)
            if not self.run.has_ended:
                self.cancel()
                self.run.status = "stopped"  # For those who wait for the lock.
                await self._retire()

    def cancel(self) -> None:
        self._leader, self._can_lead = None, False
        if self._task:
            self._task.cancel()

    async def consult(self, ask: Callable[[str], Request[Reply]]) -> Reply | None:
        """Asks about the model as it is now, between two slices. `None` if the run has ended."""
        while (leader := self._leader) and not self.run.has_ended:
            if reply := await leader._answers.consult(ask(leader.run.id)):
                return reply
            await asyncio.sleep(0.01)  # The leader has ended, and this run is about to learn of it.
        return await self.consult_own(ask(self.run.id))

    async def consult_own(self, request: Request[Reply]) -> Reply | None:
        async with self._lock:
            if self.run.has_ended:
                return None
            if not await self._catch_up():
                raise WrongStateError(
                    "The run is redoing its epochs. Resume it, and ask again later."
                )
            return await self._seat.ask(request)

    async def _train(self) -> None:
        try:
            await self._fetch_data()
            await self._follow_while_possible()
            async with self._services.places.take(self.run):
                await self._slices()
        except Exception as error:
            if not isinstance(error, PlainError):
                _log.exception("Run %s failed", self.run.id)
            async with self._lock:
                try:
                    if isinstance(error, DiskError):
                        raise error
                    await self._end("failed", error=str(error))
                except DiskError as disk_error:
                    self._interrupt(disk_error)

    async def _fetch_data(self) -> None:
        def announce(fraction: float) -> None:
            self._records.announce(self.run, Progress(stage="download", fraction=fraction))

        if isinstance(self.run.spec.data, ImageData):
            await self._services.downloads.ensure(self.run.spec.data.name, announce)

    async def _follow_while_possible(self) -> None:
        run = self.run
        if not sharing.can_share(run):
            return
        while not (self._seat.is_loaded or self._until_epoch or run.has_ended):
            self._leader = next(filter(self._can_follow, self._services.jobs.values()), None)
            if self._leader is None:
                break
            messages = self._records.follow(self._leader.run, run.epoch)
            with suppress(NotFoundError):
                async with aclosing(messages):
                    async for message in messages:
                        async with self._lock:
                            if not await self._copy(self._leader.run, message):
                                break
        self._leader, self._can_lead = None, True

    def _can_follow(self, other: "Job") -> bool:
        is_alike = other._clock.pace == self._clock.pace and other.run.spec == self.run.spec
        return other._can_lead and other.run.is_active and is_alike

    async def _copy(self, leader: Run, message: StreamMessage) -> bool:
        """Tells whether there is more to follow."""
        home, run = self._services.home, self.run
        if leader.spec != run.spec or self._seat.is_loaded:
            return False
        if isinstance(message, Metrics):
            self._store(message.points)
            sharing.take_checkpoint(home, leader, run)
        elif isinstance(message, Progress):
            self._records.announce(run, message)
        elif message.run.status == "running":
            self._note_start(leader.device)
        elif message.run.status in ("finished", "diverged"):
            if results := sharing.take_results(home, leader, run):
                await self._end(**results)
            return False
        return not isinstance(message, StatusChange) or message.run.is_active

    async def _slices(self) -> None:
        while self.run.is_active:
            await self._wait_for_a_worker()
            await self._clock.wait()
            async with self._lock:
                try:
                    await (self._conclude(self._ending) if self._ending else self._slice())
                except WorkerSpentError as error:
                    self._ending = None
                    self._seat.note_crash(error)

    async def _wait_for_a_worker(self) -> None:
        """Outside the lock, since warming up takes a while."""
        pool = self._services.pool
        while not pool.workers:
            if pool.is_compiling:
                self._records.announce(self.run, Progress(stage="compiling", fraction=None))
            await asyncio.sleep(0.05)
        await self._seat.free_worker()

    async def _slice(self) -> None:
        run, seat, clock, until_epoch = self.run, self._seat, self._clock, self._until_epoch
        await seat.load()
        self._note_start(seat.device)
        # A slice of its own for the first epoch puts a point on the curve at once.
        goal = until_epoch or (clock.goal(run.epoch) if run.epoch else 1)
        announces = clock.is_progress_due and self._records.is_watched(run.id)
        report = await seat.advance(goal, wants_glimpse=announces and not run.draft)
        clock.tick(report.epochs_done, self._take(report))
        self._note_start(seat.device)

        if report.outcome:
            await self._conclude(report.outcome)
        elif run.epoch >= (until_epoch or math.inf) or self._is_abandoned():
            self._set_status("paused")
        elif announces and not seat.has_caught_up:
            self._records.announce(run, clock.progress("redoing", run.epoch))
        elif announces:
            progress = clock.progress("training", run.spec.train.epochs)
            progress.glimpse = report.glimpse
            self._records.announce(run, progress)

    async def _catch_up(self) -> bool:
        """Redoes the epochs since the checkpoint, unless that takes too long."""
        deadline = time.monotonic() + _SECONDS_TO_CATCH_UP
        while self.run.epoch and not self._seat.has_caught_up:
            if self._seat.cluster or time.monotonic() > deadline:
                return False
            report = await self._seat.advance(self.run.epoch, wants_glimpse=False)
            self._take(report)
            if report.outcome:
                break
        return True

    def _note_start(self, device: str | None) -> None:
        if device and self.run.status != "running":
            crowds = device == "cpu" and 1 < self._seat.threads == self._services.pool.cores
            self._records.update(self.run, status="running", device=device, uses_every_core=crowds)

    def _take(self, report: requests.Report) -> int:
        stored = self._store(report.points)
        if report.warning and not self.run.warning:
            _log.warning("Run %s: %s", self.run.id, report.warning)
            self._records.update(self.run, warning=report.warning)
        return stored

    def _store(self, points: Sequence[Point]) -> int:
        """Those that are not being redone. Gives their number. On a full disk they wait here."""
        last = self._unstored[-1]["epoch"] if self._unstored else self.run.epoch
        fresh = [point for point in points if point["epoch"] > last]
        assert not fresh or fresh[0]["epoch"] == last + 1, "an epoch would be missing"
        self._unstored += fresh
        if self._unstored:
            self._records.add_points(self.run, self._unstored)
            self._unstored = []
        return len(fresh)

    def _is_abandoned(self) -> bool:
        if self._records.is_watched(self.run.id):
            self._last_watched = time.monotonic()
        is_unwatched = time.monotonic() - self._last_watched > _SECONDS_FOR_A_RELOAD
        return self.run.attended and self.run.spec.train.epochs is None and is_unwatched

    async def _stop(self) -> None:
        """Where it can, with the weights of its last epoch."""
        run = self.run
        for _ in range(2 if run.epoch or self._seat.is_loaded else 0):
            try:
                if await self._catch_up():
                    return await self._conclude(self._ending or "stopped")
                break
            except WorkerSpentError:
                self._ending = None
            except WrongStateError:  # Its data is gone.
                break
        return await self._end("stopped", error=_LOST_WEIGHTS if run.epoch else None)

    async def _conclude(self, status: Ending) -> None:
        """May be done again, after a full disk has cut it short."""
        run, self._ending = self.run, status
        if not self._seat.is_loaded:
            raise WorkerGoneError
        try:
            conclusion = await self._seat.ask(
                requests.Conclude(run.id, self._services.home.files(run.id), self._seat.threads)
            )
        except DiskError:
            raise
        except PlainError as error:
            return await self._end("failed", error=str(error))
        results = dict(vars(conclusion))
        self._store(results.pop("points"))
        if conclusion.test is None:
            return await self._end("diverged", error=_divergence(run), **results)
        return await self._end(status, **results)

    async def _end(self, status: str, **results: object) -> None:
        if not (self.run.is_leftover or self.run.sweep):
            self._services.home.sync_files(self.run.id)
        self._records.update(self.run, **{"status": status, "error": None, **results})
        await self._retire()

    def _interrupt(self, error: DiskError) -> None:
        _log.warning("Run %s: %s", self.run.id, error)
        self._records.tell(self.run, status="interrupted", error=str(error))
        self._leader, self._can_lead = None, False
        self.halted.set()

    async def _retire(self) -> None:
        services = self._services
        del services.jobs[self.run.id]
        self.halted.set()
        services.home.checkpoint(self.run.id).unlink(missing_ok=True)
        await self._seat.unload()

    def _set_status(self, status: Literal["queued", "paused"]) -> None:
        if self.run.status != status:
            self._records.update(self.run, status=status, error=None)

    def _require_unended(self) -> None:
        if self.run.has_ended:
            raise ended_error(self.run)


def ended_error(run: Run) -> WrongStateError:
    return WrongStateError(f"The run has ended ({run.status}). Post its spec to train it again.")


def _divergence(run: Run) -> str:
    train, epoch = run.spec.train, run.epoch + 1
    cure = f"Lower train.lr (now {train.lr:g}), or set train.clip_norm."
    if change := train.change_in_force(epoch):
        cure = f"Lower or remove the rate change to {change.lr:g} at epoch {change.epoch}."
    return (
        f"The loss stopped being a finite number in epoch {epoch}: "
        f"the weights grew without bound. {cure}"
    )
