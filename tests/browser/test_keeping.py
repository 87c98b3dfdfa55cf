"""Nothing that a person made is lost to a slip, to tidying up, or to someone else."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.server import Server, eventually
from tests.support.specs import small
from tests.support.tables import as_csv, houses


def ids(server, path="/runs", **query):
    return [each.get("id") for each in server.get(path, **query)]


def after_an_edit(tab):
    before = tab.run_id
    tab.button("Units: more").first.click()
    return eventually(lambda: tab.run_id != before and tab.run_id)


def clear_leftovers(tab):
    tab.button("Runs").click()
    tab.page.get_by_text("Runs left behind by edits").click()
    tab.button("Clear these").click()
    with tab.page.expect_response("**/api/leftovers*"):
        tab.button("Delete for good").click()


@pytest.mark.parametrize(
    ("dialog", "bin"),
    [
        ("Runs", "Delete"),
        ("Runs", "Clear these"),
        ("Compare", "Delete sweep"),
        ("Your own table", "Delete table"),
    ],
)
def test_no_repeat_of_a_click_or_a_key_deletes(visit, server, dialog, bin):
    server.sweep({"spec": small(), "seeds": 2})
    server.upload(as_csv(houses()))
    server.train(small())
    server.wait(server.start(small(), draft=True))
    tab, deletions = visit(small()), []
    page = tab.page
    page.on("request", lambda sent: sent.method == "DELETE" and deletions.append(sent.url))
    tab.button(dialog).click()
    if bin == "Clear these":
        page.get_by_text("Runs left behind by edits").click()
    first, second = tab.button(bin).first, tab.button("Delete for good")

    for across in (0.05, 0.5, 0.95):
        spot = tab.spot(first, across)
        page.mouse.dblclick(*spot)
        page.mouse.click(*spot)
    for key in ("Enter", "Space"):
        for _ in range(5):
            page.keyboard.down(key)
        page.keyboard.up(key)
    page.get_by_role("dialog").get_by_role("heading").first.click()
    expect(second).to_have_count(0)
    assert deletions == []

    first.press("Enter")
    page.keyboard.press("Tab")
    expect(second).to_be_focused()
    with page.expect_response(lambda answer: answer.request.method == "DELETE"):
        for _ in range(5):
            page.keyboard.down("Enter")
    assert len(deletions) == 1


def suggest(tab):
    tab.button("Your own table").click()
    tab.give(as_csv(houses()))
    tab.button("Train a suggested network").click()


def choose_a_preset(tab):
    tab.button("Presets").click()
    tab.page.get_by_role("button", name="Residual blocks").first.click()


def import_code(tab):
    tab.button("Import").click()
    tab.page.get_by_role("dialog").get_by_role("textbox").fill(
        "nn.Sequential(nn.Linear(4, 9), nn.Tanh(), nn.Linear(9, 3))"
    )
    tab.button("Open in the playground").click()


def play(tab):
    tab.button("Play").click()


@pytest.mark.parametrize("start", [suggest, choose_a_preset, import_code, play])
def test_what_was_trained_on_purpose_outlasts_edits_and_clearing(visit, server, start):
    tab = visit(small(epochs=40))
    expect(tab.status).to_have_text("Finished")
    opening = tab.run_id
    start(tab)
    run_id = eventually(lambda: tab.run_id != opening and tab.run_id)
    eventually(lambda: run_id in ids(server, leftover=False))
    tab.expect_epoch(10)  # Until then the opening run stays on show, as the curve to compare with.
    for _ in range(2):
        after_an_edit(tab)
    clear_leftovers(tab)
    assert server.wait(run_id)["status"] == "finished"
    assert opening not in ids(server)


def test_tabs_leave_each_others_runs_alone(visit, server):
    first = visit(small(epochs=None))
    first.expect_epoch(2)
    duplicate = first.duplicate()
    assert duplicate.run_id == first.run_id
    duplicate.enter("Epochs", 5)
    expect(duplicate.status).to_have_text("Finished")
    assert server.get(f"/runs/{first.run_id}")["status"] == "running"

    clear_leftovers(first)
    assert duplicate.run_id in ids(server)
    first.page.reload()
    endless = first.run_id
    after_an_edit(first)
    assert server.wait(endless)["status"] == "stopped"


def test_the_owner_looks_at_a_students_run_and_leaves_it_as_it_was(visit, tmp_path):
    with Server(tmp_path, "--token=sesame") as server:
        server.http.headers["Authorization"] = "Bearer sesame"
        student = visit(url=eventually(lambda: re.findall(r"http://\S+", server.output())[1:])[0])
        student.button("Stop").click()
        ended = server.wait(student.run_id)["id"]
        student.toggle_endless()
        live = eventually(lambda: student.run_id != ended and student.run_id)
        before = server.wait(live, "running", epoch=1)
        server.train(small())
        owner, changes = visit(url=server.link), []
        owner.page.on("request", lambda sent: sent.method != "GET" and changes.append(sent.url))

        def hide():
            owner.page.evaluate(
                """() => {
                    Object.defineProperty(document, "hidden", { value: true, configurable: true });
                    document.dispatchEvent(new Event("visibilitychange"));
                    delete document.hidden;
                }"""
            )

        def open_another():
            owner.button("Runs").click()
            owner.button("Open").first.click()

        for leave in (
            open_another,
            owner.button("Reset").click,
            lambda: owner.enter("Learning rate", 0.5),
            owner.button("MNIST").click,
        ):
            owner.button("Runs").click()
            owner.page.get_by_text("Runs left behind by edits").click()
            row = owner.page.get_by_role("row").filter(has_text="By a class member").first
            owner.button("Open", row).click()
            eventually(lambda: owner.run_id == live)
            owner.set_speed("slow")
            hide()
            leave()
            eventually(lambda: owner.page.evaluate("history.state.run") != live)
        clear_leftovers(owner)

        assert {url.partition("?")[0].rpartition("/")[2] for url in changes if live in url} == {
            "leave"
        }
        assert server.get(f"/runs/{live}") | {"epoch": 0} == before | {"epoch": 0}
        assert ended in ids(server)
        for tab in (student, owner):
            tab.page.close()


def test_damaged_things_are_named_and_can_be_deleted(visit, tmp_path):
    with Server(tmp_path) as server:
        table = server.upload(as_csv(houses())).json()["id"]
        run = server.train(small({"name": table, "target": "price"}))["id"]
        sweep = server.sweep({"spec": small(), "seeds": 2})["id"]
    (tmp_path / "uploads" / table / "table.json").write_text("")
    with closing(sqlite3.connect(tmp_path / "runs.sqlite")) as database, database:
        database.execute("UPDATE sweeps SET document = ''")
    with Server(tmp_path) as server:
        tab = visit(small(), url=server.url)
        for dialog, key in (("Your own table", table), ("Runs", run), ("Compare", sweep)):
            tab.button(dialog).click()
            row = tab.page.get_by_role("row", name=key)
            expect(row).to_contain_text("damaged")
            row.get_by_role("button").click()
            tab.button("Delete for good").click()
            expect(row).to_have_count(0)
            tab.page.keyboard.press("Escape")
        tab.page.close()
