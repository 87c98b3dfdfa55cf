import asyncio

from mlplab.workers.fair_share import Turns


def play(cores, players, rounds=6):
    """Each player is (worker, client, threads). Gives the order of turns and the most threads."""
    order, peak, busy = [], 0, {}

    async def player(turns, worker, client, threads):
        nonlocal peak
        for _ in range(rounds):
            async with turns.take(worker, client, threads):
                assert worker not in busy
                busy[worker] = threads
                peak = max(peak, sum(busy.values()))
                order.append(client)
                await asyncio.sleep(0.001)
                del busy[worker]

    async def everyone():
        turns = Turns(cores)
        await asyncio.gather(*(player(turns, *each) for each in players))

    asyncio.run(everyone())
    return order, peak


def test_workers_run_side_by_side_but_never_on_more_threads_than_cores():
    assert play(2, [("a", "x", 1), ("b", "y", 1), ("c", "z", 1)])[1] == 2
    assert play(2, [("a", "x", 2), ("b", "y", 1), ("c", "z", 2)])[1] == 2


def test_a_wide_run_is_not_starved_by_narrow_ones():
    order, _ = play(2, [("a", "x", 1), ("b", "y", 1), ("c", "wide", 2)])
    assert order[:9].count("wide") >= 2


def test_a_client_with_many_runs_gets_no_more_turns_than_one_with_a_single_run():
    order, _ = play(1, [("a", "many", 1)] * 10 + [("a", "single", 1)])
    assert order[:10].count("single") >= 3
