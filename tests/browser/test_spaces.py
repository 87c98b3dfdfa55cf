"""The Space and Landscape tabs, as a person uses them."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from scripts.environment import ROOT
from tests.support.server import eventually
from tests.support.specs import layer, linear, small

SPEC = small("circle", [linear(8), layer("relu")], epochs=40)


def opened(visit, name, spec=SPEC, **options):
    tab = visit(spec, reduced_motion="reduce", **options)
    expect(tab.status).to_have_text("Finished")
    tab.button(name).click()
    return tab


def overlap(tab):
    """From 1 where the orange points and the blue have one centre, to 0 far apart."""
    painted = tab.painted(tab.page.get_by_test_id("space"))
    red, _, blue, _ = np.moveaxis(tab.pixels(tab.page.get_by_test_id("space")), 2, 0)
    is_dot = (np.abs(painted) == 1) & (np.abs(red - blue) > 170)
    orange, blue = (np.argwhere(is_dot & (sign * painted > 0)) for sign in (-1, 1))
    if not (len(orange) and len(blue)):
        return 0.5
    gaps = np.abs(orange.mean(axis=0) - blue.mean(axis=0)) / (orange.std(axis=0) + blue.std(axis=0))
    return float(np.exp(-gaps.max()))


def test_the_layers_play_until_a_line_parts_the_classes(visit):
    tab = opened(visit, "Space")
    page, slider = tab.page, tab.page.get_by_role("slider", name="Layer")
    expect(page.get_by_role("img", name="Layer 1 · ReLU · epoch 40")).to_be_visible()
    slider.press("ArrowLeft")
    expect(slider).to_have_attribute("aria-valuetext", "Layer 1")
    slider.press("ArrowLeft")
    expect(page.get_by_text("Its two values, exactly")).to_be_visible()
    eventually(lambda: overlap(tab) > 0.7, 20)

    tab.button("Play the layers").click()
    expect(page.get_by_text("One straight line now decides the class.")).to_be_visible()
    eventually(lambda: overlap(tab) < 0.3, 20)

    page.get_by_label("Timeline").fill("0")
    expect(page.get_by_role("img", name="Layer 1 · ReLU · epoch 0")).to_be_visible()
    eventually(lambda: overlap(tab) > 0.3, 20)


def test_a_point_opens_its_picture(visit, server):
    tab = opened(visit, "Space", small("digits", epochs=2))
    labels = server.get(f"/runs/{tab.run_id}/space")["labels"]
    for label in labels[:3]:
        tab.page.get_by_test_id("space").press("ArrowRight")
        card = tab.page.get_by_role("status").filter(has_text=f"Actual: {label}")
        expect(card).to_be_visible()
    assert tab.pixels(card.locator("canvas")).shape == (8, 8, 4)


def test_both_follow_training(visit):
    tab = visit(small(epochs=None))
    for name in ("Space", "Landscape"):
        tab.button(name).click()
        words = tab.page.locator("[data-picture=space], [data-picture=landscape]").get_by_text(
            re.compile(r"epoch \d")
        )

        def epoch(words=words):
            return int(re.search(r"epoch ([\d,]+)", words.inner_text())[1].replace(",", ""))

        first = epoch()
        eventually(lambda first=first, epoch=epoch: epoch() > first)


def test_the_landscape_tells_what_it_holds_and_marks_the_timelines_epoch(visit, server):
    tab = opened(visit, "Landscape")
    page, answer = tab.page, server.get(f"/runs/{tab.run_id}/landscape")
    picture = page.locator("[data-picture=space], [data-picture=landscape]").filter(
        has=page.get_by_test_id("contours")
    )
    expect(picture).to_contain_text(f"holds {int(100 * answer['held'])}% of the path's movement")
    expect(picture).to_contain_text("all 250 training rows")

    def spot(epoch, width, height):
        (x, y), xs, ys = answer["path"][epoch], answer["xs"], answer["ys"]
        across, down = (x - xs[0]) / (xs[-1] - xs[0]), (ys[-1] - y) / (ys[-1] - ys[0])
        return {"x": int(width * across), "y": int(height * down)}

    ground = tab.pixels(page.get_by_test_id("contours"))
    height, width, _ = ground.shape
    start, end = (ground[at["y"], at["x"]] for at in (spot(n, width, height) for n in (0, 40)))
    assert end[3] == 255
    assert end[0] < (start[0] if start[3] else 255) - 50

    page.get_by_role("img", name="Contours").click(position=spot(3, width, height))
    expect(page.get_by_label("Timeline")).to_have_value("3")
    expect(picture).to_contain_text(f"epoch 3 loss {answer['losses'][3]:#.3g}")


def test_three_optimizers_in_one_click(visit, server):
    tab = opened(visit, "Landscape")
    runs = len(server.get("/runs"))
    tab.button("Compare optimizers").click()
    rivals = server.get(f"/runs/{tab.run_id}/landscape/optimizers")["rivals"]
    for name, rival in zip(("SGD", "Momentum", "Adam"), rivals, strict=True):
        words = f"{name} rate {rival['lr']} loss {rival['losses'][-1]:#.3g}"
        expect(tab.page.get_by_role("listitem").filter(has_text=name)).to_have_text(words)
    assert len(server.get("/runs")) == runs


def test_chosen_weights_stay_within_the_network_and_a_refusal_is_shown(visit):
    tab = opened(visit, "Landscape")
    page = tab.page
    expect(page.get_by_test_id("contours")).to_be_visible()
    tab.button("Two weights").click()
    across, up = (page.get_by_role("group", name=f"Weight {way}") for way in ("across", "up"))
    for weight in (across, up):
        weight.get_by_label("Tensor").select_option("0.bias")
        tab.enter("Index 1", 99, weight)
        expect(weight.get_by_label("Index 1")).to_have_value("7")
    expect(page.get_by_role("alert")).to_contain_text("Choose two different weights")
    tab.enter("Index 1", 6, up)
    expect(page.get_by_test_id("contours")).to_be_visible()

    tab.enter("Widths", "2,3,1")
    eventually(lambda: int(across.get_by_label("Index 1").input_value()) < 3)
    expect(page.get_by_test_id("contours")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    tab.expect_refusals()


@pytest.mark.parametrize("name", ["Space", "Landscape"])
def test_it_fits_a_phone_and_axe_finds_nothing_serious(visit, name):
    page = opened(visit, name, viewport={"width": 390, "height": 800}).page
    canvas = page.locator("[data-picture=space], [data-picture=landscape]").get_by_role(
        "img", name=re.compile("epoch|Contours")
    )
    assert canvas.bounding_box()["height"] > 150
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.evaluate((ROOT / "frontend/node_modules/axe-core/axe.min.js").read_text("utf-8") + ";0")
    found = page.evaluate("axe.run('.space, .landscape', {preload: false}).then(a => a.violations)")
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []


def test_without_a_run_they_say_what_to_do(visit):
    tab = visit(small("mnist"))
    for name in ("Space", "Landscape"):
        tab.button(name).click()
        expect(tab.page.locator(f".{name.lower()}")).to_contain_text("Train the network to see")
