"""What a column holds: its kind, its values and its levels."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl

from mlplab.messages import Message, sentences
from mlplab.spec import limits
from mlplab.spec.problem import DatePart, Label
from mlplab.spec.reading import show
from mlplab.spec.tables import Column, Kind, Spread
from mlplab.tables.parsing import Parser
from mlplab.tables.spelling import loosely

LEAST_SHARE_READABLE = 0.8
_BARS = 16
_FEW = 12
_CELLS_SAMPLED = 1000
_ID_NAME = re.compile(
    r"(^|[\W_])(id|Id|ID|uuid|UUID)$|^(id|ID)[\W_]|[a-z](Id|ID)$|序号|编号|学号|工号|单号"
    r"|^(?i:index|idx|row|no\.?|nr\.?|#|serial|unnamed: 0)$"
)


@dataclass
class Analysed:
    column: Column
    values: pl.Series | None
    """Numbers, or days since 1970."""
    codes: pl.Series | None
    """Places in the column's levels, with -1 for any other text."""
    blanks: set[str]
    """The words that were taken to mean no value."""
    notes: list[Message]


def analyse(parser: Parser, name: str) -> Analysed:
    written, cells = parser.body.cells[name], parser.amounts(name)
    holds = _holds(parser, name, cells)
    values = parser.read(name, cells, holds) if holds else None
    unreadable = cells.is_not_null() & values.is_null() if values is not None else None
    kind: Kind
    notes = []
    if holds and values is not None and _are_amounts(cells, values, holds):
        kind, content = holds, values
    else:
        kind, content = "category", parser.words(name)
        cells = content
        if spellings := _other_spellings(content):
            content = content.replace(spellings)
            other, usual = next(iter(spellings.items()))
            notes.append(
                Message("spellings-merged", column=show(name), other=show(other), usual=show(usual))
            )
    distinct = content.drop_nulls().n_unique()
    kind = _refined(kind, name, content, distinct, len(parser.body.cells))

    levels, counts, codes = _levels(content, distinct) if kind != "date" else ([], [], None)
    column = Column(
        name=name,
        kind=kind,
        missing=content.null_count(),
        distinct=distinct,
        example=next(iter(written.filter(content.is_not_null()).head(1)), None),
        spread=_spread(holds, values.drop_nulls()) if holds and values is not None else None,
        levels=tuple(levels),
        counts=tuple(counts),
    )
    if holds and unreadable is not None and unreadable.any() and kind not in ("text", "id"):
        at = unreadable.arg_true()[0]
        found = Message(
            "unreadable-cells",
            column=show(name),
            kind=holds,
            count=int(unreadable.sum()),
            cell=show(written[at]),
            line=str(parser.body.lines[at]),
        )
        outcome = Message("read-as-missing") if content is values else Message("read-as-categories")
        notes.append(sentences([found, outcome]))
    blanks = set(written.filter(cells.is_null()).drop_nulls().unique())
    return Analysed(column, values, codes, blanks, notes)


def _holds(parser: Parser, name: str, cells: pl.Series) -> Literal["number", "date"] | None:
    sample = cells.drop_nulls()
    sample = sample.gather_every(len(sample) // _CELLS_SAMPLED + 1)
    is_stamp = sample.str.contains(r"^(19|20)\d{6}$").all()  # Such as 20240131.
    if is_stamp and len(sample) and not parser.read(name, sample, "date").has_nulls():
        return "date"
    for kind in ("number", "date"):
        if parser.read(name, sample, kind).count() >= max(1, len(sample) / 2):
            return kind
    return None


def _are_amounts(cells: pl.Series, values: pl.Series, holds: str) -> bool:
    """Not codes such as 00123, nor a short scale such as 0, 1, 2, 3+."""
    if holds == "number" and cells.str.contains(r"^0\d\d+$").any():
        return False
    if values.count() == cells.count():
        return True
    is_scale = cells.drop_nulls().n_unique() <= _FEW and cells.count() > 2 * _FEW
    return values.count() >= LEAST_SHARE_READABLE * cells.count() and not is_scale


def _other_spellings(cells: pl.Series) -> dict[str, str]:
    """Maps each to the commonest."""
    tally = cells.alias("level").drop_nulls().value_counts()
    if len(tally) > limits.CLASSES:
        return {}
    usual: dict[str, str] = {}
    levels = tally.sort("count", "level", descending=[True, False])["level"]
    return {
        each: first for each in levels if (first := usual.setdefault(loosely(each), each)) != each
    }


def _refined(kind: Kind, name: str, content: pl.Series, distinct: int, columns: int) -> Kind:
    """Picks out identifiers and free text, which a network could only learn by heart."""
    rows, filled = len(content), content.drop_nulls()
    if not distinct:
        return "text"
    is_whole = kind == "number" and (filled == filled.round()).all()
    if _ID_NAME.search(name) and (is_whole or kind == "category"):
        is_mostly_different = distinct == rows or distinct > max(_FEW, rows / 5)
        return "id" if is_mostly_different or distinct > limits.CLASSES else "category"
    if is_whole and distinct == rows > _FEW:
        low, high = filled.sort()[[0, -1]]
        # Beside the target alone, a count is more likely the x of a curve.
        is_count = low in (0, 1) and high - low + 1 == rows and columns > 2
        return "id" if is_count or low > 1e10 else kind
    if kind == "category" and distinct > _FEW:
        is_prose = filled.head(_CELLS_SAMPLED).str.len_chars().to_numpy().mean() > 60
        if distinct > rows / 2 or (is_prose and distinct > len(filled) / 2):
            has_spaces = filled.head(_CELLS_SAMPLED).str.contains(r"\s|\p{Han}").any()
            return "text" if has_spaces else "id"
    return kind


def _levels(content: pl.Series, distinct: int) -> tuple[list[Label], list[int], pl.Series | None]:
    is_numeric = content.dtype.is_float()
    if not distinct or (is_numeric and distinct > limits.CLASSES):
        return [], [], None
    tally = content.alias("level").drop_nulls().value_counts()
    tally = tally.top_k(limits.CLASSES, by=["count", "level"]).sort("level")
    codes = content.replace_strict(
        tally["level"], range(len(tally)), default=-1, return_dtype=pl.Int16
    )
    levels = [
        int(level) if is_numeric and level.is_integer() and abs(level) < 2**53 else level
        for level in tally["level"]
    ]
    return levels, tally["count"].to_list(), codes.set(content.is_null(), None)


def _spread(kind: Literal["number", "date"], values: pl.Series) -> Spread:
    array = values.to_numpy()
    low, high = array.min(), array.max()
    # Halved, so that the width of any range is itself a number.
    bars = (array / 2 - low / 2) / ((high / 2 - low / 2) or 1) * _BARS
    return Spread(
        kind=kind,
        count=len(array),
        low=low,
        high=high,
        histogram=np.bincount(bars.astype(int).clip(max=_BARS - 1), minlength=_BARS).tolist(),
        date_parts=_varying_parts(values) if kind == "date" else (),
    )


def _varying_parts(moments: pl.Series) -> tuple[DatePart, ...]:
    days = moments.floor().cast(pl.Int32).cast(pl.Date)
    parts: dict[DatePart, pl.Series] = {
        "elapsed": days,
        "month": days.dt.month(),
        "day": days.dt.day(),
        "weekday": days.dt.weekday(),
        "hour": (moments % 1).round(6),
    }
    return tuple(part for part, each in parts.items() if each.n_unique() > 1) or ("elapsed",)
