import struct

import numpy as np
from sklearn.datasets import load_digits


def write_small_mnist(root):
    """scikit-learn's digits, enlarged to 28×28, in MNIST's file format."""
    digits = load_digits()
    pictures = np.pad(np.kron(digits.images, np.ones((3, 3))), ((0, 0), (2, 2), (2, 2))) * 15.9
    raw = root / "MNIST" / "raw"
    raw.mkdir(parents=True)
    for part, rows in (("train", slice(0, 1500)), ("t10k", slice(1500, None))):
        _write_idx(raw / f"{part}-images-idx3-ubyte", pictures[rows])
        _write_idx(raw / f"{part}-labels-idx1-ubyte", digits.target[rows])
    return root


def _write_idx(path, array):
    header = struct.pack(f">HBB{array.ndim}I", 0, 8, array.ndim, *array.shape)
    path.write_bytes(header + array.astype(np.uint8).tobytes())
