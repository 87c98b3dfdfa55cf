"""A model's raw columns, in the user's own words and units."""

import math
from datetime import datetime, timedelta

from torch import Tensor

from mlplab.spec.problem import Label, Source


def as_cells(raw: Tensor, sources: tuple[Source, ...]) -> list[list[Label | None]]:
    rows: list[list[Label | None]] = raw.tolist()
    return [list(map(as_cell, row, sources)) for row in raw.tolist()] if sources else rows


def as_cell(value: float, source: Source) -> Label | None:
    if math.isnan(value):
        return None
    if source.kind == "category":
        return source.levels[int(value)] if value >= 0 else "…"
    if source.kind == "date":
        moment = datetime(1970, 1, 1) + timedelta(minutes=round(value * 24 * 60))
        return moment.strftime("%H:%M" if source.date_parts == ("hour",) else "%Y-%m-%d")
    return value
