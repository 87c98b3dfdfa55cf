"""Tensors on disk, as safetensors: reading one never runs code."""

from pathlib import Path

import safetensors.torch
from torch import Tensor

from mlplab.errors import WrongStateError


def save(tensors: dict[str, Tensor], path: Path) -> None:
    unfinished = path.with_suffix(".part")
    safetensors.torch.save_file(tensors, unfinished)
    unfinished.replace(path)


def load(path: Path) -> dict[str, Tensor]:
    try:
        return safetensors.torch.load_file(path)
    except (OSError, safetensors.SafetensorError):
        raise WrongStateError(
            "This run's weights file is missing or damaged. Train its spec again."
        ) from None
