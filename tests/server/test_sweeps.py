import csv
import io

import psutil
import pytest

from tests.support.server import Server, eventually
from tests.support.specs import layer, linear, small

ENDLESS = small(epochs=10**6)


def runs_of(server, sweep):
    return [
        [server.get(f"/runs/{run_id}") for run_id in group["runs"]] for group in sweep["groups"]
    ]


def test_a_sweep_ends_with_its_verdicts(server):
    vary = {"activation": ["relu", "none"], "train.batch_size": [32, 33]}
    sweep = server.sweep({"spec": small(epochs=30, seed=4), "vary": vary})
    groups, runs = sweep["groups"], runs_of(server, sweep)
    assert (sweep["status"], sweep["progress"], sweep["notes"]) == ("finished", 1, [])
    assert groups[1]["values"] == {"activation": "relu", "train.batch_size": 33}
    assert sorted(group["verdict"] for group in groups[:2]) == ["best", "tied"]
    assert [group["verdict"] for group in groups[2:]] == ["worse", "worse"]
    assert [run["spec"]["train"]["seed"] for run in runs[3]] == [4, 5, 6, 7, 8]

    curves = [server.get(f"/runs/{run_id}/metrics") for run_id in groups[0]["runs"]]
    losses = [curve[-1]["val_loss"] for curve in curves]
    assert groups[0]["low"] < groups[0]["mean"] == pytest.approx(sum(losses) / 5)
    band = server.get(f"/sweeps/{sweep['id']}/curves")[0]
    assert (band["epochs"], band["high"][-1]) == (list(range(1, 31)), max(losses))

    text = server.http.get(f"/api/sweeps/{sweep['id']}/csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert (len(rows), rows[0]["activation"], float(rows[0]["val_loss"])) == (20, "relu", losses[0])

    member = runs[0][2]
    assert member["test"]["accuracy"] > 0.8
    assert server.post(f"/runs/{member['id']}/predict", {"rows": [{"x1": 3, "x2": 3}]})[
        "predictions"
    ] == [1]
    assert member not in server.get("/runs", leftover=False)
    assert server.http.delete(f"/api/sweeps/{sweep['id']}").status_code == 204
    assert server.http.get(f"/api/runs/{member['id']}").status_code == 404


def test_two_specs_as_they_are_and_a_group_that_diverges(server):
    calm, wild = (small("plane", [], optimizer="sgd", lr=lr, epochs=30) for lr in (0.01, 10))
    sweep = server.sweep({"spec": wild, "against": [calm], "seeds": 3})
    found = [(each["values"], each["verdict"], each["diverged"]) for each in sweep["groups"]]
    assert found == [({"train.lr": 10}, "worse", 3), ({"train.lr": 0.01}, "best", 0)]


@pytest.mark.parametrize("units", [8, 256])
def test_a_seed_is_exactly_its_solo_run(units, server):
    layers = [linear(units), layer("relu"), linear(units), layer("dropout")]
    spec = small(layers=layers, batch_size=125, epochs=3)
    ((_, second),) = runs_of(server, server.sweep({"spec": spec, "seeds": 2}))
    solo = server.train(second["spec"])
    curves = [server.get(f"/runs/{run['id']}/metrics") for run in (second, solo)]
    assert (curves[0], second["test"]) == (curves[1], solo["test"])


def test_other_rows_are_no_fair_comparison(server):
    sweep = server.sweep({"spec": small(epochs=1), "vary": {"data.noise": [0, 0.5]}, "seeds": 1})
    assert "different rows" in sweep["notes"][0]


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ({"vary": {"train.rl": [1]}}, 'Did you mean "lr"?'),
        ({"vary": {"widht": [1]}}, 'Did you mean "width"?'),
        ({"vary": {"layers.7.units": [1]}}, 'no "7"'),
        ({"vary": {"train.lr": [0.1, -1]}}, "train.lr: -1 is not allowed"),
        ({"vary": {"train.lr": []}}, "has 0 items"),
        ({"vary": {"depth": ["two"]}}, "is no depth"),
        ({"vary": {"train.seed": [1, 2]}}, "seeds already varies"),
        ({"vary": {"width": [*range(1, 42)], "depth": [*range(1, 26)]}}, "1,025 groups"),
        ({"vary": {"width": [1, 2]}, "seeds": 5001}, "10,000 runs"),
        ({"spec": small(epochs=None)}, "needs an end"),
    ],
)
def test_bad_plans(server, plan, message):
    response = server.http.post("/api/sweeps", json={"spec": small(), **plan})
    assert (response.status_code, message in response.json()["detail"]) == (422, True)


def test_others_train_beside_a_large_sweep_and_it_can_be_stopped(server):
    sweep = server.post(
        "/sweeps", {"spec": ENDLESS, "vary": {"width": [*range(1, 21)]}, "seeds": 10}
    )
    first, second, *_ = (group["runs"][0] for group in sweep["groups"])
    server.wait(first, "running", epoch=2)
    assert server.train(small(epochs=50))["status"] == "finished"

    stopped = server.post(f"/runs/{first}/stop")
    assert stopped["weights_epoch"] == stopped["epoch"] == len(server.get(f"/runs/{first}/metrics"))
    server.wait(second, "running", epoch=stopped["epoch"] + 1)
    assert server.post(f"/sweeps/{sweep['id']}/stop")["status"] == "stopped"
    assert {run["status"] for run in server.get("/runs") if run["sweep"] == sweep["id"]} == {
        "stopped"
    }


def test_a_sweep_outlives_its_worker_and_its_server(tmp_path):
    data = {"name": "xor", "samples": 20_000}
    plan = {"spec": small(data, [linear(8), layer("dropout")], epochs=700), "seeds": 3}
    with Server(tmp_path) as server:
        expected, sweep = server.sweep(plan), server.post("/sweeps", plan)
        server.wait(sweep["groups"][0]["runs"][0], "running", epoch=1)
        psutil.Process(server.get("/health")["workers"][0]["pid"]).kill()
        eventually(lambda: not server.get("/health")["ready"])
    with Server(tmp_path) as server:
        assert server.get(f"/sweeps/{sweep['id']}")["status"] == "interrupted"
        server.post(f"/sweeps/{sweep['id']}/resume")
        assert (
            server.wait_for_sweep(sweep["id"])["groups"][0]["mean"] == expected["groups"][0]["mean"]
        )


def test_a_sweep_ends_only_with_its_runs_even_if_its_helper_is_killed(tmp_path):
    with Server(tmp_path) as server:
        process = psutil.Process(server.warm().process.pid)
        others = set(process.children())
        sweep = server.post("/sweeps", {"spec": small(epochs=10_000), "seeds": 6})
        eventually(lambda: set(process.children()) - others).pop().kill()
        ended = server.wait_for_sweep(sweep["id"])
        statuses = {server.get(f"/runs/{run}")["status"] for run in sweep["groups"][0]["runs"]}
        assert (ended["status"], statuses) == ("finished", {"finished"})


def test_groups_with_different_losses_are_compared_by_the_tasks_own(server):
    plan = {"spec": small("sine"), "vary": {"train.loss": [None, "huber"]}, "seeds": 1}
    path = f"/sweeps/{server.post('/sweeps', plan)['id']}"
    eventually(lambda: server.get(path)["status"] == "finished")
    groups = server.get(path)["groups"]
    plain, huber = (server.get(f"/runs/{each['runs'][0]}")["validation"] for each in groups)
    assert [each["mean"] for each in groups] == [plain["loss"], huber["own_loss"]]
    assert huber["own_loss"] > huber["loss"]


def test_a_sweep_of_which_a_run_was_stopped_does_not_say_that_it_finished(server):
    sweep = server.post(
        "/sweeps", {"spec": small(), "vary": {"train.epochs": [2, 10**7]}, "seeds": 1}
    )
    server.post(f"/runs/{sweep['groups'][1]['runs'][0]}/stop")
    ended = server.wait_for_sweep(sweep["id"])
    assert (ended["status"], ended["progress"]) == ("stopped", 0.5)
