"""Training with our own matrix products, against the same with the library's."""

import math
import time
from pathlib import Path
from unittest.mock import patch

import torch

from benchmarks.workloads import WORKLOADS, with_epochs
from mlplab.data.loading import Datasets
from mlplab.engine.native import primitives, recording
from mlplab.engine.trainer import Trainer

_EPOCHS = {"table": 20, "wide": 50, "suggested": 3, "fashion": 2, "mnist": 2}


def compare(data_dir: Path) -> None:
    """In this process, on one thread."""
    torch.set_num_threads(1)
    datasets = Datasets(data_dir, torch.device("cpu"))

    def seconds(name: str, least_for_the_library: float) -> float:
        spec = with_epochs(WORKLOADS[name].spec, _EPOCHS[name])
        recording._lower.cache_clear()
        with patch.object(primitives, "LEAST_PRODUCTS_FOR_THE_LIBRARY", least_for_the_library):
            trainer = Trainer(spec, datasets.get(spec.data))
        start = time.perf_counter()
        trainer.advance()
        return time.perf_counter() - start

    ratios = (f"{name} {seconds(name, 0) / seconds(name, math.inf):.2f}×" for name in _EPOCHS)
    print("\nTime with the library's products over that with ours:", ", ".join(ratios))
