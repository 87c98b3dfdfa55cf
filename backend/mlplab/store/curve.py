"""A run's curve as a file of equal records, since a minute can bring a million epochs."""

import math
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path

from mlplab.schemas.results import Point
from mlplab.store.files import size_of, writing

_RECORD = struct.Struct("<4d")
"""The training and validation loss, then the two accuracies, which are NaN for regression."""
_BITS_KEPT_WHOLE = 11


class Curve:
    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def epochs(self) -> int:
        return size_of(self.path) // _RECORD.size

    @writing()
    def write(self, points: Sequence[Point]) -> None:
        """In their own place, over any half record that a crash or a full disk left."""
        self.path.touch()
        with self.path.open("r+b") as file:
            file.seek((points[0]["epoch"] - 1) * _RECORD.size)
            file.write(b"".join(map(_packed, points)))

    def read(self, epochs: Sequence[int]) -> list[Point]:
        if not epochs:
            return []
        with self.path.open("rb") as file:
            points = []
            for epoch in epochs:
                file.seek((epoch - 1) * _RECORD.size)
                points.append(_unpacked(epoch, file.read(_RECORD.size)))
            return points


def spread(last: int, most: int) -> list[int]:
    """Up to so many epochs from 1 to `last`, evenly apart."""
    return sorted({1 + round(n * (last - 1) / (most - 1)) for n in range(most if last else 0)})


def thinned(after: int, last: int) -> Iterator[int]:
    """Every epoch up to 2,048, every second up to 4,096, and so on; and `last`."""
    while after < last:
        step = 1 << max(0, after.bit_length() - _BITS_KEPT_WHOLE)
        yield (after := min(last, (after // step + 1) * step))


def _packed(point: Point) -> bytes:
    hits = (point["train_accuracy"], point["val_accuracy"])
    known = (math.nan if each is None else each for each in hits)
    return _RECORD.pack(point["train_loss"], point["val_loss"], *known)


def _unpacked(epoch: int, record: bytes) -> Point:
    train_loss, val_loss, train_accuracy, val_accuracy = _RECORD.unpack(record)
    return Point(
        epoch=epoch,
        train_loss=train_loss,
        val_loss=val_loss,
        train_accuracy=None if math.isnan(train_accuracy) else train_accuracy,
        val_accuracy=None if math.isnan(val_accuracy) else val_accuracy,
    )
