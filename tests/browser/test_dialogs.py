"""What holds for every dialog."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.fit import LAPTOP, PHONE, misfits
from tests.support.rare import screening
from tests.support.specs import layer, linear, small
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


LONG_NAME = "blood_pressure_at_the_first_visit_in_mmHg"
CHINESE = {
    "Presets": "预设",
    "Lessons": "课程",
    "Runs": "记录",
    "Compare": "比较",
    "Import": "导入",
    "Export": "导出",
    "Predict": "预测",
    "Tables": "表格",
    "Health": "健康",
    "Parameters": "参数",
    "Other comparisons": "其他比较",
    "Compare 3 runs": "比较 3 次训练",
    "Do it for me": "帮我完成",
    "Doctor": "诊断",
    "Lesson": "课程",
}


class Tour:
    """Goes through views in one language, and notes what does not fit at either size."""

    def __init__(self, visit, spec, language):
        self.tab = visit(spec, locale=language, viewport=LAPTOP)
        self.page, self.dialog = self.tab.page, self.tab.page.get_by_role("dialog")
        self.words = CHINESE if language == "zh-CN" else {name: name for name in CHINESE}
        self.findings = []

    def press(self, name, within=None):
        self.tab.button(self.words[name], within).first.click()

    def look(self, name, ready, within=None):
        expect(ready.first).to_be_visible(timeout=90_000)
        for size in (PHONE, LAPTOP):
            self.page.set_viewport_size(size)
            self.page.evaluate(
                "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
            )
            found = misfits(self.page, within or self.dialog)
            self.findings += [f"{name} at {size['width']} px: {each}" for each in found]

    def close(self):
        self.page.keyboard.press("Escape")


@pytest.fixture(scope="module")
def busy_spec(shared_server):
    """A spec on a table with long names, on a server with runs and a sweep of a wide grid."""
    rows = [[LONG_NAME, "b", "y"], *screening(("clear", "needs_a_second_look"), rows=600)[1:]]
    table = shared_server.upload(as_csv(rows), f"{LONG_NAME}.csv").json()["id"]
    vary = {"activation": ["leaky_relu", "none"], "train.lr": [1e-5, 1e-4, 1e-3, 0.01, 0.03, 0.1]}
    shared_server.sweep({"spec": small(), "vary": vary, "seeds": 2})
    shared_server.train(small("moons", [linear(4), layer("tanh")], optimizer="sgd"))
    run = shared_server.train(small("moons", [linear(16), layer("relu"), layer("dropout")]))
    shared_server.http.patch(f"/api/runs/{run['id']}", json={"name": 2 * LONG_NAME})
    return small({"name": table, "target": "y"})


@pytest.mark.parametrize("language", ["en", "zh-CN"])
def test_every_dialog_fits_a_phone_and_a_laptop(visit, busy_spec, language):
    tour = Tour(visit, busy_spec, language)
    page, dialog = tour.page, tour.dialog

    page.get_by_test_id("test-score").click()
    tour.look("The report", page.get_by_test_id("test-counts"))
    tour.close()

    tour.press("Predict")
    tour.tab.give(as_csv([[LONG_NAME, "b"], [1, 2]]), f"{LONG_NAME}.csv")
    tour.look("Predict", dialog.get_by_role("status"))
    tour.close()

    tour.tab.button(f"{LONG_NAME}.csv → y").click()
    tour.look("The preview", dialog.locator(".primary:enabled"))
    tour.press("Tables")
    tour.look("Tables", dialog.get_by_role("row"))
    tour.close()

    for name, ready in [("Presets", ".entry"), ("Lessons", ".entry"), ("Export", "[readonly]")]:
        tour.press(name)
        tour.look(name, dialog.locator(ready))
        tour.close()

    tour.press("Import")
    dialog.get_by_role("textbox").fill("nn.Sequential(nn.Linear(2, 5), nn.Linear(5, 1))")
    tour.look("Import", dialog.get_by_role("status"))
    tour.close()

    tour.press("Runs")
    dialog.locator("summary").click()
    tour.look("Runs", dialog.get_by_role("row"))
    tour.close()

    tour.press("Compare")
    dialog.get_by_role("combobox").nth(1).select_option("path")
    for at in range(3):
        dialog.get_by_role("checkbox").nth(at).check()
    tour.look("Compare", dialog.locator(".entry"))
    tour.press("Compare 3 runs")
    tour.look("Runs side by side", dialog.get_by_test_id("surface"))
    tour.press("Other comparisons")
    dialog.get_by_role("row").filter(has_text=re.compile(r"12 .* × 2")).locator(
        ".link"
    ).first.click()
    tour.look("A sweep", page.get_by_test_id("verdict"))
    assert not tour.findings, "\n".join(tour.findings)


@pytest.mark.parametrize("language", ["en", "zh-CN"])
def test_the_strips_and_the_tables_of_layers_fit(visit, language):
    block = layer("residual", layers=[linear(128), layer("batchnorm")])
    tour = Tour(visit, small(layers=[linear(128), block]), language)
    page = tour.page

    doctor = page.get_by_role("complementary", name=tour.words["Doctor"])
    tour.look("The doctor", doctor.get_by_role("button"), doctor)
    for name in ("Health", "Parameters"):
        tour.press(name)
        view = page.get_by_role("group", name=tour.words[name], exact=True)
        tour.look(name, view.get_by_role("row"), view)

    tour.press("Lessons")
    tour.dialog.locator(".entry").nth(1).click()
    lesson = page.get_by_role("complementary", name=tour.words["Lesson"])
    tour.look("A lesson's question", lesson, lesson)
    tour.tab.button("56", lesson).click()
    tour.look("A lesson's task", lesson, lesson)
    tour.press("Do it for me")
    tour.look("A lesson's answer", lesson.locator(".fact"), lesson)
    assert not tour.findings, "\n".join(tour.findings)


def test_a_tables_dialogs_can_be_used_on_a_phone(visit):
    tab = visit(viewport=PHONE)
    page, dialog = tab.page, tab.page.get_by_role("dialog")

    tab.choose_data("Your own table")
    tab.give(as_csv([["blood pressure", "b", "y"], *screening(rows=600)[1:]]))
    name = tab.button("blood pressure").bounding_box()
    assert name["width"] > 2 * name["height"]
    tab.button("Train a suggested network").click()

    page.get_by_test_id("test-score").click(timeout=90_000)
    expect(page.get_by_test_id("test-counts")).to_contain_text("%")
    page.keyboard.press("Escape")

    tab.button("Predict").click()
    answer = page.get_by_test_id("prediction").bounding_box()
    field = dialog.get_by_label("b", exact=True).bounding_box()
    assert field["y"] + field["height"] < answer["y"]
