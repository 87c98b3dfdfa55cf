import base64

import numpy as np
import pytest
from scipy import stats

from mlplab.client import Client
from tests.support.server import Server, eventually
from tests.support.specs import layer, linear, small


def cells_of(server, sweep, **query):
    return server.get(f"/sweeps/{sweep['id']}/map", **query)["cells"]


def test_each_cell_is_exactly_its_solo_run(server):
    layers = [linear(4), layer("relu"), layer("dropout")]
    spec = small("plane", layers, optimizer="sgd", momentum=0.9, epochs=100)
    vary = {"train.lr": [0.001, 30, 0.01, 0.02], "width": [3, 5]}
    sweep = server.sweep({"spec": spec, "vary": vary, "seeds": 1})
    answer = Client(server.link).sweep_map(sweep["id"])
    assert {axis.path: axis.values for axis in answer.axes} == vary
    assert [cell.diverged for cell in answer.cells] == [0, 0, 1, 1, 0, 0, 0, 0]
    for cell in answer.cells:
        run = server.get(f"/runs/{cell.run}")
        solo = server.train(run["spec"])
        assert (cell.loss and cell.loss.mean) == (solo["validation"] or {}).get("loss")
        assert (run["test"], run["weights_epoch"]) == (solo["test"], solo["weights_epoch"])
        files = [server.home / "weights" / f"{each['id']}.safetensors" for each in (run, solo)]
        assert files[0].read_bytes() == files[1].read_bytes()
        curves = [server.get(f"/runs/{each['id']}/metrics") for each in (run, solo)]
        assert curves[0] == curves[1]


def test_one_setting_has_intervals(server):
    sweep = server.sweep({"spec": small(), "vary": {"width": [2, 4]}, "seeds": 4})
    for cell, group in zip(cells_of(server, sweep), sweep["groups"], strict=True):
        losses = [server.get(f"/runs/{run}")["validation"]["loss"] for run in group["runs"]]
        low, high = stats.t.interval(0.95, 3, np.mean(losses), stats.sem(losses))
        expected = {"mean": np.mean(losses), "low": max(0, low), "high": high}
        assert (cell["finished"], cell["loss"]) == (4, pytest.approx(expected))


def test_a_cell_is_sent_again_only_if_it_has_changed(server):
    plan = {"spec": small(), "vary": {"train.epochs": [2, 10**7]}, "seeds": 1}
    path = f"/sweeps/{server.post('/sweeps', plan)['id']}"
    first = eventually(lambda: (answer := server.get(f"{path}/map"))["cells"] and answer)
    assert ([cell["group"] for cell in first["cells"]], first["status"]) == ([0], "running")
    assert server.get(f"{path}/map", after=first["cursor"])["cells"] == []
    for unknown in ("other-1", f"{first['cursor']}x"):
        assert server.get(f"{path}/map", after=unknown)["cells"] == first["cells"]
    server.post(f"{path}/stop")
    last = server.get(f"{path}/map", after=first["cursor"])
    assert (last["status"], last["cells"]) == ("stopped", [])


def test_a_cell_keeps_no_snapshots_until_it_is_looked_back_in(server):
    sweep = server.sweep({"spec": small(epochs=80), "vary": {"width": [2, 4]}, "seeds": 1})
    run = server.get(f"/runs/{cells_of(server, sweep)[1]['run']}")
    assert len(list((server.home / "weights").glob(f"{run['id']}*"))) == 1
    ids = (run["id"], server.train(run["spec"])["id"])
    ours, solo = (server.get(f"/runs/{each}/view", epoch=30) | {"seconds": 0} for each in ids)
    assert (ours, ours["epoch"] < 80) == (solo, True)


def test_thumbnails(server):
    sweep = server.sweep({"spec": small(epochs=60), "vary": {"width": [8, 9]}, "seeds": 1})
    kept, deleted = (cell["run"] for cell in cells_of(server, sweep) if cell["has_thumbnail"])
    server.http.delete(f"/api/runs/{deleted}")
    others = [deleted, server.train(small("iris"))["id"], server.start(small(), paused=True)]
    *missing, picture = server.get("/thumbnails", run=[*others, kept])
    assert (missing, picture["labels"]) == ([None] * 3, [0, 1])
    shades = np.frombuffer(base64.b64decode(picture["cells"]), np.uint8).reshape(24, 24)
    assert (shades[6::11, 6::11] > 127).tolist() == [[False, True], [True, False]]
    assert server.http.get("/api/thumbnails", params={"run": [kept] * 65}).status_code == 422


def test_the_largest_map_begins_coarse_outlives_its_server_and_is_deleted(tmp_path):
    vary = {"train.lr": [n / 1000 for n in range(1, 33)], "width": [*range(1, 33)]}
    with Server(tmp_path) as server:
        sweep = server.post("/sweeps", {"spec": small(epochs=1), "vary": vary, "seeds": 1})
        path = f"/sweeps/{sweep['id']}"
        before = eventually(lambda: len((seen := server.get(f"{path}/map"))["cells"]) > 8 and seen)
    done = {cell["group"] for cell in before["cells"]}
    assert done > {0, 16, 16 * 32, 16 * 32 + 16}
    with Server(tmp_path) as server:
        after = server.get(f"{path}/map", after=before["cursor"])
        assert after["status"] == "interrupted"
        assert all(cell in after["cells"] for cell in before["cells"])
        server.post(f"{path}/resume")
        assert eventually(lambda: cells_of(server, sweep, after=after["cursor"]))
        assert server.get("/runs", leftover=False) == server.get("/runs", leftover=True) == []
        assert server.http.delete(f"/api{path}").status_code == 204
        assert server.http.get(f"/api{path}/map").status_code == 404
        assert server.get("/runs") == []
        assert [*(tmp_path / "weights").iterdir(), *(tmp_path / "curves").iterdir()] == []
