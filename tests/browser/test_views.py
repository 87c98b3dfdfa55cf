"""What the page shows, against the same experiment trained by hand in PyTorch."""

import re

import numpy as np
import pytest
import torch
from PIL import Image
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix

from mlplab.spec.experiment import Spec
from scripts.environment import ROOT
from tests.support import by_hand
from tests.support.page import DATA_MENU
from tests.support.server import eventually
from tests.support.specs import layer, linear, small

SPEC = small(layers=[linear(3), layer("tanh")], epochs=20)


@pytest.fixture
def in_pytorch(datasets):
    def train(spec, epochs=None):
        data = Spec.model_validate(spec).data
        model, rows = by_hand.model_of(spec, data.problem), datasets.get(data)
        settings = {**spec["train"], "epochs": epochs or spec["train"]["epochs"]}
        return model, rows, by_hand.train(model, settings, rows, data.problem.task)

    return train


def finished(visit, spec, **options):
    tab = visit(spec, **options)
    expect(tab.status).to_have_text("Finished")
    return tab


def grid(side):
    steps = torch.linspace(-6, 6, side)
    return torch.cartesian_prod(-steps, steps).flip(1)


def test_units_weights_and_the_boundary_now_and_earlier(visit, in_pytorch):
    tab = finished(visit, SPEC)
    card, unit = tab.page.get_by_role("tooltip"), tab.lane("0").locator('[data-unit="2"]')
    for epoch in (20, 4):
        tab.page.get_by_label("Timeline").fill(str(epoch))
        expect(tab.epoch).to_have_text(str(epoch))
        model = in_pytorch(SPEC, epoch)[0].requires_grad_(False)

        tab.lane("0").locator('[data-unit="1"]').hover()
        expect(card).to_contain_text(f"Bias {model[0].bias[1]:#.6g}")
        expect(card.locator("canvas")).to_be_visible()

        output = model[:2](grid(24))[:, 2].view(24, 24)
        shade = output.sign() * (output.abs() / output.abs().max()) ** 0.6
        assert np.abs(tab.painted(unit.locator("canvas")) / 0.85 - shade.numpy()).max() < 0.05
        sureness = 2 * model(grid(256)).sigmoid().view(256, 256) - 1
        assert np.abs(tab.surface() - sureness.numpy()).max() < 0.05

        # The middle of the wire from the last hidden unit to the output.
        tab.page.mouse.move(*np.mean([tab.spot(unit), tab.spot(tab.units("output"))], axis=0))
        expect(card).to_contain_text(f"weight[0, 2] = {model[2].weight[0, 2]:#.6g}")
    tab.button("Back to now").click()
    expect(tab.epoch).to_have_text("20")


def test_the_arrow_keys_go_from_snapshot_to_snapshot(visit, server):
    tab = visit(small(epochs=2000))
    tab.set_speed("full")
    expect(tab.status).to_have_text("Finished")
    snapshots = server.get(f"/runs/{tab.run_id}/view")["snapshots"]
    *_, third, second, last = (epoch for epoch in snapshots if epoch < 2000)
    timeline = tab.page.get_by_label("Timeline")

    timeline.fill(str(second + 1))
    expect(tab.epoch).to_have_text(f"{second:,}")
    left, right = "ArrowLeft", "ArrowRight"
    for key, epoch in [(left, third), (right, second), (right, last), (right, 2000), (left, last)]:
        timeline.press(key)
        expect(tab.epoch).to_have_text(f"{epoch:,}")

    heading = tab.page.get_by_role("figure", name="Accuracy").locator("figcaption > b")
    expect(heading).to_contain_text(f"at {last:,}")
    assert heading.evaluate("heading => heading.scrollWidth <= heading.clientWidth")


def test_the_page_fits_a_phone(visit):
    tab = finished(visit, SPEC, viewport={"width": 390, "height": 740})
    tab.page.get_by_label("Timeline").fill("4")
    expect(tab.button("Back to now")).to_be_in_viewport(ratio=1)
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_confusion_matrix_and_its_cells(visit, in_pytorch):
    spec = small("iris", epochs=2)
    model, data, _ = in_pytorch(spec)
    counts = confusion_matrix(data.targets[data.val], model(data.inputs(data.val)).argmax(dim=1))
    tab = finished(visit, spec)
    cells = tab.page.get_by_role("button", name="taken for")
    expect(cells).to_have_text([str(count or "") for count in counts.flatten()])

    worst = int((counts * (1 - np.eye(3))).argmax())
    cells.nth(worst).click()
    expect(tab.page.locator("tbody tr s")).to_have_count(int(counts.flat[worst]))
    tab.button("Back").click()
    tab.button("Mistakes").click()
    expect(tab.page.locator("tbody tr")).to_have_count(int(counts.sum() - counts.trace()))


def test_health_and_the_parameter_table(visit, in_pytorch):
    model, data, _ = in_pytorch(SPEC)
    loss = torch.nn.BCEWithLogitsLoss()(model(data.inputs(data.train)), data.targets[data.train])
    (gradient,) = torch.autograd.grad(loss, model[0].weight)
    tab = finished(visit, SPEC)
    tab.button("Health").click()
    expect(tab.page.locator('[data-health="0"]')).to_contain_text(
        f"gradient {gradient.norm():#.3g}"
    )
    expect(tab.page.locator('[data-health="1"]')).to_contain_text("% saturated")

    tab.button("Parameters").click()
    rows = [f"{name} {list(each.shape)} {each.numel()}" for name, each in model.named_parameters()]
    expect(tab.page.locator("tbody tr")).to_contain_text(rows, use_inner_text=True)


def test_the_pad(visit, in_pytorch):
    spec = small("mnist", [linear(32), layer("relu")], epochs=3)
    model, data, _ = in_pytorch(spec)
    tab = visit(spec)
    tab.button("Train").click()
    expect(tab.status).to_have_text("Finished")
    tab.button("Draw").click()
    pad = tab.page.get_by_test_id("pad")
    tab.stroke(pad, [(0.1, 0.1), (0.35, 0.1), (0.2, 0.45)])

    def agrees():
        seen = tab.page.get_by_test_id("seen").locator("canvas")
        pixels = torch.tensor(tab.pixels(seen)[..., 3]).float()
        expected = model(data.prepare(pixels.view(1, -1))).softmax(dim=1)[0]
        digit, share = re.findall(r"[\d.]+", tab.page.get_by_test_id("guess").inner_text())
        is_centred = pixels.any(dim=1).sum() == 20 and pixels[:2].sum() == 0
        return is_centred and (int(digit), float(share)) == (
            expected.argmax(),
            pytest.approx(100 * expected.max().item(), abs=1),
        )

    eventually(agrees, 20)
    assert tab.lane("0").locator("[data-level]").count() == 32
    expect(tab.lane("input")).to_contain_text("Your drawing")
    tab.button("Wipe the pad").click()
    expect(tab.lane("input")).to_contain_text("Label: ")


def test_painting_data(visit, server):
    tab = visit()
    tab.choose_data("Paint")
    tab.button("Clear").click()
    expect(tab.page.get_by_role("alert")).to_contain_text("Give at least 5")
    expect(tab.status).to_have_text("Not trained yet")
    plane = tab.page.get_by_test_id("painter")
    for label, height in enumerate([0.2, 0.5, 0.8]):
        tab.button(f"Class {label}").click()
        tab.stroke(plane, [(0.2, height), (0.8, height)])
    eventually(lambda: {label for _, _, label in tab.spec["data"]["points"]} == {0, 1, 2})
    eventually(lambda: server.get(f"/runs/{tab.run_id}")["spec"] == tab.spec)
    tab.expect_epoch(40)
    rows = [{"x1": 0, "x2": x2} for x2 in (3.6, 0, -3.6)]
    assert server.post(f"/runs/{tab.run_id}/predict", {"rows": rows})["predictions"] == [0, 1, 2]

    tab.button("Erase").click()
    tab.stroke(plane, [(0.1, 0.8), (0.9, 0.8)])
    eventually(lambda: {label for _, _, label in tab.spec["data"]["points"]} == {0, 1})
    tab.expect_refusals()


def test_a_new_rate_and_a_new_speed_go_to_the_run_under_way(visit, server):
    tab = visit(small(epochs=300))
    tab.set_speed("slow")
    tab.expect_epoch(3)
    run_id = tab.run_id
    tab.button("Learning rate: more").click()
    (change,) = eventually(lambda: tab.spec["train"]["lr_changes"])
    assert (change["lr"], tab.spec["train"]["lr"]) == (0.03, 0.01)
    tab.set_speed("full")
    expect(tab.status).to_have_text("Finished")
    assert (tab.run_id, server.get(f"/runs/{run_id}")["spec"]) == (run_id, tab.spec)

    tab.button("Reset").click()
    tab.button("One epoch").click()
    expect(tab.epoch).to_have_text("1")
    expect(tab.page.get_by_label("Learning rate", exact=True)).to_have_value("0.03")
    trained = server.get(f"/runs/{tab.run_id}")["spec"]["train"]
    assert (trained["lr"], trained["lr_changes"]) == (0.03, [])

    tab.toggle_endless()
    tab.expect_epoch(400)
    assert server.get(f"/runs/{tab.run_id}")["attended"]


def test_pointing_at_a_curve_and_zooming(visit, in_pytorch):
    curve = in_pytorch(SPEC)[2]
    tab = finished(visit, SPEC)
    with tab.opened("Curves") as options:
        options.get_by_role("switch", name="Log scale").click()
        options.get_by_label("Smooth").fill("0.5")
    chart = tab.page.get_by_role("figure", name="Loss").locator(".u-over")

    def expect_at_the_middle(epoch):
        tab.page.mouse.move(*tab.spot(chart, 0.49), steps=2)
        expect(tab.page.get_by_test_id("val-loss")).to_have_text(
            f"{curve[epoch - 1]['val_loss']:#.3g}"
        )

    expect_at_the_middle(10)
    tab.stroke(chart, [(0.02, 0.5), (0.39, 0.5)])
    expect(tab.button("Zoom out")).to_be_visible()
    expect_at_the_middle(4)


@pytest.mark.parametrize("name", ["Network", "Boundary", "Loss"])
def test_saving_a_plot(visit, name):
    tab = finished(visit, SPEC)
    with tab.page.expect_download() as saved:
        tab.pick("Menu", f"Save image: {name}")
    red, _, blue = np.array(Image.open(saved.value.path()).convert("RGB"), int).T
    assert (blue - red > 60).mean() > 0.003


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, scheme):
    block = layer(
        "residual", layers=[linear(8), layer("batchnorm"), layer("dropout", enabled=False)]
    )
    tab = finished(visit, small("blobs", [linear(8), layer("relu"), block]), color_scheme=scheme)
    assert tab.page.evaluate("document.documentElement.dataset.theme") == scheme
    tab.page.evaluate(
        (ROOT / "frontend/node_modules/axe-core/axe.min.js").read_text("utf-8") + ";0"
    )
    findings = []
    for buttons in (
        [],
        ["Health", "Confusion", "More"],
        ["Parameters", "Mistakes", "Menu", "JSON"],
        ["Network", "Layer 1 · unit 0", DATA_MENU],
        ["Paint"],
        [DATA_MENU, "Digits", "Draw"],
        ["Presets"],
        ["Close", "Runs"],
    ):
        for name in buttons:
            tab.button(name).click()
        tab.page.wait_for_timeout(300)
        violations = tab.page.evaluate("axe.run({preload: false}).then(all => all.violations)")
        findings += [
            (each["id"], node["html"][:120], node["failureSummary"])
            for each in violations
            if each["impact"] in ("serious", "critical")
            for node in each["nodes"]
        ]
    assert findings == []
