"""A tab changes another tab's run only when it is told to."""

import pytest
from playwright.sync_api import expect

from tests.support.server import eventually
from tests.support.specs import small


def set_hidden(tab, is_hidden):
    tab.page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def kept_endless_run(visit):
    tab = visit(small(epochs=None))
    tab.button("Reset").click()
    expect(tab.status).to_have_text("Paused")
    tab.button("Play").click()
    tab.expect_epoch(2)
    return tab


@pytest.mark.parametrize(
    "act",
    [lambda tab: tab.button("Reset").click(), lambda tab: tab.enter("Learning rate", 0.5)],
    ids=["reset", "rate"],
)
def test_a_duplicate_starts_its_own_run_and_leaves_the_first_tabs(visit, server, act):
    first = kept_endless_run(visit)
    run_id, spec = first.run_id, first.spec
    duplicate = first.duplicate()
    for tab in (duplicate, first):
        tab.page.reload()
        tab.expect_epoch(2)
    act(duplicate)
    eventually(lambda: duplicate.run_id != run_id, 20)
    duplicate.button("Stop").click()  # It waits for the command before it.
    expect(duplicate.status).to_have_text("Stopped")
    run = server.get(f"/runs/{run_id}")
    assert (run["status"], run["spec"]) == ("running", spec)

    first.button("Reset").click()
    assert server.wait(run_id)["status"] == "stopped"


def test_an_endless_run_pauses_only_while_every_tab_is_hidden(visit, server):
    first = kept_endless_run(visit)
    run_id, duplicate = first.run_id, first.duplicate()
    for hidden, shown in ((first, duplicate), (duplicate, first)):
        set_hidden(shown, False)
        set_hidden(hidden, True)
        shown.expect_epoch(server.get(f"/runs/{run_id}")["epoch"] + 30)

    set_hidden(first, True)
    epoch = server.wait(run_id, "paused")["epoch"]
    set_hidden(first, False)
    first.expect_epoch(epoch + 5)
