import asyncio
from types import SimpleNamespace

import pytest

from mlplab.workers import fair_share
from mlplab.workers.fair_queue import FairQueue

NOBODY = SimpleNamespace(id=None)


@pytest.fixture
def play(monkeypatch):
    """Each player is (worker, user, client, threads). Gives the order and the most threads."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(fair_share, "time", clock)

    def run(cores, players, rounds=6, loan=(NOBODY, NOBODY)):
        order, peaks, busy = [], [], {}

        async def player(share, worker, user, client, threads):
            run = SimpleNamespace(id=client, user=user, client=client, epoch=0)
            run.draft = str(client).startswith("draft")
            for _ in range(rounds):
                async with share.turn(worker, run, threads):
                    assert worker not in busy
                    busy[worker] = threads
                    peaks.append(sum(busy.values()))
                    order.append(client)
                    await asyncio.sleep(0)
                    clock.now += 0.03
                    del busy[worker]

        async def everyone():
            share = fair_share.FairShare(cores)
            with share.lending(*loan):
                await asyncio.gather(*(player(share, *each) for each in players))

        asyncio.run(everyone())
        return order, max(peaks)

    return run


def test_workers_run_side_by_side_but_never_on_more_threads_than_cores(play):
    assert play(2, [("a", "x", "x", 1), ("b", "y", "y", 1), ("c", "z", "z", 1)])[1] == 2
    assert play(2, [("a", "x", "x", 2), ("b", "y", "y", 1), ("c", "z", "z", 2)])[1] == 2


def test_a_wide_run_is_not_starved_by_narrow_ones(play):
    order, _ = play(2, [("a", "x", "x", 1), ("b", "y", "y", 1), ("c", "wide", "wide", 2)])
    assert order[:9].count("wide") >= 2


@pytest.mark.parametrize("tabs", [["many"] * 30, range(30)], ids=["runs", "tabs"])
def test_a_user_with_many_gets_no_more_turns_than_one_with_a_single_run(play, tabs):
    order, _ = play(1, [*(("a", "many", tab, 1) for tab in tabs), ("a", "other", "single", 1)])
    assert order[:10].count("single") == 5


def test_a_users_edit_does_not_wait_behind_their_own_sweep(play):
    order, _ = play(1, [("a", "user", "sweep", 1)] * 10 + [("a", "user", "edit", 1)])
    assert order[:10].count("edit") == 5


def test_an_edit_goes_first_but_edits_in_a_stream_starve_nobody(play):
    others = [("a", user, user, 1) for user in "xyz"]
    edits = [("a", "editor", f"draft {tab}", 1) for tab in range(4)]
    order, _ = play(1, [*others, *edits], rounds=30)
    assert all(client.startswith("draft") for client in order[1:4])
    assert min(order[:40].count(user) for user in "xyz") >= 6


def test_a_run_that_another_waits_for_has_that_ones_share_too(play):
    waiting = SimpleNamespace(user="other", client="other", draft=False)
    players = [("a", "busy", tab, 1) for tab in range(8)]
    assert play(1, players)[0][:10].count(7) == 1
    assert play(1, players, loan=(waiting, SimpleNamespace(id=7)))[0][:10].count(7) == 5


def test_a_queue_lets_in_first_whoever_has_the_fewest_inside():
    order = []

    async def enter(queue, who):
        async with queue.enter(who):
            order.append(who)
            await asyncio.sleep(0)

    async def everyone():
        queue = FairQueue(2, guaranteed=0)
        await asyncio.gather(*(enter(queue, who) for who in "aaaab"))

    asyncio.run(everyone())
    assert "".join(order) == "aabaa"
