"""Each dialog and side view shows its failure, and recovers when the server is back."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.server import eventually
from tests.support.specs import small
from tests.support.tables import as_csv, houses

AWAY = "The server does not answer"
LOGGED = "Failed to load resource|ERR_INTERNET_DISCONNECTED"


@pytest.fixture
def visit(visit):
    """Chromium logs each request that fails, which here is meant."""
    tabs = []
    yield lambda *spec, **options: tabs.append(visit(*spec, **options)) or tabs[-1]
    for tab in tabs:
        tab.errors[:] = [error for error in tab.errors if not re.search(LOGGED, error)]


@contextmanager
def cut_off(tab, view):
    """What is done meanwhile must fail in `view`, and the failure must then go by itself."""
    tab.page.context.set_offline(True)
    yield
    expect(view).to_contain_text(AWAY)
    expect(view).not_to_contain_text("Loading…")
    tab.page.context.set_offline(False)
    expect(view).not_to_contain_text(AWAY)


def finished(visit, spec):
    tab = visit(spec)
    expect(tab.status).to_contain_text("Finished")
    return tab


def on_a_table(server):
    table = server.upload(as_csv(houses()), "homes.csv").json()["id"]
    return small({"name": table, "target": "price"})


@pytest.mark.parametrize("unanswered", ["catalog", "inspect"])
def test_the_first_opening_waits_for_the_server_and_keeps_its_link(visit, unanswered):
    def fail_once(page):
        page.route(f"**/api/{unanswered}", lambda route: route.abort(), times=1)
        page.add_init_script("""new MutationObserver(() => {
            window.said ??= document.querySelector("[role=alert]")?.textContent;
        }).observe(document, { childList: true, subtree: true })""")

    tab = visit(small("moons"), prepare=fail_once)
    assert AWAY in tab.page.evaluate("said")
    expect(tab.status).to_contain_text("Finished")
    assert tab.spec["data"]["name"] == "moons"


def test_dialogs_that_load_as_they_open(visit, server):
    tab = finished(visit, on_a_table(server))
    dialog = tab.page.get_by_role("dialog")
    for opener, content in [
        (tab.button("Presets"), "MNIST classic"),
        (tab.button("Lessons"), "Why activations matter"),
        (tab.button("Runs"), "On show"),
        (tab.button("Compare"), "Spiral: wider or deeper?"),
        (tab.button("homes.csv → price"), "Train a suggested network"),
        (tab.page.get_by_test_id("test-score"), "Linear"),
    ]:
        with cut_off(tab, dialog):
            opener.click()
        expect(dialog).to_contain_text(content, timeout=90_000)
        tab.page.keyboard.press("Escape")


def test_dialogs_that_answer_what_is_typed_drop_their_earlier_answer(visit, server):
    tab = finished(visit, on_a_table(server))
    page, dialog = tab.page, tab.page.get_by_role("dialog")

    tab.button("Predict").click()
    prediction = page.get_by_test_id("prediction")
    before = prediction.inner_text()
    with cut_off(tab, dialog):
        dialog.get_by_label("area").fill("500")
        expect(prediction).to_have_count(0)
    expect(prediction).not_to_have_text(before)
    with page.expect_download(), cut_off(tab, dialog):
        tab.give(as_csv(houses()))
    page.keyboard.press("Escape")

    tab.button("homes.csv → price").click()
    train = tab.button("Train a suggested network")
    expect(train).to_be_enabled()
    with cut_off(tab, dialog):
        dialog.get_by_label("Use area").click()
        expect(train).to_be_disabled()
    expect(train).to_be_enabled()
    page.keyboard.press("Escape")

    tab.button("Import").click()
    code = "nn.Sequential(nn.Linear(2, {0}), nn.ReLU(), nn.Linear({0}, 1))"
    dialog.get_by_role("textbox").fill(code.format(5))
    expect(dialog).to_contain_text("hidden widths 5")
    with cut_off(tab, dialog):
        dialog.get_by_role("textbox").fill(code.format(6))
        expect(dialog).not_to_contain_text("hidden widths")
        expect(tab.button("Open in the playground")).to_be_disabled()
    expect(dialog).to_contain_text("hidden widths 6")
    page.keyboard.press("Escape")

    tab.button("Export").click()
    with page.expect_download(), cut_off(tab, dialog):
        dialog.get_by_role("button", name="CSV").click()


def test_an_open_sweep_and_runs_side_by_side(visit, server):
    tab = finished(visit, small())
    page, dialog = tab.page, tab.page.get_by_role("dialog")
    sweep = server.post("/sweeps", {"spec": small(epochs=100_000), "seeds": 2})["id"]
    tab.button("Compare").click()
    tab.button("XOR", dialog).first.click()
    status = page.get_by_test_id("sweep-status")
    expect(status).to_have_text("Training")
    with cut_off(tab, dialog):
        expect(dialog.locator("[inert]")).to_contain_text("Training")
        server.post(f"/sweeps/{sweep}/stop")
    expect(status).to_have_text("Stopped")
    expect(dialog.locator("[inert]")).to_have_count(0)

    tab.button("Other comparisons").click()
    dialog.get_by_role("row").filter(has_text="On show").get_by_role("checkbox").check()
    with cut_off(tab, dialog):
        tab.button("Compare 1 run").click()
    expect(dialog.get_by_test_id("surface")).to_be_visible()


def test_a_deletion_or_an_upload_that_failed_is_repeated_only_when_asked(visit, server):
    run = server.train(small())["id"]
    server.http.patch(f"/api/runs/{run}", json={"name": "Doomed"})
    tab = visit(small())
    page, alert = tab.page, tab.page.get_by_role("dialog").get_by_role("alert")

    page.route(f"**/api/runs/{run}", lambda route: route.abort(), times=1)
    tab.button("Runs").click()
    tab.button("Delete", page.get_by_role("row", name="Doomed")).click()
    tab.button("Delete for good").click()
    for _ in range(2):  # The list's own refreshing does not hide it.
        page.wait_for_event("response", lambda answer: "leftover=false" in answer.url)
    expect(alert).to_contain_text(AWAY)
    assert server.get(f"/runs/{run}")["name"] == "Doomed"
    tab.button("Try again", alert).click()
    expect(page.get_by_role("row", name="Doomed")).to_have_count(0)
    page.keyboard.press("Escape")

    with page.expect_response("**/api/datasets"):
        tab.button("Your own table").click()
    page.route("**/api/datasets", lambda route: route.abort(), times=1)
    tab.give(as_csv(houses()))
    expect(alert).to_contain_text(AWAY)
    tab.button("Try again", alert).click()
    expect(tab.button("Train a suggested network")).to_be_enabled()


def test_health_the_code_and_the_doctor(visit):
    tab = finished(visit, small())
    page = tab.page
    health = page.get_by_role("group", name="Health")
    with cut_off(tab, health):
        tab.button("Health").click()
    expect(health.locator("[data-health]")).to_have_count(3)
    tab.button("Network").click()

    tab.button("PyTorch").click()
    code = page.get_by_role("group", name="This experiment as PyTorch code")
    expect(code).to_contain_text("nn.ReLU")
    with cut_off(tab, code.locator("..")):
        page.get_by_label("ReLU on").click()
        expect(code).to_be_empty()
    expect(code).to_contain_text("nn.Linear")
    expect(code).not_to_contain_text("nn.ReLU")

    doctor = page.get_by_role("complementary", name="Doctor")
    expect(doctor).to_contain_text("No activation")
    page.route("**/diagnosis", lambda route: route.abort())
    page.reload()
    expect(doctor).to_contain_text(AWAY)
    page.unroute("**/diagnosis")
    expect(doctor).to_contain_text("No activation")


def test_a_lessons_check(visit):
    tab = visit(small())
    tab.button("Lessons").click()
    tab.page.get_by_role("button", name="Shapes and parameters").click()
    lesson = tab.page.get_by_role("complementary", name="Lesson")
    with cut_off(tab, lesson):
        tab.button("56", lesson).click()
        tab.button("Do it for me").click()
    expect(lesson).to_contain_text("The answer is: 67")


def test_a_run_whose_table_was_deleted_says_so_in_every_view(visit, server):
    spec = on_a_table(server)
    server.train(spec)
    server.http.delete(f"/api/datasets/{spec['data']['name']}")
    tab = finished(visit, small())
    page, gone = tab.page, "The rows of homes.csv have been deleted"
    tab.button("Runs").click()
    tab.button("Open", page.get_by_role("row").filter(has_text="A deleted table ·").first).click()
    eventually(lambda: tab.spec["data"]["name"] == spec["data"]["name"])

    expect(page.get_by_role("complementary", name="Doctor")).to_contain_text(gone)
    tab.button("Health").click()
    expect(page.get_by_role("group", name="Health")).to_contain_text(gone)
    for opener in (page.get_by_test_id("test-score"), tab.button("A deleted table → price")):
        opener.click()
        expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("deleted")
        page.keyboard.press("Escape")
