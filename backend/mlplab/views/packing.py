"""From tensors to the compact forms of a scene."""

from base64 import b64encode

import torch
from torch import Tensor

from mlplab.schemas.scene import TileKind, Tiles


def shades(values: Tensor) -> str:
    """Values from 0 to 1."""
    return _text((values.clamp(0, 1) * 255).round().byte())


def tiles(kind: TileKind, values: Tensor) -> Tiles:
    """`[tiles, rows, columns]`, each tile on a scale of its own."""
    values = values.nan_to_num()  # A network can be seen just before it is found to have diverged.
    scales = values.abs().amax(dim=(1, 2))
    cells = (values / scales.clamp_min(1e-30)[:, None, None] * 127).round().to(torch.int8)
    _, rows, columns = values.shape
    return Tiles(kind=kind, rows=rows, columns=columns, cells=_text(cells), scales=scales.tolist())


def _text(cells: Tensor) -> str:
    return b64encode(cells.cpu().numpy().tobytes()).decode()
