"""One example in the page. Every line of arithmetic is redone, as a student would on paper."""

import math
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.fit import LAPTOP, PHONE, misfits
from tests.support.server import eventually
from tests.support.specs import layer, linear, small

ON_PAPER = {
    "e": math.e,
    "ln": math.log,
    "sqrt": math.sqrt,
    "sign": np.sign,
    "clamp": np.clip,
    "Tanh": math.tanh,
}
AS_PYTHON = str.maketrans({"−": "-", "×": "*", "²": "**2", "½": "0.5", "^": "**"})


def redo(line):
    """Of `name = formula = numbers = result`. It may be one off in the last digit shown."""
    *_, numbers, shown = line.translate(AS_PYTHON).split(" = ")
    numbers = re.sub(r"√([\d.e-]+|\(.*?\))", r"sqrt(\1)", re.sub(r"\|(.*?)\|", r"abs(\1)", numbers))
    digits, _, power = shown.partition("e")
    last_digit = 10 ** (int(power or 0) - len(digits.partition(".")[2]))
    assert eval(numbers, ON_PAPER) == pytest.approx(float(shown), abs=last_digit, rel=3e-5), line


def number(cell):
    return float(cell.translate(AS_PYTHON))


def follow(visit, spec, **options):
    tab = visit(spec, **options)
    expect(tab.status).to_have_text("Finished")
    tab.button("One example").click()
    return tab, tab.page.get_by_role("complementary", name="One example")


def go_to(tab, strip, title):
    expect(strip.locator("b")).to_be_visible()
    tab.page.get_by_label("Steps", exact=True).fill("0")
    while not strip.locator("b").inner_text().startswith(title):
        tab.button("Step on").click()


@pytest.mark.parametrize(
    ("data", "train"),
    [
        ("xor", {"optimizer": "adam", "weight_decay": 0.1, "l1": 0.01, "clip_norm": 0.01}),
        ("iris", {"optimizer": "adamw", "weight_decay": 0.1}),
        ("cones", {"optimizer": "sgd", "momentum": 0.9, "nesterov": True, "loss": "huber"}),
        ("diabetes", {"optimizer": "rmsprop", "momentum": 0.5}),
        ("circle", {"optimizer": "adagrad", "label_smoothing": 0.1}),
    ],
)
def test_every_line_can_be_redone_on_paper(visit, data, train):
    norm = "layernorm" if data in ("iris", "cones") else "batchnorm"
    tab, strip = follow(visit, small(data, [linear(3), layer(norm), layer("tanh")], **train))
    for title in ("Loss", "Backward: Output"):
        go_to(tab, strip, title)
        for line in strip.locator("code").all_inner_texts():
            redo(line)

    tab.button("Layer 1 · unit 1").click()
    panel = tab.page.get_by_role("region", name="Layer 1 · unit 1")
    expect(panel.get_by_test_id("sum")).to_be_visible()
    products = []
    for row in panel.get_by_role("row").filter(has=tab.page.get_by_role("spinbutton")).all():
        given, _, product = row.get_by_role("cell").all_inner_texts()
        products.append(product)
        redo(f"{given} × {row.get_by_role('spinbutton').input_value()} = {product}")
    redo(f"{' + '.join(products)} = {panel.get_by_test_id('sum').inner_text()}")

    panel.get_by_role("rowheader").first.click()
    expect(panel.get_by_test_id("chain-rule")).to_be_visible()
    lines = [each for each in panel.locator("code, dd").all_inner_texts() if " = " in each]
    assert len(lines) >= 8
    for line in lines:
        redo(line)


def test_a_clicked_point_flows_forward_and_its_gradients_back(visit, server):
    tab = visit(small(layers=[linear(3), layer("residual", layers=[layer("tanh")])]))
    expect(tab.status).to_have_text("Finished")
    cloud = server.post("/datasets/points", {"data": tab.spec["data"]})["train"]
    (x1, x2), example = cloud["inputs"][5], {"split": "train", "index": cloud["rows"][5]}
    tab.page.mouse.click(*tab.spot(tab.page.get_by_test_id("points"), (6 + x1) / 12, (6 - x2) / 12))
    strip = tab.page.get_by_role("complementary", name="One example")
    first = server.post(f"/runs/{tab.run_id}/backprop", example)["layers"][1]

    def on_the_units():
        return [number(each) for each in tab.lane("0").locator("[data-number]").all_inner_texts()]

    expect(strip).to_contain_text("One step", timeout=30_000)  # It has played to the end.
    assert on_the_units() == pytest.approx(first["gradient"], rel=0.06, abs=1e-3)
    go_to(tab, strip, "Forward: Layer 1")
    assert on_the_units() == pytest.approx(first["output"], rel=0.06, abs=1e-3)
    expect(strip).to_contain_text(first["shapes"])
    expect(tab.lane("output").locator("[data-number]")).to_have_count(0)
    tab.button("Step back").click()
    assert on_the_units() == []

    tab.button("XOR").click()
    tab.button("Circle").click()
    expect(strip).to_have_count(0)


def test_a_wide_sum_has_its_largest_terms_and_the_rest_and_fits(visit):
    tab = visit(small("iris", [linear(100), layer("tanh")]))
    expect(tab.status).to_have_text("Finished")
    tab.button("Examples").click()
    tab.page.locator("tbody tr").nth(3).click()
    tab.button("Output · setosa").click()
    panel = tab.page.get_by_role("region", name="Output · setosa")
    expect(panel).to_contain_text("The other 68 together")
    panel.get_by_role("rowheader").first.click()
    for size in (LAPTOP, PHONE):
        tab.page.set_viewport_size(size)
        tab.page.wait_for_timeout(300)
        assert misfits(tab.page) == []


def test_a_picture_is_nudged_until_the_network_is_fooled(visit, server):
    tab = visit(small("digits", [linear(32), layer("relu")], epochs=10))
    expect(tab.status).to_have_text("Finished")
    tab.button("Which pixels count?").click()
    tab.page.get_by_text("is enough to fool it").click()
    size = int(tab.page.get_by_role("dialog").get_by_role("slider").input_value()) / 100
    answer = server.post(
        f"/runs/{tab.run_id}/saliency", {"split": "val", "index": 0, "nudge": size}
    )
    nudged = tab.page.get_by_test_id("nudged")
    assert answer["nudged"]["prediction"] != answer["prediction"]
    expect(nudged).to_contain_text(f"{answer['nudged']['prediction']}, at")
    shown = tab.pixels(nudged.locator("canvas"))[..., 3].flatten()
    assert shown == pytest.approx(np.array(answer["nudged"]["pixels"]) * 255 / 16, abs=1)
    signs = np.sign(tab.painted(tab.page.get_by_test_id("saliency")).flatten())
    assert (signs * np.sign(answer["gradient"]) >= 0).all()
    assert eventually(signs.any)
