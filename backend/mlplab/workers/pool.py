"""The worker processes: kept warm, and replaced one by one when they end."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import cast

from joblib import cpu_count

from mlplab.errors import PlainError
from mlplab.messages import Message
from mlplab.schemas.run import Run
from mlplab.settings import Settings
from mlplab.spec.experiment import Spec
from mlplab.workers.calls import Arguments, Call, Reply
from mlplab.workers.child import Child
from mlplab.workers.fair_share import FairShare
from mlplab.workers.protocol import Compiling, Ready, Unfinished, WorkerEndedError, WorkerGoneError
from mlplab.workers.sizing import gains_from_a_gpu

_log = logging.getLogger(__name__)

# Each worker costs some 400 MB, and one large network uses several cores anyway.
_MOST_CPU_WORKERS = 4


class Worker:
    def __init__(self, child: Child, device: str, fair_share: FairShare) -> None:
        self.pid = child.pid
        self.device: str = device
        self.is_alive = True
        self.runs: dict[str, Run] = {}
        """Those whose trainers it holds."""
        self._child = child
        self._fair_share = fair_share

    @property
    def load(self) -> tuple[int, int]:
        """A paused run takes no time, but it does take memory."""
        return sum(run.status != "paused" for run in self.runs.values()), len(self.runs)

    async def ask(
        self,
        run: Run,
        threads: int,
        call: Call[Arguments, Reply],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Reply:
        """Takes as many turns as the call needs, from the share of the run's user."""
        threads = threads if self.device == "cpu" else 1
        reply = await self._exchange((partial(call, **kwargs), args), run, threads)
        while isinstance(reply, Unfinished):
            reply = await self._exchange(reply, run, threads)
        if isinstance(reply, Exception):
            raise reply
        return cast(Reply, reply)

    async def _exchange(self, request: object, run: Run, threads: int) -> object:
        async with self._fair_share.turn(self, run, threads):
            if not self.is_alive:
                raise WorkerGoneError
            try:
                reply = await self._child.ask(request)
            except (EOFError, OSError):
                reply = WorkerEndedError()
            if isinstance(reply, WorkerEndedError):
                self.is_alive = False
            return reply


class Pool:
    """With the device `auto` it has workers on the CPU, and one more for each GPU that works."""

    def __init__(self, settings: Settings) -> None:
        self.cores: int = cpu_count()  # Heeds affinity and a container's quota.
        self._settings = settings
        self.fair_share = FairShare(self.cores)
        self._devices = dict(enumerate(_devices(settings, self.cores, gpus=0)))
        """Of each worker that there should be, by its number."""
        self._workers: dict[int, Worker] = {}
        self._changed = asyncio.Condition()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self.is_compiling = False
        self.warning: Message | None = None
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

    async def least_busy(self, spec: Spec | None = None) -> Worker:
        """Waits for one of the kind that suits the spec, so that it always trains on the same."""

        def candidates() -> list[Worker]:
            kinds = {device != "cpu" for device in self._devices.values()}
            on_gpu = prefers_gpu if prefers_gpu in kinds else not prefers_gpu
            return [worker for worker in self.workers if (worker.device != "cpu") == on_gpu]

        prefers_gpu = spec is not None and gains_from_a_gpu(spec)
        async with self._changed:
            return min(await self._changed.wait_for(candidates), key=lambda worker: worker.load)

    async def has_a_worker_within(self, seconds: float, spec: Spec) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return self.is_ready or bool(await self.least_busy(spec))
        return False

    async def _keep(self, number: int) -> None:
        while device := self._devices.get(number):
            child = Child(_work, device, self._settings.image_root)
            try:
                await self._serve_with(child, number)
            except PlainError as error:
                if not self._workers:
                    hint = "" if device == "cpu" else " Try --device cpu."
                    if not self.failure.done():
                        self.failure.set_result(PlainError(Message.of(error.message + hint)))
                    return
                if device != "cpu" and self.size > 1:
                    await self._do_without(number, error)
                else:
                    _log.warning("%s", error)
                    await asyncio.sleep(5)
            finally:
                child.kill()

    async def _serve_with(self, child: Child, number: int) -> None:
        ready = await self._until_ready(child)
        if not self._workers:
            self._devices = dict(enumerate(_devices(self._settings, self.cores, ready.gpus)))
            self._start_first(self.size)
        worker = self._workers[number] = Worker(child, self._devices[number], self.fair_share)
        await self._tell_of_change()
        await child.ended()
        worker.is_alive = False
        _log.warning("Worker %d has ended. Starting another.", worker.pid)

    async def _until_ready(self, child: Child) -> Ready:
        try:
            while isinstance(message := await child.receive(), Compiling):
                if not self.is_compiling:
                    _log.warning("Compiling the engine for this processor. This happens only once.")
                self.is_compiling = True
        except (EOFError, OSError):
            raise PlainError(Message("worker-ended-starting")) from None
        finally:
            self.is_compiling = False
        if isinstance(message, PlainError):
            raise message
        return cast(Ready, message)

    async def _do_without(self, number: int, cause: PlainError) -> None:
        self.warning = Message("gpu-not-used", cause=cause.message)
        _log.warning("%s", self.warning)
        del self._devices[number]
        await self._tell_of_change()

    async def _tell_of_change(self) -> None:
        async with self._changed:
            self._changed.notify_all()


def _work(server: Connection, device: str, data_dir: Path) -> None:
    from mlplab.workers.main import work  # Only a worker imports PyTorch.

    work(server, device, data_dir)


def _devices(settings: Settings, cores: int, gpus: int) -> list[str]:
    cards = [f"cuda:{number}" for number in range(gpus)]
    if settings.device in ("auto", "cpu"):
        on_cpu = ["cpu"] * (settings.workers or min(cores, _MOST_CPU_WORKERS))
        return on_cpu + cards if settings.device == "auto" else on_cpu
    cards = [settings.device] if ":" in settings.device else cards or ["cuda:0"]
    return [cards[number % len(cards)] for number in range(settings.workers or len(cards))]
