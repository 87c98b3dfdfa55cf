"""Many seeds at once, against the same runs one after another."""

import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import numpy as np

from benchmarks.peer_process import Peer
from benchmarks.product import Product
from benchmarks.race import verdict
from mlplab.content.sweep_presets import SWEEP_PRESETS
from mlplab.spec.plan import Plan
from mlplab.spec.shorthand import experiment, hidden_layers

_SPIRAL = experiment("spiral", hidden_layers([8, 8, 8], "relu"), batch_size=10)
_OPENING = experiment("spiral", hidden_layers([16, 16], "relu"), lr=0.005, epochs=400)
_WIDTHS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 23, 27, 33, 39, 46, 54, 64]


def seeds(product: Product, data_dir: Path, device: str, repeats: int) -> None:
    """Every seed costs a peer the same, so one of each group is timed and multiplied."""
    with closing(Peer("plain", _SPIRAL, data_dir, device)) as plain:
        rounds = [
            (_sweep(product, Plan(spec=_SPIRAL, seeds=32))[1], 32 * plain.seconds())
            for _ in range(repeats)
        ]
    ratio = median(theirs / ours for ours, theirs in rounds)
    print(
        f"\n32 seeds of spiral: {median(ours for ours, _ in rounds):.2f} s, "
        f"{ratio:.1f}× plain (target {verdict(ratio, 60)})."
    )


def settings_map(product: Product, data_dir: Path, device: str, repeats: int) -> None:
    """The page's first map. The rate costs a peer nothing, so one run of each width is timed."""
    rates = [float(f"{rate:.3g}") for rate in np.geomspace(0.0002, 0.5, 20)]
    plan = Plan(spec=_OPENING, vary={"train.lr": rates, "width": _WIDTHS}, seeds=1)
    ours, theirs = median(_map(product, plan) for _ in range(repeats)), 0.0
    for variant in Plan(spec=_OPENING, vary={"width": _WIDTHS}).variants():
        with closing(Peer("plain", variant.spec, data_dir, device)) as plain:
            theirs += len(rates) * plain.seconds()
    ratio = theirs / ours
    print(f"A map of 400 settings: {ours:.1f} s, {ratio:.0f}× plain (target {verdict(ratio, 50)}).")


def _map(product: Product, plan: Plan) -> float:
    """From the POST to the end, asking for its cells as often as the page does."""
    start = time.perf_counter()
    path = f"/sweeps/{product.post('/sweeps', plan.model_dump(mode='json'))['id']}"
    news = {"status": "running", "cursor": ""}
    while news["status"] == "running":
        time.sleep(0.3)
        news = product.call("GET", f"{path}/map?after={news['cursor']}")
    assert news["status"] == "finished", news
    return time.perf_counter() - start


def fashion(product: Product, data_dir: Path, device: str) -> None:
    ours = theirs = 0.0
    for preset in SWEEP_PRESETS:
        if preset.name.startswith("fashion"):
            sweep, seconds = _sweep(product, preset.plan)
            ours += seconds
            for variant, group in zip(preset.plan.variants(), sweep["groups"], strict=True):
                with closing(Peer("tutorial", variant.spec, data_dir, device)) as tutorial:
                    theirs += preset.plan.seeds * tutorial.seconds()
                print(f"{group['values']}: {group['accuracy']:.1%}, {group['verdict']}", flush=True)
    ratio = theirs / ours
    print(
        f"The three Fashion sweeps: {ours:.0f} s, {ratio:.1f}× tutorial "
        f"(target {verdict(ratio, 15)})."
    )


def edits_beside_a_sweep(product: Product) -> None:
    endless = experiment("spiral", hidden_layers([8, 8], "relu"), epochs=100_000)
    for name, widths in (("small", range(4, 24)), ("wide", range(300, 320))):
        plan = Plan(spec=endless, vary={"width": list(widths)}, seeds=10)
        sweep = product.post("/sweeps", plan.model_dump(mode="json"))
        specs = [experiment("xor", hidden_layers([units, 16], "relu")) for units in range(4, 44)]
        waits = [1000 * product.seconds_to_first_point(spec) for spec in specs]
        product.call("POST", f"/sweeps/{sweep['id']}/stop")
        print(
            f"Edit to first point beside 200 {name} runs: {median(waits):.0f} ms, "
            f"{quantiles(waits, n=20)[-1]:.0f} at the 95th percentile (target: 300)."
        )


def _sweep(product: Product, plan: Plan) -> tuple[Any, float]:
    """From the POST to the verdict."""
    start = time.perf_counter()
    sweep = product.post("/sweeps", plan.model_dump(mode="json"))
    while sweep["status"] == "running":
        time.sleep(0.03)
        sweep = product.call("GET", f"/sweeps/{sweep['id']}")
    assert sweep["status"] == "finished", sweep
    return sweep, time.perf_counter() - start
