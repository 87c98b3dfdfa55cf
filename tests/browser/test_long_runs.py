"""The page with curves that are too long to send whole, and with a server that takes its time."""

import json
import re

from playwright.sync_api import expect

from tests.support.server import eventually
from tests.support.specs import linear, small

FEW_POINTS = {"name": "xor", "samples": 40, "noise": 0.3}


def rejoining(**runs):
    """As after a reload, with `run` on show and perhaps a `ghost`."""
    return lambda page: page.add_init_script(f"history.replaceState({json.dumps(runs)}, '')")


def count_points(page):
    """How many points each socket has been sent."""
    counts = []

    def listen(socket):
        counts.append(count := [])
        socket.on("framereceived", lambda frame: count.extend(json.loads(frame).get("points", [])))

    page.on("websocket", listen)
    return lambda: [len(count) for count in counts]


def expect_scores(tab, point):
    def shown():
        return [tab.page.get_by_test_id(f"{split}-loss").inner_text() for split in ("train", "val")]

    expected = [float(f"{point[key]:.3g}") for key in ("train_loss", "val_loss")]
    assert min(expected) >= 0.001, "smaller ones are written with two digits"
    eventually(lambda: "–" not in shown() and [*map(float, shown())] == expected, 20)


def epoch_of_scores(tab):
    caption = tab.page.get_by_role("figure", name="Loss").locator("small").inner_text()
    return int(re.sub(r"\D", "", caption))


def test_a_long_run_is_read_thin_and_shows_the_right_scores(visit, server):
    spec = small(FEW_POINTS, [linear(4)], epochs=40_003, optimizer="sgd", lr=0.5, batch_size=4)
    run = server.train(spec)
    curve = server.get(f"/runs/{run['id']}/metrics")
    sent = []

    def prepare(page):
        rejoining(run=run["id"])(page)
        sent.append(count_points(page))

    tab = visit(spec, prepare=prepare)
    expect(tab.epoch).to_have_text("40,003")
    expect_scores(tab, curve[-1])
    assert sent[0]()[0] < 7000

    chart = tab.page.get_by_role("figure", name="Loss").locator(".u-over")
    tab.page.mouse.move(*tab.spot(chart, 0.75))
    pointed = epoch_of_scores(tab)
    assert abs(pointed - 30_000) < 300
    expect_scores(tab, curve[pointed - 1])

    tab.page.mouse.move(0, 0)
    *_, earlier, later = (
        epoch for epoch in server.get(f"/runs/{run['id']}/view")["snapshots"] if epoch < 40_003
    )
    assert earlier % 32 or later % 32, "the thin curve skips one of them"
    for snapshot in (later, earlier):
        tab.page.get_by_role("slider", name="Timeline").press("ArrowLeft")
        expect(tab.epoch).to_have_text(f"{snapshot:,}")
        eventually(lambda epoch=snapshot: epoch_of_scores(tab) == epoch)
        expect_scores(tab, curve[snapshot - 1])


def test_early_stopping_late_in_a_run_shows_the_epoch_that_it_kept(visit, server):
    spec = small(FEW_POINTS, epochs=10**6, optimizer="sgd", lr=1e-4, patience=500)
    run = server.train(spec)
    best = run["best_epoch"]
    assert 4096 < best < run["epoch"] < 10**6

    tab = visit(spec, prepare=rejoining(run=run["id"]))
    expect(tab.epoch).to_have_text(f"{run['epoch']:,}")
    eventually(lambda: epoch_of_scores(tab) == best)
    expect_scores(tab, server.get(f"/runs/{run['id']}/metrics", after=best - 1)[0])


def test_an_endless_run_is_rejoined_from_its_newest_epoch(visit, server):
    spec = small(FEW_POINTS, [linear(4)], epochs=None, optimizer="sgd", lr=0.5, batch_size=4)
    run_id = server.start(spec)
    sockets = []

    def prepare(page):
        rejoining(run=run_id)(page)
        page.route_web_socket(
            "**/stream*", lambda socket: (sockets.append(socket), socket.connect_to_server())
        )

    tab = visit(spec, prepare=prepare)
    tab.expect_epoch(30_000)
    tab.button("Pause").click()
    expect(tab.status).to_have_text("Paused")
    epoch = server.get(f"/runs/{run_id}")["epoch"]
    expect(tab.epoch).to_have_text(f"{epoch:,}")

    sockets[0].close()
    expect(tab.status).to_contain_text("Reconnecting")
    expect(tab.status).to_have_text("Paused")
    assert f"after={epoch}&" in sockets[1].url
    for steps in (1, 2):
        tab.button("One epoch").click()
        expect(tab.epoch).to_have_text(f"{epoch + steps:,}")
        expect_scores(tab, server.get(f"/runs/{run_id}/metrics", after=epoch)[-1])


def test_the_run_before_and_compared_runs_are_read_thin(visit, server):
    before, run = (server.train(small(FEW_POINTS, epochs=20_000, seed=seed)) for seed in (1, 2))
    curves = []

    def prepare(page):
        rejoining(run=run["id"], ghost=before["id"])(page)
        page.on("response", lambda answer: "/metrics" in answer.url and curves.append(answer))

    tab = visit(run["spec"], prepare=prepare)
    expect(tab.page.get_by_text("Is the gap real?")).to_be_visible()
    tab.button("Compare").click()
    for box in range(2):
        tab.page.get_by_role("dialog").get_by_role("table").get_by_role("checkbox").nth(box).check()
    tab.button("Compare 2 runs").click()
    expect(tab.page.get_by_role("dialog").get_by_test_id("surface")).to_have_count(2)
    seen = [(len(curve.json()) < 6000, curve.json()[-1]["epoch"]) for curve in curves]
    assert seen == [(True, 20_000)] * 3


def test_a_run_that_waits_for_the_same_spec_has_no_pictures_until_its_result(visit, server):
    spec = small("mnist", epochs=60)
    requests = []

    def prepare(page):
        page.add_init_script("sessionStorage.speed = 'slow'")
        page.on("request", lambda sent: requests.append(sent.url))

    tab = visit(spec, prepare=prepare)
    first = server.start(spec, pace=4)  # Only a run at the same pace is waited for.
    server.wait(first, "running", epoch=1)
    tab.button("Train").click()
    expect(tab.status).to_contain_text("already training")
    expect(tab.page.get_by_test_id("result-message")).to_contain_text("already training")
    tab.button("Confusion").click()
    tab.button("Health").click()
    expect(tab.epoch).to_have_text("0")
    assert not [url for url in requests if re.search(r"/runs/\w+/(view|health|diagnosis)", url)]

    server.wait(first)
    expect(tab.status).to_have_text("Finished")
    expect(tab.epoch).to_have_text("60")
    expect_scores(tab, server.get(f"/runs/{first}/metrics")[-1])
    expect(tab.page.get_by_test_id("result-message")).to_be_hidden()
    expect(tab.page.locator("[data-health]").first).to_be_visible()
    expect(tab.page.get_by_role("slider", name="Timeline")).to_be_visible()


def test_a_slow_picture_shows_that_it_is_coming_and_holds_up_nothing_else(visit):
    tab = visit(small(epochs=30))
    expect(tab.status).to_have_text("Finished")
    message = tab.page.get_by_test_id("result-message")
    held = []
    tab.page.route(re.compile(r"/view\?.*epoch="), lambda route: held.append(route))

    def look_back():
        tab.page.get_by_role("slider", name="Timeline").press("Home")
        expect(message).to_have_text("Loading…")

    look_back()
    held.pop().continue_()
    expect(tab.epoch).to_have_text("0")
    expect(message).to_be_hidden()
    tab.button("Back to now").click()
    expect(tab.epoch).to_have_text("30")

    look_back()
    tab.enter("Units", 3, tab.lane("0"))
    expect(tab.units("0")).to_have_count(3)
    expect(message).to_be_hidden()
    held.pop().continue_()


def test_a_costly_picture_does_not_put_off_the_one_that_is_asked_for(visit):
    def as_if_costly(route):
        route.fulfill(json=route.fetch().json() | {"seconds": 3600})

    tab = visit(small(epochs=None), prepare=lambda page: page.route("**/view?*", as_if_costly))
    tab.expect_epoch(30)
    with tab.page.expect_request(re.compile("show=confusion")):
        tab.button("Confusion").click()
    tab.page.get_by_role("slider", name="Timeline").press("Home")
    expect(tab.epoch).to_have_text("0")
    tab.page.unroute_all(behavior="ignoreErrors")
