"""An analyst's job in the page."""

import re
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.support.tables import as_csv, houses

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
    tab.expect_layers("periodic 64 relu dropout 64 relu dropout")
    data = tab.spec["data"]
    assert (data["target"], data["drop"], data["split"]) == (MARKUP, ["dear"], "sold")
    page.reload()
    tab.button("Columns").click()
    expect(page.get_by_role("rowheader")).to_have_text(["area", "town", "sold"])

    page.get_by_test_id("test-score").click()
    expect(page.get_by_role("dialog")).to_contain_text("better than always giving the same answer")
    page.keyboard.press("Escape")

    tab.button("Predict").click()
    page.get_by_label("area").fill("50")
    page.get_by_label("town").fill("north")
    expect(page.get_by_test_id("prediction")).to_contain_text(re.compile(r"^1[45]\d,"))
    with page.expect_download() as download:
        tab.give("town,area,sold\nwest,80,2021-05-05\n", "new.csv")
    assert download.value.suggested_filename == "new-predicted.csv"
    assert f"predicted {MARKUP}" in download.value.path().read_text(encoding="utf-8-sig")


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
