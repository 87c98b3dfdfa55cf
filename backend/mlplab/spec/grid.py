"""The groups of a sweep as a grid, with an axis for each setting."""

import json
from itertools import product
from math import gcd, prod
from typing import Any

from mlplab.spec.base import Answer

_COARSEST_STRIDE = 1024


class Axis(Answer):
    path: str
    """A key of the plan's `vary`."""
    values: list[Any]


def axes_of(groups: list[dict[str, Any]]) -> list[Axis]:
    """Empty unless the groups are every combination, with the last setting changing fastest."""
    written = [tuple(map(json.dumps, group.values())) for group in groups]
    distinct = [list(dict.fromkeys(column)) for column in zip(*written, strict=True)]
    if prod(map(len, distinct)) != len(groups) or list(product(*distinct)) != written:
        return []
    pairs = zip(groups[0], distinct, strict=True)
    return [Axis(path=path, values=list(map(json.loads, values))) for path, values in pairs]


def coarse_to_fine(groups: list[dict[str, Any]]) -> list[int]:
    """Their numbers: every 16th row and column first, then every 8th, and so on."""
    axes, numbers = axes_of(groups), range(len(groups))
    if len(axes) < 2:
        return list(numbers)
    places = list(product(*(range(len(axis.values)) for axis in axes)))
    return sorted(numbers, key=lambda number: -gcd(_COARSEST_STRIDE, *places[number]))
