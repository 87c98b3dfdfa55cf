"""Spaces and landscapes through a real server, of runs in each state."""

import numpy as np
import pytest

from mlplab.client import Client
from mlplab.errors import BadInputError
from tests.support.server import eventually
from tests.support.specs import layer, linear, small

SPEC = small("circle", [linear(6), layer("batchnorm"), layer("dropout", p=0.2), linear(2)])
VIEWS = ["space", "spaces", "landscape", "landscape/optimizers"]


def untimed(server, run_id, view, **query):
    return server.get(f"/runs/{run_id}/{view}", **query) | {"seconds": 0}


def test_a_watched_run_has_the_curve_of_an_unwatched_one_and_no_run_is_added(server):
    alone, watched = server.train(SPEC)["id"], server.start(SPEC, paused=True)
    runs, moments = len(server.get("/runs")), []
    for epoch in range(5):
        moments.append({view: untimed(server, watched, view) for view in VIEWS})
        assert moments[-1]["landscape"]["epochs"] == list(range(epoch + 1))
        server.post(f"/runs/{watched}/step")
        server.wait(watched, "paused", "finished", epoch=epoch + 1)
    assert server.get(f"/runs/{watched}/metrics") == server.get(f"/runs/{alone}/metrics")
    assert len(server.get("/runs")) == runs
    assert untimed(server, alone, "space", epoch=2) == moments[2]["space"]
    assert untimed(server, alone, VIEWS[-1]) == moments[0][VIEWS[-1]]


def test_an_edit_that_was_left_behind_has_its_whole_path(server):
    kept, left = server.train(SPEC)["id"], server.start(SPEC, draft=True, client="tab")
    server.wait(left)
    snapshots = set(server.home.rglob("*"))
    server.post(f"/runs/{left}/leave", client="tab")
    assert eventually(lambda: snapshots - set(server.home.rglob("*")))
    assert untimed(server, left, "landscape") == untimed(server, kept, "landscape")
    assert untimed(server, left, "space", epoch=3) == untimed(server, kept, "space", epoch=3)


def test_the_plane_goes_through_the_weights_that_early_stopping_kept(server):
    data = {"name": "circle", "samples": 40, "noise": 0.5}
    run = server.train(small(data, lr=0.1, epochs=50, patience=3))
    answer = server.get(f"/runs/{run['id']}/landscape")
    assert answer["epoch"] == run["best_epoch"] < answer["epochs"][-1] == run["epoch"]
    assert answer["path"][answer["epochs"].index(run["best_epoch"])] == [0, 0]


def test_a_diverged_run_can_be_looked_at(server):
    run = server.train(
        small("parabola", [linear(16)], optimizer="sgd", lr=0.6, batch_size=None, epochs=50)
    )
    assert run["status"] == "diverged"
    for view, key in [("space", "points"), ("landscape", "loss"), ("landscape", "path")]:
        assert np.isfinite(np.array(server.get(f"/runs/{run['id']}/{view}")[key], float)).all()


def test_an_uploaded_table_has_its_own_labels(server):
    rows = "".join(
        f"{n % 7},{n % 5},{'ab'[n % 3 > 0]},{'yes' if n % 7 > 3 else 'no'}\n" for n in range(80)
    )
    table = server.upload("size,age,kind,sold\n" + rows).json()["id"]
    run = server.train(small({"name": table, "target": "sold"}))["id"]
    assert set(server.get(f"/runs/{run}/space")["labels"]) == {"yes", "no"}
    assert len(server.get(f"/runs/{run}/landscape/optimizers")["rivals"]) == 3


def test_the_client(server):
    with Client(server.link) as lab:
        run = lab.train(SPEC)
        first = lab.space(run, layer=0, epoch=0)
        assert (first.layer, first.units, first.epoch) == ("0", 6, 0)
        assert lab.space(run).points == server.get(f"/runs/{run.id}/space", layer="")["points"]
        assert np.shape(lab.landscape(run).loss) == (41, 41)
        assert np.shape(lab.landscape(run, "0.bias[0]", "0.bias[1]", side=7).loss) == (7, 7)
        assert [each.name for each in lab.optimizer_paths(run).rivals] == [
            "sgd",
            "momentum",
            "adam",
        ]
        with pytest.raises(BadInputError, match='no working layer "9"'):
            lab.space(run, 9)
        with pytest.raises(BadInputError, match="side"):
            lab.landscape(run, side=1000)
