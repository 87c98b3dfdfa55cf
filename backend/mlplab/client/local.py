"""Finds the server of a home, or starts one for as long as some client needs it."""

import os
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock

from mlplab.errors import PlainError
from mlplab.messages import Message
from mlplab.store import address
from mlplab.store.address import Address

_SECONDS_TO_START_OR_END = 60
# Windows has no sessions. There, Ctrl-C goes to a console, and this gives a process a hidden one.
_OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


@contextmanager
def server_of(home: Path, options: dict[str, object]) -> Iterator[Address]:
    """`options` are those of `mlplab serve`, for a server that has to be started."""
    try:
        for folder in (home, home / address.LEASES):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise PlainError(Message.of(f"Cannot use {home}: {error.strerror}. Try --home.")) from None
    lease = FileLock(home / address.LEASES / secrets.token_hex(6), thread_local=False)
    found, process = None, None
    try:
        with address.gate(home):
            lease.acquire()
            if not (found := _running(home)):
                found, process = _start(home, options)
        yield found
    finally:
        with address.gate(home):
            lease.release()
            is_last = not address.has_leases(home)
        if is_last and found and found.is_on_demand:
            # So that whatever comes next finds the home free.
            for _ in _until_timeout():
                if not address.is_held(home / address.LOCK) or any(
                    (home / address.LEASES).iterdir()
                ):
                    break
            if process:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(1)


def _running(home: Path) -> Address | None:
    """A server that holds the home and gives no address is on its way up or down."""
    for _ in _until_timeout():
        if not address.is_held(home / address.LOCK):
            address.withdraw(home)
            return None
        if found := address.read(home):
            return found
    raise PlainError(Message.of(f"The mlplab that is using {home} does not answer. Stop it."))


def _start(home: Path, options: dict[str, object]) -> tuple[Address, subprocess.Popen[bytes]]:
    private = {"host": "127.0.0.1", "port": 0, "no_browser": 1, "token": secrets.token_hex(16)}
    settings = {**options, **private, "home": home}
    environment = {f"MLPLAB_{k.upper()}": str(v) for k, v in settings.items() if v is not None}
    with TemporaryFile("w+", encoding="utf-8", errors="replace") as stderr:
        # In a session of its own, so that Ctrl-C is for the client, which can still stop its run.
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "mlplab.server.on_demand"],
            env=os.environ | environment | {"PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
            start_new_session=True,
            creationflags=_OWN_CONSOLE,
        )
        for _ in _until_timeout():
            if found := address.read(home):
                return found, process
            if process.poll() is not None:
                break
        process.kill()
        stderr.seek(0)
        raise PlainError(Message.of(stderr.read().strip() or "The server did not start."))


def _until_timeout() -> Iterator[None]:
    deadline = time.monotonic() + _SECONDS_TO_START_OR_END
    while time.monotonic() < deadline:
        yield
        time.sleep(0.02)
