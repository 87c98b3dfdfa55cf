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
from mlplab.tables import identifiers
from mlplab.tables.cells import DURATION_UNITS, LAP_TIME, currency_of
from mlplab.tables.parsing import Parser, sample_of
from mlplab.tables.spelling import loosely
from mlplab.tables.values import are_serials, as_dates, dates_of_numbers, with_multipliers

LEAST_SHARE_READABLE = 0.8
_BARS = 16
_FEW = 12
_LEAST_SHARE_OFFERED = 0.1
# Such as "order date" and "date of birth", but not "sales to date" or "date count".
_DATE_NAME = re.compile(
    r"(?!.*\b(to|since|per|by|on|at|from|until|before|after) )"
    r"(.*\b(date|datetime|datum|dob)|date (of .*|\w+ed)|.*日期)"
)


@dataclass
class Analysed:
    column: Column
    values: pl.Series | None
    """Numbers, or days since 1970."""
    other_values: pl.Series | None
    """Those of the column's `other_spread`."""
    codes: pl.Series | None
    """Places in the column's levels, with -1 for any other text, unless it groups rows."""
    blanks: set[str]
    """The words that were taken to mean no value."""
    notes: list[Message]


def analyse(parser: Parser, name: str) -> Analysed:
    written, cells = parser.body.cells[name], parser.amounts(name)
    holds = _holds(parser, name, cells)
    values = parser.read(name, cells, holds) if holds else None
    notes = []
    if holds == "number" and _DATE_NAME.fullmatch(_in_words(name)) and are_serials(cells):
        holds, values = "date", dates_of_numbers(cells)
        cell, day = cells.drop_nulls()[0], as_dates(values).drop_nulls()[0]
        notes.append(Message("read-as-serials", column=show(name), cell=show(cell), day=str(day)))
    unreadable = cells.is_not_null() & values.is_null() if values is not None else None
    kind: Kind
    if holds and values is not None and _are_amounts(cells, values, holds):
        kind, content = holds, values
    else:
        kind, content = "category", parser.words(name)
        cells = content
        if spellings := _other_spellings(content):
            content = content.replace(spellings)
            rare, usual = next(iter(spellings.items()))
            notes.append(
                Message("spellings-merged", column=show(name), other=show(rare), usual=show(usual))
            )
    distinct = content.drop_nulls().n_unique()
    kind = _refined(kind, name, content, distinct, len(parser.body.cells))

    is_identifier = kind == "id" or (kind == "category" and identifiers.is_named(name))
    repeats = _FEW < distinct < content.count()
    groups_rows = is_identifier and repeats and not identifiers.is_row_number(name)

    levels, counts, codes = _levels(content, distinct) if kind != "date" else ([], [], None)
    if groups_rows and len(levels) < distinct:
        levels, counts, codes = [], [], content.rank("dense") - 1
    other: Literal["number", "date"] = "number" if holds == "date" else "date"
    others = _other_values(parser, name, other) if holds else None
    days = values if holds == "date" else others
    column = Column(
        name=name,
        kind=kind,
        missing=content.null_count(),
        distinct=distinct,
        example=next(iter(written.filter(content.is_not_null()).head(1)), None),
        spread=_spread(holds, values.drop_nulls()) if holds and values is not None else None,
        levels=tuple(levels),
        counts=tuple(counts),
        other_spread=None if others is None else _spread(other, others.drop_nulls()),
        style=parser.style(name, days),
        groups_rows=groups_rows,
    )
    if kind == "number":
        notes += _number_notes(parser, column, cells)
    is_used = kind not in ("text", "id")
    is_mostly_read = values is not None and values.count() >= cells.count() / 2
    currency = currency_of(column.style.unit) if holds == "number" else ""
    if (currency or (is_mostly_read and is_used)) and unreadable is not None and unreadable.any():
        assert holds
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
        money = [Message("one-currency", currency=currency)] if currency else []
        notes.append(sentences([found, *money, outcome] if is_used else [found, *money]))
    blanks = set(written.filter(cells.is_null()).drop_nulls().unique())
    return Analysed(column, values, others, codes, blanks, notes)


def _in_words(name: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).strip().lower()


def _number_notes(parser: Parser, column: Column, cells: pl.Series) -> list[Message]:
    notes, name, unit = [], show(column.name), column.style.unit
    if unit == LAP_TIME:
        notes.append(Message("read-as-lap-times", column=name))
    elif unit in DURATION_UNITS:
        notes.append(Message("read-as-durations", column=name, form=unit))
    elif unit != currency_of(unit):
        notes.append(Message("read-without-unit", column=name, cell=show(column.example)))
    first = with_multipliers(cells).head(1)
    for cell, value in zip(first, parser.read(column.name, first, "number"), strict=True):
        if value is not None:
            notes.append(
                Message("read-multiplied", column=name, cell=show(cell), value=f"{value:.15g}")
            )
    return notes


def _holds(parser: Parser, name: str, cells: pl.Series) -> Literal["number", "date"] | None:
    """What the most of its cells can be read as, if those are more than a stray few."""
    sample = sample_of(cells)
    is_stamp = sample.str.contains(r"^(19|20)\d{6}$").all()  # Such as 20240131.
    if is_stamp and len(sample) and not parser.read(name, sample, "date").has_nulls():
        return "date"
    numbers = parser.read(name, sample, "number").count()
    if numbers > len(sample) / 2 and parser.unit(name) in ("", *DURATION_UNITS):
        return "number"
    dates = parser.read(name, sample, "date").count()
    if max(numbers, dates) < max(1, _LEAST_SHARE_OFFERED * len(sample)):
        return None
    return "number" if numbers > dates else "date"


def _other_values(parser: Parser, name: str, kind: Literal["number", "date"]) -> pl.Series | None:
    """20240131 may be a number, and 45322 or 2024 a date."""

    def read(cells: pl.Series) -> pl.Series:
        return parser.read(name, cells, kind) if kind == "number" else dates_of_numbers(cells)

    cells = parser.amounts(name)
    first = cells.drop_nulls().head(_FEW)
    if read(first).count() < LEAST_SHARE_READABLE * len(first):
        return None
    values = read(cells)
    return values if values.count() >= LEAST_SHARE_READABLE * cells.count() else None


def _are_amounts(cells: pl.Series, values: pl.Series, holds: str) -> bool:
    """Not codes, nor a short scale such as 0, 1, 2, 3+."""
    if holds == "number" and identifiers.are_codes(cells, values):
        return False
    if _are_classes(cells, values) if holds == "number" else _lack_years(cells):
        return False
    if values.count() == cells.count():
        return True
    is_scale = cells.drop_nulls().n_unique() <= _FEW and cells.count() > 2 * _FEW
    return values.count() >= LEAST_SHARE_READABLE * cells.count() and not is_scale


def _are_classes(cells: pl.Series, numbers: pl.Series) -> bool:
    """Numbers with a letter, if they are few, as 2G to 5G are, or differ in it, as 1A and 1B do."""
    has_letter = cells.str.contains(r"^[0-9.]+[A-Za-z]$")
    if has_letter.sum() <= cells.count() / 2:
        return False
    return cells.drop_nulls().n_unique() <= _FEW or numbers.filter(has_letter).has_nulls()


def _lack_years(cells: pl.Series) -> bool:
    """Jan-15 is a month of 2015, unless the column's numbers run as the days of a month do."""
    days = cells.str.extract(r"^[A-Za-z]+\W?(0[1-9]|[12][0-9]|3[01])$").drop_nulls()
    return len(days) == cells.count() and days.n_unique() > _FEW / 2 and (days >= "29").any()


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
    if identifiers.is_named(name) and (is_whole or kind == "category"):
        is_mostly_different = distinct == rows or distinct > max(_FEW, rows / 5)
        return "id" if is_mostly_different or distinct > limits.CLASSES else "category"
    if is_whole and distinct == rows > _FEW:
        return "id" if identifiers.numbers_the_rows(name, filled, columns) else kind
    if kind == "category" and distinct > _FEW:
        is_prose = sample_of(filled).str.len_chars().to_numpy().mean() > 60
        if distinct > rows / 2 or (is_prose and distinct > len(filled) / 2):
            has_spaces = sample_of(filled).str.contains(r"\s|\p{Han}").any()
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
    days = as_dates(moments)
    parts: dict[DatePart, pl.Series] = {
        "elapsed": days,
        "month": days.dt.month(),
        "day": days.dt.day(),
        "weekday": days.dt.weekday(),
        "hour": (moments % 1).round(6),
    }
    return tuple(part for part, each in parts.items() if each.n_unique() > 1) or ("elapsed",)
