"""A spawned process with a pipe to it, for use from asyncio."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, Concatenate, ParamSpec

Arguments = ParamSpec("Arguments")


class Child:
    def __init__(
        self,
        main: Callable[Concatenate[Connection, Arguments], None],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(
            target=_begin, args=(partial(main, far_end, *args, **kwargs),), daemon=True
        )
        self._process.start()
        far_end.close()
        self.pid = self._process.pid or 0
        # One thread listens, so replies keep their order even if a caller is cancelled.
        self._listener = ThreadPoolExecutor(1)
        self._watcher = ThreadPoolExecutor(1)
        self._ended = self._watcher.submit(self._process.join)

    async def receive(self) -> Any:
        """Raises `EOFError` or `OSError` once the process has ended, as does `ask`."""
        return await asyncio.wrap_future(self._listener.submit(self._pipe.recv))

    async def ask(self, message: object) -> Any:
        """A large message waits for the child to read it, so the listener sends it too."""
        return await asyncio.wrap_future(self._listener.submit(self._exchange, message))

    def _exchange(self, message: object) -> Any:
        self._pipe.send(message)
        return self._pipe.recv()

    @property
    def has_ended(self) -> bool:
        return self._ended.done()

    async def ended(self) -> None:
        await asyncio.shield(asyncio.wrap_future(self._ended))

    def kill(self) -> None:
        self._process.kill()
        self._ended.result()


def _begin(main: Callable[[], None]) -> None:
    # Ctrl-C reaches the whole process group, but it is for the parent to end its children.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, BrokenPipeError, ConnectionResetError):
        main()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
