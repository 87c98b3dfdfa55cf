"""The one gate before every route and socket. Plain ASGI, so that it covers WebSockets too."""

import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as AsgiEvent

from mlplab.messages import Message
from mlplab.server.keys import Keys
from mlplab.settings import Settings
from mlplab.spec import limits
from mlplab.spec.reading import Refusal, show
from mlplab.store.home import Home

MOST_BODY_BYTES = 1024**2
MOST_PREDICT_BYTES = 64 * 1024**2
_COOKIE_SECONDS = 30 * 24 * 3600

_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}

_TOKEN_NEEDED = Message("token-needed")


def keys_for(settings: Settings, home: Home) -> Keys | None:
    if settings.is_loopback and not settings.token:
        return None
    return Keys(settings.token or home.token())


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    settings: Settings
    keys: Keys | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        connection = HTTPConnection(scope)
        connection.state.member = self._caller(connection)
        send = _with_security_headers(send)
        answer = self._intercept(connection)
        if answer is None:
            return await self.app(scope, _capped(receive, _body_limit(connection)), send)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": 1008})
        return await answer(scope, receive, send)

    def _intercept(self, connection: HTTPConnection) -> Response | None:
        headers, path = connection.headers, connection.scope["path"]
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._allows(host):
            return _refuse(403, Message("host-not-allowed", host=show(host)))
        if origin is not None and origin.lower() not in _origins(host):
            return _refuse(403, Message("origin-not-allowed", origin=show(origin)))
        if path == "/" and (key := self._key_for_link(connection)):
            return self._trade_for_cookie(connection, key)
        if connection.state.member is None and path != "/api/health":
            if path.startswith("/api/"):
                return _refuse(401, _TOKEN_NEEDED, {"WWW-Authenticate": "Bearer"})
            return PlainTextResponse(_TOKEN_NEEDED, 401)
        if int(headers.get("content-length", 0)) > (limit := _body_limit(connection)):
            return _refuse(413, _too_large(limit))
        return None

    def _allows(self, host: str) -> bool:
        """A page that rebinds its own domain to this machine still sends that domain's name."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        names = ["localhost", self.settings.host, *self.settings.allow_host]
        if not self.settings.is_loopback:
            names.append(socket.gethostname())
        try:
            address = ipaddress.ip_address(name)
        except ValueError:
            address = None
        if address and (address.is_loopback or not self.settings.is_loopback):
            return True
        return name in (allowed.lower() for allowed in names)

    def _caller(self, connection: HTTPConnection) -> str | None:
        """As `Keys.holder` gives it."""
        if self.keys is None:
            return "" if self.settings.is_loopback else None
        scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
        cookie = connection.cookies.get(_cookie_name(connection), "")
        return self.keys.holder(bearer if scheme.lower() == "bearer" else cookie)

    def _key_for_link(self, connection: HTTPConnection) -> str | None:
        """A browser that opens the class link again stays the member that it was."""
        token = connection.query_params.get("token", "")
        if self.keys and self.keys.is_of_class(token):
            cookie = connection.cookies.get(_cookie_name(connection), "")
            return cookie if self.keys.holder(cookie) else self.keys.for_new_member()
        return token if self.keys and self.keys.holder(token) == "" else None

    def _trade_for_cookie(self, connection: HTTPConnection, key: str) -> Response:
        """The address bar is left without the token, and so is any link copied from it."""
        response = RedirectResponse("/", 303)
        response.set_cookie(
            _cookie_name(connection),
            key,
            max_age=_COOKIE_SECONDS,
            httponly=True,
            secure=connection.scope["scheme"] == "https",
        )
        return response


def _cookie_name(connection: HTTPConnection) -> str:
    """Cookies ignore the port, so two servers on one machine need different names."""
    _, _, port = connection.headers.get("host", "").rpartition(":")
    return f"mlplab-{port if port.isdigit() else 'token'}"


def _origins(host: str) -> tuple[str, str]:
    return f"http://{host.lower()}", f"https://{host.lower()}"


def _refuse(status: int, detail: Message, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse(Refusal(detail=detail).model_dump(), status, headers)


def _body_limit(connection: HTTPConnection) -> int:
    path = connection.scope["path"]
    if path == "/api/datasets":
        return limits.UPLOAD_BYTES
    return MOST_PREDICT_BYTES if path.endswith("/predict") else MOST_BODY_BYTES


def _too_large(limit: int) -> Message:
    return Message("body-too-large", megabytes=limit // 1024**2)


def _capped(receive: Receive, limit: int) -> Receive:
    """A chunked body states no length, so it is counted as it arrives."""
    size = 0

    async def counting_receive() -> AsgiEvent:
        nonlocal size
        event = await receive()
        size += len(event.get("body", b""))
        if size > limit:
            raise HTTPException(413, _too_large(limit))
        return event

    return counting_receive


def _with_security_headers(send: Send) -> Send:
    async def sending(event: AsgiEvent) -> None:
        if event["type"] == "http.response.start":
            MutableHeaders(scope=event).update(_SECURITY_HEADERS)
        await send(event)

    return sending
