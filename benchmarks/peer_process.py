"""A peer in a process of its own, so that its threads and its memory are its own too."""

import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.memory import PeakMemory
from benchmarks.workloads import with_epochs
from mlplab.spec.experiment import Spec

_timed: Callable[[], object]


class Peer:
    def __init__(self, name: str, spec: Spec, data_dir: Path, device: str) -> None:
        self._process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        # The tutorial's loop takes minutes, and each of its epochs costs the same: one is timed.
        self._times = (spec.train.epochs or 1) if name == "tutorial" else 1
        spec = with_epochs(spec, 1) if name == "tutorial" else spec
        pid = self._process.submit(_prepare, name, spec, data_dir, device).result()
        self.memory = PeakMemory(pid)

    def seconds(self) -> float:
        with self.memory:
            return self._times * self._process.submit(_seconds).result()

    def close(self) -> None:
        self._process.shutdown()


def _prepare(name: str, spec: Spec, data_dir: Path, device: str) -> int:
    """Imports, loading and first uses are left out of the time, as they are for a warm worker."""
    global _timed
    import torch

    from benchmarks import other_peers, torch_peers
    from mlplab.data.loading import Datasets

    peers: dict[str, Callable[..., Callable[[], object]]] = {
        "tutorial": torch_peers.tutorial,
        "plain": torch_peers.plain,
        "tuned": torch_peers.tuned,
        "peak": torch_peers.peak,
        "scikit-learn": other_peers.scikit_learn,
        "jax": other_peers.jax_scan,
    }
    data = Datasets(data_dir, torch.device(device)).get(spec.data)
    one_epoch = with_epochs(spec, 1)
    peers["plain" if name == "tutorial" else name](one_epoch, data, data_dir)()
    _timed = peers[name](spec, data, data_dir)
    return os.getpid()


def _seconds() -> float:
    start = time.perf_counter()
    _timed()
    return time.perf_counter() - start
