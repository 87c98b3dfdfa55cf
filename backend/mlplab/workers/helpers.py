"""Processes for work that cannot be sliced, such as parsing. One that overruns is ended."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import cast

import psutil
from safetensors import SafetensorError

from mlplab.errors import BadInputError, DiskError, PlainError, plain
from mlplab.messages import Message
from mlplab.spec import limits
from mlplab.workers.calls import Arguments, Reply
from mlplab.workers.child import Child
from mlplab.workers.fair_queue import FairQueue

_MOST_AT_ONCE = 3
_SECONDS_KEPT_IDLE = 600
_BYTES_KEPT_IDLE = 1536 * 1024**2  # PyTorch and its ONNX exporter take most of that.


class Helpers:
    def __init__(
        self, seconds: int = limits.HELPER_SECONDS, memory: int = limits.HELPER_BYTES
    ) -> None:
        self._seconds = seconds
        self._memory = min(memory, psutil.virtual_memory().total * 3 // 4)
        self._queue = FairQueue(_MOST_AT_ONCE, guaranteed=0)
        self._idle: dict[Child, asyncio.TimerHandle] = {}

    async def run(
        self,
        user: str,
        task: Callable[Arguments, Reply],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Reply:
        async with self._queue.enter(user):
            child = self._take()
            try:
                reply = await self._watch(child, partial(task, *args, **kwargs))
                is_bloated = _memory_of(child) > _BYTES_KEPT_IDLE
            except BaseException:
                child.kill()
                raise
        seconds = 0 if is_bloated else _SECONDS_KEPT_IDLE
        self._idle[child] = asyncio.get_running_loop().call_later(seconds, self._retire, child)
        if isinstance(reply, PlainError):
            raise reply
        return cast(Reply, reply)

    def close(self) -> None:
        for child in list(self._idle):
            self._retire(child)

    def _take(self) -> Child:
        while self._idle:
            child, timer = self._idle.popitem()
            timer.cancel()
            if not child.has_ended:
                return child
        return Child(_help)

    def _retire(self, child: Child) -> None:
        self._idle.pop(child).cancel()
        child.kill()

    async def _watch(self, child: Child, message: object) -> object:
        reply = asyncio.ensure_future(child.ask(message))
        deadline = time.monotonic() + self._seconds
        try:
            while not (await asyncio.wait([reply], timeout=0.05))[0]:
                if time.monotonic() > deadline:
                    raise BadInputError(Message("helper-too-slow", seconds=self._seconds))
                if _memory_of(child) > self._memory:
                    raise MemoryError
            return reply.result()
        except (MemoryError, EOFError, OSError):
            raise BadInputError(Message("helper-too-large", megabytes=self._memory >> 20)) from None
        finally:
            reply.cancel()


def _memory_of(child: Child) -> int:
    with suppress(psutil.Error):
        return int(psutil.Process(child.pid).memory_info().rss)
    return 0


def _help(server: Connection) -> None:
    while True:
        task = server.recv()
        try:
            reply = task()
        except (OSError, SafetensorError) as error:
            reply = DiskError.from_cause(error)
        except Exception as error:
            reply = plain(error)
        server.send(reply)
