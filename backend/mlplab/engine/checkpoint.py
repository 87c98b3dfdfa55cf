"""All that training needs to go on exactly as it would have, as one file of tensors and JSON."""

import json
from pathlib import Path
from typing import Any, TypeAlias

import torch
from torch import Tensor

from mlplab.engine import files

State: TypeAlias = dict[str, Any]
"""JSON, with tensors among its values."""


def save(state: State, path: Path) -> None:
    tensors: dict[str, Tensor] = {}

    def set_aside(tensor: Tensor) -> dict[str, str]:
        tensors[key := str(len(tensors))] = tensor.detach().to("cpu", copy=True)
        return {"tensor": key}

    outline = bytearray(json.dumps(state, default=set_aside).encode())
    files.save({**tensors, "outline": torch.frombuffer(outline, dtype=torch.uint8)}, path)


def load(path: Path) -> State:
    tensors = files.load(path)
    state: State = json.loads(
        tensors["outline"].numpy().tobytes(),
        object_hook=lambda each: tensors[each["tensor"]] if "tensor" in each else each,
    )
    return state
