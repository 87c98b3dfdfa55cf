"""The rate in the box is the one that trains."""

import pytest
from playwright.sync_api import expect

from tests.support.server import eventually
from tests.support.specs import linear, small

LONG_EPOCHS = {"name": "xor", "samples": 1_000_000}


def box(tab):
    return tab.page.get_by_label("Learning rate", exact=True)


def rates(server, run_id):
    train = server.get(f"/runs/{run_id}")["spec"]["train"]
    return train["lr"], [(each["epoch"], each["lr"]) for each in train["lr_changes"]]


def paused_in_epoch_1(visit, epochs):
    tab = visit(small(LONG_EPOCHS, [linear(256), linear(256)], batch_size=1, epochs=epochs))
    tab.button("Train").click()
    expect(tab.status).to_have_text("Training")
    tab.button("Pause").click()
    expect(tab.status).to_have_text("Paused")
    return tab


def test_a_large_run_takes_a_rate_in_its_first_epoch(visit, server):
    tab = paused_in_epoch_1(visit, epochs=3)
    run_id = tab.run_id
    tab.enter("Learning rate", 0.002)
    expect(tab.page.get_by_text("takes 0.002 from epoch 2")).to_be_visible()
    eventually(lambda: tab.spec["train"]["lr_changes"])
    tab.page.reload()
    tab.button("Play").click()
    expect(tab.status).to_have_text("Training")
    expect(box(tab)).to_have_value("0.002")
    assert (tab.run_id, rates(server, run_id)) == (run_id, (0.01, [(2, 0.002)]))


@pytest.mark.parametrize(
    ("epochs", "rate", "why"), [(1, 0.002, "is in its last"), (3, 0, "0 is not")]
)
def test_a_refused_rate_is_explained_and_leaves_the_box(visit, server, epochs, rate, why):
    tab = paused_in_epoch_1(visit, epochs)
    tab.enter("Learning rate", rate)
    expect(tab.page.get_by_text(why)).to_be_visible()
    expect(box(tab)).to_have_value("0.01")
    assert rates(server, tab.run_id) == (0.01, [])
    tab.errors[:] = [error for error in tab.errors if "status of 4" not in error]


def test_the_next_network_trains_at_the_rate_in_the_box(visit, server):
    tab = visit(small(epochs=600))
    tab.set_speed("slow")
    tab.expect_epoch(2)
    steered = tab.run_id
    tab.enter("Learning rate", 0.05)
    eventually(lambda: tab.spec["train"]["lr_changes"])
    tab.button("Stop").click()
    expect(tab.status).to_have_text("Stopped")
    expect(box(tab)).to_have_value("0.05")

    tab.button("Units: more").first.click()
    eventually(lambda: tab.run_id != steered)
    assert rates(server, tab.run_id) == (0.05, [])
    expect(box(tab)).to_have_value("0.05")


def test_changes_that_are_written_in_the_spec_stay_and_the_box_follows_them(visit, server):
    tab = visit(small(lr_changes=[{"epoch": 2, "lr": 0.05}]))
    expect(tab.status).to_have_text("Finished")
    expect(box(tab)).to_have_value("0.05")
    first = tab.run_id
    tab.button("Units: more").first.click()
    eventually(lambda: tab.run_id != first)
    assert rates(server, tab.run_id) == (0.01, [(2, 0.05)])
    tab.button("Reset").click()
    expect(box(tab)).to_have_value("0.01")
    tab.button("One epoch").click()
    expect(box(tab)).to_have_value("0.05")
