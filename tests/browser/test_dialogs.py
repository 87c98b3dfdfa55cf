"""What holds for every dialog."""

from playwright.sync_api import expect

from tests.support.rare import screening
from tests.support.specs import small
from tests.support.tables import as_csv


def test_the_rest_of_a_double_click_reaches_nothing_that_appears(visit):
    tab = visit(small())
    page, dialog = tab.page, tab.page.get_by_role("dialog")
    page.evaluate("""() => {
        window.reached = [];
        for (const type of ["pointerdown", "mousedown", "click", "dblclick"])
            document.addEventListener(
                type, ({ target }) => target.closest("dialog") || reached.push(type), true);
    }""")
    for closer in (
        tab.button("Close", dialog),
        page.get_by_text("mlplab", exact=True),
        dialog.locator(".entry"),
    ):
        tab.button("Presets").dblclick()
        expect(dialog).to_be_visible()
        page.evaluate("reached.length = 0")
        page.mouse.dblclick(*tab.spot(closer.first))
        expect(dialog).to_have_count(0)
        assert page.evaluate("reached") == []


def test_a_tables_dialogs_fit_a_phone(visit):
    tab = visit(viewport={"width": 390, "height": 800})
    page, dialog = tab.page, tab.page.get_by_role("dialog")

    def expect_a_fit():
        assert not dialog.evaluate("""dialog => [dialog, ...dialog.querySelectorAll("*")].some(
            (each) => getComputedStyle(each).overflowX === "auto"
                && each.scrollWidth > each.clientWidth)""")

    tab.button("Your own table").click()
    tab.give(as_csv([["blood pressure", "b", "y"], *screening(rows=600)[1:]]))
    name = tab.button("blood pressure").bounding_box()
    assert name["width"] > 2 * name["height"]
    expect_a_fit()
    tab.button("Train a suggested network").click()

    page.get_by_test_id("test-score").click(timeout=90_000)
    expect(page.get_by_test_id("test-counts")).to_contain_text("%")
    expect_a_fit()
    page.keyboard.press("Escape")

    tab.button("Predict").click()
    answer = page.get_by_test_id("prediction").bounding_box()
    field = dialog.get_by_label("b", exact=True).bounding_box()
    assert field["y"] + field["height"] < answer["y"]
    expect_a_fit()
    page.keyboard.press("Escape")

    tab.button("houses.csv → y").click()
    tab.button("Tables").click()
    tab.button("Delete table").first.wait_for()
    expect_a_fit()
