import re

from playwright.sync_api import expect

from tests.support.fit import misfits
from tests.support.specs import small


def draw(tab, steps, second=None):
    tab.button("Compare").click()
    form = tab.page.get_by_role("group", name="Map two settings")
    tab.enter("Steps", steps, form)
    if second is not None:
        form.get_by_label("Axis 2", exact=True).select_option(second)
    tab.button("Draw the map").click()
    expect(tab.page.get_by_test_id("sweep-status")).to_have_text("Finished", timeout=60_000)


def test_a_map_shows_boundaries_and_opens_a_cell_by_keyboard(visit):
    tab = visit(small(epochs=10))
    page, asked = tab.page, []
    page.on("request", lambda request: asked.append(request.url))
    draw(tab, 5)
    cells = page.get_by_label("Validation loss by setting").get_by_role("button")
    expect(cells).to_have_count(25)
    expect(cells.last).to_have_accessible_name(re.compile("Learning rate 1, Width 64: loss"))
    assert [url for url in asked if re.search("curves|thumbnails", url)] == []

    tab.button("Boundary", page.get_by_role("dialog")).click()
    grid = page.get_by_label("Boundary by setting")
    expect(grid.locator("canvas")).to_have_count(25)
    grid.get_by_role("button").first.focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    tab.expect_layers("3 relu")


def test_a_map_with_diverged_cells_on_a_phone(visit, server):
    vary = {"train.lr": [0.01, 30], "width": [*range(2, 22)]}
    spec = small("plane", optimizer="sgd", epochs=10)
    server.sweep({"spec": spec, "vary": vary, "seeds": 1})
    tab = visit(spec, has_touch=True)
    page = tab.page
    tab.button("Compare").click()
    page.set_viewport_size({"width": 390, "height": 844})
    page.get_by_role("row").filter(has_text="40 settings").get_by_role("button").first.click()
    cells = page.get_by_label("Validation loss by setting").get_by_role("button")
    cells.last.tap()
    expect(page.get_by_test_id("pointed-cell")).to_contain_text("Width 21 diverged")
    assert misfits(page) == []
    cells.last.tap()
    tab.expect_layers("21 relu")


def test_one_setting_is_plotted_with_intervals(visit):
    tab = visit(small(epochs=10))
    draw(tab, 3, second="")
    expect(tab.page.locator("path.interval")).to_have_count(3)
    expect(tab.page.get_by_test_id("verdict")).to_have_count(3)
