"""Nothing on the main screen overflows or is clipped, at any of the sizes that it is made for."""

import pytest
from playwright.sync_api import expect

from mlplab.content.presets import PRESETS
from tests.support.fit import LAPTOP, PHONE, misfits
from tests.support.page import DATA_MENU
from tests.support.specs import layer, linear, small
from tests.support.tables import as_csv, houses

PROJECTOR = {"width": 1920, "height": 1080}
TABLET = {"width": 1024, "height": 768}


def spec_of(name, server):
    if name == "opening":
        spec = next(each["spec"] for each in server.get("/datasets") if each["name"] == "spiral")
    elif name == "mnist":
        chips = [layer("batchnorm"), layer("relu"), layer("dropout")]
        spec = small("mnist", [each for n in (512, 256, 128) for each in (linear(n), *chips)])
    elif name == "table":
        table = server.upload(as_csv(houses())).json()["id"]
        spec = server.post("/suggest", {"data": {"name": table, "target": "price"}})
        spec.pop("warnings", None)
    elif name == "painting":
        spec = small("drawn")
    else:
        spec = next(each.spec for each in PRESETS if each.name == name).model_dump(mode="json")
    return spec | {"train": spec["train"] | {"epochs": 2}}


def look_at_each_size(tab, sizes=(PHONE, TABLET, PROJECTOR, LAPTOP)):
    findings = []
    for size in sizes:
        tab.page.set_viewport_size(size)
        tab.page.wait_for_timeout(300)
        findings += [f"at {size['width']} px: {each}" for each in misfits(tab.page)]
        if size is not PHONE:
            expect(tab.lane("output")).to_be_in_viewport(ratio=0.999)
    return findings


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("zh-CN", "dark")])
@pytest.mark.parametrize("name", ["opening", "mnist", "table", "residual", "painting"])
def test_the_main_screen_fits(visit, server, name, language, scheme):
    tab = visit(spec_of(name, server), locale=language, color_scheme=scheme)
    if name == "mnist":
        tab.page.locator("button.main").click()
    expect(tab.page.get_by_test_id("test-score")).to_be_visible(timeout=90_000)
    assert not (findings := look_at_each_size(tab)), "\n".join(findings)


def test_what_opens_over_the_main_screen_fits(visit):
    tab = visit(small("blobs", [linear(8), layer("leaky_relu")]))
    expect(tab.status).to_have_text("Finished")
    findings = []
    for size in (PHONE, LAPTOP):
        tab.page.set_viewport_size(size)
        for opener in (DATA_MENU, "More", "Menu", "Input", "Leaky ReLU", "Layer 1 · unit 0"):
            with tab.opened(opener):
                findings += [f"{opener}: {each}" for each in look_at_each_size(tab, [size])]
    tab.pick("Menu", "Present")
    findings += misfits(tab.page)
    assert not findings, "\n".join(findings)


def test_an_edit_during_a_long_run_and_a_notice_cover_nothing(visit):
    tab = visit(small({"name": "xor", "samples": 1_000_000}, batch_size=1))
    tab.button("Train").click()
    tab.button("Units: more").click()
    expect(tab.button("Train the edit")).to_be_visible()
    assert look_at_each_size(tab) == []
    tab.button("Stop").click()

    tab.button("Lessons").click()
    tab.page.get_by_role("button", name="Shapes and parameters").click()
    tab.button("Share").click()
    notice = tab.page.locator(".notice").bounding_box()
    lesson = tab.page.get_by_role("complementary", name="Lesson").bounding_box()
    assert notice["y"] + notice["height"] < lesson["y"]
