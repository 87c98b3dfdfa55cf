"""Choosing other data loses nothing that the user made."""

import numpy as np
from playwright.sync_api import expect

from tests.support.page import DATA_MENU, outline
from tests.support.server import eventually
from tests.support.specs import layer, linear, small
from tests.support.tables import as_csv, houses

ORANGE, GREEN, RED = (230, 140, 0), (0, 158, 115), (213, 94, 0)


def choose(tab, label, name):
    tab.choose_data(label)
    eventually(lambda: tab.spec["data"]["name"] == name, 20)
    return tab.spec


def starter(server, name):
    return next(each["spec"] for each in server.get("/datasets") if each["name"] == name)


def test_an_untouched_starter_gives_way_to_the_next(visit, server):
    tab = visit()
    tab.set_data("Points", 300)
    for label, name in (("Circle", "circle"), ("MNIST", "mnist"), ("Sine", "sine")):
        assert choose(tab, label, name) == starter(server, name)
        expect(tab.button("Use the starter")).to_have_count(0)


def test_an_own_network_is_kept_and_the_starter_is_one_click_away(visit, server):
    tab = visit(small("circle", [linear(16), layer("relu")], epochs=7))
    offer = tab.button("Use the starter")
    choose(tab, "XOR", "xor")  # Whose starter has the same layers.
    tab.page.reload()
    spec = choose(tab, "Spiral", "spiral")
    assert (outline(spec["layers"]), spec["train"]["epochs"]) == ("16 relu", 7)
    expect(tab.page.get_by_text("Your network was kept.")).to_be_visible()

    offer.click()
    eventually(lambda: tab.spec == starter(server, "spiral"))
    expect(offer).to_have_count(0)
    tab.button("Undo").click()
    expect(offer).to_be_visible()
    tab.button("Keep mine").click()
    expect(offer).to_have_count(0)
    eventually(lambda: tab.spec == spec)


def test_what_cannot_suit_other_data_stays_behind_and_comes_back(visit, server):
    layers = [layer("residual", layers=[layer("periodic", columns=1)]), linear(4)]
    data = {"name": "plane", "features": ["x1", "x1*x2"]}
    tab = visit(small(data, layers, loss="huber", optimizer="sgd", epochs=2000, batch_size=None))

    def settings(spec):
        return [spec["train"][key] for key in ("optimizer", "loss", "epochs", "batch_size")]

    spec = choose(tab, "MNIST", "mnist")
    assert settings(spec) == ["sgd", None, 10, 64]
    assert spec["layers"][0]["layers"][0]["columns"] is None
    assert choose(tab, "Sine", "sine")["data"]["features"] == ["x1"]
    spec = choose(tab, "Cones", "cones")
    assert settings(spec) == ["sgd", "huber", 2000, None]
    assert spec["data"]["features"] == data["features"]

    tab = visit(small(label_smoothing=0.1))
    assert choose(tab, "Plane", "plane")["train"]["label_smoothing"] == 0


def test_an_own_network_goes_to_a_table_and_a_suggested_one_stays_there(visit, server):
    tab = visit(small(layers=[linear(5), layer("tanh")], label_smoothing=0.1))
    tab.button("Your own table").click()
    tab.give(as_csv(houses()))
    tab.button("Keep my network").click()
    data = eventually(lambda: "target" in tab.spec["data"] and tab.spec["data"])
    tab.expect_layers("5 tanh")

    tab = visit(server.post("/suggest", {"data": data}))
    assert choose(tab, "Circle", "circle") == starter(server, "circle")


def test_a_painting_comes_back_in_its_own_colours(visit, server):
    tab = visit(small("drawn", epochs=60, lr=0.05))
    plane, alert = tab.page.get_by_test_id("painter"), tab.page.get_by_role("alert")

    def paint(label, height):
        tab.button(f"Class {label}").click()
        tab.stroke(plane, [(0.2, height), (0.8, height)])

    tab.button("Clear").click()
    paint(0, 0.2)
    expect(alert).to_contain_text("second colour")
    choose(tab, "Iris", "iris")
    choose(tab, "Paint", "drawn")
    tab.page.reload()
    expect(alert).to_contain_text("second colour")
    paint(2, 0.5)
    paint(5, 0.8)
    eventually(lambda: {label for _, _, label in tab.spec["data"]["points"]} == {0, 2, 5})
    painting = tab.spec["data"]

    choose(tab, "Circle", "circle")
    expect(tab.page.get_by_text("test", exact=True)).to_have_count(0)
    tab.page.reload()
    assert choose(tab, "Paint", "drawn")["data"] == painting
    expect(tab.page.get_by_text("test", exact=True)).to_be_visible()

    def has_the_painted_colours():
        shades = tab.pixels(tab.page.get_by_test_id("surface"))[[51, 128, 205], 128, :3]
        return np.abs(shades - [ORANGE, GREEN, RED]).max() < 6

    eventually(has_the_painted_colours, 20)
    dots = tab.pixels(tab.page.get_by_test_id("points"))
    for x1, x2, _ in painting["points"]:
        assert dots[int((6 - x2) / 12 * len(dots)), int((6 + x1) / 12 * len(dots)), 3] == 255
    tab.expect_refusals()


def test_the_run_before_is_no_ghost_for_another_task_or_loss(visit):
    tab = visit(small({"name": "random", "task": "classification"}))
    ghost = tab.page.get_by_text("Is the gap real?")

    def after(change):
        expect(tab.status).to_have_text("Finished")
        before = tab.run_id
        change()
        eventually(lambda: tab.run_id != before)

    def choose_a_task():
        with tab.opened(DATA_MENU) as menu:
            menu.get_by_label("Task", exact=True).select_option("regression")

    def choose_a_loss():
        tab.button("More").click()
        tab.page.get_by_role("combobox", name="Loss").select_option("l1")

    for seed, change in enumerate(
        [
            lambda: tab.set_data("Classes", 5),
            choose_a_task,
            choose_a_loss,
        ],
        start=1,
    ):
        after(lambda seed=seed: tab.set_data("Data seed", seed))
        expect(ghost).to_be_visible()
        after(change)
        expect(ghost).to_have_count(0)
