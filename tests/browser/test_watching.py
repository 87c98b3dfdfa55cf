import re

import numpy as np
from playwright.sync_api import expect

from tests.support.server import Server, eventually
from tests.support.specs import layer, linear, small


def test_it_opens_on_a_network_that_is_learning_at_a_pace_to_watch(visit):
    requests = []
    tab = visit(prepare=lambda page: page.on("request", lambda sent: requests.append(sent.url)))
    expect(tab.status).to_have_text("Training")
    boundary, pictures = tab.page.get_by_test_id("surface"), set()
    eventually(lambda: pictures.add(boundary.evaluate("c => c.toDataURL()")) or len(pictures) > 10)
    tab.expect_epoch(60)
    expect(tab.page.get_by_test_id("val-accuracy")).to_have_text(re.compile(r"\d+\.\d%"))

    pace = float(re.search(r"pace=([\d.]+)", " ".join(requests))[1])
    assert pace >= 15
    assert tab.spec["train"]["epochs"] / pace >= 10
    assert all(url.startswith("http://127.0.0.1:") for url in requests)
    assert tab.page.evaluate("document.documentElement.scrollHeight") == 768


def test_switching_the_relu_off_on_xor_flattens_the_boundary(visit):
    def corners():
        surface = tab.surface()
        return np.array([surface[y, x] for y in (64, 192) for x in (64, 192)])

    tab = visit(small("circle"))
    tab.button("XOR").click()
    tab.enter("Epochs", 60)
    eventually(lambda: tab.spec["train"]["epochs"] == 60)
    tab.expect_epoch(60)
    expect(tab.status).to_have_text("Finished")
    eventually(lambda: (corners() * [-1, 1, 1, -1] > 0.9).all())
    before = tab.run_id

    tab.page.get_by_role("switch", name="ReLU on").click()
    eventually(lambda: tab.run_id != before)
    expect(tab.status).to_have_text("Finished")
    eventually(lambda: (np.abs(corners()) < 0.4).all())
    expect(tab.page.get_by_text("Is the gap real?")).to_be_visible()
    assert tab.page.evaluate("history.state.ghost") == before


def test_pause_one_epoch_play_and_reset(visit, server):
    tab = visit(small(epochs=None))
    tab.expect_epoch(3)
    tab.button("Pause").click()
    expect(tab.status).to_have_text("Paused")
    first, epoch = tab.run_id, int(tab.epoch.inner_text())
    tab.button("One epoch").click()
    expect(tab.epoch).to_have_text(str(epoch + 1))
    expect(tab.status).to_have_text("Paused")
    tab.button("Play").click()
    tab.expect_epoch(epoch + 5)

    tab.button("Reset").click()
    expect(tab.epoch).to_have_text("0")
    tab.button("One epoch").click()
    expect(tab.epoch).to_have_text("1")
    assert server.get(f"/runs/{tab.run_id}/metrics") == server.get(f"/runs/{first}/metrics")[:1]
    tab.button("Stop").click()
    expect(tab.page.get_by_test_id("test-score")).to_contain_text("Test accuracy")


def test_a_reload_and_a_dropped_socket_rejoin_the_run_with_its_curve_whole(visit, server):
    sockets = []

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server()

    tab = visit(small(epochs=400), prepare=lambda page: page.route_web_socket("**/stream*", relay))
    tab.expect_epoch(10)
    run_id = tab.run_id
    tab.page.reload()
    tab.expect_epoch(20)
    sockets[-1].close()
    expect(tab.status).to_have_text("Finished")

    assert tab.run_id == run_id
    assert "after=0" not in sockets[-1].url
    expect(tab.epoch).to_have_text("400")
    shown = float(tab.page.get_by_test_id("val-loss").inner_text())
    assert shown == float(f"{server.get(f'/runs/{run_id}/metrics')[-1]['val_loss']:.3g}")


def test_large_data_waits_for_train(visit, server):
    tab = visit(small())
    expect(tab.status).to_have_text("Finished")
    latest = server.get("/runs", limit=1)
    tab.button("MNIST").click()
    tab.button("Use the starter").click()
    tab.enter("Epochs", 1000)
    expect(tab.status).to_have_text("Not trained yet")
    assert server.get("/runs", limit=1) == latest

    tab.button("Train").click()
    expect(tab.page.get_by_text(re.compile(r"\d:\d\d left"))).to_be_visible()
    assert 0 < tab.page.get_by_role("progressbar").evaluate("bar => bar.value") < 1
    run_id = tab.run_id
    tab.pick(tab.handle("2"), "Remove Dropout")
    expect(tab.button("Train the edit")).to_be_visible()
    expect(tab.button("Pause")).to_be_visible()

    tab.choose_data("Gauss")
    expect(tab.page.get_by_text("goes on training")).to_be_visible()
    for _ in range(2):
        tab.button("Undo").click()
    eventually(lambda: tab.run_id == run_id)
    expect(tab.status).to_have_text("Training")


def test_an_edit_made_while_the_server_is_away_catches_up(visit):
    tab = visit(small())
    expect(tab.status).to_have_text("Finished")
    tab.page.context.set_offline(True)
    tab.button("Units: more").click()
    expect(tab.page.get_by_role("status").get_by_text("does not answer")).to_be_visible()
    tab.page.context.set_offline(False)
    expect(tab.page.get_by_test_id("parameters")).to_have_text("49 parameters")
    tab.errors[:] = [error for error in tab.errors if "DISCONNECTED" not in error]


def test_a_run_that_diverges_or_fails_says_why(visit):
    tab = visit(small("plane", optimizer="sgd", lr=10))
    expect(tab.page.get_by_role("alert")).to_contain_text("Lower train.lr")
    expect(tab.units("0")).to_have_count(8)
    tab.choose_data("Fashion")
    tab.button("Train").click()
    expect(tab.page.get_by_role("alert")).to_contain_text("FashionMNIST")


def test_build_the_mnist_network_by_dragging_and_train_it(visit, real_images, tmp_path):
    with Server(tmp_path, "--data-dir", real_images) as server:
        tab = visit(small(layers=[linear(4), layer("tanh")]), url=server.url)
        tab.button("MNIST").click()
        tab.button("Use the starter").click()
        while tab.handle("0").count():
            tab.pick(tab.handle("0"), "Remove Linear")
        for name in ["Linear", "ReLU", "Dropout"] * 2:
            tab.drag(tab.chip(name), tab.lane("output"))
        tab.enter("Units", 512, tab.lane("0"))
        tab.enter("Units", 256, tab.lane("3"))
        tab.expect_layers("512 relu dropout 256 relu dropout")
        expect(tab.page.get_by_test_id("parameters")).to_have_text("535,818 parameters")

        tab.button("Train").click()
        expect(tab.status).to_have_text("Finished", timeout=280_000)
        score = tab.page.get_by_test_id("test-score").inner_text()
        assert float(re.search(r"[\d.]+", score)[0]) >= 97.5
