"""Memory and disk stay within bounds, and what is given up for that comes back the same."""

import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from zipfile import ZipFile

import httpx
import psutil
import pytest

from tests.support.server import Server, eventually
from tests.support.specs import layer, linear, small
from tests.support.tables import as_csv, houses

ROWS = {"rows": [{"x1": 1, "x2": -2}]}
LAYERS = [linear(64), layer("batchnorm"), layer("relu"), layer("dropout")]


def megabytes(pid):
    return psutil.Process(pid).memory_info().rss / 1e6


def on_disk(folder):
    """A file with several names counts once."""
    files = (each.stat() for each in folder.rglob("*") if each.is_file())
    return sum({file.st_ino: file.st_size for file in files}.values())


@contextmanager
def memory_peak(pid):
    seen, is_over = [], threading.Event()

    def watch():
        while not is_over.wait(0.005):
            seen.append(megabytes(pid))

    with ThreadPoolExecutor() as background:
        background.submit(watch)
        try:
            yield seen
        finally:
            is_over.set()


def test_paused_runs_give_their_memory_back_and_go_on_exactly(tmp_path):
    layers = [linear(2048), layer("relu"), layer("dropout"), linear(2048)]
    spec = small(layers=layers, epochs=4, lr=1e-4)
    with Server(tmp_path) as server:
        worker = server.warm().get("/health")["workers"][0]["pid"]
        whole, before, paused = server.train(spec), megabytes(worker), {}
        for _ in range(10):
            run_id = server.wait(server.start(spec, pace=0.5), "running", epoch=1)["id"]
            server.post(f"/runs/{run_id}/pause")
            paused[run_id] = server.post(f"/runs/{run_id}/predict", ROWS)
        eventually(lambda: len(list(tmp_path.glob("checkpoints/*.safetensors"))) == 10)
        eventually(lambda: megabytes(worker) < before + 100)
        first = next(iter(paused))
        assert server.post(f"/runs/{first}/predict", ROWS) == paused[first]
        server.post(f"/runs/{first}/resume")
        assert server.wait(first)["test"] == whole["test"]


def looks(server, run_id):
    views = [server.get(f"/runs/{run_id}/view", **at) for at in ({}, {"epoch": 30}, {"epoch": 0})]
    answers = [*views, *(server.get(f"/runs/{run_id}/{what}") for what in ("diagnosis", "health"))]
    return [{**answer, "seconds": None} for answer in answers]


@pytest.mark.parametrize("epochs", [40, 300, None])
def test_an_edit_that_is_left_behind_makes_its_snapshots_again(server, epochs):
    spec = small(layers=LAYERS, epochs=epochs)
    left = server.start(spec, draft=True, client="editor", pace=500)
    server.wait(left, "finished" if epochs else "running", epoch=epochs or 150)
    server.start(small(), draft=True, client="editor")
    ended = server.wait(left)
    eventually(lambda: not (server.home / "weights" / f"{left}-timeline.safetensors").exists())
    stored = sum(file.stat().st_size for file in server.home.glob(f"*/{left}*"))
    assert stored < 10_000 + 32 * ended["epoch"]

    twin = server.start(spec, paused=not epochs)
    for _ in range(0 if epochs else ended["epoch"]):
        server.post(f"/runs/{twin}/step")
    server.wait(twin, "finished", "paused", epoch=ended["epoch"])
    assert server.post(f"/runs/{twin}/stop")["test"] == ended["test"]
    assert looks(server, left) == looks(server, twin)
    assert (server.home / "weights" / f"{left}-timeline.safetensors").exists()
    sizes = [
        ZipFile(io.BytesIO(answer.content)).infolist()[0].file_size
        for answer in (
            server.http.get(f"/api/runs/{run}/export/tensorboard") for run in (left, twin)
        )
    ]
    assert sizes[0] == pytest.approx(sizes[1], rel=0.02)


def test_a_run_that_is_deleted_while_it_is_trained_again_leaves_nothing(server):
    left = server.wait(server.start(small(epochs=30_000), draft=True, client="editor"))["id"]
    server.start(small(), draft=True, client="editor")
    eventually(lambda: not list(server.home.rglob(f"{left}-timeline*")))
    with ThreadPoolExecutor() as background:
        looking = background.submit(server.http.get, f"/api/runs/{left}/health")
        server.get(f"/runs/{left}/view")
        server.http.delete(f"/api/runs/{left}")
    assert (looking.result().status_code, list(server.home.rglob(f"{left}*"))) == (404, [])


def test_a_client_that_hangs_up_while_it_sends_rows_leaves_no_traceback(server):
    def rows():
        yield b'{"rows": ['
        raise ConnectionAbortedError

    run_id = server.train(small())["id"]
    with pytest.raises((ConnectionAbortedError, httpx.TransportError)):
        server.http.post(f"/api/runs/{run_id}/predict", content=rows())
    assert server.post(f"/runs/{run_id}/predict", ROWS)["predictions"]
    assert "Traceback" not in server.output()


def test_rereads_share_their_files_and_outlive_the_first(server):
    uploads = server.home / "uploads"
    before, first = on_disk(uploads), server.upload(as_csv(houses(5000))).json()["id"]
    once = on_disk(uploads) - before
    again = [server.post(f"/datasets/{first}/reread", {})["id"] for _ in range(3)]
    assert on_disk(uploads) - before < 1.5 * once
    server.http.delete(f"/api/datasets/{first}")
    run = server.train(small({"name": again[0], "target": "price"}, epochs=1))
    assert run["status"] == "finished"
    for path in (f"runs/{run['id']}", *(f"datasets/{table}" for table in again)):
        server.http.delete(f"/api/{path}")
    assert on_disk(uploads) == before


def test_a_long_run_is_served_in_little_memory_and_gives_its_disk_back(tmp_path):
    spec = small({"name": "xor", "samples": 4}, [], epochs=500_000)
    with Server(tmp_path) as server, memory_peak(server.process.pid) as seen:
        before, run_id = on_disk(tmp_path), server.wait(server.start(spec), seconds=200)["id"]
        assert server.http.get(f"/api/runs/{run_id}/export/csv").text.count("\n") == 500_001
        thin = server.get(f"/runs/{run_id}/metrics", thin=True)
        assert (len(thin) < 11_000, thin[-1]) == (
            True,
            *server.get(f"/runs/{run_id}/metrics", after=499_999),
        )
        with server.socket(run_id, "0&thin=true") as socket:
            assert [p for text in socket for p in json.loads(text).get("points", ())] == thin
        server.http.delete(f"/api/runs/{run_id}")
        assert on_disk(tmp_path) < before + 200_000
    assert max(seen) < 200


def test_a_large_prediction_never_stands_in_the_servers_memory(server):
    data = {"name": "random", "inputs": 2, "classes": 1000, "samples": 50}
    run_id, rows = server.train(small(data, epochs=1))["id"], [{"x1": 1, "x2": 2}] * 5000
    one = server.post(f"/runs/{run_id}/predict", {"rows": rows[:1]})
    before, file = megabytes(server.process.pid), {"file": b"x1,x2\n" + b"1,2\n" * 5000}
    with memory_peak(server.process.pid) as seen:
        answer = server.post(f"/runs/{run_id}/predict", {"rows": rows})
        table = server.http.post(f"/api/runs/{run_id}/predict?format=csv", files=file)
    assert max(seen) < before + 50
    assert (answer.keys(), len(answer["probabilities"])) == (one.keys(), 5000)
    assert answer["probabilities"][-1] == pytest.approx(one["probabilities"][0], rel=1e-4)
    assert table.text.count("\n") == 5001
    eventually(lambda: not list((server.home / "scratch").iterdir()))
