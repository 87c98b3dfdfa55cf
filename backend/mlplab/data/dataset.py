"""A data set in memory, ready to be cut into batches."""

import math
from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn import functional

from mlplab.data.scaling import Prepare, Scale
from mlplab.data.splitting import Rows

_MOST_VALUES_PREPARED = 20_000_000


@dataclass(eq=False)
class Dataset:
    """All the rows in one pair of tensors. The three splits are row numbers into them."""

    raw: Tensor
    """`[rows, columns]`, as a user would give them."""
    targets: Tensor
    """Class numbers `[rows]`; for one output, floats `[rows, 1]`, already scaled."""
    train: Tensor
    val: Tensor
    test: Tensor
    prepare: Prepare
    target_scale: Scale
    groups: Rows | None = field(default=None, kw_only=True)
    """After a split by a column's groups: a number for each row's group."""

    def __post_init__(self) -> None:
        """Prepares all the rows at once, unless their inputs would take too much memory."""
        is_small = len(self.raw) * self.prepare(self.raw[:1]).numel() <= _MOST_VALUES_PREPARED
        self._inputs: Tensor | None = self.prepare(self.raw) if is_small else None

    def inputs(self, rows: Tensor, *, training: bool = False) -> Tensor:
        """What the first layer sees of these rows, `[len(rows), inputs]`."""
        if self._inputs is not None:
            return self._inputs.index_select(0, rows)
        prepared: Tensor = self.prepare(self.raw.index_select(0, rows))
        return prepared


@dataclass(eq=False)
class ImageDataset(Dataset):
    """Stays in bytes and is prepared batch by batch, so that all its variants share one copy."""

    rotate: float = 0

    def __post_init__(self) -> None:
        pass

    def inputs(self, rows: Tensor, *, training: bool = False) -> Tensor:
        pixels = self.raw.index_select(0, rows).float()
        if training and self.rotate:
            share = torch.empty(len(rows), device=pixels.device).uniform_(-1, 1)
            pixels = turn(pixels, share * math.radians(self.rotate))
        prepared: Tensor = self.prepare(pixels)
        return prepared


def turn(pixels: Tensor, angles: Tensor) -> Tensor:
    """Turns square pictures `[rows, side * side]` anticlockwise, each by its angle in radians."""
    side = math.isqrt(pixels.shape[1])
    pictures = pixels.view(-1, 1, side, side)
    cos, sin, zero = angles.cos(), angles.sin(), torch.zeros_like(angles)
    matrices = torch.stack([cos, -sin, zero, sin, cos, zero], dim=1).view(-1, 2, 3)
    grid = functional.affine_grid(matrices, list(pictures.shape), align_corners=False)
    return functional.grid_sample(pictures, grid, align_corners=False).flatten(1)
