"""An analyst's job in the page."""

import re
from zipfile import ZipFile

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.page import DATA_MENU
from tests.support.server import eventually
from tests.support.specs import small
from tests.support.tables import as_csv, houses, xlsx

MARKUP = "<b>价格</b>"


def test_from_a_file_to_predictions(visit):
    tab, rows = visit(), houses()
    page, rows[0][5] = tab.page, MARKUP
    tab.button("Your own table").click()
    tab.give(as_csv(rows))
    expect(page.get_by_label("Notes on the file")).to_contain_text('identifiers: "id"')
    tab.button(MARKUP).click()
    page.get_by_label("Use dear").click()
    page.get_by_label("Kind of door").select_option("id")
    page.get_by_label("Rows held out").select_option("sold")
    tab.button("Train a suggested network").click()

    expect(page.get_by_test_id("test-score")).to_have_text("Show test score")
    tab.expect_layers("periodic (64 relu dropout 64 relu dropout)")
    data = tab.spec["data"]
    assert (data["target"], data["drop"], data["split"]) == (MARKUP, ["dear"], "sold")
    page.reload()
    tab.button("Columns").click()
    expect(page.get_by_role("rowheader")).to_have_text(["area", "town", "sold"])

    page.get_by_test_id("test-score").click()
    expect(page.get_by_role("dialog")).to_contain_text("better than always giving the same answer")
    page.keyboard.press("Escape")

    tab.button("Predict").click()
    page.get_by_label("area", exact=True).fill("50")
    page.get_by_label("town", exact=True).fill("north")
    expect(page.get_by_test_id("prediction")).to_contain_text(re.compile(r"^1[45]\d,"))
    with page.expect_download() as download:
        tab.give("town,area,sold\nwest,80,2021-05-05\n", "new.csv")
    assert download.value.suggested_filename == "new-predicted.csv"
    assert f"predicted {MARKUP}" in download.value.path().read_text(encoding="utf-8-sig")


def with_a_leak():
    """The tax follows from the price, which the area only hints at."""
    rng = np.random.default_rng(0)
    areas, prices = rng.uniform(40, 160, 120).round(1), rng.integers(1000, 9000, 120)
    rows = [
        [area, n % 3, price / 10, price]
        for n, (area, price) in enumerate(zip(areas, prices, strict=True))
    ]
    return [["area", "zone", "tax", "price"], *rows]


def drop(tab, target, content, name):
    transfer = tab.page.evaluate_handle(
        """([bytes, name]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",
        [list(content), name],
    )
    target.dispatch_event("drop", {"dataTransfer": transfer})


def runs_on(server, name):
    return [run for run in server.get("/runs") if run["spec"]["data"]["name"] == name]


def test_choices_outlast_another_reading_and_a_closed_preview(visit):
    tab, rows = visit(), with_a_leak()
    page = tab.page
    drop(tab, page.locator("body"), xlsx(May=rows, June=rows), "kept.xlsx")
    tab.button("area").click()
    page.get_by_label("Use tax").click()
    page.get_by_label("Kind of zone").select_option("category")

    def expect_choices():
        expect(page.get_by_label("Target", exact=True)).to_have_value("area")
        expect(page.get_by_label("Use tax")).not_to_be_checked()
        expect(page.get_by_label("Kind of zone")).to_have_value("category")

    for label, value in [("Sheet", "June"), ("Date order", "dmy")]:
        with page.expect_response(lambda response: response.request.method == "DELETE"):
            page.get_by_label(label).select_option(value)
        expect_choices()
    page.mouse.click(5, 400)
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.reload()
    tab.button("Your own table").click()
    expect(page.get_by_role("row", name="kept.xlsx")).to_contain_text(re.compile(r"June.*20\d\d"))
    tab.button("kept.xlsx").click()
    expect_choices()


@pytest.mark.parametrize(
    ("answer", "dropped"), [("Leave out and train", ["tax"]), ("Known beforehand: keep", [])]
)
def test_nothing_trains_on_a_suspected_leak_until_the_user_answers(visit, server, answer, dropped):
    name = server.upload(as_csv(with_a_leak())).json()["id"]
    tab = visit(small({"name": name, "target": "price"}, epochs=3))
    page = tab.page
    question = page.get_by_role("dialog", name="Is this a leak?")
    expect(question).to_contain_text("“price” can be worked out from “tax”")
    page.keyboard.press("Escape")
    tab.pick(DATA_MENU, "Suggest a network")
    expect(question).to_be_visible()
    assert runs_on(server, name) == []

    tab.button(answer).click()
    expect(page.get_by_test_id("test-score")).to_be_visible()
    page.reload()
    tab.button(DATA_MENU).click()
    tab.enter("Validation share", 0.2)
    eventually(lambda: any(r["spec"]["data"]["val_fraction"] == 0.2 for r in runs_on(server, name)))
    assert {tuple(run["spec"]["data"]["drop"]) for run in runs_on(server, name)} == {(*dropped,)}
    expect(question).to_have_count(0)


def test_a_sweep_asks_about_a_leak_too(visit, server):
    name = server.upload(as_csv(with_a_leak())).json()["id"]
    tab = visit(small({"name": name, "target": "price"}, epochs=1))
    tab.button("Close", tab.page.get_by_role("dialog", name="Is this a leak?")).click()
    tab.button("Compare").click()
    tab.page.get_by_label("Setting 1", exact=True).select_option("activation")
    tab.page.get_by_label("Values of setting 1").fill("relu, tanh")
    tab.button("Start").click()
    tab.button("Leave out and train").click()
    expect(tab.page.get_by_test_id("verdict")).to_have_count(2)
    assert {tuple(run["spec"]["data"]["drop"]) for run in runs_on(server, name)} == {("tax",)}


def test_a_guessed_task_and_a_split_by_groups(visit):
    tab, rng = visit(), np.random.default_rng(0)
    rows = [[f"P{n // 4}", round(rng.normal(), 2), rng.integers(1, 4)] for n in range(240)]
    tab.button("Your own table").click()
    tab.give(as_csv([["patient_id", "x", "y"], *rows]))
    dialog = tab.page.get_by_role("dialog")
    expect(dialog.get_by_label("Rows held out")).to_have_value("patient_id")
    expect(dialog.get_by_role("switch", name="patient_id")).not_to_be_checked()
    guess = dialog.get_by_role("button", name=re.compile("Predict .* instead"))
    guess.wait_for()
    guessed = dialog.get_by_label("Task").input_value()
    guess.click()
    expect(dialog.get_by_label("Task")).not_to_have_value(guessed)
    expect(guess).to_have_count(0)

    tab.button("Hold out at random instead").click()
    expect(dialog.get_by_label("Rows held out")).to_have_value("random")
    dialog.get_by_label("Rows held out").select_option("patient_id")
    tab.button("Hold out at random instead").wait_for()
    dialog.get_by_role("switch", name="patient_id").click()
    expect(dialog.get_by_role("switch", name="patient_id")).to_be_checked()


def test_one_click_keeps_suspected_groups_together(visit):
    tab, rng = visit(), np.random.default_rng(0)
    levels = rng.normal(size=60)
    rows = [
        [f"farm {n % 60}", *np.round([rng.normal(), levels[n % 60] + rng.normal() / 5], 3)]
        for n in range(480)
    ]
    tab.button("Your own table").click()
    tab.give(as_csv([["farm", "x", "y"], *rows]))
    together = tab.button("Keep the rows of each “farm” together")
    together.click()
    expect(tab.page.get_by_label("Rows held out")).to_have_value("farm")
    expect(together).to_have_count(0)


def test_numbers_that_are_read_as_dates_can_split_by_time(visit):
    tab, rng = visit(), np.random.default_rng(0)
    rows = [[1990 + n % 30, *rng.normal(size=2).round(3)] for n in range(120)]
    tab.button("Your own table").click()
    tab.give(as_csv([["built", "x", "y"], *rows]))
    expect(tab.page.get_by_label("Kind of built")).to_have_value("number")
    tab.page.get_by_label("Kind of built").select_option("date")
    tab.page.get_by_label("Rows held out").select_option(label="Latest by built")
    tab.button("Train a suggested network").click()
    expect(tab.page.get_by_test_id("test-score")).to_be_visible()
    assert (tab.spec["data"]["split"], tab.spec["data"]["kinds"]) == ("built", {"built": "date"})


def test_the_form_shows_what_it_understood_and_takes_a_workbook_anywhere(visit, server):
    rows = [row[1:6] for row in houses(60)]
    name = server.upload(as_csv(rows)).json()["id"]
    tab = visit(small({"name": name, "target": "price"}, epochs=3))
    page, tables = tab.page, len(server.get("/datasets"))
    tab.button("Predict").click()
    for label, typed, meaning in [
        ("door", "2,5", "= 2.5"),
        ("area", "1,500", "= 1500"),
        ("sold", "44259", "= Mar 4, 2021"),
        ("town", "east", "not seen before"),
        ("door", "many", "not understood"),
    ]:
        page.get_by_label(label, exact=True).fill(typed)
        expect(page.get_by_label(label, exact=True)).to_have_accessible_description(meaning)

    new = [["area", "town", "door", "sold"], *[[80, "west", 1, "2021-05-05"]] * 3]
    with page.expect_download():
        drop(
            tab,
            page.get_by_label("area", exact=True),
            xlsx(Old=[new[0], *new[1:] * 2], New=new),
            "a.xlsx",
        )
    expect(page.get_by_role("dialog")).to_contain_text("Predicted 6 rows")
    with page.expect_download() as download:
        page.get_by_label("Sheet").select_option("New")
    assert len(download.value.path().read_text("utf-8").splitlines()) == 4
    assert len(server.get("/datasets")) == tables
    tab.expect_refusals()


def test_runs_names_a_table_that_came_over_rest_while_the_page_was_open(visit, server):
    tab = visit()
    table = server.upload(as_csv(houses()), "latecomer.csv").json()
    data = {"name": table["id"], "target": table["likely_target"]}
    server.train({"data": data, "layers": [], "train": {"epochs": 1}})
    tab.button("Runs").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("latecomer.csv")


def test_a_refusal_a_doubt_and_deleting(visit):
    tab = visit()
    page = tab.page
    tab.button("Your own table").click()
    tab.give("a,b\n1,2\n3,4\n5,6,7\n")
    expect(page.get_by_role("alert")).to_contain_text("line 4")

    tab.give("mass\ty\n1,250\t1\n2,500\t2\n3,750\t4\n", "masses.tsv")
    expect(page.get_by_label("Notes on the file")).to_contain_text("ambiguous")
    page.get_by_label("Decimal mark").select_option(",")
    expect(page.get_by_role("dialog")).to_contain_text("1.25 to 3.75")

    tab.button("Tables").click()
    row = page.get_by_role("row", name="masses.tsv")
    tab.button("Delete table", row).click()
    tab.button("Delete for good", row).click()
    expect(row).to_have_count(0)
    tab.expect_refusals()


def test_the_rows_go_into_an_export_only_when_asked(visit):
    tab = visit()
    asking = tab.page.get_by_label("Put the table's rows in the PyTorch zip")

    def exported():
        with tab.page.expect_download(timeout=120_000) as download:
            tab.page.get_by_role("dialog").get_by_role("button", name="PyTorch").click()
        return set(ZipFile(download.value.path()).namelist())

    tab.button("Export").click()
    expect(asking).to_have_count(0)
    tab.page.keyboard.press("Escape")
    tab.button("Your own table").click()
    tab.give(as_csv(houses()))
    tab.button("Train a suggested network").click()
    expect(tab.page.get_by_test_id("test-score")).to_have_text("Show test score")
    tab.button("Export").click()
    without = exported()
    asking.check()
    assert without < exported()
