import pytest
from playwright.sync_api import expect

from tests.server.test_sweep_verdicts import RATES
from tests.support.fit import misfits
from tests.support.server import eventually
from tests.support.specs import small


def test_a_double_click_starts_one_named_sweep_whose_run_leaves_with_it(visit, server):
    tab = visit(small(epochs=30))
    page, dialog = tab.page, tab.page.get_by_role("dialog")
    tab.button("Compare").click()
    page.get_by_label("Setting 1", exact=True).select_option("activation")
    page.get_by_label("Setting 2", exact=True).select_option("activation")
    expect(page.get_by_role("alert")).to_contain_text("Both rows vary “Activation”")
    expect(tab.button("Start")).to_be_disabled()

    page.get_by_label("Setting 2", exact=True).select_option("nothing")
    page.get_by_label("Values of setting 1").fill("Leaky ReLU, None")
    page.get_by_label("Best by").select_option("accuracy")
    page.get_by_label("Sweep name").fill("Bends")
    tab.button("Start").dblclick()
    summary = page.get_by_test_id("sweep-summary")
    expect(summary).to_contain_text("“Activation Leaky ReLU” did best, with an accuracy")
    (sweep,) = (each for each in server.get("/sweeps") if each["name"] == "Bends")
    about = page.get_by_test_id("sweep-about")
    expect(about).to_contain_text("Activation: Leaky ReLU, none")
    expect(about).to_contain_text("Linear 8 → Leaky ReLU")

    expect(dialog).not_to_contain_text("Wobble")
    tab.button("Show the figures").click()
    expect(dialog).to_contain_text("percentage points below the best's")
    expect(dialog.get_by_role("figure", name="Validation accuracy by epoch")).to_be_visible()
    tab.button("Training", dialog).click()
    tab.button("Loss", dialog).click()
    expect(dialog.get_by_role("figure", name="Training loss by epoch")).to_be_visible()
    with page.expect_response(lambda answer: answer.request.method == "PATCH"):
        tab.enter("Sweep name", "<b>Kinks</b>")

    tab.button("Activation Leaky ReLU", dialog).click()
    expect(tab.status).to_contain_text("Finished")
    assert tab.run_id == sweep["groups"][0]["runs"][0]
    tab.button("Compare").click()
    tab.button("Other comparisons").click()
    tab.button("Delete sweep", dialog.get_by_role("row", name="<b>Kinks</b>")).click()
    tab.button("Delete for good").click()
    expect(tab.status).to_contain_text("Not trained yet")


@pytest.mark.parametrize(
    ("locale", "compare", "figures", "words"),
    [
        (
            "en",
            "Compare",
            "Show the figures",
            ["“Learning rate 0.1” did best", "Diverged in 4 of 5"],
        ),
        ("zh-CN", "比较", "显示数字", ["“学习率 0.1”表现最好", "5 次中 4 次发散"]),
    ],
)
def test_divergence_is_shown_as_what_it_is(visit, server, locale, compare, figures, words):
    server.sweep({**RATES, "name": locale})
    tab = visit(small(), locale=locale)
    page = tab.page
    tab.button(compare).click()
    tab.button(locale).click()
    for each in words:
        expect(page.get_by_role("dialog")).to_contain_text(each)
    tab.button(figures).click()
    page.set_viewport_size({"width": 390, "height": 844})
    page.wait_for_timeout(500)
    eventually(lambda: not misfits(page, page.get_by_role("dialog")))
