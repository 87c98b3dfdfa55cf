"""Records the README's animation from a warm server on port 8000."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from scripts.environment import ROOT
from scripts.tools import system_chromium

SIZE = (1024, 576)

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=system_chromium())
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script('sessionStorage.speed = "slow"')
    page.goto("http://127.0.0.1:8000")
    page.locator("[data-unit]").first.wait_for()
    frames = []
    for _ in range(24):
        frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB").resize(SIZE))
        page.wait_for_timeout(1000)

# One palette for all the frames, so that what stands still costs nothing.
palette = frames[-1].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
durations = [160] * len(rest) + [2000]
first.save(
    ROOT / "docs/playground.gif", save_all=True, append_images=rest, duration=durations, loop=0
)
