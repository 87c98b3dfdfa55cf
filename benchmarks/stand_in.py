"""Any pictures, written in MNIST's file format, for where the real set is not at hand."""

import struct
from pathlib import Path

import numpy as np


def write_mnist(root: Path, pictures: np.ndarray, labels: np.ndarray, training_rows: int) -> Path:
    raw = root / "MNIST" / "raw"
    raw.mkdir(parents=True)
    for part, rows in (("train", slice(training_rows)), ("t10k", slice(training_rows, None))):
        _write_idx(raw / f"{part}-images-idx3-ubyte", pictures[rows])
        _write_idx(raw / f"{part}-labels-idx1-ubyte", labels[rows])
    return root


def _write_idx(path: Path, array: np.ndarray) -> None:
    header = struct.pack(f">HBB{array.ndim}I", 0, 8, array.ndim, *array.shape)
    path.write_bytes(header + array.astype(np.uint8).tobytes())
