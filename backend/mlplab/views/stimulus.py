"""The rows that are sent through a network to see its units, and the tiles made of the answers."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from mlplab.data.dataset import Dataset
from mlplab.engine.model import Model
from mlplab.schemas.scene import Tiles
from mlplab.spec.data import CurveData, PointData
from mlplab.views import packing
from mlplab.views.probing import line, plane

_PLANE_SIDE = 24
_CURVE_POINTS = 48
_PROFILE_ROWS = 256
_TARGET_RANGES = 8


class Stimulus(NamedTuple):
    raw: Tensor
    to_tiles: Callable[[Tensor], Tiles]
    """Takes the outputs as `[units, rows]`."""


def stimulus_for(model: Model, dataset: Callable[[], Dataset]) -> Stimulus:
    data = model.spec.data
    if isinstance(data, CurveData):
        along = line(data.name, _CURVE_POINTS)
        return Stimulus(along, lambda each: packing.tiles("curve", each[:, None]))
    if isinstance(data, PointData):
        square = (-1, _PLANE_SIDE, _PLANE_SIDE)
        return Stimulus(
            plane(_PLANE_SIDE), lambda each: packing.tiles("plane", each.reshape(square))
        )

    loaded = dataset()
    rows = loaded.val[:_PROFILE_ROWS]
    targets, labels = loaded.targets[rows].flatten().cpu(), model.problem.labels
    groups = targets.long() if labels else targets.argsort().argsort() * _TARGET_RANGES // len(rows)
    members = functional.one_hot(groups, len(labels) if labels else _TARGET_RANGES).float()
    # A class that these rows lack gets the mean of them all, and so never stands out.
    members = torch.where(members.any(dim=0), members, 1)
    means = members / members.sum(dim=0)
    return Stimulus(
        loaded.raw[rows], lambda each: packing.tiles("profile", (each @ means)[:, None])
    )
