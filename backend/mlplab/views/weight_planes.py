"""Planes through the space of a network's weights, where each point is one flat vector."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import chain, count
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from mlplab.engine.slicing import Sliced
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.spec.base import offer
from mlplab.spec.parameters import Parameter

_NEGLIGIBLE = 1e-5
_WEIGHTS_AT_ONCE = 20_000


class Plane(NamedTuple):
    origin: Tensor
    axes: Tensor
    """`[2, weights]`, of length 1 and at right angles."""

    def project(self, points: Tensor) -> Sliced[Tensor]:
        parts = yield from in_parts(
            lambda each, origin, axes: (each - origin) @ axes.T, points, *self
        )
        return torch.stack(parts).sum(dim=0)


def in_parts(work: Callable[..., Tensor], *tensors: Tensor) -> Sliced[list[Tensor]]:
    """On so many of the weights at a time, which are the last dimension, in double precision."""
    results = []
    for parts in zip(*(each.split(_WEIGHTS_AT_ONCE, dim=-1) for each in tensors), strict=True):
        yield
        results.append(work(*(part.double() for part in parts)))
    return results


def plane_of_two(through: Tensor, places: list[int]) -> Plane:
    """Its coordinates are the values of the two weights at those places."""
    axes = through.new_zeros(2, len(through))
    axes[[0, 1], places] = 1
    return Plane(through * (1 - axes.sum(dim=0)), axes)


def best_plane(through: Tensor, points: Tensor, downhill: Callable[[], Tensor]) -> Sliced[Plane]:
    """Of the planes through one point, the nearest to the others, by least squares.

    Where they do not span a plane, the way downhill and then fixed random directions complete it.
    """
    grams = yield from in_parts(lambda each, at: (each - at) @ (each - at).T, points, through)
    squares, mixes = torch.linalg.eigh(torch.stack(grams).sum(dim=0))
    leading = mixes.T[squares > _NEGLIGIBLE**2 * squares[-1]].flip(0)[:2]
    components = yield from in_parts(lambda each, at: leading @ (each - at), points, through)
    axes: list[Tensor] = []
    for wanted in chain(torch.cat(components, dim=1), _spare_directions(downhill, len(through))):
        rest = wanted - sum(axis * (axis @ wanted) for axis in axes)
        if rest.norm() > _NEGLIGIBLE * wanted.norm():
            axes.append(rest / rest.norm())
        if len(axes) == 2:
            break
    places = yield from Plane(through, torch.stack(axes)).project(points)
    return Plane(through, _turn(places) @ torch.stack(axes))


def _spare_directions(downhill: Callable[[], Tensor], weights: int) -> Iterator[Tensor]:
    yield downhill().double()
    for seed in count():
        yield torch.randn(weights, generator=torch.Generator().manual_seed(seed)).double()


def _turn(places: Tensor) -> Tensor:
    """So that the places run from left to right and arch upwards, and do not flip as more come."""
    x, y = (places[-1] - places[0]).tolist()
    cos, sin = math.cos(angle := math.atan2(y, x)), math.sin(angle)
    turn = places.new_tensor([[cos, sin], [-sin, cos]])
    if ((places - places[0]) @ turn[1]).sum() < 0:
        turn[1] *= -1
    return turn


def place_of(name: str, tensors: list[Parameter]) -> int:
    """Where a weight such as `0.weight[3,1]` is in the flat vector."""
    written = re.fullmatch(r"(.+)\[([0-9]+(?:,[0-9]+)*)\]", name.replace(" ", ""))
    if not written:
        raise BadInputError(Message("weight-unreadable", name=name, example=name_of(0, tensors)))
    index, start = tuple(map(int, written[2].split(","))), 0
    for tensor in tensors:
        size = math.prod(tensor.shape)
        if tensor.name != written[1]:
            start += size
        elif len(index) == len(tensor.shape) and all(map(int.__lt__, index, tensor.shape)):
            return start + int(np.ravel_multi_index(index, tensor.shape))
        else:
            first, last = name_of(start, tensors), name_of(start + size - 1, tensors)
            raise BadInputError(Message("weight-outside", name=name, first=first, last=last))
    names = offer(written[1], (each.name for each in tensors))
    raise BadInputError(Message("weight-unknown", name=name, offer=names))


def name_of(place: int, tensors: list[Parameter]) -> str:
    first, *others = tensors
    while place >= (size := math.prod(first.shape)):
        place, first = place - size, others.pop(0)
    return f"{first.name}[{','.join(map(str, np.unravel_index(place, first.shape)))}]"
