"""A class of thirty on one server, and a history of ten thousand runs."""

import asyncio
import json
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles

import httpx
from websockets.asyncio.client import connect

from benchmarks.memory import megabytes
from benchmarks.product import Product
from mlplab.content.starters import MNIST_CLASSIC
from mlplab.schemas.run import Run
from mlplab.spec.shorthand import experiment, hidden_layers
from mlplab.store.database import Store
from mlplab.store.home import Home

_PUPILS = 30
_SECONDS_BETWEEN_EDITS = 2


def edits(product: Product, seconds: float = 300) -> None:
    """Each pupil makes the page's calls, pictures and diagnoses too. One reader never reads."""
    waits: list[float] = []
    sizes: list[float] = []

    async def lesson() -> None:
        endless = product.call("POST", "/runs", experiment("xor", [], epochs=None), pace=1000)["id"]
        async with connect(
            product.stream(endless), proxy=None, ping_interval=None, close_timeout=0
        ) as stalled:
            stalled.transport.pause_reading()
            end = time.monotonic() + seconds
            pupils = asyncio.gather(*(_pupil(product, n, end, waits) for n in range(_PUPILS)))
            while not (await asyncio.wait([pupils], timeout=seconds / 10))[0]:
                sizes.append(sum(map(megabytes, [product.pid, *product.worker_pids])))
            pupils.result()
        product.call("POST", f"/runs/{endless}/stop")

    asyncio.run(lesson())
    print(
        f"\n{_PUPILS} pupils, {len(waits):,} edits, no error and no gap. First point: "
        f"{median(waits):.2f} s, {quantiles(waits, n=20)[-1]:.2f} at the 95th percentile "
        "(target: 1). "
        f"Server and workers, MB: {', '.join(f'{size:,.0f}' for size in sizes)}."
    )


async def _pupil(product: Product, number: int, end: float, waits: list[float]) -> None:
    rng = Random(number)
    await asyncio.sleep(rng.uniform(0, _SECONDS_BETWEEN_EDITS))
    async with httpx.AsyncClient(
        base_url=f"{product.link}api", timeout=60, trust_env=False
    ) as http:
        while (start := time.monotonic()) < end:
            layers = hidden_layers(
                [rng.randint(2, 16)] * rng.randint(1, 3), rng.choice(["relu", "tanh"])
            )
            spec = experiment(rng.choice(["spiral", "circle", "xor"]), layers).model_dump_json()
            (await http.post("/inspect", content=spec)).raise_for_status()
            query = {"draft": "true", "client": str(number), "pace": "30"}
            run = (await http.post("/runs", content=spec, params=query)).raise_for_status().json()
            await _watch(product, http, run["id"], start, waits)


async def _watch(
    product: Product, http: httpx.AsyncClient, run_id: str, start: float, waits: list[float]
) -> None:
    """Until the next edit is due, which is never before the first point."""
    epochs = count(1)

    async def look() -> None:
        for picture in count():
            path = "diagnosis" if picture % 8 == 7 else "view"
            seconds = (
                (await http.get(f"/runs/{run_id}/{path}")).raise_for_status().json()["seconds"]
            )
            await asyncio.sleep(max(1 / 30, 19 * seconds))

    looking = None
    async with connect(product.stream(run_id), proxy=None) as socket:
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as edit:
                async for text in socket:
                    message = json.loads(text)
                    assert not message.get("run", {}).get("error"), message
                    for point in message.get("points", ()):
                        assert point["epoch"] == next(epochs), "an epoch is missing"
                        if looking is None:
                            waits.append(time.monotonic() - start)
                            edit.reschedule(start + _SECONDS_BETWEEN_EDITS)
                            looking = asyncio.create_task(look())
    assert looking
    if looking.done():
        looking.result()
    looking.cancel()


def identical_runs(product: Product) -> None:
    alone = product.seconds(MNIST_CLASSIC)
    start = time.perf_counter()
    runs = [product.call("POST", "/runs", MNIST_CLASSIC, client=n)["id"] for n in range(_PUPILS)]
    for run_id in runs:
        *_, last = product.messages(run_id)
        assert last["run"]["status"] == "finished"
    together = time.perf_counter() - start
    print(f"MNIST classic: {alone:.1f} s alone, {together:.1f} s for {_PUPILS} at once.")


def fill_history(folder: Path, runs: int) -> None:
    spec = experiment("xor", hidden_layers([8, 8], "relu"))
    with closing(Home(folder)) as home, closing(Store(home)) as store:
        for number in range(runs):
            store.save(
                Run(spec=spec, parameters=spec.parameters, status="stopped", draft=number % 2 == 0)
            )


def history_ms(product: Product) -> float:
    """The two calls that the Runs dialog makes."""
    times = []
    for _ in range(50):
        start = time.perf_counter()
        for leftover in (False, True):
            product.call("GET", "/runs", limit=5, leftover=leftover)
        times.append(1000 * (time.perf_counter() - start))
    return median(times)
