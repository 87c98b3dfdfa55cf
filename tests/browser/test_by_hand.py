"""Weights that are dragged or typed in the page, and what becomes of them."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.server import eventually
from tests.support.specs import layer, linear, small

XOR = {"0.weight": [[1, 1], [-1, -1], [1, -1], [-1, 1]], "2.weight": [[1, 1, -1, -1]]}
BLANK = small("xor", [linear(4), layer("relu")]) | {"init": {"scheme": "zeros"}}


def finished(visit, spec):
    tab = visit(spec)
    expect(tab.status).to_have_text("Finished")
    return tab, tab.page.get_by_role("complementary", name="Weights by hand")


def type_weight(tab, name, value):
    box = tab.page.get_by_role("spinbutton", name=name, exact=True)
    box.fill(str(value))
    box.press("Enter")


def test_xor_is_built_by_hand_shared_and_trained_on(visit, server):
    tab, strip = finished(visit, BLANK)
    tab.page.get_by_label("Timeline").fill("0")
    tab.button("Parameters").click()
    for name, rows in XOR.items():
        tab.button(name).click()
        for (row, column), value in np.ndenumerate(rows):
            type_weight(tab, f"{name}[{row}, {column}]", value)
    expect(strip).to_contain_text("12 weights changed")
    expect(strip).to_contain_text("→ 100.0%")
    assert tab.surface()[[40, 40], [40, 215]].round().tolist() == [-1, 1]

    eventually(lambda: XOR.items() <= tab.spec.get("weights", {}).items())
    student = visit(url=tab.page.url)
    expect(student.status).to_have_text("Paused")
    eventually(lambda: student.surface()[40, 215] > 0.9)

    first = tab.run_id
    tab.button("Train on").click()
    run = server.wait(eventually(lambda: tab.run_id != first and tab.run_id))
    assert (run["status"], run["spec"]["weights"]["0.weight"]) == ("finished", XOR["0.weight"])
    assert server.get(f"/runs/{run['id']}/metrics")[0]["val_accuracy"] > 0.95
    assert "weights" not in server.get(f"/runs/{first}")["spec"]


def test_a_wire_is_dragged_and_no_edit_loses_the_change(visit, server):
    tab, strip = finished(visit, small(layers=[linear(1), layer("tanh")]))
    trained = server.get(f"/runs/{tab.run_id}/weights")["weights"]
    before = tab.surface()
    x, y = np.mean([tab.spot(tab.units("0")), tab.spot(tab.units("output"))], axis=0)
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x, y - 150, steps=5)
    eventually(lambda: np.abs(tab.surface() - before).max() > 0.02, 20)
    tab.page.mouse.up()
    ((dragged,),) = eventually(lambda: tab.spec.get("weights"))["2.weight"]
    assert dragged > trained["2.weight"][0][0]

    tab.page.get_by_role("switch", name="Tanh on").click()
    tab.expect_layers("1 -tanh")
    assert tab.spec["weights"]["1.weight"][0][0] == pytest.approx(dragged, rel=0.5)
    assert tab.spec["weights"]["0.bias"] == trained["0.bias"]
    kept = tab.spec
    tab.button("Units: more").click()
    expect(tab.page.get_by_text("do not fit this edit")).to_be_visible()
    eventually(lambda: "weights" not in tab.spec)
    tab.button("Undo").click()
    eventually(lambda: tab.spec == kept)
    expect(strip).to_contain_text("starts from weights that were set by hand")
    tab.button("Forget them").click()
    eventually(lambda: "weights" not in tab.spec)


def test_a_silenced_unit_shows_what_it_contributed(visit):
    tab = visit(BLANK | {"weights": XOR})
    expect(tab.status).to_have_text("Paused")
    eventually(lambda: tab.surface()[40, 215] > 0.9)
    tab.button("Layer 1 · unit 0").click()
    tab.page.get_by_role("switch", name="Silence this unit").click()
    eventually(lambda: abs(tab.surface()[40, 215]) < 0.1)
    assert tab.surface()[215, 40] > 0.9
    tab.button("Put back").click()
    eventually(lambda: tab.surface()[40, 215] > 0.9)


def test_a_large_network_can_be_changed_but_not_trained_on(visit):
    tab, strip = finished(visit, small(layers=[linear(120), linear(100)], epochs=1))
    run_id = tab.run_id
    tab.units("output").click()
    type_weight(tab, "2.bias[0]", 50)
    expect(strip).to_contain_text("too large to train on")
    tab.button("Play").click()
    eventually(lambda: tab.surface().min() > 0.9)
    assert tab.run_id == run_id


def test_undo_and_reset_take_a_change_back_and_do_not_lose_it(visit):
    tab, strip = finished(visit, small())
    run_id = tab.run_id

    def change():
        tab.units("output").click()
        type_weight(tab, "2.bias[0]", 5)
        eventually(lambda: "weights" in tab.spec)

    change()
    tab.button("Undo").click()
    expect(strip).to_have_count(0)
    assert tab.run_id == run_id

    change()
    tab.button("Reset").click()
    expect(tab.status).to_have_text("Paused")
    expect(strip).to_have_count(0)
    tab.button("Undo").click()
    assert eventually(lambda: tab.spec.get("weights"))["2.bias"] == [5]


def test_a_weight_can_be_typed_while_the_run_trains_and_space_follows(visit):
    tab = visit(small(epochs=None))
    tab.expect_epoch(3)
    tab.units("output").click()
    box = tab.page.get_by_role("spinbutton", name="2.bias[0]")
    box.click()
    box.press("Control+a")
    box.press_sequentially("125", delay=150)
    box.press("Enter")
    assert eventually(lambda: tab.spec.get("weights"))["2.bias"] == [125]
    with tab.page.expect_response("**/spaces") as answered:
        tab.button("Space").click()
    assert set(answered.value.json()["predicted"]) == {1}
