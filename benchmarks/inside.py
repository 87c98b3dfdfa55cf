"""How soon the views of how a network learns answer, through REST and in the page."""

import time
from collections.abc import Callable
from statistics import median
from urllib.parse import quote

from playwright.sync_api import Page, sync_playwright

from benchmarks.product import Product
from benchmarks.workloads import WORKLOADS
from mlplab.content.starters import STARTERS
from mlplab.spec.experiment import Spec
from scripts.tools import system_chromium

_RUNS = {
    "The opening network": next(spec for spec in STARTERS if spec.data.name == "spiral"),
    "MNIST classic": WORKLOADS["mnist"].spec,
}

_CLICK_UNTIL_SHOWN = """async ([button, shown]) => {
  const start = performance.now();
  button.click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(shown));
  return performance.now() - start;
}"""

# The slider moves with every frame, as under a mouse, and the pictures that arrive are counted.
_DRAG = """async (slider) => {
  performance.setResourceTimingBufferSize(100000);
  performance.clearResourceTimings();
  const start = performance.now();
  while (performance.now() - start < 3000) {
    slider.value = slider.max * Math.sin(performance.now() / 300);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise(requestAnimationFrame);
  }
  const requests = performance.getEntriesByType("resource");
  return requests.filter((each) => each.name.endsWith("/view")).length / 3;
}"""


def inside(product: Product) -> None:
    print("\n| Run | Example, REST | In the page | Dragging, a second | Space | Landscape |")
    print("|---|---|---|---|---|---|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium())
        for name, spec in _RUNS.items():
            with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
                print(f"| {name} | {' | '.join(_measure(product, page, spec))} |", flush=True)


def _measure(product: Product, page: Page, spec: Spec) -> list[str]:
    run_id = product.train(spec.model_dump(mode="json"))[0]["id"]
    page.add_init_script(f"history.replaceState({{run: '{run_id}'}}, '')")
    page.goto(f"{product.link}#spec={quote(spec.model_dump_json())}")
    page.locator("[data-unit] canvas").first.wait_for()
    page.wait_for_timeout(3000)  # The doctor looks at the run first.

    def press(name: str, shown: str) -> float:
        button = page.get_by_role("button", name=name, exact=True).element_handle()
        return float(page.evaluate(_CLICK_UNTIL_SHOWN, [button, shown]))

    def follow_one() -> float:
        ms = press("One example", "aside code")
        page.get_by_role("button", name="Stop following").click()
        return ms

    example = {"split": "val", "index": 0, "gradients": False}
    rest = median(_ms(lambda: product.post(f"/runs/{run_id}/backprop", example)) for _ in range(9))
    in_page = median(follow_one() for _ in range(9))
    space = press("Space", "[data-picture=space] canvas")
    press("Network", "[data-stage]")
    landscape = _ms(lambda: product.call("GET", f"/runs/{run_id}/landscape"))
    page.locator("[data-lane=output] [data-unit]").first.click()
    pictures = page.locator("[data-floats] [type=range]").first.evaluate(_DRAG)
    return [
        f"{rest:.0f} ms",
        f"{in_page:.0f} ms",
        f"{pictures:.0f}",
        f"{space:.0f} ms",
        f"{landscape / 1000:.2f} s",
    ]


def _ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)
