import asyncio
import re
import sys
from contextlib import closing

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from mlplab.server.app import create_app
from mlplab.server.guard import MOST_BODY_BYTES, Guard, keys_for
from mlplab.server.keys import Keys
from mlplab.settings import Settings
from mlplab.store.home import Home
from tests.support.server import Server
from tests.support.specs import small


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    env = {"MLPLAB_TOKEN": "sesame", "MLPLAB_ALLOW_HOST": "lab.example, other.example"}
    with Server(tmp_path_factory.mktemp("home"), env=env) as server:
        yield server


BEARER = {"Authorization": "Bearer sesame"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1234"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "localhost.rebound.example"}, 403),
        ({"Host": "[broken"}, 403),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin(server, headers, status):
    for path in ("/", "/api/health", "/openapi.json"):
        assert server.http.get(path, headers=headers).status_code == status


def test_the_socket_is_guarded_too(server):
    run_id = server.start(small())
    with (
        pytest.raises(InvalidStatus, match="403"),
        server.socket(run_id, origin="http://x.example"),
    ):
        pass
    with server.socket(run_id, origin=server.url) as socket:
        assert socket.recv()


def test_a_large_body_is_refused_whether_or_not_it_states_its_length(server):
    body = b" " * (MOST_BODY_BYTES + 1)
    for content in (body, iter([body[:1000], body[1000:]])):
        response = server.http.post("/api/inspect", content=content)
        assert (response.status_code, "1 MB" in response.json()["detail"]) == (413, True)


def test_pages_may_load_nothing_from_elsewhere(server):
    for path in ("/", "/docs"):
        response = server.http.get(path)
        assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "://" not in response.text


def test_without_the_token_every_route_is_shut_but_readiness(locked):
    paths = locked.http.get("/openapi.json", headers=BEARER).json()["paths"]
    calls = [(method, path) for path in paths for method in paths[path] if path != "/api/health"]
    for method, path in [*calls, ("get", "/docs"), ("get", "/openapi.json"), ("get", "/?token=no")]:
        for headers in ({}, {"Authorization": "Bearer sesam"}):
            response = locked.http.request(method, re.sub("{.*}", "x", path), headers=headers)
            assert (response.status_code, "link that it printed" in response.text) == (401, True)
    with pytest.raises(InvalidStatus, match="403"), locked.socket("x"):
        pass
    assert set(locked.get("/health")) == {"ready"}
    assert "workers" in locked.http.get("/api/health", headers=BEARER).json()


def test_the_printed_link_trades_its_keys_for_a_cookie(locked):
    with httpx.Client(trust_env=False, follow_redirects=True) as browser:
        response = browser.get(locked.link)
        assert (response.status_code, response.url) == (200, f"{locked.url}/")
        assert "HttpOnly" in response.history[0].headers["Set-Cookie"]
        assert browser.get(f"{locked.url}/api/runs").status_code == 200


def test_allowed_hosts(locked):
    for host, status in {"LAB.example:80": 200, "other.example": 200, "third.example": 403}.items():
        assert locked.http.get("/", headers={**BEARER, "Host": host}).status_code == status


def test_beyond_loopback_there_is_always_a_token_and_it_lasts(tmp_path):
    with closing(Home(tmp_path)) as home:
        assert keys_for(Settings(host="127.0.0.1"), home) is None
        token = keys_for(Settings(host="0.0.0.0"), home)
        assert len(token.owner) >= 32
        assert keys_for(Settings(host="lab.example"), home) == token
    assert sys.platform == "win32" or (tmp_path / "token").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("content", [b"", b" \n", b"\0" * 32, b"\xff" * 32, b"cut"])
def test_a_damaged_token_is_replaced(tmp_path, content):
    (tmp_path / "token").write_bytes(content)
    with closing(Home(tmp_path)) as home:
        keys = keys_for(Settings(host="0.0.0.0"), home)
    assert len(keys.owner) >= 32
    assert (tmp_path / "token").read_text() == keys.owner
    assert keys.holder("") is None


def test_beyond_loopback_a_guard_without_keys_admits_nobody():
    guard = Guard(create_app(), Settings(host="0.0.0.0"), None)

    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(guard)) as stranger:
            return await stranger.get("http://127.0.0.1/api/presets")

    assert asyncio.run(ask()).status_code == 401
    with pytest.raises(ValueError, match=r"^$"):
        Keys("")
