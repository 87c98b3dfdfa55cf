import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from mlplab.scheduler.admission import RUNS_PER_WORKER
from tests.support.server import eventually
from tests.support.specs import layer, linear, small
from tests.support.training import trained

ENDLESS = small(epochs=None)
WITH_DROPOUT = [linear(8), layer("relu"), layer("dropout")]


def test_health_and_data_sets(server):
    health = server.get("/health")
    assert [worker["device"] for worker in health["workers"]] == ["cpu", "cpu"]
    sets = {each["name"]: each for each in server.get("/datasets") if "spec" in each}
    assert len(sets) == 19
    assert (sets["mnist"]["available"], sets["fashion_mnist"]["available"]) == (True, False)
    assert sets["iris"]["problem"]["labels"] == ["setosa", "versicolor", "virginica"]


def test_a_run_is_the_engines_run(server, datasets):
    spec = small("iris", WITH_DROPOUT, epochs=30)
    response = server.http.post("/api/runs", json=spec)
    assert (response.status_code, response.json()["epoch"], response.json()["test"]) == (
        201,
        0,
        None,
    )

    run = server.wait(response.json()["id"])
    _, curve, score = trained(spec, datasets)
    assert (run["status"], run["epoch"], run["parameters"]) == ("finished", 30, 67)
    assert (run["device"], run["error"], run["test"]) == ("cpu", None, score.model_dump())
    assert server.get(f"/runs/{run['id']}/metrics") == curve
    assert server.get("/runs")[0] == run


def test_regression_has_no_accuracy(server):
    run = server.train(small("diabetes"))
    assert set(run["test"]) == {"loss", "rmse", "mae", "r2"}
    assert server.get(f"/runs/{run['id']}/metrics")[0]["val_accuracy"] is None


def test_pausing_stepping_and_company_do_not_change_the_curve(server, datasets):
    spec = small(layers=WITH_DROPOUT, epochs=60)
    for _ in range(3):
        server.start(ENDLESS)
    run_id = server.start(spec, pace=20)
    server.wait(run_id, "running", epoch=2)
    paused = server.post(f"/runs/{run_id}/pause")
    server.train(small())
    assert server.get(f"/runs/{run_id}") == paused
    assert paused["status"] == "paused"

    server.post(f"/runs/{run_id}/step")
    assert server.wait(run_id, "paused")["epoch"] == paused["epoch"] + 1
    server.post(f"/runs/{run_id}/resume")
    server.wait(run_id, "finished")
    assert server.get(f"/runs/{run_id}/metrics") == trained(spec, datasets)[1]


def test_a_stopped_run_is_scored_and_cannot_go_on(server):
    run_id = server.start(ENDLESS)
    server.wait(run_id, "running", epoch=20)
    run = server.post(f"/runs/{run_id}/stop")
    assert (run["status"], run["test"]["accuracy"] > 0.8) == ("stopped", True)
    assert server.post(f"/runs/{run_id}/stop") == run
    for action in ("pause", "resume", "step"):
        response = server.http.post(f"/api/runs/{run_id}/{action}")
        assert (response.status_code, "has ended" in response.json()["detail"]) == (409, True)


def test_runs_past_the_places_wait_in_order_but_an_edit_does_not(server):
    first, *_ = running = [server.start(ENDLESS, pace=5) for _ in range(2 * RUNS_PER_WORKER)]
    second, third = server.start(ENDLESS), server.start(ENDLESS)
    for run_id in running:
        server.wait(run_id, "running")
    assert server.wait(server.start(small(), draft=True, client="page"))["status"] == "finished"
    assert server.get(f"/runs/{second}")["status"] == "queued"

    server.post(f"/runs/{first}/resume")
    server.wait(first, "running", epoch=100)
    assert server.get(f"/runs/{second}")["status"] == "queued"

    server.post(f"/runs/{first}/pause")
    server.wait(second, "running")
    run = server.post(f"/runs/{third}/stop")
    assert (run["status"], run["epoch"], run["test"]) == ("stopped", 0, None)


def test_a_short_run_finishes_beside_heavy_ones(server):
    heavy = small({"name": "random", "samples": 20_000}, [linear(1024)] * 2, epochs=None)
    busy = [server.start(heavy) for _ in range(2)]
    for run_id in busy:
        server.wait(run_id, "running")
    assert server.train(small())["status"] == "finished"
    assert [server.get(f"/runs/{run_id}")["status"] for run_id in busy] == ["running"] * 2


def test_scoring_a_large_run_lets_others_train(server):
    heavy = small({"name": "xor", "samples": 100_000}, [linear(1024)] * 2, epochs=None)
    run_id = server.start(heavy)
    server.wait(run_id, "running")
    with ThreadPoolExecutor() as background:
        stopping = background.submit(server.post, f"/runs/{run_id}/stop")
        for _ in range(2):
            assert server.train(small())["status"] == "finished"
        assert not stopping.done()
        assert stopping.result()["test"]


def test_an_edit_stops_only_that_clients_draft(server):
    mine = server.start(ENDLESS, draft=True, client="me")
    kept = [server.start(ENDLESS, client="me"), server.start(ENDLESS, draft=True, client="you")]
    server.start(ENDLESS, draft=True, client="me")
    assert server.wait(mine)["status"] == "stopped"
    assert all(server.wait(run_id, "running") for run_id in kept)


def test_a_diverged_run_says_why_and_everything_still_answers(server):
    run = server.train(small("plane", optimizer="sgd", lr=10, epochs=100))
    assert (run["status"], run["test"], "train.lr (now 10)" in run["error"]) == (
        "diverged",
        None,
        True,
    )
    assert len(server.get(f"/runs/{run['id']}/metrics")) == run["epoch"]
    assert server.messages(run["id"])[-1]["run"] == run == server.get("/runs")[0]
    response = server.http.post(
        f"/api/runs/{run['id']}/predict", json={"rows": [{"x1": 0, "x2": 0}]}
    )
    assert (response.status_code, "diverged" in response.json()["detail"]) == (409, True)


def test_rename_keeps_the_text_as_written(server):
    run_id = server.start(ENDLESS)
    name = "<b>多层'); DROP TABLE runs;--"
    server.http.patch(f"/api/runs/{run_id}", json={"name": name}).raise_for_status()
    assert server.post(f"/runs/{run_id}/stop")["name"] == name


@pytest.mark.parametrize("spec", [small(), ENDLESS], ids=["ended", "running"])
def test_delete(server, spec):
    run_id = server.start(spec)
    server.wait(run_id, "finished" if spec["train"]["epochs"] else "running")
    assert server.http.delete(f"/api/runs/{run_id}").status_code == 204
    for path in ("", "/metrics", "/view"):
        assert server.http.get(f"/api/runs/{run_id}{path}").status_code == 404
    assert run_id not in [run["id"] for run in server.get("/runs")]
    assert eventually(lambda: not list(server.home.rglob(f"{run_id}*")))


@pytest.mark.parametrize("samples", [250, 20_000], ids=["between epochs", "within one"])
def test_a_rate_changed_mid_run_is_kept_in_the_spec_which_repeats_the_run(server, samples):
    spec = small({"name": "xor", "samples": samples}, epochs=12, schedule="cosine")
    run_id = server.start(spec, pace=8)
    server.wait(run_id, "running", epoch=2)
    server.post(f"/runs/{run_id}/pause")
    for rate in (0.5, 0.05):
        paused = server.post(f"/runs/{run_id}/rate", {"lr": rate})
    server.post(f"/runs/{run_id}/resume")
    run = server.wait(run_id)

    (change,) = run["spec"]["train"]["lr_changes"]
    assert change["lr"] == 0.05
    assert change["epoch"] - paused["epoch"] in (1, 2)
    curve, again, unchanged = (
        server.get(f"/runs/{each['id']}/metrics")
        for each in (run, server.train(run["spec"]), server.train(spec))
    )
    assert curve == again
    assert [a == b for a, b in zip(curve, unchanged, strict=True)].index(False) == change[
        "epoch"
    ] - 1


def test_an_endless_run_of_the_page_pauses_when_nobody_watches(server):
    watched, left = (server.start(ENDLESS, attended=True, pace=30) for _ in range(2))
    from_a_program = server.start(ENDLESS, pace=30)
    with server.socket(watched):
        server.wait(left, "paused")
        assert {server.get(f"/runs/{each}")["status"] for each in (watched, from_a_program)} == {
            "running"
        }


def test_a_stop_within_an_epoch_reports_the_weights_that_it_keeps(server):
    spec = small({"name": "moons", "samples": 200_000}, [linear(64), layer("relu")], batch_size=2)
    run_id = server.start({**spec, "train": {**spec["train"], "epochs": None}})
    with server.socket(run_id) as socket:
        glimpses = (json.loads(message).get("glimpse") for message in socket)
        next(each for each in glimpses if each and each["epoch"] > 1)
    stopped = server.post(f"/runs/{run_id}/stop")
    whole = server.train({**spec, "train": {**spec["train"], "epochs": stopped["epoch"]}})
    for key in ("weights_epoch", "validation", "test"):
        assert stopped[key] == whole[key]
    last = server.get(f"/runs/{run_id}/metrics")[-1]
    assert last["epoch"] == stopped["weights_epoch"]
    assert last["val_loss"] == stopped["validation"]["loss"]


def test_a_long_curve_comes_whole_in_parts(server):
    run_id = server.train(small({"name": "xor", "samples": 8}, epochs=12_345))["id"]
    for after in (0, 7000, 12_345):
        points = server.get(f"/runs/{run_id}/metrics", after=after)
        assert [point["epoch"] for point in points] == [*range(after + 1, 12_346)]
    two = server.get(f"/runs/{run_id}/metrics", after=7000, limit=2)
    assert [point["epoch"] for point in two] == [7001, 7002]
    lines = server.http.get(f"/api/runs/{run_id}/export/csv").text.splitlines()
    assert [line.partition(",")[0] for line in lines] == ["epoch", *map(str, range(1, 12_346))]


def test_quick_steps_add_up(server):
    run_id = server.start(small({"name": "xor", "samples": 100_000}, batch_size=2), paused=True)
    for _ in range(3):
        server.post(f"/runs/{run_id}/step")
    assert server.wait(run_id, "paused")["epoch"] == 3
