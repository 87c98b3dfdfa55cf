import json
import re

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from mlplab.client import Client
from mlplab.server.app import create_app
from tests.support.server import Server, eventually
from tests.support.specs import small
from tests.support.tables import as_csv, houses

TOKEN = "owner-secret"
QUOTA = 4
LARGE = small("mnist", epochs=20, batch_size=8)


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("home"), "--token", TOKEN, "--member-quota", QUOTA
    ) as server:
        server.http.headers["Authorization"] = f"Bearer {TOKEN}"
        server.class_link = eventually(lambda: re.findall(r"http://\S+", server.output())[1:])[0]
        yield server.warm()
        assert "Traceback" not in server.output()


def member(school):
    browser = httpx.Client(base_url=f"{school.url}/api", trust_env=False, timeout=60)
    assert browser.get(school.class_link).status_code == 303
    return browser


def routes(**ids):
    """Every method and address that the server has."""
    for path, methods in create_app().openapi()["paths"].items():
        for method in methods:
            yield method, path.format(format="csv", **ids)


def socket(school, run_id, **options):
    return connect(
        f"{school.url.replace('http', 'ws')}/api/runs/{run_id}/stream", proxy=None, **options
    )


def sockets_of(routes):
    for route in routes:
        inner = getattr(route, "original_router", route)
        yield from sockets_of(getattr(inner, "routes", ()))
        if "WebSocket" in type(route).__name__:
            yield route.path


def test_the_guard_covers_every_route_and_socket(school):
    run_id, key = school.train(small())["id"], {"Authorization": f"Bearer {TOKEN}"}
    pages = [
        ("get", path) for path in ("/", "/docs", "/openapi.json", "/assets/any.js", "/unknown")
    ]
    with httpx.Client(base_url=school.url, trust_env=False) as stranger:
        for method, path in [*routes(run_id=run_id, sweep_id="x", table_id="x"), *pages]:
            if path != "/api/health":
                assert stranger.request(method, path).status_code == 401, path
            for header in (
                {"Host": "evil.example"},
                {"Origin": "http://evil.example"},
                {"Origin": "null"},
            ):
                assert stranger.request(method, path, headers=key | header).status_code == 403, path
        assert stranger.get("/api/health").json() == {"ready": True}
    assert list(sockets_of(create_app().routes)) == ["/api/runs/{run_id}/stream"]
    for options in ({}, {"additional_headers": key, "origin": "http://evil.example"}):
        with pytest.raises(InvalidStatus):
            socket(school, run_id, **options)
    assert school.get(f"/runs/{run_id}")["status"] == "finished"


def test_a_member_reaches_only_their_own(school):
    one, other = member(school), member(school)
    table = one.post("/datasets", files={"file": as_csv(houses()).encode()}).json()["id"]
    spec = small({"name": table, "target": "price"}, epochs=None)
    run = one.post("/runs", json=spec, params={"draft": True, "client": "tab", "pace": 5}).json()[
        "id"
    ]
    sweep = one.post("/sweeps", json={"spec": small(), "seeds": 2}).json()["id"]
    ids = {"run_id": run, "sweep_id": sweep, "table_id": table}

    for method, path in routes(**ids):
        if any(each in path for each in ids.values()):
            assert other.request(method, school.url + path).status_code == 404, path
    escaped = f'{{"data": {{"name": "\\u0074{table[1:]}", "target": "x"}}}}'
    for answer in (
        other.post("/runs", json=spec),
        other.post("/inspect", content=escaped),
        other.post("/import", json={"text": escaped}),
        other.post("/sweeps", json={"spec": small(), "against": [spec]}),
        other.get("/differences", params={"run": run}),
        other.post("/lessons/check", json=small(), params={"step": "depths", "sweep": sweep}),
    ):
        assert answer.status_code == 404
    cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in other.cookies.items())}
    with (
        socket(school, run, additional_headers=cookie) as stream,
        pytest.raises(ConnectionClosed, match="4404"),
    ):
        stream.recv()
    assert other.get("/runs").json() == other.get("/sweeps").json() == []
    assert table not in other.get("/datasets").text
    other.post("/runs", json=small(), params={"draft": True, "client": "tab"})
    other.delete("/leftovers")

    one.get(school.class_link)  # Opening the link again keeps what is theirs.
    school.wait(run, "running", epoch=2)
    for path, wanted in (("/runs", run), ("/sweeps", sweep), ("/datasets", table)):
        assert wanted in one.get(path).text and wanted in school.http.get(f"/api{path}").text
    assert one.post(f"/runs/{run}/stop").json()["status"] == "stopped"


def test_the_class_link_serves_the_client_and_gives_nothing_of_the_owners(school):
    assert TOKEN not in school.class_link
    with Client(school.class_link) as lab:
        assert lab.train(small()).status == "finished"
    for forged in (school.class_link.partition("=")[2], ".", f"x.{TOKEN}"):
        assert (
            school.http.get("/api/runs", headers={"Authorization": f"Bearer {forged}"}).status_code
            == 401
        )


def outcome(server, run_id):
    run = server.wait(run_id)
    answer = server.post(f"/runs/{run_id}/predict", {"rows": [{"pixels": [9] * 784}]})
    return run["status"], run["test"], server.get(f"/runs/{run_id}/metrics"), answer


def test_thirty_who_train_the_same_wait_for_one_and_take_its_result(server):
    started = [server.start(LARGE, client=str(number), pace=8) for number in range(30)]
    with server.socket(started[-1]) as stream:
        assert "waiting" in (json.loads(message).get("stage") for message in stream)
    outcomes = [outcome(server, run_id) for run_id in started]
    files = [server.home / "weights" / f"{run_id}.safetensors" for run_id in started]
    assert len({file.stat().st_ino for file in files}) == 1
    server.http.delete(f"/api/runs/{started[0]}")
    assert server.get(f"/runs/{started[1]}/view", epoch=3)["epoch"] == 3
    assert (
        outcomes
        == [outcome(server, started[1])] * 30
        == [outcome(server, server.start(LARGE))] * 30
    )


@pytest.mark.parametrize("action", ["stop", "pause", "rate", "delete"])
def test_when_the_first_is_stopped_or_changed_the_other_trains_by_itself(server, action):
    first, second = (server.start(LARGE, pace=10) for _ in range(2))
    server.wait(first, "running", epoch=1)
    assert server.get(f"/runs/{second}")["status"] == "queued"
    if action == "delete":
        server.http.delete(f"/api/runs/{first}")
    else:
        server.post(f"/runs/{first}/{action}", {"lr": 0.001})
    assert outcome(server, second) == outcome(server, server.start(LARGE))


def test_each_who_waits_still_steers_their_own_run(server):
    first, stopper, changer, stepper, pauser = (server.start(LARGE, pace=4) for _ in range(5))
    server.wait(first, "running", epoch=1)
    assert server.post(f"/runs/{stopper}/stop")["epoch"] == 0
    changed = server.post(f"/runs/{changer}/rate", {"lr": 0.001})["spec"]
    server.post(f"/runs/{stepper}/step")
    server.post(f"/runs/{pauser}/pause")
    whole = outcome(server, first)
    assert [server.wait(run, "paused")["epoch"] for run in (stepper, pauser)] == [1, 0]
    server.post(f"/runs/{pauser}/resume")
    assert outcome(server, pauser) == whole != outcome(server, changer)
    assert outcome(server, changer) == outcome(server, server.start(changed))


def test_a_members_unended_runs_shut_out_only_that_member(school):
    greedy, other = member(school), member(school)
    refused = greedy.post("/sweeps", json={"spec": small(), "seeds": 1025})
    assert (refused.status_code, "may start 1,024 at once" in refused.text) == (422, True)
    sweep = greedy.post("/sweeps", json={"spec": small(epochs=10**6), "seeds": 1024}).json()["id"]
    answers = [greedy.post("/runs?paused=true", json=small()) for _ in range(201)]
    assert [answer.status_code for answer in answers] == [201] * 200 + [429]
    assert school.wait(other.post("/runs", json=small()).json()["id"])["status"] == "finished"
    assert school.sweep({"spec": small(), "seeds": 2})["status"] == "finished"
    greedy.delete(f"/sweeps/{sweep}")
    for answer in answers[:-1]:
        greedy.delete(f"/runs/{answer.json()['id']}")


def test_a_quota_holds_one_member_until_they_make_room(school):
    greedy, other = member(school), member(school)
    tiny = small({"name": "xor", "samples": 4}, [], epochs=None)
    untrained = greedy.post("/runs?paused=true", json=small()).json()["id"]
    endless = greedy.post("/runs", json=tiny).json()["id"]
    assert f"your {QUOTA} MB" in school.wait(endless, "interrupted", seconds=120)["error"]
    for refused in (
        greedy.post("/runs", json=small()),
        greedy.post(f"/runs/{endless}/resume"),
        greedy.get(f"/runs/{untrained}/view"),
        greedy.post("/sweeps", json={"spec": small()}),
        greedy.post("/datasets", files={"file": as_csv(houses()).encode()}),
        other.post("/datasets", files={"file": b"x,y\n" + b"1,2\n" * 2**18 * QUOTA}),
    ):
        assert (refused.status_code, refused.json()["detail_coded"]["code"]) == (
            507,
            "quota-reached",
        )
    assert school.wait(other.post("/runs", json=small()).json()["id"])["status"] == "finished"
    assert greedy.post(f"/runs/{endless}/stop").json()["test"]
    greedy.delete(f"/runs/{endless}")
    assert school.wait(greedy.post("/runs", json=small()).json()["id"])["status"] == "finished"


def test_a_quota_counts_the_files_that_rereads_share_once(school):
    analyst = member(school)
    table = analyst.post("/datasets", files={"file": as_csv(houses(10_000)).encode()}).json()["id"]
    for _ in range(2 * QUOTA):
        assert analyst.post(f"/datasets/{table}/reread", json={}).status_code == 201


def test_one_member_cannot_fill_the_queue_against_another(school):
    greedy, other = member(school), member(school)
    endless = [
        greedy.post("/runs", json=small(epochs=None), params={"pace": 1, "client": n}).json()["id"]
        for n in range(9)
    ]
    assert school.wait(other.post("/runs", json=small()).json()["id"])["status"] == "finished"
    assert school.get(f"/runs/{endless[-1]}")["status"] == "queued"
    for run_id in endless:
        greedy.delete(f"/runs/{run_id}")


def test_the_owner_clears_and_leaves_only_their_own(school):
    student, query = member(school), {"draft": True, "client": "tab"}
    ended = school.wait(student.post("/runs", json=small(), params=query).json()["id"])
    live = student.post("/runs", json=small(epochs=None), params=query | {"pace": 5}).json()["id"]
    assert ended["owner"] == student.get("/caller").json()["member"]
    assert school.get("/caller")["member"] == "" != ended["owner"]

    school.wait(live, "running")
    own = school.wait(school.start(small(), **query))["id"]
    assert school.post(f"/runs/{live}/leave", client="tab")["status"] == "running"
    school.http.delete("/api/leftovers")
    assert [run["id"] for run in student.get("/runs").json()] == [live, ended["id"]]
    assert school.http.get(f"/api/runs/{own}").status_code == 404
    student.delete(f"/runs/{live}")
