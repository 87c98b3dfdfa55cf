"""Stepping a run by batches."""

import pytest

from mlplab.client import Client
from mlplab.errors import BadInputError
from tests.support.server import Server
from tests.support.specs import small

SPEC = small({"name": "xor", "samples": 50}, batch_size=20, epochs=4)


def place(run):
    return run.status, run.epoch, run.batch and (run.batch.epoch, run.batch.number)


def test_batches_and_epochs_mix_and_leave_the_curve_as_it_is(server):
    with Client(server.link) as lab:
        run = lab.submit(SPEC, paused=True)
        steps = [lab.step(run, by="batch") for _ in range(4)]
        assert list(map(place, steps)) == [
            ("paused", 0, (1, 1)),
            ("paused", 0, (1, 2)),
            ("paused", 1, (1, 3)),
            ("paused", 1, (2, 1)),
        ]
        drawn = server.post("/datasets/points", {"data": SPEC["data"]})["train"]["rows"]
        assert sorted(row for each in steps[:3] for row in each.batch.rows) == sorted(drawn)
        assert place(lab.step(run)) == ("paused", 2, None)

        for _ in range(3):
            server.post(f"/runs/{run.id}/step", by="batch")
        assert place(lab.step(run, by="batch")) == ("paused", 3, (4, 1))
        with pytest.raises(BadInputError, match="batch"):
            lab.step(run, by="row")
        lab.step(run, by="batch")
        assert place(lab.step(run, by="batch")) == ("finished", 4, None)
        assert list(lab.follow(run)) == list(lab.follow(lab.train(SPEC)))


def test_a_stepped_run_comes_back_to_its_batch_after_a_restart(tmp_path):
    with Server(tmp_path) as server, Client(server.link) as lab:
        run = lab.submit(SPEC, paused=True)
        first, second = (
            lab.step(run, by="batch") and server.get(f"/runs/{run.id}/view")["layers"]
            for _ in range(2)
        )
        assert first != second
    with Server(tmp_path) as server, Client(server.link) as lab:
        changed = server.post(f"/runs/{run.id}/rate", {"lr": 0.5})["spec"]
        assert changed["train"]["lr_changes"] == [{"epoch": 2, "lr": 0.5}]
        assert server.get(f"/runs/{run.id}/view")["layers"] == second
        assert place(lab.step(run, by="batch")) == ("paused", 1, (1, 3))
        lab.step(run, by="batch")
        lab.resume(run)
        statuses = [each["run"] for each in lab.messages(run) if each["type"] == "status"]
        assert (statuses[-1]["status"], statuses[-1]["batch"]) == ("finished", None)
