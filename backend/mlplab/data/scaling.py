"""The modules on either side of the network. They are fitted on training rows and saved."""

import copy
from collections.abc import Callable
from typing import Any, Self

import torch
from torch import Tensor, nn

from mlplab.data.table_inputs import BoundedInputs, TableInputs, TailedInputs
from mlplab.data.tails import bend_for, bent, skew, unbent
from mlplab.spec.data import Data, Feature, ImageData, PointData, UploadData, is_standardised

_FEATURES: dict[Feature, Callable[[Tensor], Tensor]] = {
    "x1": lambda x: x[:, 0],
    "x2": lambda x: x[:, 1],
    "x1^2": lambda x: x[:, 0] ** 2,
    "x2^2": lambda x: x[:, 1] ** 2,
    "x1*x2": lambda x: x[:, 0] * x[:, 1],
    "sin(x1)": lambda x: x[:, 0].sin(),
    "sin(x2)": lambda x: x[:, 1].sin(),
}

_SKEW_AWAY_FROM_ZERO = 0.5


class Scale(nn.Module):
    """(x - centre) / spread, column by column. It changes nothing until it is fitted."""

    centre: Tensor
    spread: Tensor
    tail: Tensor | None
    """After `fit_tail`: the bend that comes first, the least value, and a factor for `undo`."""

    def __init__(self, columns: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(columns))
        self.register_buffer("spread", torch.ones(columns))
        self.register_buffer("tail", None)

    def fit_tail(self, values: Tensor, *, can_be_negative: bool) -> None:
        """For a target. Values that crowd towards 0 and never pass it are kept above it."""
        has_floor = not can_be_negative and skew(values) > _SKEW_AWAY_FROM_ZERO
        self.tail = self.centre.new_tensor([*bend_for(values), 0 if has_floor else -torch.inf, 1])

    @property
    def is_bent(self) -> bool:
        return self.tail is not None and bool(self.tail[1] > 0)

    def with_factor(self, factor: float) -> Self:
        """A copy whose `undo` gives so many times as much."""
        scale = copy.deepcopy(self)
        assert scale.tail is not None
        scale.tail[-1] = factor
        return scale

    def fit(self, rows: Tensor) -> None:
        spread, centre = torch.std_mean(self._bent(rows.double()), dim=0, correction=0)
        self.centre.copy_(centre)
        # A constant column keeps its units: dividing by a tiny number would blow up new rows.
        self.spread.copy_(torch.where(spread > 0, spread, 1))

    def forward(self, x: Tensor) -> Tensor:
        return (self._bent(x) - self.centre).div_(self.spread)

    def undo(self, x: Tensor) -> Tensor:
        x = x * self.spread + self.centre
        if self.tail is None:
            return x
        width, end, floor, factor = self.tail.to(x.dtype).unbind()
        return factor * unbent(x, width, end).maximum(floor)

    def _bent(self, x: Tensor) -> Tensor:
        return x if self.tail is None else bent(x, *self.tail[:2].to(x.dtype))

    def _load_from_state_dict(self, state: dict[str, Tensor], prefix: str, *rest: Any) -> None:
        """The saved tensors say whether it has a tail."""
        self.tail = self.centre.new_empty(4) if prefix + "tail" in state else None
        super()._load_from_state_dict(state, prefix, *rest)


class Prepare(nn.Module):
    """Raw columns `[rows, columns]` to what the first layer sees, `[rows, inputs]`."""

    order: Tensor | None

    def __init__(self, data: Data) -> None:
        super().__init__()
        inputs = data.problem.inputs
        self.features = data.features if isinstance(data, PointData) else None
        picture = data.problem.picture
        self.scale = Scale(inputs) if is_standardised(data) else None
        self.precision = torch.float32
        """What the raw columns are given as."""
        self.table: TableInputs | None = None
        if isinstance(data, UploadData) and data.version == 1:
            self.table = BoundedInputs(data.problem)
        elif isinstance(data, UploadData):
            self.precision = getattr(torch, data.precision)
            self.table = TailedInputs(data.problem, self.precision)
        self.white = picture.white if picture and self.scale is None else None
        order = None
        if isinstance(data, ImageData) and data.shuffle_pixels:
            order = torch.randperm(inputs, generator=torch.Generator().manual_seed(data.seed))
        self.register_buffer("order", order)

    def forward(self, x: Tensor) -> Tensor:
        if self.table is not None:
            x = self.table(x)
        if self.features is not None:
            x = torch.stack([_FEATURES[feature](x) for feature in self.features], dim=1)
        if self.scale is not None:
            x = self.scale(x)
        elif self.white is not None:
            x = x / self.white
        return x if self.order is None else x.index_select(1, self.order)
