"""From settings to a running server, and back down again."""

import asyncio
import signal
import socket
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

import uvicorn
from filelock import Timeout
from uvicorn.server import HANDLED_SIGNALS

from mlplab.errors import PlainError
from mlplab.messages import Message
from mlplab.scheduler.lab import open_lab
from mlplab.scheduler.maps import Maps
from mlplab.scheduler.sweeps import Sweeps
from mlplab.server.app import create_app
from mlplab.server.guard import Guard, keys_for
from mlplab.server.keys import Keys
from mlplab.settings import Settings
from mlplab.store import address
from mlplab.store.files import write_whole
from mlplab.store.home import Home


async def serve(settings: Settings, *, on_demand: bool = False) -> None:
    """`on_demand`: only for as long as a client holds a lease on the home."""
    with closing(Home(settings.home)) as home, _listen(settings) as listener:
        keys = keys_for(settings, home)
        app = create_app()
        config = uvicorn.Config(
            Guard(app, settings, keys),
            log_level="warning",
            ws_max_size=64 * 1024,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        # After shutting down, uvicorn raises its signal again, which would skip the clean-up here.
        for ending in HANDLED_SIGNALS:
            signal.signal(ending, server.handle_exit)
        async with open_lab(settings, home) as lab:
            app.state.lab, app.state.sweeps = lab, Sweeps(lab)
            app.state.maps = Maps(lab)
            lab.pool.failure.add_done_callback(lambda _: setattr(server, "should_exit", True))
            url = _url(settings.host, listener.getsockname()[1])
            found = address.Address(
                url=url, token=keys.owner if keys else None, is_on_demand=on_demand
            )
            write_whole(home.folder / address.FILE, found.model_dump_json().encode())
            _announce(settings, found, keys)
            watch = (
                asyncio.create_task(_end_when_unneeded(server, home.folder)) if on_demand else None
            )
            await server.serve([listener])
            if watch:
                watch.cancel()
            app.state.sweeps.interrupt_all()
        if lab.pool.failure.done():
            raise lab.pool.failure.result()


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        cause = f"Cannot listen on {settings.host}:{settings.port}: {error.strerror}."
        raise PlainError(Message.of(f"{cause} Choose another --port or --host.")) from None
    # asyncio sets this only on sockets that it made itself. Without it, replies wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def _end_when_unneeded(server: uvicorn.Server, home: Path) -> None:
    while not server.should_exit:
        await asyncio.sleep(0.05)
        with suppress(Timeout), address.gate(home).acquire(blocking=False):
            if not address.has_leases(home):
                address.withdraw(home)
                server.should_exit = True


def _url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _announce(settings: Settings, found: address.Address, keys: Keys | None) -> None:
    url, link = found.url, found.link
    lines = [f"mlplab is at {link}"]
    if keys:
        if settings.host in ("0.0.0.0", "::"):
            url = _url([*settings.allow_host, socket.gethostname()][0], int(url.rpartition(":")[2]))
        lines.append(
            "That is the owner's link. With the class link, a browser has only its own work:"
        )
        lines.append(f"{url}/?token={keys.of_class}")
    print(*lines, f"Runs are kept in {settings.home}. Ctrl-C stops it.", sep="\n", flush=True)
    if not settings.no_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
