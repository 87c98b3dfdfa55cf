"""Why a prediction is what it is, in the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.fit import misfits
from tests.support.specs import small
from tests.support.tables import as_csv, houses


@pytest.mark.parametrize("width", [1280, 390])
def test_reasons_effects_and_named_mistakes(visit, server, width):
    data = {
        "name": server.upload(as_csv(houses())).json()["id"],
        "target": "price",
        "drop": ["dear"],
    }
    tab = visit(small(data, epochs=60), viewport={"width": width, "height": 800})
    page = tab.page
    page.get_by_test_id("test-score").wait_for()

    tab.button("Columns").click()
    expect(page.get_by_role("img", name="as area changes").locator("polyline")).to_be_visible()
    expect(page.get_by_role("img", name="as town changes")).to_contain_text("west")
    assert misfits(page) == []
    tab.button("Mistakes").click()
    expect(page.locator("[data-result] th").nth(0)).to_have_text("id")
    expect(page.locator("[data-result] th").nth(1)).to_have_text("area")

    tab.button("Predict").click()
    page.get_by_label("area", exact=True).fill("45")
    page.get_by_label("town", exact=True).fill("west")
    steps = page.get_by_test_id("reasons").get_by_role("row")
    expect(steps.nth(1)).to_contain_text(re.compile(r"area = 45\s*−\d\d,\d{3}"))
    expect(steps.nth(2)).to_contain_text(re.compile(r"town = west\s*\+\d\d,\d{3}"))
    expect(steps.last).to_contain_text(page.get_by_test_id("prediction").inner_text())
    expect(page.get_by_test_id("interval")).to_contain_text("9 times in 10, between")
    assert misfits(page) == []

    page.get_by_role("switch", name="Add the reasons").click()
    with page.expect_download() as download:
        tab.give("town,area,door,sold\nwest,80,1,2021-05-05\n", "new.csv")
    assert "90% interval high,baseline,share of area" in download.value.path().read_text("utf-8")
