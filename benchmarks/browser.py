"""What a watching page costs a run at full speed, and how smoothly the page itself goes."""

import time
from statistics import median
from urllib.parse import quote

from playwright.sync_api import Browser, sync_playwright

from benchmarks.product import Product
from benchmarks.workloads import WORKLOADS, with_epochs
from mlplab.spec.experiment import Spec
from mlplab.spec.shorthand import experiment, stack
from scripts.tools import system_chromium

_WATCHED = {
    "spiral, 2-16-16-1": experiment("spiral", stack([16, 16], "relu"), epochs=5000),
    "spiral, 2-1024-1024-1": experiment("spiral", stack([1024] * 2, "relu"), lr=0.001, epochs=150),
    "mnist, 3 epochs": with_epochs(WORKLOADS["mnist"].spec, 3),
    "parabola, 100,000 epochs": with_epochs(WORKLOADS["parabola"].spec, 100_000),
}

_COUNT_FRAMES = """
sessionStorage.speed = "full";
window.frameCount = 0;
(function count() { frameCount++; requestAnimationFrame(count); })();
"""
_PICTURES = "performance.getEntriesByType('resource').filter(r => r.name.includes('/view')).length"


def watch(product: Product, repeats: int) -> None:
    print("\n| Watched run | Extra time (target: 15%) | Frames a second (30) | Pictures a second |")
    print("|---|---|---|---|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium())
        for name, spec in _WATCHED.items():
            product.seconds(with_epochs(spec, 1))
            rounds = [_round(product, browser, spec) for _ in range(repeats)]
            extra, frames, pictures = map(median, zip(*rounds, strict=True))
            print(f"| {name} | {extra:.0%} | {frames:.0f} | {pictures:.0f} |", flush=True)


def _round(product: Product, browser: Browser, spec: Spec) -> tuple[float, float, float]:
    """The page joins a run that waits, so that loading the page is not counted."""
    run_id = product.call("POST", "/runs", spec, paused=True)["id"]
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.add_init_script(f"{_COUNT_FRAMES} history.replaceState({{run: '{run_id}'}}, '');")
        page.goto(f"{product.link}#spec={quote(spec.model_dump_json())}")
        page.locator("[data-unit]").first.wait_for()
        page.wait_for_timeout(500)
        page.evaluate("frameCount = 0; performance.clearResourceTimings()")
        page.evaluate("performance.setResourceTimingBufferSize(100000)")
        start = time.perf_counter()
        product.call("POST", f"/runs/{run_id}/resume")
        for _ in product.messages(run_id):
            pass
        watched = time.perf_counter() - start
        frames, pictures = page.evaluate(f"[frameCount, {_PICTURES}]")
    return watched / product.seconds(spec) - 1, frames / watched, pictures / watched
