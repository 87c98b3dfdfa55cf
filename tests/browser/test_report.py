from playwright.sync_api import expect

from tests.support.rare import screening, spec_for
from tests.support.server import eventually


def test_the_threshold_moves_by_pointer_touch_and_keyboard(visit, server):
    tab = visit(spec_for(server, screening()), has_touch=True)
    page = tab.page
    page.get_by_test_id("test-score").click()
    dialog, shown = page.get_by_role("dialog"), page.get_by_test_id("threshold")
    expect(dialog).to_contain_text("Average precision on")
    slider, counts = dialog.get_by_role("slider"), page.get_by_test_id("validation-counts")

    def stored():
        return server.get(f"/runs/{tab.run_id}")["threshold"]

    def expect_a_move(act):
        before = stored()
        act()
        eventually(lambda: before != stored() and f"{stored():.4g}" == shown.inner_text())
        return stored()

    chosen, at_first = stored(), counts.inner_text()
    page.mouse.move(*tab.spot(slider, 0.5))
    page.mouse.down()
    page.mouse.move(*tab.spot(slider, 0.05), steps=3)
    expect(counts).not_to_have_text(at_first, use_inner_text=True)
    assert stored() == chosen
    dragged = expect_a_move(page.mouse.up)
    assert dragged < 0.1
    assert expect_a_move(lambda: slider.press("ArrowRight")) > dragged
    assert expect_a_move(lambda: page.touchscreen.tap(*tab.spot(slider, 0.8))) > 0.7
    chart = dialog.get_by_role("img", name="ROC")
    assert expect_a_move(lambda: tab.stroke(chart, [(0.3, 0.5), (0.6, 0.05)])) < 0.05
    assert expect_a_move(tab.button("Reset", dialog).click) == chosen

    assert expect_a_move(lambda: slider.press("Home")) == 0
    page.keyboard.press("Escape")
    expect(page.get_by_role("complementary", name="Doctor")).to_contain_text("threshold of 0,")


def test_the_threshold_is_worded_for_a_rare_first_label(visit, server):
    tab = visit(spec_for(server, screening(labels=("ok", "fraud"))))
    page, dialog = tab.page, tab.page.get_by_role("dialog")
    page.get_by_test_id("test-score").click()
    expect(dialog).to_contain_text("Predict “fraud” from")
    slider, shown = dialog.get_by_role("slider"), page.get_by_test_id("threshold")

    def for_fraud():
        return 1 - server.get(f"/runs/{tab.run_id}")["threshold"]

    chosen = for_fraud()
    expect(shown).to_have_text(f"{chosen:.4g}")
    slider.press("ArrowRight")
    eventually(lambda: for_fraud() > chosen)
    page.mouse.click(*tab.spot(slider, 0.05))
    eventually(lambda: for_fraud() < 0.1)
    expect(shown).to_have_text(f"{for_fraud():.4g}")

    chance = f"{100 * for_fraud():.4g}%"
    page.keyboard.press("Escape")
    tab.button("Confusion").click()
    expect(page.get_by_text(f"“fraud” from {chance}")).to_be_visible()
    tab.button("Predict").click()
    expect(dialog).to_contain_text(f"“fraud” is predicted from a probability of {chance}")
