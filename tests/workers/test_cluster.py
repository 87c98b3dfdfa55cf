"""A real Dask scheduler and two worker processes."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.server import Server, environment, eventually, mlplab
from tests.support.specs import small
from tests.support.tables import as_csv, houses


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, small_images):
    folder = tmp_path_factory.mktemp("dask")
    with ExitStack() as stack:

        def dask(*arguments):
            command = [
                sys.executable,
                "-m",
                "dask",
                *arguments,
                "--host=127.0.0.1",
                "--no-dashboard",
            ]
            process = subprocess.Popen(
                [*command, "--dashboard-address=127.0.0.1:0", f"--scheduler-file={folder / 'at'}"],
                env=environment(DASK_TEMPORARY_DIRECTORY=str(folder)),
                cwd=folder,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        dask("scheduler", "--port=0")
        address = json.loads(
            eventually(lambda: (folder / "at").exists() and (folder / "at").read_text())
        )
        options = ["--no-nanny", "--nthreads=1", "--resources=GPU=1"]
        workers = {name: dask("worker", f"--name={name}", *options) for name in ("one", "two")}
        server = Server(
            folder / "home", f"--cluster={address['address']}", "--data-dir", small_images
        )
        yield stack.enter_context(server).warm(), workers
        assert "Traceback" not in server.output()


def runs_of(server, sweep):
    return [server.get(f"/runs/{run_id}") for group in sweep["groups"] for run_id in group["runs"]]


def test_data_goes_out_and_models_come_back(cluster):
    server, _ = cluster
    table = server.upload(as_csv(houses())).json()["id"]
    data = {"name": table, "target": "dear", "drop": ["price", "sold", "door"]}
    sweep = server.sweep(
        {"spec": small(data, epochs=20), "against": [small("mnist", epochs=1)], "seeds": 2}
    )
    assert [group["counted"] for group in sweep["groups"]] == [2, 2]
    run = server.get(f"/runs/{sweep['groups'][0]['runs'][1]}")
    assert " on " in run["device"]
    assert run["test"] == server.train(run["spec"])["test"]
    answer = server.post(f"/runs/{run['id']}/predict", {"rows": [{"area": 160, "town": "west"}]})
    assert answer["predictions"] == ["Yes"]


def test_curves_are_live_and_stop_frees_the_cluster(cluster):
    server, _ = cluster
    sweep = server.post(
        "/sweeps", {"spec": small(epochs=10**6), "vary": {"width": [2, 3, 4]}, "seeds": 2}
    )
    eventually(lambda: sum(bool(run["epoch"]) for run in runs_of(server, sweep)) == 2)
    assert any(band["epochs"] for band in server.get(f"/sweeps/{sweep['id']}/curves"))
    server.post(f"/sweeps/{sweep['id']}/stop")
    runs = runs_of(server, sweep)
    assert {run["status"] for run in runs} == {"stopped"}
    assert sum(run["weights_epoch"] == run["epoch"] for run in runs) >= 2  # One on each worker.
    assert server.sweep({"spec": small(), "seeds": 2})["status"] == "finished"


def test_a_lost_workers_runs_are_redone_with_each_epoch_once(cluster):
    server, workers = cluster
    spec = small({"name": "xor", "samples": 20_000}, epochs=1500)
    sweep = server.post("/sweeps", {"spec": spec, "vary": {"width": [4, 5]}, "seeds": 2})
    run = eventually(lambda: next((each for each in runs_of(server, sweep) if each["epoch"]), None))
    workers[run["device"].split()[-1]].kill()
    assert server.get(f"/runs/{run['id']}")["epoch"] < 1500
    assert [group["counted"] for group in server.wait_for_sweep(sweep["id"])["groups"]] == [2, 2]
    assert [point["epoch"] for point in server.get(f"/runs/{run['id']}/metrics")] == [
        *range(1, 1501)
    ]


def test_a_wrong_address_says_so(tmp_path):
    command = mlplab(
        "--no-browser", "--port=0", "--home", tmp_path, "--cluster=nonsense://127.0.0.1:9"
    )
    result = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert (result.returncode, "no Dask scheduler" in result.stderr) == (1, True)
