import json

import pytest
from websockets.exceptions import ConnectionClosedError

from tests.support.specs import small


def points(messages):
    return [point for each in messages if each["type"] == "metrics" for point in each["points"]]


def statuses(messages):
    return [each["run"]["status"] for each in messages if each["type"] == "status"]


def test_every_epoch_comes_once_and_the_final_status_last(server):
    run_id = server.start(small(epochs=300), paused=True)
    with server.socket(run_id) as socket:
        server.post(f"/runs/{run_id}/resume")
        messages = [json.loads(message) for message in socket]
    assert points(messages) == server.get(f"/runs/{run_id}/metrics")
    assert [point["epoch"] for point in points(messages)] == list(range(1, 301))
    assert statuses(messages) == ["paused", "queued", "running", "finished"]
    assert messages[-1]["run"]["test"]["accuracy"] > 0.9


def test_a_reader_that_keeps_dropping_misses_and_repeats_nothing(server):
    run_id, epochs, reconnects = server.start(small(epochs=200), pace=300), [], 0
    while len(epochs) < 200:
        with server.socket(run_id, after=len(epochs)) as socket:
            fresh = next(filter(None, (points([json.loads(message)]) for message in socket)))
        assert server.get(f"/runs/{run_id}")["epoch"] >= fresh[-1]["epoch"]
        epochs += [point["epoch"] for point in fresh]
        reconnects += 1
    assert epochs == list(range(1, 201))
    assert reconnects > 1


@pytest.mark.parametrize(("after", "epochs"), [(0, [1, 2, 3, 4, 5]), (3, [4, 5]), (99, [])])
def test_an_ended_run_gives_its_epochs_then_its_status(server, after, epochs):
    run = server.train(small())
    messages = server.messages(run["id"], after)
    assert [point["epoch"] for point in points(messages)] == epochs
    assert messages[-1] == {"type": "status", "run": run}


def test_progress_tells_the_share_done_and_the_time_left(server):
    messages = server.messages(server.start(small(epochs=20), pace=30))
    progress = [each for each in messages if each["type"] == "progress"]
    fractions = [each["fraction"] for each in progress]
    assert fractions == sorted(fractions)
    assert 0 < fractions[-1] < 1
    assert progress[-1]["seconds_left"] > 0


def test_a_run_that_is_missing_or_deleted_closes_the_socket(server):
    run_id = server.start(small(epochs=None))
    with server.socket(run_id) as socket, pytest.raises(ConnectionClosedError, match="4404"):
        socket.recv()
        server.http.delete(f"/api/runs/{run_id}")
        list(socket)
    with pytest.raises(ConnectionClosedError, match="4404"):
        server.messages(run_id)
