"""Records the README's animation from a warm server on port 8000."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from scripts.environment import ROOT
from scripts.tools import system_chromium

SIZE = (1024, 576)

frames: list[Image.Image] = []
durations: list[int] = []

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=system_chromium())
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script('sessionStorage.speed = "full"')
    page.goto("http://127.0.0.1:8000")
    page.get_by_test_id("test-score").wait_for()

    def show(ms: int) -> None:
        page.evaluate("document.activeElement.blur()")
        page.wait_for_timeout(1000)
        frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB").resize(SIZE))
        durations.append(ms)

    for epoch in (0, 3, 7, 12, 18, 24, 30, 37, 45, 55, 70, 90, 130, 200, 400):
        page.get_by_label("Timeline").fill(str(epoch))
        show(1500 if epoch == 400 else 220)
    page.get_by_label("Timeline").fill("37")
    page.get_by_role("button", name="One example").click()
    for step in (0, 2, 4, 5, 7, 9, 11):
        page.get_by_label("Steps", exact=True).fill(str(step))
        show(700)
    page.get_by_label("Timeline").fill("400")
    for view in ("Space", "Landscape"):
        page.get_by_role("button", name=view).click()
        show(2000)

# One palette for all the frames, so that what stands still costs nothing.
ends = Image.new("RGB", (SIZE[0], 4 * SIZE[1]))
for row, frame in enumerate(frames[-4:]):
    ends.paste(frame, (0, row * SIZE[1]))
palette = ends.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(
    ROOT / "docs/playground.gif", save_all=True, append_images=rest, duration=durations, loop=0
)
