"""From a table's one float for each column to what the first layer sees.

Everything here is fitted on the training rows alone, and saved with the weights.
"""

from abc import ABC, abstractmethod
from datetime import date, timedelta
from itertools import accumulate
from typing import get_args

import torch
from torch import Tensor, nn

from mlplab.data.tails import STRAIGHT, bend_for, bent, signed_log
from mlplab.spec.problem import DatePart, Problem

_BOUND = 3.0
_KNEE = 2.0
_ROOM = 2.0  # Beyond the training rows, for values up to about twice as far out.
_MOST_ROWS_FOR_QUARTILES = 100_000
# The calendar repeats every four years from 1901 to 2099.
_LEAP_CYCLE = [date(1970, 1, 1) + timedelta(days) for days in range(4 * 365 + 1)]


class TableInputs(nn.Module, ABC):
    """`[rows, columns]`, with NaN for a blank, to `[rows, inputs]` as in the problem's `layout`."""

    number_columns: Tensor
    date_columns: Tensor
    number_order: Tensor
    calendar: Tensor
    flag_columns: Tensor
    slot_columns: Tensor
    category_columns: Tensor
    level_starts: Tensor
    centre: Tensor
    gain: Tensor
    flag_is_learnt: Tensor
    slot_of_level: Tensor
    slots: Tensor

    def __init__(self, problem: Problem) -> None:
        super().__init__()
        sources = self._sources = problem.sources
        plain, dates, categories = (
            [at for at, source in enumerate(sources) if source.kind == kind]
            for kind in ("number", "date", "category")
        )
        # As `_numbers` lays them out, before it keeps those that vary.
        made = [(sources[at].name, "value") for at in plain]
        made += [(sources[at].name, part) for part in get_args(DatePart) for at in dates]
        place = {pair: at for at, pair in enumerate(made)}
        numbers = problem.layout[: problem.numbers]
        flagged = [at for at, source in enumerate(sources) if source.has_blanks]
        # Each category's stretch of `slot_of_level` has a blank, any other text, then its levels.
        ends = [0, *accumulate(len(sources[at].levels) + 2 for at in categories)]
        owners = [nth for nth, at in enumerate(categories) for _ in range(sources[at].slots)]
        for name, indices in {
            "number_columns": plain,
            "date_columns": dates,
            "number_order": [place[each.column, each.part] for each in numbers],
            "flag_columns": flagged,
            "category_columns": categories,
            "level_starts": ends[:-1],
            "slot_columns": owners,
            "slots": [slot for at in categories for slot in range(sources[at].slots)],
        }.items():
            self.register_buffer(name, torch.tensor(indices, dtype=torch.long), persistent=False)
        calendar = torch.tensor([(day.month, day.day) for day in _LEAP_CYCLE], dtype=torch.float32)
        self.register_buffer("calendar", calendar, persistent=False)

        self.register_buffer("centre", torch.zeros(len(numbers)))
        self.register_buffer("gain", torch.ones(len(numbers)))
        self.register_buffer("flag_is_learnt", torch.zeros(len(flagged)))
        self.register_buffer("slot_of_level", torch.full((ends[-1],), -1))

    def forward(self, raw: Tensor) -> Tensor:
        parts = []
        if len(self.centre):
            parts.append(self._scaled(self._numbers(raw)))
        if len(self.flag_columns):
            are_blank = raw.index_select(1, self.flag_columns).float().isnan()
            parts.append(are_blank * self.flag_is_learnt)
        if len(self.slots):
            codes = raw.index_select(1, self.category_columns).float().nan_to_num(-2).long()
            slots = self.slot_of_level[codes + 2 + self.level_starts]
            parts.append((slots.index_select(1, self.slot_columns) == self.slots).float())
        return torch.cat(parts, dim=1)

    def _numbers(self, raw: Tensor) -> Tensor:
        numbers = raw.index_select(1, self.number_columns)
        if not len(self.date_columns):
            return numbers
        moments = raw.index_select(1, self.date_columns)
        days, hours = moments.floor().float(), 24 * (moments - moments.floor()).float()
        in_cycle = days.nan_to_num().long() % len(self.calendar)
        month, day = (self.calendar[in_cycle] + 0 * days.unsqueeze(2)).unbind(2)  # Keeps the NaNs.
        parts = torch.cat([month, day, (days + 3) % 7, hours], dim=1).to(raw.dtype)
        return torch.cat([numbers, moments, parts], dim=1).index_select(1, self.number_order)

    @abstractmethod
    def _scaled(self, numbers: Tensor) -> Tensor:
        """A blank stands at the median, and far values are eased in, so that none takes over."""

    @abstractmethod
    def _fit_numbers(self, numbers: Tensor) -> None: ...

    def fit(self, raw: Tensor, rows: Tensor) -> None:
        self._fit_numbers(self._numbers(raw[rows[:: len(rows) // _MOST_ROWS_FOR_QUARTILES + 1]]))
        for nth, column in enumerate(self.flag_columns):
            self.flag_is_learnt[nth] = raw[rows, column].isnan().any()
        for column, start in zip(self.category_columns, self.level_starts, strict=True):
            source = self._sources[column]
            codes = raw[rows, column].nan_to_num(-2).long() + 2
            counts = codes.bincount(minlength=len(source.levels) + 2)
            slots = self.slot_of_level[start : start + len(counts)]
            has_shared_slot = source.least_rows > 1
            commonest = counts.argsort(descending=True, stable=True)
            own = commonest[: source.slots - has_shared_slot]
            own = own[counts[own] >= source.least_rows].sort().values
            # Without a slot, a level gives all zeros: never an input whose weights are untrained.
            if has_shared_slot and counts[own].sum() < len(rows):
                slots.fill_(source.slots - 1)
            slots[own] = torch.arange(len(own), device=own.device)

    def _set_scale(self, at: int, centre: Tensor, spread: Tensor) -> None:
        self.centre[at] = centre
        # A column that is constant in training has taught nothing, so it is silenced.
        self.gain[at] = (1 / spread).clamp(max=1e30) if spread else 0


class TailedInputs(TableInputs):
    """Far values keep their order, on a logarithmic scale."""

    origin: Tensor
    bends: Tensor
    limit: Tensor

    def __init__(self, problem: Problem, precision: torch.dtype) -> None:
        super().__init__(problem)
        numbers = len(self.centre)
        self._are_amounts = [each.part == "value" for each in problem.layout]
        self.register_buffer("origin", torch.zeros(numbers, dtype=precision))
        self.register_buffer("bends", torch.tensor(STRAIGHT)[:, None].repeat(1, numbers))
        self.register_buffer("limit", torch.full((numbers,), torch.inf))

    def _scaled(self, numbers: Tensor) -> Tensor:
        # The origin comes off first, since what is left of a time fits a float32.
        x = bent((numbers - self.origin).float(), self.bends[0], self.bends[1])
        scaled = ((x - self.centre) * self.gain).nan_to_num()
        near = scaled.clamp(-_KNEE, _KNEE)
        eased = near + _KNEE * signed_log((scaled - near) / _KNEE)
        return eased.minimum(self.limit).maximum(-self.limit)

    def _fit_numbers(self, numbers: Tensor) -> None:
        for at, column in enumerate(numbers.T):
            bend = bend_for(column) if self._are_amounts[at] else STRAIGHT
            self.bends[:, at] = self.bends.new_tensor(bend)
            self.origin[at] = column.nanmedian().nan_to_num() if bend == STRAIGHT else 0
            x = bent(column.double() - self.origin[at], *self.bends[:, at])
            _, first, median, third, _ = _quartiles(x)
            # Where most rows have one value, the typical distance of the others from it.
            away = (x - median).abs()
            spread = (third - first) or away.where(away > 0, torch.nan).nanmedian().nan_to_num() / 2
            self._set_scale(at, median, spread)
        self.limit.fill_(torch.inf)
        self.limit.copy_((self._scaled(numbers).abs().amax(dim=0) + _ROOM).clamp(min=_BOUND))


class BoundedInputs(TableInputs):
    """Of `data.version` 1: far values all come close to ±3."""

    def _scaled(self, numbers: Tensor) -> Tensor:
        scaled = ((numbers - self.centre) * self.gain).nan_to_num().clamp(-1e6, 1e6)
        return scaled / (1 + (scaled / _BOUND).square()).sqrt()

    def _fit_numbers(self, numbers: Tensor) -> None:
        for at, column in enumerate(numbers.T):
            low, first, median, third, high = _quartiles(column)
            self._set_scale(at, median, (third - first) or (high - low) / 2)


def _quartiles(column: Tensor) -> Tensor:
    """With the least value before them, and the greatest after."""
    shares = column.new_tensor([0, 0.25, 0.5, 0.75, 1], dtype=torch.float64)
    return column.double().nanquantile(shares).nan_to_num()
