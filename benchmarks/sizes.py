"""How uploading, training and predicting grow with a table of 50 columns."""

import json
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import polars as pl

from benchmarks.memory import PeakMemory
from benchmarks.product import Product


def grow(product: Product) -> None:
    print(
        "\n| Rows | File MB | Upload s | Helper MB | Epoch s | Worker MB "
        "| Predict 1 row ms | Predict up to 100,000 s |"
    )
    print("|---|---|---|---|---|---|---|---|")
    for rows in (1000, 10_000, 100_000, 1_000_000):
        frame = _table(rows)
        with TemporaryDirectory() as folder, PeakMemory(among=product.helper_pids) as helper:
            frame.write_csv(file := Path(folder) / "table.csv")
            megabytes = file.stat().st_size / 1e6
            table, upload = _timed(partial(product.upload, file))
        spec = product.post("/suggest", {"data": {"name": table["id"], "target": "y"}})
        spec["train"]["epochs"] = 1
        with PeakMemory(*product.worker_pids) as worker:
            run, epoch = product.train(spec)
        path = f"/runs/{run['id']}/predict"
        one_row = partial(product.post, path, {"rows": json.loads(frame.head(1).write_json())})
        one = np.median([_timed(one_row)[1] for _ in range(9)])
        _, many = _timed(partial(product.send, path, frame.head(100_000).write_csv().encode()))
        print(
            f"| {rows:,} | {megabytes:.1f} | {upload:.1f} | {helper.megabytes:.0f} | {epoch:.2f} "
            f"| {worker.megabytes:.0f} | {1000 * one:.0f} | {many:.2f} |",
            flush=True,
        )


def _table(rows: int) -> pl.DataFrame:
    """Forty-four numbers, four categories, a date and the target."""
    rng = np.random.default_rng(0)
    columns: dict[str, Any] = {f"x{at}": rng.normal(size=rows).round(4) for at in range(44)}
    kinds = pl.Series([f"kind {number}" for number in range(12)])
    columns |= {f"c{at}": kinds.gather(rng.integers(12, size=rows)) for at in range(4)}
    columns["day"] = np.datetime64("2020-01-01") + rng.integers(1500, size=rows)
    columns["y"] = (np.sin(columns["x0"]) * columns["x1"] + rng.normal(size=rows) / 10).round(4)
    return pl.DataFrame(columns)


def _timed(call: Callable[[], Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return call(), time.perf_counter() - start
