"""Tensors on disk, as safetensors with a checksum: reading one never runs code."""

import zlib
from pathlib import Path

import safetensors.torch
from safetensors import SafetensorError
from torch import Tensor

from mlplab.errors import DiskError, WrongStateError
from mlplab.messages import Message

_CHECKSUM = "crc32"


def save(tensors: dict[str, Tensor], path: Path) -> None:
    unfinished = path.with_suffix(".part")
    try:
        safetensors.torch.save_file(tensors, unfinished, {_CHECKSUM: _checksum(tensors)})
        unfinished.replace(path)
    except (OSError, SafetensorError) as error:
        unfinished.unlink(missing_ok=True)
        raise DiskError.from_cause(error) from None


def load(path: Path) -> dict[str, Tensor]:
    try:
        with safetensors.safe_open(path, "pt") as file:
            # Copies, since Windows cannot delete or replace a file that is still mapped.
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
            if (file.metadata() or {}).get(_CHECKSUM) == _checksum(tensors):
                return tensors
    except (OSError, SafetensorError):
        pass
    raise WrongStateError(Message("weights-damaged"))


def _checksum(tensors: dict[str, Tensor]) -> str:
    total = 0
    for name in sorted(tensors):
        content = tensors[name].cpu().reshape(-1).contiguous().numpy()
        total = zlib.crc32(content.data, zlib.crc32(name.encode(), total))
    return str(total)
