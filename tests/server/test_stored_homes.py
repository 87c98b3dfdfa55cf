"""What users have stored must open, whole, in every later version."""

import json
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

from mlplab.store.database import Store
from mlplab.store.formats import FORMAT_VERSION
from mlplab.store.home import Home
from tests.support.server import Server

HOMES = Path(__file__).parent.parent / "homes"


def assert_holds(found, expected):
    """A later version may add keys, and another processor may round otherwise."""
    if isinstance(expected, dict):
        for key in expected:
            assert_holds(found[key], expected[key])
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_holds(*pair)
    else:
        assert found == (pytest.approx(expected, rel=1e-4) if type(expected) is float else expected)


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_home_of_each_format_opens(version, tmp_path):
    home = shutil.copytree(HOMES / str(version), tmp_path / "home")
    expected = json.loads((home / "expected.json").read_text("utf-8"))
    with Server(home) as server:
        for path, answer in expected["answers"].items():
            assert_holds(server.get(path), answer)
        for run_id, answer in expected["predictions"].items():
            del answer["notes"]  # They are worded anew, not stored.
            assert_holds(server.post(f"/runs/{run_id}/predict", expected["rows"]), answer)
        (cut_short,) = (run for run in server.get("/runs") if run["status"] == "interrupted")
        assert list((home / "checkpoints").iterdir())
        server.post(f"/runs/{cut_short['id']}/resume")
        ended = server.wait(cut_short["id"])
        assert (ended["status"], ended["warning"]) == ("finished", None)


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_run_keeps_its_rules_and_a_new_run_gets_the_new(version, tmp_path):
    with Server(shutil.copytree(HOMES / str(version), tmp_path / "home")) as server:
        (run,) = (run for run in server.get("/runs") if "target" in run["spec"]["data"])
        data = run["spec"]["data"]
        assert data["version"] == 1
        report = server.get(f"/runs/{run['id']}/report")
        assert_holds(report["score"]["value"], run["test"]["rmse"])

        assert server.post("/suggest", {"data": data})["data"]["version"] == 2
        del data["version"]
        anew = server.train(run["spec"])
        assert (anew["status"], anew["spec"]["data"]["version"]) == ("finished", 2)


def test_a_stored_painting_keeps_the_outputs_of_its_unpainted_classes(tmp_path):
    """One has the classes 0, 2 and 5, and the other only 3."""
    home = shutil.copytree(HOMES / "1-painted", tmp_path / "home")
    expected = json.loads((home / "expected.json").read_text("utf-8"))
    with Server(home) as server:
        for path, answer in expected["answers"].items():
            assert_holds(server.get(path), answer)
        for run_id, answer in expected["predictions"].items():
            assert_holds(server.post(f"/runs/{run_id}/predict", expected["rows"]), answer)
            again = server.train(server.get(f"/runs/{run_id}")["spec"])
            curve = expected["answers"][f"/runs/{run_id}/metrics"]
            assert_holds(server.get(f"/runs/{again['id']}/metrics"), curve)


def test_a_sweep_whose_seeds_trained_together_in_format_1_resumes(tmp_path):
    with Server(shutil.copytree(HOMES / "1-sweep", tmp_path / "home")) as server:
        (sweep,) = server.get("/sweeps")
        curves = [f"/runs/{run_id}/metrics" for run_id in sweep["groups"][0]["runs"]]
        before = list(map(server.get, curves))
        assert (sweep["status"], all(before)) == ("interrupted", True)
        server.post(f"/sweeps/{sweep['id']}/resume")
        assert server.wait_for_sweep(sweep["id"])["groups"][0]["counted"] == 3
        for stored, curve in zip(before, map(server.get, curves), strict=True):
            assert curve[: len(stored)] == stored
            assert [point["epoch"] for point in curve] == [*range(1, 61)]


def test_a_migration_that_is_cut_short_is_done_again(tmp_path, monkeypatch):
    folder = shutil.copytree(HOMES / "1", tmp_path / "home")
    expected = json.loads((folder / "expected.json").read_text("utf-8"))["answers"]
    with closing(Home(folder)) as home, monkeypatch.context() as patch:
        patch.setattr(home, "size", lambda _: sys.exit())
        with pytest.raises(SystemExit):
            Store(home)
    with Server(folder) as server:
        for path in (path for path in expected if path.endswith("/metrics")):
            assert server.get(path) == expected[path]
