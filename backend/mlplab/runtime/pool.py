"""The worker processes: kept warm, and replaced one by one when they end."""

import asyncio
import logging
from pathlib import Path
from typing import cast

from joblib import cpu_count

from mlplab.errors import PlainError
from mlplab.runtime.child import Child
from mlplab.runtime.requests import Greeting, Reply, Request, Unfinished, WorkerSpentError
from mlplab.runtime.run import Run
from mlplab.runtime.settings import Settings
from mlplab.runtime.turns import Turns

_log = logging.getLogger(__name__)

# Each worker costs some 400 MB, and one large network uses several cores anyway.
_MOST_CPU_WORKERS = 4


class Worker:
    def __init__(self, child: Child, device: str, turns: Turns) -> None:
        self.pid = child.pid
        self.device: str = device
        self.is_alive = True
        self.runs: dict[str, Run] = {}
        """Those whose trainers it holds."""
        self._child = child
        self._turns = turns

    @property
    def load(self) -> tuple[int, int]:
        """A paused run takes no time, but it does take memory."""
        return sum(run.status != "paused" for run in self.runs.values()), len(self.runs)

    def leave(self, run: Run) -> None:
        del self.runs[run.id]

    async def ask(self, request: Request[Reply], client: str = "", threads: int = 1) -> Reply:
        """Takes as many turns as the request needs."""
        threads = threads if self.device == "cpu" else 1
        reply = await self._exchange(request, client, threads)
        while isinstance(reply, Unfinished):
            reply = await self._exchange(reply, client, threads)
        if isinstance(reply, Exception):
            raise reply
        return cast(Reply, reply)

    async def _exchange(self, request: object, client: str, threads: int) -> object:
        async with self._turns.take(self, client, threads):
            if not self.is_alive:
                raise WorkerGoneError
            try:
                reply = await self._child.ask((request, threads))
            except (EOFError, OSError):
                reply = WorkerSpentError()
            if isinstance(reply, WorkerSpentError):
                self.is_alive = False
            return reply


class WorkerGoneError(WorkerSpentError):
    """The worker had ended before the request was sent, so the request is not to blame."""


class Pool:
    def __init__(self, settings: Settings, uploads: Path) -> None:
        self._uploads = uploads
        self.cores: int = cpu_count()  # Heeds affinity and a container's quota.
        self.size = settings.workers or min(self.cores, _MOST_CPU_WORKERS)
        self._settings = settings
        self._turns = Turns(self.cores)
        self._workers: dict[int, Worker] = {}
        self._changed = asyncio.Condition()
        self._tasks: list[asyncio.Task[None]] = []
        self.warning: str | None = None
        """Why a GPU that PyTorch sees is not used."""
        self.failure: asyncio.Future[PlainError] = asyncio.Future()
        """Set if the first worker cannot start, which leaves the server of no use."""

    @property
    def workers(self) -> list[Worker]:
        return [worker for _, worker in sorted(self._workers.items()) if worker.is_alive]

    @property
    def is_ready(self) -> bool:
        return len(self.workers) == self.size

    def start(self) -> None:
        """One worker comes first: it learns how many GPUs there are, and is warm the sooner."""
        self._tasks.append(asyncio.create_task(self._keep(0)))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def least_busy(self) -> Worker:
        async with self._changed:
            await self._changed.wait_for(lambda: self.workers)
        return min(self.workers, key=lambda worker: worker.load)

    async def worker_for(self, run: Run) -> Worker:
        """The one that has the rest of its stack, if any has."""
        free = await self.least_busy()
        holders = (
            each
            for each in self.workers
            for other in each.runs.values()
            if other.stack == run.stack
        )
        return next(holders, free) if run.stack else free

    async def _keep(self, number: int) -> None:
        settings = self._settings
        while True:
            child = Child(
                "mlplab.runtime.worker_main",
                "work",
                settings.device,
                number,
                settings.image_root,
                self._uploads,
            )
            try:
                await self._serve_with(child, number)
            except PlainError as error:
                if not self._workers:
                    self.failure.set_result(error)
                    return
                _log.warning("%s", error)
                await asyncio.sleep(5)
            finally:
                child.kill()

    async def _serve_with(self, child: Child, number: int) -> None:
        try:
            greeting: Greeting | PlainError = await child.receive()
        except (EOFError, OSError):
            raise PlainError("A worker ended as it started; its own message is above.") from None
        if isinstance(greeting, PlainError):
            raise greeting
        if not self._workers:
            self._start_the_rest(greeting)
        worker = self._workers[number] = Worker(child, greeting.device, self._turns)
        async with self._changed:
            self._changed.notify_all()
        await child.ended()
        worker.is_alive = False
        _log.warning("Worker %d has ended. Starting another.", worker.pid)

    def _start_the_rest(self, first: Greeting) -> None:
        if first.device != "cpu" and not self._settings.workers:
            self.size = 1 if ":" in self._settings.device else first.gpus
        self._tasks += [asyncio.create_task(self._keep(number)) for number in range(1, self.size)]
