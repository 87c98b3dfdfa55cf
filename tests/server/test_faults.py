"""Killed processes, a full disk and damaged files, against the real server."""

import hashlib
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress

import psutil
import pytest

from scripts.faults import torment
from tests.support.server import Server, environment, eventually, mlplab
from tests.support.specs import linear, small
from tests.support.tables import as_csv, houses
from tests.support.training import trained


def test_nothing_is_lost_to_kills_at_random_moments(tmp_path):
    tally = torment(tmp_path, kills=4, seed=1)
    assert tally["workers killed"] and tally["servers killed"] and tally["runs"]


@contextmanager
def files_capped(pids, size):
    """A write past this size fails, as any does on a full disk."""
    unlimited = psutil.RLIM_INFINITY
    for pid in pids:
        psutil.Process(pid).rlimit(psutil.RLIMIT_FSIZE, (size, unlimited))
    yield
    for pid in pids:
        psutil.Process(pid).rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_interrupts_and_loses_nothing(tmp_path, datasets):
    spec = small(layers=[linear(300)], epochs=60)
    with Server(tmp_path) as server:
        done, worker = server.train(small()), server.get("/health")["workers"][0]["pid"]
        run_id = server.start(spec, pace=20)
        server.wait(run_id, "running", epoch=2)
        with files_capped([server.process.pid], 4000):
            assert "disk is full" in server.wait(run_id, "interrupted")["error"]
            for refused in (
                server.http.post("/api/runs", json=spec),
                server.upload(as_csv(houses(40_000))),
            ):
                assert (refused.status_code, "disk is full" in refused.text) == (507, True)
            assert server.get(f"/runs/{done['id']}") == done
        with files_capped([worker], 4000):
            server.post(f"/runs/{run_id}/resume")
            assert "disk is full" in server.wait(run_id, "interrupted", epoch=60)["error"]
        server.post(f"/runs/{run_id}/resume")
        _, curve, score = trained(spec, datasets)
        ended = server.wait(run_id)
        assert (ended["test"], ended["error"]) == (score.model_dump(), None)
        assert server.get(f"/runs/{run_id}/metrics") == curve
        assert not list(tmp_path.rglob("*.part")) and not list((tmp_path / "uploads").iterdir())


def test_a_run_that_keeps_killing_its_worker_fails_and_spares_the_rest(tmp_path, datasets):
    """The test plays the system, which ends a process that takes too much memory."""
    with Server(tmp_path) as server:
        (worker,) = server.warm().get("/health")["workers"]
        most = psutil.Process(worker["pid"]).memory_info().rss + 250e6
        bystander = server.start(small(epochs=30), pace=5)
        hog = server.start(small(layers=[linear(7000), linear(7000)]))

        def is_failed():
            for each in server.get("/health")["workers"]:
                with suppress(psutil.Error):
                    if psutil.Process(each["pid"]).memory_info().rss > most:
                        psutil.Process(each["pid"]).kill()
            return server.get(f"/runs/{hog}")["status"] == "failed"

        eventually(is_failed, 120)
        assert "lack of memory" in server.get(f"/runs/{hog}")["error"]
        server.post(f"/runs/{bystander}/resume")
        assert server.wait(bystander)["status"] == "finished"
        assert server.get(f"/runs/{bystander}/metrics") == trained(small(epochs=30), datasets)[1]


def test_a_home_from_a_newer_version_is_left_as_it_is(tmp_path):
    with closing(sqlite3.connect(tmp_path / "runs.sqlite")) as database:
        database.executescript("CREATE TABLE future (x); PRAGMA user_version = 999;")
    (tmp_path / "checkpoints").mkdir()
    (tmp_path / "checkpoints" / "future.bin").write_text("precious")

    def contents():
        return {file: hashlib.sha256(file.read_bytes()).digest() for file in tmp_path.rglob("*.*")}

    before = contents()
    result = subprocess.run(
        mlplab("--no-browser", "--port=0", "--home", tmp_path),
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert (result.returncode, "newer mlplab" in result.stderr, contents()) == (1, True, before)


def test_a_spec_from_a_newer_version_says_so(server):
    answer = server.http.post("/api/inspect", json={**small(), "version": 2, "future": 1})
    assert "newer mlplab" in answer.json()["detail"]


def test_damaged_weights_never_give_a_prediction(server):
    run_id = server.train(small(seed=5))["id"]
    file = server.home / "weights" / f"{run_id}.safetensors"
    file.write_bytes(file.read_bytes()[:-4] + b"\x01" * 4)
    answer = server.http.post(f"/api/runs/{run_id}/predict", json={"rows": [{"x1": 0, "x2": 0}]})
    assert (answer.status_code, "damaged" in answer.text) == (409, True)


def test_a_damaged_timeline_costs_only_the_looking_back(server):
    run_id = server.train(small(seed=6))["id"]
    (server.home / "weights" / f"{run_id}-timeline.safetensors").write_bytes(b"")
    scene = server.get(f"/runs/{run_id}/view", epoch=0)
    assert (scene["epoch"], scene["snapshots"]) == (5, [])
    assert server.get(f"/runs/{run_id}/health")["now"]["layers"]
