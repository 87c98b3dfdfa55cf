"""Starting, ending and killing the real processes."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.support.server import Server, environment, eventually, mlplab
from tests.support.specs import layer, linear, small
from tests.support.training import trained

SPEC = small(layers=[linear(8), layer("relu"), layer("dropout")], epochs=100)
ROWS = {"rows": [{"x1": 1, "x2": 2}]}

needs_signals = pytest.mark.skipif(os.name == "nt", reason="Ctrl-C would reach pytest too")


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def press_ctrl_c(process):
    """It reaches the whole group."""
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(30) == 0


def kill(process):
    process.kill()
    assert process.wait(30) != 0


def worker_of(server):
    return server.warm().get("/health")["workers"][0]["pid"]


def test_the_server_imports_nothing_heavy():
    code = "import sys, mlplab.cli, mlplab.server.serving; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"torch", "torchvision", "sklearn", "scipy", "pandas", "polars", "distributed"}
    assert not heavy & set(modules)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_nor_does_it_come_to_by_use(server):
    run = server.train(small("iris"))
    server.get(f"/runs/{run['id']}/view")
    server.post("/datasets/points", {"data": {"name": "xor"}})
    assert "torch" not in Path(f"/proc/{server.process.pid}/maps").read_text()


@pytest.mark.parametrize("end", [pytest.param(press_ctrl_c, marks=needs_signals), kill])
def test_runs_outlive_the_server_and_its_workers_do_not(end, tmp_path, datasets):
    with Server(tmp_path) as server:
        worker, done = worker_of(server), server.train(SPEC)
        prediction = server.post(f"/runs/{done['id']}/predict", ROWS)
        given_up = server.start(SPEC, pace=10)
        server.wait(given_up, "running", epoch=1)
        cut_short = server.start(SPEC, pace=10)
        server.wait(cut_short, "running", epoch=3)
        end(server.process)
        eventually(lambda: is_gone(worker))
        assert "Traceback" not in server.output()

    with Server(tmp_path) as server:
        assert server.get(f"/runs/{done['id']}") == done
        assert server.post(f"/runs/{done['id']}/predict", ROWS) == prediction
        assert server.get(f"/runs/{cut_short}")["status"] == "interrupted"
        stopped = server.post(f"/runs/{given_up}/stop")
        as_far = {**SPEC, "train": {"epochs": stopped["epoch"]}}
        assert stopped["test"] == trained(as_far, datasets)[2].model_dump()
        server.post(f"/runs/{cut_short}/resume")
        assert server.wait(cut_short)["test"] == done["test"]
        assert server.get(f"/runs/{cut_short}/metrics") == trained(SPEC, datasets)[1]


def test_a_killed_worker_is_replaced_and_its_run_goes_on(tmp_path, datasets):
    with Server(tmp_path) as server:
        worker, run_id = worker_of(server), server.start(SPEC, pace=50)
        server.wait(run_id, "running", epoch=3)
        psutil.Process(worker).kill()
        assert server.wait(run_id)["status"] == "finished"
        assert server.get(f"/runs/{run_id}/metrics") == trained(SPEC, datasets)[1]
        assert worker_of(server) != worker


def test_what_cannot_start_says_why(server, tmp_path):
    port = server.url.rpartition(":")[2]
    (tmp_path / "damaged").mkdir()
    (tmp_path / "damaged" / "runs.sqlite").write_text("no database" * 100)
    for options, message in [
        (["--home", tmp_path / "damaged", "--port=0"], "runs.sqlite: file is not a database"),
        (["--home", server.home], "Another mlplab is using"),
        (["--home", tmp_path, "--port", port], "Choose another --port"),
        (["--home", tmp_path, "--device", "tpu"], "--device"),
        (["--home", tmp_path, "--port=0", "--device", "cuda:99"], "Try --device cpu"),
    ]:
        command = mlplab("--no-browser", *options)
        result = subprocess.run(command, env=environment(), capture_output=True, text=True)
        assert result.returncode != 0
        assert message in result.stderr
        assert "Traceback" not in result.stderr


def test_after_a_restart_a_rate_still_changes_from_the_next_epoch(tmp_path):
    with Server(tmp_path) as server:
        run_id = server.start(small(epochs=2), paused=True)
        server.post(f"/runs/{run_id}/step")
        server.wait(run_id, "paused", epoch=1)
    with Server(tmp_path) as server:
        changed = server.post(f"/runs/{run_id}/rate", {"lr": 0.5})["spec"]
        assert changed["train"]["lr_changes"] == [{"epoch": 2, "lr": 0.5}]
