"""What a sweep says, through REST, the client and the command line."""

import json
import sqlite3
from contextlib import closing

import pytest

from mlplab.client import Client
from tests.client.test_command_line import run, spec_file
from tests.support.server import Server
from tests.support.specs import layer, linear, small

PLANE = small("plane", [linear(4), layer("relu")], optimizer="sgd", epochs=100)
RATES = {"spec": PLANE, "vary": {"train.lr": [0.03, 0.1, 0.2, 0.3]}}


def test_divergence_is_counted_and_is_never_a_loss(server):
    sweep = server.sweep(RATES)
    for group in sweep["groups"]:
        runs = [server.get(f"/runs/{run_id}") for run_id in group["runs"]]
        losses = [each["validation"]["loss"] for each in runs if each["status"] == "finished"]
        assert group["mean"] == pytest.approx(sum(losses) / len(losses))
        assert group["diverged"] == 5 - len(losses)
    _, steady, shaky, wild = sweep["groups"]
    assert [each["verdict"] for each in (steady, shaky, wild)] == ["best", None, "worse"]
    assert "In 2 settings, 6 runs diverged" in sweep["summary"]


def test_a_stored_sweep_whose_loss_was_a_penalty_is_judged_anew(tmp_path):
    with Server(tmp_path) as server:
        sweep = server.sweep({"spec": PLANE, "vary": {"train.lr": [0.1, 0.3]}})
    keys = ("values", "runs", "counted", "diverged")
    old = {key: sweep[key] for key in ("id", "created", "status", "data", "progress")}
    old["groups"] = [{key: each[key] for key in keys} for each in sweep["groups"]]
    old["groups"][1] |= {"mean": 8.0, "verdict": "tied"}
    with closing(sqlite3.connect(tmp_path / "runs.sqlite")) as database, database:
        database.execute("UPDATE sweeps SET document = ?", (json.dumps(old),))
    with Server(tmp_path) as server:
        assert server.get(f"/sweeps/{sweep['id']}") == sweep


def test_a_stopped_sweep_that_compared_nothing_says_so_and_keeps_its_new_name(server):
    plan = {"spec": small(), "vary": {"train.epochs": [2, 10**7]}, "seeds": 2, "name": " First "}
    sweep = server.post("/sweeps", plan)
    path = f"/sweeps/{sweep['id']}"
    for run_id in sweep["groups"][0]["runs"]:
        server.wait(run_id)
    renamed = server.http.patch(f"/api{path}", json={"name": "Second"}).json()
    for run_id in sweep["groups"][1]["runs"]:
        server.post(f"/runs/{run_id}/stop")
    stopped = server.wait_for_sweep(sweep["id"])
    assert [each["name"] for each in (sweep, renamed, stopped)] == ["First", "Second", "Second"]
    assert [each["verdict"] for each in stopped["groups"]] == [None, None]
    assert (stopped["status"], "luck" in json.dumps(stopped)) == ("stopped", False)


def test_values_are_taken_as_books_write_them(server):
    vary = {
        "activation": ["ReLU", "Leaky ReLU", "None"],
        "train.optimizer": ["SGD"],
        "init.scheme": ["He"],
    }
    sweep = server.sweep({"spec": small(epochs=1), "vary": vary, "seeds": 1})
    assert [[*each["values"].values()] for each in sweep["groups"]] == [
        [name, "sgd", "he"] for name in ("relu", "leaky_relu", "none")
    ]
    assert [each["verdict"] for each in sweep["groups"]] == [None] * 3


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ({"spec": small("sine"), "by": "accuracy"}, "only classes have an accuracy"),
        ({"by": "speed"}, "accuracy"),
        ({"vary": {"layers[0].units": [2, 3], "layers.0.units": [4]}}, "is varied twice"),
        ({"vary": {"activation": ["relu", "ReLU"]}}, "two groups are the same"),
        ({"chronological": True}, "against"),
        ({"name": "x" * 201}, "200"),
    ],
)
def test_bad_plans(server, plan, message):
    response = server.http.post("/api/sweeps", json={"spec": small(), **plan})
    assert (response.status_code, message in response.json()["detail"]) == (422, True)


def test_the_client_compares_by_accuracy_and_reads_every_curve(server):
    with Client(home=server.home) as lab:
        vary = {"activation": ["none", "relu"]}
        sweep = lab.sweep(small(epochs=30), vary, by="accuracy", name="Bends")
        flat, bent = sweep.groups
        assert (sweep.name, flat.verdict, bent.verdict) == ("Bends", "worse", "best")
        assert flat.gap.value == pytest.approx(bent.accuracy - flat.accuracy)
        ends = [server.get(f"/runs/{run_id}/metrics")[-1] for run_id in bent.runs]
        for curve in ("train_loss", "val_loss", "train_accuracy", "val_accuracy"):
            band = lab.sweep_curves(sweep, curve)[1]
            assert band.mean[-1] == pytest.approx(sum(end[curve] for end in ends) / 5)
        assert lab.rename_sweep(sweep, "").name is None
        regression = lab.sweep(small("sine"), seeds=1)
        assert lab.sweep_curves(regression, "val_accuracy")[0].epochs == []


def test_the_command(server, tmp_path):
    file = spec_file(tmp_path, small(epochs=30))
    options = ["--vary", "activation=ReLU,None", "--vary", "train.lr=.01", "--by", "accuracy"]
    code, out, _ = run(server.home, "sweep", file, *options)
    _, first, second, summary = out.splitlines()
    assert (code, first[-6:], second[-7:]) == (0, "; best", "; worse")
    assert summary.startswith("Setting 1 (activation relu, train.lr 0.01) did best, with an acc")
    code, _, err = run(server.home, "sweep", file, "--vary", "width=2", "--vary", "width=3")
    assert (code, "varied twice" in err) == (2, True)
