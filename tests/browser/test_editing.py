import json
from functools import partial

from playwright.sync_api import expect

from tests.support.page import DATA_MENU
from tests.support.server import eventually
from tests.support.specs import layer, linear, small


def test_dragging_in_about_into_a_block_and_out(visit):
    tab = visit(small())
    tab.drag(tab.chip("Dropout"), tab.lane("output"))
    tab.expect_layers("8 relu dropout")
    tab.drag(tab.handle("2"), tab.lane("input"))
    tab.expect_layers("dropout 8 relu")
    tab.drag(tab.handle("0"), tab.handle("2"), down=0.1)
    tab.expect_layers("8 dropout relu")

    tab.drag(tab.chip("Residual"), tab.lane("output"))
    tab.drag(tab.chip("Linear"), tab.lane("in 3"))
    tab.expect_layers("8 dropout relu (8)")
    tab.drag(tab.handle("1"), tab.lane("3.0"))
    tab.expect_layers("8 relu (8 dropout)")
    tab.drag(tab.handle("2"), tab.lane("0"))
    tab.expect_layers("(8 dropout) 8 relu")
    tab.drag(tab.handle("0.0"), tab.lane("output"))
    tab.expect_layers("() 8 relu 8 dropout")

    tab.drag(tab.handle("0"), tab.chip("Tanh"))
    tab.expect_layers("8 relu 8 dropout")
    tab.drag(tab.chip("Tanh"), tab.handle("1"))
    tab.expect_layers("8 tanh 8 dropout")
    tab.pick(tab.handle("1"), "Remove Tanh")
    tab.expect_layers("8 8 dropout")
    tab.pick(tab.handle("1"), "Remove Linear")
    tab.expect_layers("8")


def test_a_drag_that_leads_nowhere_changes_nothing(visit):
    tab = visit(small(layers=[layer("residual", layers=[linear(2), layer("relu")])]))
    tab.drag(tab.handle("0"), tab.lane("0.0"))
    tab.drag(tab.handle("0.0"), tab.handle("0.0"), across=0.95)
    tab.drag(tab.chip("Linear"), tab.status)
    tab.drag(tab.chip("BatchNorm"), tab.chip("BatchNorm"))
    expect(tab.popover).to_have_count(0)
    tab.button("XOR").click()
    expect(tab.button("Undo")).to_have_count(0)


def test_dragging_by_touch(visit):
    tab = visit(small(), has_touch=True, viewport={"width": 1024, "height": 768})
    screen = tab.page.context.new_cdp_session(tab.page)

    def swipe(source, target):
        (x, y), (to_x, to_y) = tab.spot(source), tab.spot(target, 0.1)
        for step in range(6):
            point = {"x": x + (to_x - x) * step / 5, "y": y + (to_y - y) * step / 5}
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(tab.chip("BatchNorm"), tab.lane("0"))
    tab.expect_layers("8 batchnorm relu")
    swipe(tab.handle("2"), tab.lane("input"))
    tab.expect_layers("relu 8 batchnorm")


def test_the_keyboard_does_all_that_dragging_does(visit):
    tab = visit(small())
    tab.chip("Residual").press("Enter")
    tab.handle("1").focus()
    for key, layers in [
        ("ArrowRight", "8 (relu)"),
        ("ArrowRight", "8 () relu"),
        ("ArrowLeft", "8 (relu)"),
        ("ArrowLeft", "8 relu ()"),
        ("ArrowLeft", "relu 8 ()"),
        ("Delete", "8 ()"),
        ("Control+z", "relu 8 ()"),
        ("Control+z", "8 relu ()"),
        ("Control+Shift+z", "relu 8 ()"),
    ]:
        tab.page.keyboard.press(key)
        tab.expect_layers(layers)


def test_widths_kinds_and_switches_with_undo(visit):
    tab = visit(small())
    tab.button("Units: more").click()
    for name, shape in [("Output", "12 → 1, 13 parameters"), ("Linear", "2 → 12, 36 parameters")]:
        tab.button(name).first.click()
        expect(tab.popover).to_contain_text(shape)
    tab.page.keyboard.press("Escape")
    tab.pick(tab.handle("1"), "GELU")
    tab.page.get_by_role("switch", name="GELU on").click()
    tab.expect_layers("12 -gelu")
    for _ in range(2):
        tab.button("Undo").click()
    tab.expect_layers("12 relu")
    tab.button("Redo").click()
    tab.expect_layers("12 gelu")


def test_flags_stand_on_the_layers_that_they_concern(visit):
    tab = visit(small("iris", [linear(8), linear(8), layer("relu"), linear(3)]))
    expect(tab.lane("0")).to_contain_text("No activation")
    expect(tab.lane("3")).to_contain_text("Repeats output")
    expect(tab.lane("3")).to_contain_text("No activation")
    expect(tab.lane("1")).not_to_contain_text("No activation")
    tab.button("Output").click()
    expect(tab.popover.get_by_role("button", name="Remove")).to_have_count(0)


def test_typing_widths(visit):
    tab = visit(small())
    tab.enter("Widths", "2，6，4，1")
    tab.expect_layers("6 relu 4 relu")
    tab.enter("Widths", "784,512,256,10")
    tab.expect_layers("512 relu 256 relu")
    assert tab.spec["data"]["name"] == "mnist"
    expect(tab.page.get_by_test_id("parameters")).to_have_text("535,818 parameters")

    tab.enter("Widths", "4-8-1")
    expect(tab.page.get_by_role("alert")).to_contain_text("784 inputs and 10 outputs")
    tab.button("Use random data of the shape I typed").click()
    expect(tab.page.get_by_test_id("parameters")).to_have_text("49 parameters")


def test_the_json_and_the_picture_keep_in_step(visit):
    tab = visit(small())
    tab.pick("Menu", "JSON")
    editor = tab.page.get_by_label("Spec as JSON")
    tab.chip("Dropout").click()
    tab.expect_layers("8 relu dropout")
    assert json.loads(editor.input_value()) == tab.spec

    editor.fill(json.dumps(small(layers=[layer("linear", unit=3)])))
    expect(tab.page.get_by_role("alert")).to_contain_text('Did you mean "units"?')
    tab.expect_layers("8 relu dropout")
    typed = json.dumps(small("iris", [linear(3), layer("tanh")]))
    editor.fill(typed)
    expect(tab.page.get_by_label("Widths")).to_have_value("4, 3, 3")
    expect(editor).to_have_value(typed)
    tab.expect_refusals()


def test_a_refused_edit_is_explained_and_can_be_undone(visit):
    tab = visit(small())
    expect(tab.status).to_have_text("Finished")
    tab.enter("Units", 99_999)
    expect(tab.page.get_by_role("alert")).to_contain_text("Linear, Units: 99999 is not allowed")
    expect(tab.button("Play")).to_be_disabled()
    tab.page.keyboard.press("Control+z")
    expect(tab.page.get_by_role("alert")).to_have_count(0)
    expect(tab.page.get_by_label("Units", exact=True)).to_have_value("8")
    tab.expect_refusals()


def test_data_and_training_settings_reach_the_spec(visit, server):
    tab = visit(small())
    tab.choose_data("Blobs")
    tab.pick(DATA_MENU, "Classes: more")
    tab.page.keyboard.press("Escape")
    tab.pick("Input", "x₁x₂")
    tab.page.get_by_label("Optimizer").select_option("sgd")
    tab.button("More").click()
    tab.enter("Momentum", 0.9)
    tab.page.get_by_label("Initialisation").select_option("normal")
    tab.enter("Deviation", 0.2)
    tab.enter("Epochs", 3)
    eventually(lambda: server.get(f"/runs/{tab.run_id}")["spec"]["train"]["epochs"] == 3)
    expect(tab.status).to_have_text("Finished")

    spec = server.get(f"/runs/{tab.run_id}")["spec"]
    assert (spec["data"]["classes"], spec["data"]["features"]) == (5, ["x1", "x2", "x1*x2"])
    assert (spec["train"]["optimizer"], spec["train"]["momentum"]) == ("sgd", 0.9)
    assert (spec["init"]["scheme"], spec["init"]["std"]) == ("normal", 0.2)


def test_an_activations_setting_goes_with_its_type(visit, server):
    tab = visit(small())
    tab.handle("1").click()
    expect(tab.page.get_by_label("Slope", exact=True)).to_have_count(0)
    tab.button("Leaky ReLU").click()
    tab.handle("1").click()
    tab.enter("Slope", 0.3)
    eventually(lambda: server.get(f"/runs/{tab.run_id}")["spec"]["layers"][1].get("slope") == 0.3)
    tab.button("GELU").click()
    tab.expect_layers("8 gelu")


def test_each_optimizer_and_task_offers_its_own_settings(visit, server):
    tab = visit(small("random"))
    field = partial(tab.page.get_by_label, exact=True)

    def trains_with(**train):
        eventually(
            lambda: train.items() <= server.get(f"/runs/{tab.run_id}")["spec"]["train"].items()
        )

    tab.enter("Batch size", "")
    tab.button("More").click()
    expect(field("Momentum")).to_have_count(0)
    expect(field("Loss function")).to_have_count(0)
    tab.enter("β₂", 0.9)
    tab.enter("Label smoothing", 0.1)
    trains_with(batch_size=None, betas=[0.9, 0.9], label_smoothing=0.1)

    field("Optimizer").select_option("sgd")
    expect(tab.page.get_by_text("This optimizer ignores β₁ and β₂.")).to_be_visible()
    tab.page.get_by_role("switch", name="Nesterov").click()
    tab.enter("β₂", 0.999)
    expect(field("β₂")).to_have_count(0)
    trains_with(optimizer="sgd", nesterov=True, momentum=0.9)

    field("Optimizer").select_option("adagrad")
    tab.button(DATA_MENU).click()
    field("Task").select_option("regression")
    tab.button("More").click()
    field("Loss function").select_option("huber")
    trains_with(optimizer="adagrad", loss="huber", label_smoothing=0)
    expect(tab.lane("output")).to_contain_text("Huber loss")


def test_an_end_that_is_taken_away_comes_back_with_its_schedule(visit):
    tab = visit(small(epochs=7, schedule="cosine"))

    def expect_training(*wanted):
        eventually(lambda: (tab.spec["train"]["epochs"], tab.spec["train"]["schedule"]) == wanted)

    tab.toggle_endless()
    expect_training(None, "constant")
    tab.toggle_endless()
    expect_training(7, "cosine")
    tab.enter("Epochs", "")
    expect_training(None, "constant")
    tab.enter("Epochs", 9)
    expect_training(9, "cosine")


def test_undo_while_typing_is_the_boxs_own(visit):
    tab = visit(small())
    tab.chip("Dropout").click()
    box = tab.page.get_by_label("Batch size", exact=True)
    before = box.input_value()
    box.press("End")
    box.press("7")
    box.press("Control+z")
    expect(box).to_have_value(before)
    tab.expect_layers("8 relu dropout")
