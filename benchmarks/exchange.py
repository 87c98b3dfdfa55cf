"""Importing, exporting and predicting, over REST and from the command line."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.product import Product
from mlplab.content.starters import MNIST_CLASSIC
from mlplab.exporters.model_code import model_code
from mlplab.exporters.train_code import train_code
from mlplab.spec.shorthand import experiment, hidden_layers

_ROWS = 100_000


def measure(product: Product) -> None:
    print("\n| Call | First, ms | Later, ms |\n|---|---|---|")
    deep = experiment("xor", hidden_layers([16] * 120, "relu"))
    for name, spec in (("a tutorial's script", MNIST_CLASSIC), ("240 layers", deep)):
        text = model_code(spec) + train_code(spec, 10)
        _row(f"Import {name}", partial(product.post, "/import", {"text": text}))
    _row("The code panel", partial(product.call, "POST", "/code", MNIST_CLASSIC))

    runs = {}
    for name, spec in (
        (
            "`parabola`, 2,000 epochs",
            experiment("parabola", hidden_layers([16, 16], "relu"), epochs=2000),
        ),
        ("MNIST classic", MNIST_CLASSIC),
    ):
        run = runs[name] = product.train(spec.model_dump(mode="json"))[0]["id"]
        _row(f"Diagnose {name}", partial(product.call, "GET", f"/runs/{run}/diagnosis"))
        for format in ("pytorch", "onnx", "tensorboard", "csv"):
            _row(f"Export {format}: {name}", partial(product.fetch, f"/runs/{run}/export/{format}"))

    spec = experiment({"name": "random", "inputs": 10}, hidden_layers([64, 64], "relu"), epochs=20)
    run = product.train(spec.model_dump(mode="json"))[0]["id"]
    names, values = (
        spec.data.problem.columns,
        np.random.default_rng(0).normal(size=(_ROWS, 10)).round(4),
    )
    path = f"/runs/{run}/predict"
    for count in (1, _ROWS):
        rows = values[:count].tolist()
        body = json.dumps({"rows": [dict(zip(names, row, strict=True)) for row in rows]}).encode()
        table = "\n".join(",".join(map(str, row)) for row in [names, *rows]).encode()
        _row(f"Predict {count:,} × 10, JSON", partial(product.fetch, path, body))
        _row(
            f"Predict {count:,} × 10, CSV to CSV",
            partial(product.send, f"{path}?format=csv", table),
        )

    with TemporaryDirectory() as folder:
        (file := Path(folder) / "spec.json").write_text(spec.model_dump_json())
        (rows_file := Path(folder) / "rows.csv").write_bytes(table)
        _row("`mlplab train`, beside a server", partial(_command, product.home, "train", file))
        _row("`mlplab train`, with none", partial(_command, Path(folder) / "home", "train", file))
        _row(
            f"`mlplab predict`, {_ROWS:,} rows",
            partial(_command, product.home, "predict", run, rows_file),
        )


def _command(home: Path, *arguments: object) -> None:
    command = [sys.executable, "-m", "mlplab", *map(str, arguments), f"--home={home}"]
    subprocess.run(command, check=True, capture_output=True)


def _row(name: str, call: Callable[[], object]) -> None:
    times = []
    for _ in range(4):
        start = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - start))
    print(f"| {name} | {times[0]:,.0f} | {median(times[1:]):,.0f} |", flush=True)
