"""Checks and times the engine alone, on a GPU where there is one, with no install or server.

PYTHONPATH=backend python3 -m benchmarks.bare
"""

import os
import time
from argparse import ArgumentParser
from collections import deque
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from benchmarks.memory import PeakMemory, megabytes
from benchmarks.race import HEADER, race
from benchmarks.stand_in import write_mnist
from mlplab.data.loading import Datasets
from mlplab.engine.slicing import complete
from mlplab.engine.trainer import Trainer
from mlplab.spec.experiment import Spec
from mlplab.spec.layer_types import ACTIVATIONS
from mlplab.spec.shorthand import Document, experiment, hidden_layers

_TOLERANCE = 1e-3
_MOST_MEGABYTES_OF_GROWTH = 50


def covering_specs() -> list[Spec]:
    """Between them: every layer, loss, optimizer and schedule, and a short last batch."""
    activations: list[Document] = [{"type": name} for name in ACTIVATIONS]
    block: Document = {"type": "residual", "layers": hidden_layers([5], "layernorm", "relu")}
    rest: list[Document] = [
        {"type": "periodic", "columns": 1},
        *hidden_layers([12], "batchnorm", {"type": "dropout", "p": 0.2}),
        block,
    ]
    images = {"name": "mnist", "val_fraction": 0.99, "rotate": 10, "shuffle_pixels": True}
    return [
        experiment(
            "spiral", hidden_layers([8], *activations), schedule="cosine", l1=0.001, epochs=6
        ),
        experiment("cones", rest, optimizer="sgd", momentum=0.9, schedule="step", epochs=6),
        experiment("sine", rest, optimizer="rmsprop", momentum=0.5, loss="huber", epochs=6),
        # A bias before batch norm has only rounding for a gradient, of which Adagrad makes a step.
        experiment("moons", [block], optimizer="adagrad", label_smoothing=0.1, epochs=6),
        experiment("blobs", rest, optimizer="adamw", weight_decay=0.1, clip_norm=0.5, epochs=6),
        experiment(
            images, hidden_layers([64], "relu", "dropout"), optimizer="sgd", batch_size=64, epochs=6
        ),
    ]


def check(spec: Spec, datasets: Datasets) -> None:
    """A run on the fast path, in slices between which an eager one trains, gives the same curve."""
    data = datasets.get(spec.data)
    fast, eager = Trainer(spec, data), Trainer(spec, data, eager=True)
    assert fast.loop.fault is None, fast.loop.fault
    curve, expected = [], []
    while not (fast.outcome and eager.outcome):
        curve += fast.advance(seconds=0)
        expected += eager.advance(seconds=0)
    assert fast.outcome == eager.outcome
    torch.testing.assert_close(curve, expected, rtol=_TOLERANCE, atol=_TOLERANCE)


def check_turnover(datasets: Datasets, runs: int = 200) -> None:
    """Runs that start and end beside one that goes on neither disturb it nor leave memory taken."""
    layers = hidden_layers([256, 256], "relu", "dropout")
    long, short = (experiment("spiral", layers, epochs=n, batch_size=64) for n in (runs, 1))
    data = datasets.get(long.data)
    expected = Trainer(long, data).advance()
    # The long run begins after one that will end, and so would miss whatever it shared with it.
    others = deque([Trainer(short, data)], maxlen=3)
    lasting, curve, taken = Trainer(long, data), [], []
    for epoch in range(1, runs + 1):
        others.append(Trainer(short, data))
        others[-1].advance()
        assert others[-1].loop.fault is None, others[-1].loop.fault
        assert complete(others[-1].conclude())
        curve += lasting.advance(until_epoch=epoch)
        taken.append(_megabytes_taken(data.raw.device))
    assert curve == expected, "The other runs have changed the long one's curve."
    growth = max(taken[runs // 2 :]) - max(taken[: runs // 4])
    assert growth < _MOST_MEGABYTES_OF_GROWTH, f"Memory has grown by {growth:.0f} MB."


def _megabytes_taken(device: torch.device) -> float:
    if device.type == "cuda":
        return torch.cuda.memory_reserved(device) / 1e6
    return megabytes(os.getpid())


def _random_images() -> tuple[np.ndarray, np.ndarray, int]:
    """As many as MNIST has. Speed does not depend on what they show, so nothing is downloaded."""
    rng = np.random.default_rng(0)
    return (
        rng.integers(256, size=(70_000, 28, 28), dtype=np.uint8),
        rng.integers(10, size=70_000),
        60_000,
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda:0" if torch.cuda.is_available() else "cpu")
    parser.add_argument("workloads", nargs="*", default=["circle", "table", "mnist"])
    options = parser.parse_args()
    device = options.device
    torch.set_num_threads(1)  # As in a worker.
    with TemporaryDirectory() as name:
        data_dir = write_mnist(Path(name), *_random_images())
        datasets = Datasets(data_dir, torch.device(device))
        for spec in covering_specs():
            check(spec, datasets)
        print(f"On {device}, the fast path gave the eager curves.")
        check_turnover(datasets)
        print(f"A long run was undisturbed by others, and memory stayed flat.\n\n{HEADER}")

        def seconds(spec: Spec) -> float:
            start = time.perf_counter()
            trainer = Trainer(spec, datasets.get(spec.data))
            trainer.advance()
            complete(trainer.conclude())
            return time.perf_counter() - start

        for workload in options.workloads:
            race(workload, seconds, PeakMemory(os.getpid()), data_dir, device, repeats=3)


if __name__ == "__main__":
    main()
