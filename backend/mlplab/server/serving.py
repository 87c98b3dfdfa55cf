"""From settings to a running server, and back down again."""

import signal
import socket
import threading
import webbrowser
from contextlib import closing
from urllib.parse import urlencode

import uvicorn

from mlplab.errors import PlainError
from mlplab.runtime.home import Home
from mlplab.runtime.lab import open_lab
from mlplab.runtime.settings import Settings
from mlplab.runtime.sweeps import Sweeps
from mlplab.server.app import create_app
from mlplab.server.guard import Guard, token_for


async def serve(settings: Settings) -> None:
    with closing(Home(settings.home)) as home, _listen(settings) as listener:
        token = token_for(settings, home)
        app = create_app()
        config = uvicorn.Config(
            Guard(app, settings, token),
            log_level="warning",
            ws_max_size=64 * 1024,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        # After shutting down, uvicorn raises its signal again, which would skip the clean-up here.
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, server.handle_exit)
        async with open_lab(settings, home) as lab:
            app.state.lab, app.state.sweeps = lab, Sweeps(lab)
            lab.pool.failure.add_done_callback(lambda _: setattr(server, "should_exit", True))
            _announce(settings, listener.getsockname()[1], token)
            await server.serve([listener])
            app.state.sweeps.interrupt_all()
        if lab.pool.failure.done():
            raise lab.pool.failure.result()


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        raise PlainError(
            f"Cannot listen on {settings.host}:{settings.port}: {error.strerror}. "
            "Choose another --port or --host."
        ) from None
    # asyncio sets this only on sockets that it made itself. Without it, replies wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce(settings: Settings, port: int, token: str | None) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    link = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    if token:
        link += f"?{urlencode({'token': token})}"
    print(f"mlplab is at {link}\nRuns are kept in {settings.home}. Ctrl-C stops it.", flush=True)
    if not settings.no_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
