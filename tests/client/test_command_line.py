import csv
import io
import json
import signal
import subprocess
import sys
from typing import get_args
from zipfile import ZipFile

import psutil
import pytest

from mlplab.cli.runs import STAGES
from mlplab.schemas.stream import Progress
from tests.support.server import environment, eventually, mlplab
from tests.support.specs import small
from tests.support.tables import as_csv, houses


def start(home, *arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(
        mlplab(*arguments, "--home", home), env=environment(), **pipes, **options
    )


def run(home, *arguments, **options):
    with start(home, *arguments, **options) as process:
        out, err = process.communicate()
    assert "Traceback" not in err
    return process.returncode, out, err


def spec_file(folder, spec, encoding="utf-8"):
    (folder / "spec.json").write_text(json.dumps(spec), encoding=encoding)
    return folder / "spec.json"


def test_an_analysts_whole_job_beside_a_running_server(server, tmp_path):
    table = tmp_path / "houses.csv"
    table.write_bytes(as_csv(houses()).encode())
    code, out, _ = run(server.home, "train", "--data", table, "--target", "price", "--json")
    trained = json.loads(out)
    assert (code, server.get(f"/runs/{trained['id']}")) == (0, trained)

    code, out, _ = run(server.home, "predict", trained["id"], table)
    rows = list(csv.reader(io.StringIO(out)))
    assert (code, len(rows), rows[0][:2]) == (0, 201, ["id", "area"])
    assert abs(float(rows[1][-1]) - float(rows[1][5])) < 30_000

    code, out, _ = run(server.home, "export", trained["id"], "--format", "pytorch", cwd=tmp_path)
    assert {"predict.py", "data.pt"} & {*ZipFile(tmp_path / out.strip()).namelist()} == {
        "predict.py"
    }
    code, out, _ = run(server.home, "export", trained["id"], "--rows", cwd=tmp_path)
    assert "data.pt" in ZipFile(tmp_path / out.strip()).namelist()


def test_exit_codes(server, tmp_path):
    diverging = spec_file(tmp_path, small("plane", optimizer="sgd", lr=10), "utf-16")
    code, out, err = run(server.home, "train", diverging)
    assert (code, "diverged" in out, "Lower train.lr" in err) == (1, True, True)
    for arguments, message in [
        (["train", spec_file(tmp_path, small(lr=-1))], "train.lr: -1"),
        (["train", tmp_path / "none.json"], "Cannot read"),
        (["export", "nothing", "--format", "csv"], 'no run "nothing"'),
    ]:
        code, out, err = run(server.home, *arguments)
        assert (code, out, message in err) == (2, "", True)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C would reach pytest too")
def test_ctrl_c_stops_the_run_and_keeps_it(server, tmp_path):
    with start(
        server.home, "train", spec_file(tmp_path, small(epochs=None, seed=77)), "--json"
    ) as process:
        eventually(
            lambda: (
                (runs := server.get("/runs", limit=1))
                and runs[0]["spec"]["train"]["seed"] == 77
                and runs[0]["epoch"] > 50
            )
        )
        process.send_signal(signal.SIGINT)
        stopped = json.loads(process.communicate()[0])
    assert (process.returncode, stopped["status"], bool(stopped["test"])) == (130, "stopped", True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes, and no launcher between")
def test_with_no_server_two_commands_share_one_that_outlives_the_first(tmp_path):
    home = tmp_path / "home"
    with start(home, "train", spec_file(tmp_path, small()), "--json") as first:
        eventually((home / "server.json").exists)
        assert (home / "server.json").stat().st_mode & 0o077 == 0
        (server,) = psutil.Process(first.pid).children()
        (tmp_path / "net.py").write_text("nn.Sequential(nn.Linear(2, 1))\nepochs = 50000")
        with start(home, "train", tmp_path / "net.py") as second:
            assert "finished after 50,000 epochs" in second.communicate()[0]
        run_id = json.loads(first.communicate()[0])["id"]
    eventually(lambda: not server.is_running() or server.status() == "zombie")
    code, out, _ = run(
        home, "export", run_id, "--format=csv", "-o", tmp_path / "curve.csv", "--json"
    )
    assert (code, json.loads(out)["bytes"]) == (0, (tmp_path / "curve.csv").stat().st_size)


def test_each_stage_before_training_has_words_for_the_progress_bar():
    stages = get_args(Progress.model_fields["stage"].annotation)
    assert {*STAGES, "training"} == set(stages)
