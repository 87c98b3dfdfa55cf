import base64
import io
import json
import re
from contextlib import contextmanager
from urllib.parse import quote

import numpy as np
from PIL import Image
from playwright.sync_api import Locator, expect

from tests.support.server import eventually

DATA_MENU = re.compile("^(Data set|数据集): ")


def outline(layers):
    """Layers in short, such as `8 relu (8 -tanh)`, where a minus is switched off."""

    def word(layer):
        if layer["type"] == "residual":
            return f"({outline(layer['layers'])})"
        return str(layer["units"]) if layer["type"] == "linear" else layer["type"]

    return " ".join(("" if layer["enabled"] else "-") + word(layer) for layer in layers)


class Playground:
    """The page, as a person uses it."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.status = page.get_by_test_id("status")
        self.epoch = page.get_by_test_id("epoch")

    def open(self, url, spec=None):
        self.page.goto(f"{url}/#spec={quote(json.dumps(spec))}" if spec else url)
        expect(self.lane("output")).to_be_attached()
        return self

    def duplicate(self):
        """Another tab, with copies of this one's address, history entry and session storage."""
        with self.page.expect_popup() as popup:
            state = self.page.evaluate("open(), JSON.stringify(history.state)")
        popup.value.add_init_script(f"history.replaceState({state}, '')")
        return Playground(popup.value).open(self.page.url)

    def give(self, text, name="houses.csv"):
        file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
        self.page.locator("input[type=file]").set_input_files(file)

    def expect_refusals(self):
        """Chromium logs every 4xx answer, also those that the page asks for and shows."""
        self.errors[:] = [error for error in self.errors if "status of 422" not in error]

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def chip(self, name):
        """Of the palette, which keeps the rarer ones a click away."""
        palette = self.page.get_by_role("group", name="Layers to add")
        if not self.button(name, palette).count():
            self.button("Others", palette).click()
        return self.button(name, palette)

    @property
    def popover(self):
        return self.page.locator("[popover=auto]:popover-open, [popover='']:popover-open")

    def pick(self, opener, name):
        """From what a button opens, such as `Menu`, the data's menu or a layer's name."""
        (opener if isinstance(opener, Locator) else self.button(opener)).click()
        self.button(name, self.popover).click()

    def choose_data(self, name):
        self.pick(DATA_MENU, name)

    @contextmanager
    def opened(self, opener):
        self.button(opener).click()
        yield self.popover
        self.page.keyboard.press("Escape")

    def set_data(self, label, value):
        with self.opened(DATA_MENU) as menu:
            self.enter(label, value, menu)

    def set_speed(self, speed):
        with self.opened("More") as more:
            more.get_by_label("Speed").select_option(speed)

    def toggle_endless(self):
        with self.opened("More") as more:
            more.get_by_role("switch", name="Until stopped").click()

    def lane(self, key):
        return self.page.locator(f'[data-lane="{key}"]')

    def units(self, key):
        return self.lane(key).locator("[data-unit]")

    def handle(self, key):
        return self.page.locator(f'[data-handle="{key}"]')

    def enter(self, label, value, within=None):
        box = (within or self.page).get_by_label(label, exact=True)
        box.fill(str(value))
        box.press("Enter")

    def spot(self, target, across=0.5, down=0.5):
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        return box["x"] + box["width"] * across, box["y"] + box["height"] * down

    def drag(self, source, target, across=0.1, down=0.5):
        """By default to the left part of `target`, which drops before it."""
        mouse = self.page.mouse
        mouse.move(*self.spot(source))
        mouse.down()
        mouse.move(*self.spot(target, across, down), steps=4)
        mouse.up()

    @property
    def spec(self):
        """From the address bar."""
        packed = self.page.evaluate("location.hash").removeprefix("#spec=").partition("&")[0]
        return json.loads(base64.urlsafe_b64decode(packed + "=="))

    @property
    def run_id(self):
        return eventually(lambda: self.page.evaluate("history.state?.run"))

    def expect_layers(self, expected):
        try:
            eventually(lambda: outline(self.spec["layers"]) == expected, 10)
        finally:
            assert outline(self.spec["layers"]) == expected

    def expect_epoch(self, at_least):
        eventually(lambda: int(self.epoch.inner_text().replace(",", "")) >= at_least)

    def stroke(self, target, shares):
        """Through points given as shares of the target's width and height."""
        box, mouse = target.bounding_box(), self.page.mouse
        points = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in shares]
        mouse.move(*points[0])
        mouse.down()
        for point in points[1:]:
            mouse.move(*point, steps=15)
        mouse.up()

    def pixels(self, canvas):
        encoded = canvas.evaluate("canvas => canvas.toDataURL()").partition(",")[2]
        return np.array(Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGBA"), int)

    def painted(self, canvas):
        """How opaque each pixel is: positive where it is blue, and negative where orange."""
        red, _, blue, alpha = np.moveaxis(self.pixels(canvas), 2, 0)
        return np.sign(blue - red) * alpha / 255

    def surface(self):
        """The painted boundary, from -1 for class 0 to 1 for class 1."""
        return 2 * self.painted(self.page.get_by_test_id("surface"))
