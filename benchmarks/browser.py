"""What a watching page costs a run at full speed, and how smoothly the page itself goes."""

import time
from statistics import median
from urllib.parse import quote

from playwright.sync_api import Browser, sync_playwright

from benchmarks.product import Product
from benchmarks.workloads import WORKLOADS, with_epochs
from mlplab.content.starters import STARTERS
from mlplab.spec.experiment import Spec
from mlplab.spec.shorthand import experiment, hidden_layers
from scripts.tools import system_chromium

_WATCHED = {
    "spiral, 2-16-16-1": experiment("spiral", hidden_layers([16, 16], "relu"), epochs=50_000),
    "spiral, 2-1024-1024-1": experiment(
        "spiral", hidden_layers([1024] * 2, "relu"), lr=0.001, epochs=200
    ),
    "mnist, 3 epochs": with_epochs(WORKLOADS["mnist"].spec, 3),
    "parabola, 100,000 epochs": with_epochs(WORKLOADS["parabola"].spec, 100_000),
}

_START_COUNTING = "performance.clearResourceTimings(); window.frameCount = 0;"
_COUNT_FRAMES = "(function count() { frameCount++; requestAnimationFrame(count); })();"
_PICTURES = "performance.getEntriesByType('resource').filter(r => r.name.includes('/view')).length"


def watch(product: Product, repeats: int) -> None:
    print("\n| Watched run | Extra time (target: 15%) | Frames a second (30) | Pictures a second |")
    print("|---|---|---|---|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium())
        for name, spec in _WATCHED.items():
            product.seconds(with_epochs(spec, 1))
            extra = median(_extra_time(product, browser, spec) for _ in range(repeats))
            # In a run of its own, since asking for every frame is work that the page does not do.
            seconds, frames, pictures = _watched(product, browser, spec, _COUNT_FRAMES)
            rates = f"{frames / seconds:.0f} | {pictures / seconds:.1f}"
            print(f"| {name} | {extra:.0%} | {rates} |", flush=True)

        spiral = next(spec for spec in STARTERS if spec.data.name == "spiral")
        seconds, frames, pictures = _watched(product, browser, spiral, _COUNT_FRAMES, pace=30)
        print(f"| spiral, at normal speed | | {frames / seconds:.0f} | {pictures / seconds:.1f} |")


def _extra_time(product: Product, browser: Browser, spec: Spec) -> float:
    time.sleep(1)  # The last round's page takes a moment to close.
    alone = product.seconds(spec)
    return _watched(product, browser, spec)[0] / alone - 1


def _watched(
    product: Product, browser: Browser, spec: Spec, script: str = "", **pace: float
) -> tuple[float, int, int]:
    """Seconds, frames and pictures. The page joins a waiting run, so its loading is not counted."""
    run_id = product.call("POST", "/runs", spec, paused=True)["id"]
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.add_init_script(
            f"sessionStorage.speed = '{'normal' if pace else 'full'}';"
            f"history.replaceState({{run: '{run_id}'}}, '');"
            "performance.setResourceTimingBufferSize(100000);"
        )
        page.goto(f"{product.link}#spec={quote(spec.model_dump_json())}")
        page.locator("[data-unit]").first.wait_for()
        page.wait_for_timeout(500)
        page.evaluate(_START_COUNTING + script)
        start = time.perf_counter()
        product.call("POST", f"/runs/{run_id}/resume", None, **pace)
        for _ in product.messages(run_id):
            pass
        seconds = time.perf_counter() - start
        frames, pictures = page.evaluate(f"[frameCount, {_PICTURES}]")
    return seconds, frames, pictures
