"""The worker processes: kept warm, and replaced one by one when they end."""

import asyncio
import logging
from typing import cast

from joblib import cpu_count

from mlplab.errors import PlainError
from mlplab.schemas.run import Run
from mlplab.settings import Settings
from mlplab.workers.child import Child
from mlplab.workers.fair_share import Turns
from mlplab.workers.requests import (
    Compiling,
    Greeting,
    Reply,
    Request,
    Unfinished,
    WorkerSpentError,
)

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

    async def ask(self, request: Request[Reply], client: str = "") -> Reply:
        """Takes as many turns as the request needs."""
        threads = request.threads if self.device == "cpu" else 1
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
                reply = await self._child.ask(request)
            except (EOFError, OSError):
                reply = WorkerSpentError()
            if isinstance(reply, WorkerSpentError):
                self.is_alive = False
            return reply


class WorkerGoneError(WorkerSpentError):
    """The worker had ended before the request was sent, so the request is not to blame."""


class Pool:
    """With the device `auto` it has workers on the CPU, and one more for each GPU that works."""

    def __init__(self, settings: Settings) -> None:
        self.cores: int = cpu_count()  # Heeds affinity and a container's quota.
        self._settings = settings
        self._turns = Turns(self.cores)
        self._devices = dict(enumerate(_devices(settings, self.cores, gpus=0)))
        """Of each worker that there should be, by its number."""
        self._workers: dict[int, Worker] = {}
        self._changed = asyncio.Condition()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self.is_compiling = False
        self.warning: str | None = None
        """Why a GPU that PyTorch sees is not used."""
        self.failure: asyncio.Future[PlainError] = asyncio.Future()
        """Set if the first worker cannot start, which leaves the server of no use."""

    @property
    def size(self) -> int:
        return len(self._devices)

    @property
    def workers(self) -> list[Worker]:
        return [worker for _, worker in sorted(self._workers.items()) if worker.is_alive]

    @property
    def is_ready(self) -> bool:
        return len(self.workers) == self.size

    def start(self) -> None:
        """The rest follow once the first is warm, and has counted the GPUs."""
        self._start_first(min(self.size, self.cores) if self._devices[0] == "cpu" else 1)

    def _start_first(self, count: int) -> None:
        for number in range(len(self._tasks), count):
            self._tasks[number] = asyncio.create_task(self._keep(number))

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def least_busy(self, *, prefers_gpu: bool = False) -> Worker:
        """Waits for one of the right kind, so that a spec always trains on the same."""

        def candidates() -> list[Worker]:
            kinds = {device != "cpu" for device in self._devices.values()}
            on_gpu = prefers_gpu if prefers_gpu in kinds else not prefers_gpu
            return [worker for worker in self.workers if (worker.device != "cpu") == on_gpu]

        async with self._changed:
            return min(await self._changed.wait_for(candidates), key=lambda worker: worker.load)

    async def _keep(self, number: int) -> None:
        settings = self._settings
        while device := self._devices.get(number):
            arguments = (device, settings.image_root)
            child = Child("mlplab.workers.main", "work", *arguments)
            try:
                await self._serve_with(child, number)
            except PlainError as error:
                if not self._workers:
                    hint = "" if device == "cpu" else " Try --device cpu."
                    if not self.failure.done():
                        self.failure.set_result(PlainError(f"{error}{hint}"))
                    return
                if device != "cpu" and self.size > 1:
                    await self._do_without(number, error)
                else:
                    _log.warning("%s", error)
                    await asyncio.sleep(5)
            finally:
                child.kill()

    async def _serve_with(self, child: Child, number: int) -> None:
        greeting = await self._greeting(child)
        if not self._workers:
            self._devices = dict(enumerate(_devices(self._settings, self.cores, greeting.gpus)))
            self._start_first(self.size)
        worker = self._workers[number] = Worker(child, self._devices[number], self._turns)
        await self._tell_of_change()
        await child.ended()
        worker.is_alive = False
        _log.warning("Worker %d has ended. Starting another.", worker.pid)

    async def _greeting(self, child: Child) -> Greeting:
        try:
            while isinstance(message := await child.receive(), Compiling):
                if not self.is_compiling:
                    _log.warning("Compiling the engine for this processor. This happens only once.")
                self.is_compiling = True
        except (EOFError, OSError):
            raise PlainError("A worker ended as it started; its own message is above.") from None
        finally:
            self.is_compiling = False
        if isinstance(message, PlainError):
            raise message
        return cast(Greeting, message)

    async def _do_without(self, number: int, cause: PlainError) -> None:
        self.warning = f"A GPU is not used, so its work is done without it. {cause}"
        _log.warning("%s", self.warning)
        del self._devices[number]
        await self._tell_of_change()

    async def _tell_of_change(self) -> None:
        async with self._changed:
            self._changed.notify_all()


def _devices(settings: Settings, cores: int, gpus: int) -> list[str]:
    cards = [f"cuda:{number}" for number in range(gpus)]
    if settings.device in ("auto", "cpu"):
        on_cpu = ["cpu"] * (settings.workers or min(cores, _MOST_CPU_WORKERS))
        return on_cpu + cards if settings.device == "auto" else on_cpu
    cards = [settings.device] if ":" in settings.device else cards or ["cuda:0"]
    return [cards[number % len(cards)] for number in range(settings.workers or len(cards))]
