import re

from playwright.sync_api import expect

from tests.support.specs import small


def test_a_sweep_over_two_settings_whose_cells_open(visit):
    tab = visit(small(epochs=30))
    page = tab.page
    tab.button("Compare").click()
    page.get_by_label("Setting 1", exact=True).select_option("activation")
    page.get_by_label("Values of setting 1").fill("relu，softmax")
    page.get_by_label("Setting 2", exact=True).select_option("path")
    page.get_by_label("Values of setting 2").fill("8 9")
    tab.button("Start").click()
    expect(page.get_by_role("alert")).to_contain_text("softmax")
    tab.expect_refusals()

    page.get_by_label("Values of setting 1").fill("relu, none")
    tab.button("Start").click()
    expect(page.get_by_test_id("verdict").last).to_have_text("Worse")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert len(download.value.path().read_text("utf-8").splitlines()) == 21
    page.get_by_label("Validation loss by setting").get_by_role("button").last.click()
    tab.expect_layers("9 -relu")


def test_is_the_difference_from_the_run_before_real(visit):
    tab = visit(small(epochs=30))
    page = tab.page
    expect(tab.status).to_contain_text("Finished")
    page.get_by_label("ReLU on").click()
    tab.button("Is the gap real?").click()
    expect(page.get_by_test_id("verdict")).to_have_text(["Best", "Worse"])
    rows = page.get_by_role("dialog").get_by_role("rowheader")
    expect(rows).to_have_text(["Earlier run: ReLU on", "Later run: ReLU off"])
    expect(page.get_by_test_id("sweep-summary")).to_contain_text("“Earlier run: ReLU on” did best")


def test_runs_side_by_side(visit, server):
    for lr in (0.011, 0.022):
        server.train(small(lr=lr))
    tab = visit(small())
    tab.button("Compare").click()
    earlier = tab.page.get_by_role("row").filter(has_not_text="On show").get_by_role("checkbox")
    for box in range(2):
        earlier.nth(box).check()
    tab.button("Compare 2 runs").click()
    dialog = tab.page.get_by_role("dialog")
    expect(dialog.get_by_role("row", name="Learning rate").get_by_role("cell")).to_have_text(
        ["0.022", "0.011"]
    )
    expect(dialog.get_by_text(re.compile("(Earlier|Later) run$"))).to_have_text(
        ["Later run", "Earlier run"]
    )
    tab.button("Training", dialog).click()
    expect(dialog.get_by_role("figure", name="Training accuracy")).to_be_visible()
    expect(dialog.get_by_test_id("surface")).to_have_count(2)
