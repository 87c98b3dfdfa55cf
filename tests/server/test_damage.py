"""One damaged file costs only its item, which is named and can be deleted."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.server import Server
from tests.support.specs import small
from tests.support.tables import as_csv, houses

TABLES = ("table.json", "no table.json", "rows.safetensors", "original", "sound")


def on(table_id, **train):
    return small({"name": table_id, "target": "price"}, **train)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Started again after every kind of damage, each to an item of its own."""
    folder = tmp_path_factory.mktemp("home")
    with Server(folder) as server:
        tables = {name: server.upload(as_csv(houses())).json()["id"] for name in TABLES}
        runs = {name: server.train(on(table_id))["id"] for name, table_id in tables.items()}
        runs |= {name: server.train(small())["id"] for name in ("weights", "document")}
        runs["unended"] = server.start(on(tables["table.json"]), paused=True)
        runs["unended document"] = server.start(small(), paused=True)
        server.http.patch(f"/api/runs/{runs['table.json']}", json={"name": "Prices"})
        broken, holed = (server.sweep({"spec": small(), "seeds": 2}) for _ in range(2))

    uploads = folder / "uploads"
    for name in ("table.json", "rows.safetensors", "original"):
        (uploads / tables[name] / name).write_bytes(b"")
    (uploads / tables["no table.json"] / "table.json").unlink()
    (folder / "weights" / f"{runs['weights']}.safetensors").write_bytes(b"")
    (folder / "server.json").write_bytes(b"\0\xff")
    with closing(sqlite3.connect(folder / "runs.sqlite")) as database, database:
        for kind, key, document in (
            ("runs", runs["document"], b"\xff\0"),
            ("runs", runs["unended document"], b"{}"),
            ("runs", holed["groups"][0]["runs"][0], b""),
            ("sweeps", broken["id"], b'{"id": '),
        ):
            change = f"UPDATE {kind} SET document = CAST(? AS TEXT) WHERE id = ?"
            database.execute(change, (document, key))
    with Server(folder) as server:
        yield SimpleNamespace(server=server, tables=tables, runs=runs, broken=broken, holed=holed)
        assert "Traceback" not in server.output()


def listed(server, path):
    return {each.get("id"): each for each in server.get(path)}


def assert_named_and_deleted(server, path, key):
    entry, answer = listed(server, path)[key], server.http.get(f"/api{path}/{key}")
    assert (entry["status"], key in entry["error"]) == ("damaged", True)
    assert (answer.status_code, answer.json()["detail"]) == (409, entry["error"])
    assert server.http.delete(f"/api{path}/{key}").status_code == 204
    assert key not in listed(server, path)
    assert not list(server.home.rglob(f"{key}*"))


def test_the_rest_works(home):
    run = home.server.train(on(home.tables["sound"]))
    assert run["test"] == listed(home.server, "/runs")[home.runs["sound"]]["test"] is not None
    assert home.server.http.delete("/api/leftovers").status_code == 204


@pytest.mark.parametrize("name", ["table.json", "no table.json"])
def test_a_description(home, name):
    server, table_id = home.server, home.tables[name]
    refusal = server.http.post("/api/runs", json=on(table_id))
    assert (refusal.status_code, "damaged" in refusal.text) == (422, True)
    run = listed(server, "/runs")[home.runs[name]]
    assert table_id in run["error"]
    assert run["name"] == ("Prices" if name == "table.json" else None)
    assert_named_and_deleted(server, "/datasets", table_id)
    assert_named_and_deleted(server, "/runs", home.runs[name])


@pytest.mark.parametrize("name", ["document", "unended document", "unended"])
def test_a_run(home, name):
    with (
        home.server.socket(home.runs[name]) as socket,
        pytest.raises(ConnectionClosed, match="4404"),
    ):
        socket.recv()
    assert_named_and_deleted(home.server, "/runs", home.runs[name])


def test_a_sweep_and_a_sweeps_run(home):
    server = home.server
    assert_named_and_deleted(server, "/sweeps", home.broken["id"])
    assert len(server.http.get(f"/api/sweeps/{home.holed['id']}/csv").text.splitlines()) == 2
    assert server.http.delete(f"/api/sweeps/{home.holed['id']}").status_code == 204
    gone = [*home.broken["groups"][0]["runs"], *home.holed["groups"][0]["runs"]]
    assert not set(gone) & set(listed(server, "/runs"))


def test_rows_are_read_again_from_the_original(home):
    server, table_id = home.server, home.tables["rows.safetensors"]
    assert "rows of table.csv are damaged" in server.train(on(table_id))["error"]
    again = server.post(f"/datasets/{table_id}/reread", {})["id"]
    assert server.train(on(again))["status"] == "finished"
    assert server.http.delete(f"/api/datasets/{table_id}").status_code == 204


def test_an_original_is_needed_only_for_reading_again(home):
    server, table_id = home.server, home.tables["original"]
    assert server.train(on(table_id))["status"] == "finished"
    for _ in ("empty", "missing"):
        answer = server.http.post(f"/api/datasets/{table_id}/reread", json={})
        assert (answer.status_code, "table.csv is damaged" in answer.text) == (409, True)
        (server.home / "uploads" / table_id / "original").unlink(missing_ok=True)
    assert server.http.delete(f"/api/datasets/{table_id}").status_code == 204


def test_weights(home):
    server, run_id = home.server, home.runs["weights"]
    answer = server.http.get(f"/api/runs/{run_id}/view")
    assert (answer.status_code, "damaged" in answer.text) == (409, True)
    assert server.get(f"/runs/{run_id}/metrics")
    assert server.http.delete(f"/api/runs/{run_id}").status_code == 204
