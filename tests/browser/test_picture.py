"""The picture of the network: its columns, its units, and the ways into them."""

import re

import numpy as np
import pytest
import torch
from playwright.sync_api import expect

from mlplab.spec.experiment import Spec
from tests.support import by_hand
from tests.support.fit import LAPTOP
from tests.support.server import eventually
from tests.support.specs import layer, linear, small


def finished(visit, spec, **options):
    tab = visit(spec, viewport=LAPTOP, **options)
    expect(tab.status).to_have_text("Finished")
    return tab


def full_columns(*widths):
    chips = [layer("batchnorm"), layer("relu"), layer("dropout")]
    return [each for units in widths for each in (linear(units), *chips)]


def test_the_first_screen_is_calm_and_shows_every_unit_large(visit):
    tab = visit(viewport=LAPTOP)
    controls = tab.page.locator(":is(button, a, input, select):not([data-unit]):visible")
    expect(tab.page.locator("[data-caption]")).to_have_count(2)
    assert controls.count() <= 60
    tab.set_speed("full")
    expect(tab.page.get_by_test_id("test-score")).to_be_visible()
    assert controls.count() <= 60
    expect(tab.units("2")).to_have_count(16)
    assert tab.units("2").first.bounding_box()["width"] >= 32


def test_eight_columns_fit_and_more_are_folded(visit):
    tab = finished(visit, small(layers=full_columns(32, *[8] * 7), epochs=1))
    expect(tab.page.locator("[data-lane]")).to_have_count(10)
    expect(tab.units("0")).to_have_count(32)
    expect(tab.lane("output")).to_be_in_viewport(ratio=0.999)

    tab.enter("Widths", ",".join(["2", *["4"] * 30, "1"]))
    folds = tab.page.locator("[data-fold]")
    expect(folds).to_have_count(1)
    expect(tab.lane("output")).to_be_in_viewport(ratio=0.999)
    folds.click()
    expect(folds).to_have_count(2)
    expect(tab.lane("0")).to_have_count(0)
    tab.chip("Dropout").click()
    expect(tab.handle("60")).to_be_visible()


def test_a_skip_runs_from_before_its_block_to_the_sum(visit):
    tab = finished(visit, small(layers=[linear(4), layer("residual", layers=[linear(4)])]))
    skip = tab.page.locator("[data-skip]").bounding_box()
    for key, x in [("0", skip["x"]), ("1", skip["x"] + skip["width"])]:
        lane = tab.lane(key).bounding_box()
        assert lane["x"] < x < lane["x"] + lane["width"]


def test_a_wide_layer_opens_all_its_units_and_its_matrix(visit):
    tab = finished(visit, small(layers=[linear(600), layer("relu")], epochs=2))
    expect(tab.units("0").locator("canvas")).to_have_count(16)
    drawn = {unit.get_attribute("data-unit") for unit in tab.units("0").all()}
    tab.handle("0").click()
    expect(tab.popover).to_contain_text("600 × 2")
    tab.page.keyboard.press("Escape")

    tab.button("+584").click()
    tiles = tab.page.get_by_role("dialog").get_by_role("listitem")
    expect(tiles).to_have_count(512)
    assert {each.strip() for each in tiles.all_inner_texts()[:16]} == drawn
    tab.button("Less telling ›").click()
    expect(tiles).to_have_count(88)


def test_units_and_weights_by_keyboard(visit, server):
    tab = finished(visit, small(layers=[linear(3), layer("tanh")]))
    tab.button("Input").focus()
    for key in ["Tab", "ArrowDown", "ArrowRight", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown"]:
        tab.page.keyboard.press(key)
    expect(tab.page.get_by_role("tooltip")).to_contain_text("Layer 1 · unit 1")
    tab.page.keyboard.press("Enter")
    first = server.get(f"/runs/{tab.run_id}/view")["layers"][1]
    values = [*first["weights"][1], first["biases"][1]]
    rows = tab.page.get_by_role("region", name="Layer 1 · unit 1").get_by_role("row")
    expect(rows).to_contain_text(["x₁", "x₂", "Bias"])
    shown = [float(box.input_value()) for box in rows.get_by_role("spinbutton").all()]
    assert shown == pytest.approx(values, rel=1e-5)
    tab.page.keyboard.press("Escape")
    expect(tab.button("Layer 1 · unit 1")).to_be_focused()


def test_an_example_lights_up_the_layers_and_the_outputs(visit, datasets):
    spec = small("mnist", [linear(12), layer("tanh")], epochs=1)
    data = Spec.model_validate(spec).data
    model, rows = by_hand.model_of(spec, data.problem), datasets.get(data)
    by_hand.train(model, spec["train"], rows, data.problem.task)
    tab = visit(spec)
    tab.button("Train").click()
    expect(tab.status).to_have_text("Finished")

    def is_lit_by(example):
        row = rows.val[example][None]
        with torch.no_grad():
            hidden, chances = model[:2](rows.inputs(row))[0], model(rows.inputs(row))[0].softmax(0)
        levels = tab.page.locator("[data-level]").evaluate_all(
            "all => all.map(u => +u.dataset.level)"
        )
        expected = torch.cat([hidden / hidden.abs().max(), chances])
        if len(levels) != len(expected) or not np.allclose(levels, expected, atol=0.01):
            return False
        shown = tab.pixels(tab.page.get_by_test_id("input-picture").locator("canvas"))[..., 3]
        answer = re.findall(r"\d+", tab.page.get_by_test_id("answer").inner_text())[0]
        return (shown.flatten() == rows.raw[row].numpy()).all() and int(answer) == chances.argmax()

    eventually(lambda: is_lit_by(0), 20)
    tab.page.get_by_role("group", name="Examples").get_by_role("button").nth(7).click()
    eventually(lambda: is_lit_by(7), 20)
    tab.button("Next picture").click()
    eventually(lambda: is_lit_by(8), 20)


def test_a_tables_columns_are_named_once_and_its_results_get_most_room(visit, server):
    lines = [
        f"{n % 17},{'NSEW'[n % 4]},{n % 3 or ''},{10_000 + 211 * (n * n % 97)}" for n in range(200)
    ]
    name = server.upload("\n".join(["age,region,rooms,price", *lines])).json()["id"]
    tab = finished(visit, small({"name": name, "target": "price"}, epochs=2))
    expect(tab.units("input")).to_have_text(["age", "region", "rooms"])
    network, result = (
        tab.page.get_by_role("region", name=part, exact=True) for part in ("Network", "Result")
    )
    assert result.bounding_box()["width"] > network.bounding_box()["width"]
    expect(result.get_by_role("img")).to_contain_text("20K")


def test_presenting_enlarges_the_picture(visit):
    tab = finished(visit, small())
    before = tab.units("0").first.bounding_box()["width"], tab.handle("1").bounding_box()["height"]
    tab.pick("Menu", "Present")
    expect(tab.button("Runs")).to_have_count(0)
    eventually(lambda: tab.handle("1").bounding_box()["height"] > 1.15 * before[1], 10)
    assert tab.units("0").first.bounding_box()["width"] > 1.1 * before[0]
    tab.drag(tab.chip("Dropout"), tab.lane("0"))
    tab.expect_layers("8 relu dropout")
    tab.button("Stop presenting").click()
    expect(tab.button("Runs")).to_be_visible()


def test_the_result_and_the_pad_show_their_failure_and_recover(visit):
    tab = visit(small("mnist", epochs=1))
    tab.button("Train").click()
    expect(tab.status).to_have_text("Finished")
    result = tab.page.get_by_role("region", name="Result")
    expect(result.get_by_role("listitem")).to_have_count(30)

    tab.page.context.set_offline(True)
    tab.button("Mistakes").click()
    expect(result.get_by_role("alert")).to_contain_text("does not answer")
    expect(result.get_by_role("listitem")).to_have_count(0)
    tab.page.context.set_offline(False)
    expect(result.get_by_role("listitem").first).to_be_visible()
    expect(result.get_by_role("alert")).to_have_count(0)

    tab.button("Draw").click()
    tab.page.context.set_offline(True)
    tab.stroke(tab.page.get_by_test_id("pad"), [(0.5, 0.3), (0.5, 0.7)])
    expect(result.get_by_role("alert").first).to_contain_text("does not answer")
    tab.page.context.set_offline(False)
    expect(tab.page.get_by_test_id("guess")).to_be_visible()
    tab.errors[:] = [error for error in tab.errors if "DISCONNECTED" not in error]
