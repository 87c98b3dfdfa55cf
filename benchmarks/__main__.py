"""`python -m benchmarks [NAME ...]`: the whole benchmark, or the named parts of it."""

import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks import classroom, doctor, exchange, products, sizes, sweeps, tables
from benchmarks.browser import watch
from benchmarks.inside import inside
from benchmarks.memory import PeakMemory, megabytes
from benchmarks.product import Product, serve
from benchmarks.race import HEADER, race, verdict
from benchmarks.workloads import WORKLOADS, with_epochs
from mlplab.settings import Settings
from mlplab.spec.shorthand import experiment, hidden_layers


def edits(product: Product, repeats: int) -> None:
    def to_first_point(*after_each_linear: str) -> float:
        specs = [
            experiment("xor", hidden_layers([n, 16], *after_each_linear)) for n in range(4, 44)
        ]
        return median(map(product.seconds_to_first_point, specs))

    ours, with_norms = to_first_point("relu"), to_first_point("batchnorm", "gelu")
    fresh = median(_fresh_script_seconds() for _ in range(repeats))
    print(
        f"\nEdit to first point: {1000 * ours:.0f} ms, and {fresh:.1f} s for a fresh script: "
        f"{fresh / ours:.0f}× sooner (target {verdict(fresh / ours, 30)}). "
        f"With batch norm and GELU: {1000 * with_norms:.0f} ms."
    )


def _fresh_script_seconds() -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "benchmarks.fresh_script"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as script:
        assert script.stdout
        script.stdout.readline()
        return time.perf_counter() - start


def beside_a_busy_process(product: Product, repeats: int) -> None:
    spec, ratios = with_epochs(WORKLOADS["mnist"].spec, 5), []
    product.seconds(with_epochs(spec, 1))
    for _ in range(repeats):
        idle = product.seconds(spec)
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
            try:
                ratios.append(product.seconds(spec) / idle)
            finally:
                busy.kill()
    print(f"\nMNIST beside one busy process: {median(ratios):.2f}× slower (target: at most 2.2).")


def starts(data_dir: Path, device: str) -> None:
    with TemporaryDirectory() as cache, patch.dict(os.environ, NUMBA_CACHE_DIR=cache):
        for which in ("The first start", "A later start"):
            start = time.perf_counter()
            with serve(data_dir, device) as product:
                seconds, held = time.perf_counter() - start, megabytes(product.worker_pids[0])
            print(f"{which}: ready in {seconds:.1f} s. The first worker has {held:.0f} MB.")


def memory(product: Product) -> None:
    """With one worker, so that every run lands on it."""
    (worker,) = product.worker_pids
    circle = with_epochs(WORKLOADS["circle"].spec, 40_000)  # 25 steps each.
    samples = [
        megabytes(worker)
        for message in product.follow(circle)
        if message["type"] == "metrics" and message["points"][0]["epoch"] > 1000
    ]
    print(
        f"\nWorker after 25,000 steps: {samples[0]:.0f} MB. After a million: {samples[-1]:.0f} MB."
    )

    held = [megabytes(worker)]
    for seed in range(8):
        spec = experiment({"name": "mnist", "seed": seed}, [], batch_size=256)
        run = product.call("POST", "/runs", spec, paused=True)
        product.call("POST", f"/runs/{run['id']}/step")
        while product.call("GET", f"/runs/{run['id']}")["status"] != "paused":
            time.sleep(0.05)
        held.append(megabytes(worker))
    print(
        f"The first MNIST run adds {held[1] - held[0]:.0f} MB to it, and each of seven more, "
        f"on other splits, {(held[-1] - held[1]) / 7:.0f} MB."
    )
    print(f"Server: {megabytes(product.pid):.0f} MB (target: under 200).")


def main() -> None:
    parts = [
        *WORKLOADS,
        "edits",
        "browser",
        "inside",
        "memory",
        "tables",
        "sizes",
        "seeds",
        "map",
        "sweeps",
    ]
    parts += ["exchange", "doctor", "classroom", "history", "busy", "starts", "products"]
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(parts))
    parser.add_argument("--data-dir", type=Path, default=Settings().image_root)
    parser.add_argument("--tables", type=Path, help="A folder with the seven tables.")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    if unknown := set(options.names) - set(parts):
        parser.error(f"{', '.join(unknown)}: choose from {', '.join(parts)}")
    names, place = options.names or parts, (options.data_dir, options.device)

    with serve(*place) as product:
        print(HEADER)
        for name in filter(WORKLOADS.__contains__, names):
            peak = PeakMemory(*product.worker_pids)
            race(name, product.seconds, peak, *place, options.repeats)
        if "edits" in names:
            edits(product, options.repeats)
        if "busy" in names:
            beside_a_busy_process(product, options.repeats)
        if "tables" in names and options.tables:
            tables.race(product, options.tables)
        if "sizes" in names:
            sizes.grow(product)
        if "seeds" in names:
            sweeps.seeds(product, *place, options.repeats)
            sweeps.edits_beside_a_sweep(product)
        if "map" in names:
            sweeps.settings_map(product, *place, options.repeats)
        if "sweeps" in names:
            sweeps.fashion(product, *place)
        if "exchange" in names:
            exchange.measure(product)
        if "doctor" in names:
            doctor.measure(product)
        if "classroom" in names:
            classroom.edits(product)
            classroom.identical_runs(product)
        if "browser" in names:
            watch(product, options.repeats)
        if "inside" in names:
            inside(product)
    for runs in (10, 10_000) if "history" in names else ():
        with serve(*place, prepare=partial(classroom.fill_history, runs=runs)) as product:
            print(
                f"The history opens in {classroom.history_ms(product):.1f} ms with {runs:,} runs."
            )
    if "products" in names:
        products.compare(options.data_dir)
    if "starts" in names:
        starts(*place)
    if "memory" in names:
        with serve(*place, "--workers=1") as product:
            memory(product)


if __name__ == "__main__":
    main()
