"""A run's trainer in a worker. One that is lost is made anew from the run's checkpoint."""

from contextlib import suppress
from typing import TYPE_CHECKING

from mlplab.errors import PlainError
from mlplab.scheduler.services import Services
from mlplab.schemas.run import Run
from mlplab.workers import requests
from mlplab.workers.pool import Worker, WorkerGoneError
from mlplab.workers.requests import Reply, Request, WorkerSpentError
from mlplab.workers.sizing import gains_from_a_gpu, threads_for

if TYPE_CHECKING:
    from mlplab.workers.cluster import RemoteRun

# A worker may end for other reasons, so a run that gets somewhere in between is given more tries.
_MOST_CRASHES_IN_A_ROW = 3
_MOST_CRASHES_IN_AN_EPOCH = 10
_MOST_CRASHES = 25


class Seat:
    def __init__(self, run: Run, services: Services) -> None:
        pool = services.pool
        # A sweep keeps every worker busy, and runs side by side do better than threads within one.
        self.threads = threads_for(run, pool.cores // pool.size if run.sweep else pool.cores)
        self.cluster = services.cluster if run.sweep else None
        self.epochs_done = 0.0
        """In the worker. Behind the run's own count while lost work is being redone."""
        self._run = run
        self._services = services
        self._worker: Worker | RemoteRun | None = None
        self._crash_epochs: list[int] = []
        self._crashes_in_a_row = 0
        self._urgent_turns = 2 * run.draft

    @property
    def is_loaded(self) -> bool:
        return self._worker is not None and self._worker.is_alive

    @property
    def has_caught_up(self) -> bool:
        return self.is_loaded and self.epochs_done >= self._run.epoch

    @property
    def device(self) -> str | None:
        """On a cluster, it is known only with the first news."""
        return self._worker.device if self._worker else None

    async def ask(self, request: Request[Reply]) -> Reply:
        worker = await self.load()
        return await worker.ask(request, self._client())

    async def advance(self, until_epoch: int | None, wants_glimpse: bool) -> requests.Report:
        request = requests.Advance(self._run.id, until_epoch, wants_glimpse, self.threads)
        report = await self.ask(request)
        self.epochs_done, self._crashes_in_a_row = report.epochs_done, 0
        return report

    async def free_worker(self) -> Worker:
        return await self._services.pool.least_busy(prefers_gpu=gains_from_a_gpu(self._run.spec))

    async def load(self) -> "Worker | RemoteRun":
        if self._worker and self._worker.is_alive:
            return self._worker
        run, services = self._run, self._services
        self._leave()
        worker = self.cluster.worker_for(run) if self.cluster else await self.free_worker()
        self._worker, worker.runs[run.id], self.epochs_done = worker, run, 0
        try:
            request = requests.Load(run.id, run.spec, services.home.checkpoint(run.id), run.epoch)
            await worker.ask(request, self._client())
        except BaseException:
            self._leave()
            raise
        return worker

    async def unload(self) -> None:
        if worker := self._worker:
            self._leave()
            with suppress(WorkerSpentError):
                await worker.ask(requests.Unload(self._run.id), self._run.client)

    def note_crash(self, error: WorkerSpentError) -> None:
        """Raises once the run itself seems to be the cause."""
        if isinstance(error, WorkerGoneError):
            return
        epochs = self._crash_epochs
        epochs.append(self._run.epoch)
        self._crashes_in_a_row += 1
        if (
            self._crashes_in_a_row >= _MOST_CRASHES_IN_A_ROW
            or epochs.count(epochs[-1]) >= _MOST_CRASHES_IN_AN_EPOCH
            or len(epochs) >= _MOST_CRASHES
        ):
            raise PlainError(
                f"The worker ended {len(epochs)} times while training this run, most likely "
                "for lack of memory. Use a smaller batch or narrower layers."
            )

    def _client(self) -> str:
        """A person waits for an edit's loading and first epoch, so these come as a newcomer's."""
        if not self._urgent_turns:
            return self._run.client
        self._urgent_turns -= 1
        return f"{self._run.id} {self._urgent_turns}"

    def _leave(self) -> None:
        if self._worker:
            self._worker.leave(self._run)
        self._worker = None
