"""Checks and times the engine alone, on a GPU where there is one, with no install or server.

PYTHONPATH=backend python3 -m benchmarks.bare
"""

import os
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import numpy as np
import torch

from benchmarks.memory import PeakMemory
from benchmarks.race import HEADER, race
from benchmarks.stand_in import write_mnist
from mlplab.data.loading import Datasets
from mlplab.engine.slicing import complete
from mlplab.engine.trainer import Trainer
from mlplab.spec.experiment import Spec
from mlplab.spec.layers import ActivationName
from mlplab.spec.shorthand import Document, experiment, stack


def covering_specs() -> list[Spec]:
    """Between them: every layer, loss, optimizer and schedule, and a short last batch."""
    activations: list[Document] = [{"type": name} for name in get_args(ActivationName)]
    block: Document = {"type": "residual", "layers": stack([5], "layernorm", "relu")}
    rest: list[Document] = [
        {"type": "periodic", "columns": 1},
        *stack([12], "batchnorm", {"type": "dropout", "p": 0.2}),
        block,
    ]
    images = {"name": "mnist", "val_fraction": 0.99, "rotate": 10, "shuffle_pixels": True}
    return [
        experiment("spiral", stack([8], *activations), schedule="cosine", l1=0.001, epochs=6),
        experiment("cones", rest, optimizer="sgd", momentum=0.9, schedule="step", epochs=6),
        experiment("blobs", rest, optimizer="adamw", weight_decay=0.1, clip_norm=0.5, epochs=6),
        experiment(
            images, stack([64], "relu", "dropout"), optimizer="sgd", batch_size=64, epochs=6
        ),
    ]


def check(spec: Spec, datasets: Datasets) -> None:
    """A captured run, in slices between which an eager one trains, gives the eager one's curve."""
    data = datasets.get(spec.data)
    captured, eager = Trainer(spec, data), Trainer(spec, data, eager=True)
    curve, expected = [], []
    while not captured.outcome:
        curve += captured.advance(seconds=0)
        expected += eager.advance(seconds=0)
    assert captured.loop.fault is None, captured.loop.fault
    assert captured.outcome == eager.outcome
    tolerance = 1e-3 if captured.data.raw.is_cuda else 0
    torch.testing.assert_close(curve, expected, rtol=tolerance, atol=tolerance)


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
    with TemporaryDirectory() as name:
        data_dir = write_mnist(Path(name), *_random_images())
        datasets = Datasets(data_dir, torch.device(device))
        for spec in covering_specs():
            check(spec, datasets)
        print(f"On {device}, every capture was trusted and gave the eager curve.\n\n{HEADER}")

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
