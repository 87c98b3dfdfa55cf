"""What `cells` does for one cell, for whole columns. Null stands where a cell holds no value."""

from collections.abc import Callable
from typing import Any

import polars as pl

from mlplab.spec.tables import DateOrder, Decimal
from mlplab.tables import cells as cell

_BETWEEN = "\x1f"


def numbers(cells: pl.Series, decimal: Decimal, unit: str = "") -> pl.Series:
    plain = cells if decimal == "." else cells.str.replace_many([",", "."], [".", "?"])
    values = plain.cast(pl.Float64, strict=False)
    if values.null_count() > cells.null_count():
        rest = cells.set(values.is_not_null(), None)
        values = values.fill_null(_by_distinct(rest, lambda each: _formatted(each, decimal, unit)))
    return values.set(~values.is_finite().fill_null(True), None)


def usual_unit(sample: pl.Series) -> str:
    """The one that most of the numbers have, which may be none."""
    if sample.cast(pl.Float64, strict=False).count() >= len(sample) / 2:
        return ""
    durations = sample.filter(sample.str.contains(cell.DURATION))
    if len(durations) > len(sample) / 2:
        if not durations.str.contains(r"^(-|2[4-9]|[3-9]\d|\d{3})").any():
            return ""  # Times of day.
        return "m:ss" if durations.str.count_matches(":").n_unique() > 1 else "h:mm"
    units = _of_affixes(_number_parts(sample)[1], "unit", pl.String).drop_nulls()
    return min(units.mode(), default="")


def _formatted(cells: pl.Series, decimal: Decimal, unit: str) -> pl.Series:
    digits, around = _number_parts(cells)
    digits = digits.set(~digits.str.contains(cell.digits_pattern(decimal)).fill_null(True), None)
    around = around.set(digits.is_null(), None)
    plain = digits.str.replace_all(cell.thousands_marks(decimal), "").str.replace(",", ".")
    values = plain.cast(pl.Float64, strict=False) * _of_affixes(around, "times")
    fits = _of_affixes(around, "unit", pl.String).is_in(["", unit]).fill_null(False)
    values = (values / _of_affixes(around, "per")).set(~fits, None)
    if unit in cell.DURATION_UNITS:
        values = values.fill_null(_each(cells, lambda text: cell.as_number(text, decimal, unit)))
    return values


def _number_parts(cells: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The digits, and the text round them."""
    text = cells.str.normalize("NFKC").str.strip_chars(cell.QUOTES)
    before, digits, after = text.str.extract_groups(cell.NUMBER).struct.unnest()
    return digits, before + _BETWEEN + after


def _of_affixes(around: pl.Series, field: str, kind: type[pl.DataType] = pl.Float64) -> pl.Series:
    def read(text: str) -> Any:
        before, _, after = text.partition(_BETWEEN)
        return (meant := cell.affixes(before, after)) and getattr(meant, field)

    return _each(around, read, kind)


def dates(cells: pl.Series, order: DateOrder, last_year: int = cell.LAST_YEAR) -> pl.Series:
    def read(distinct: pl.Series) -> pl.Series:
        text = distinct.str.to_lowercase().str.strip_chars(cell.QUOTES)
        day, clock, half = text.str.extract_groups(cell.MOMENT).struct.unnest()
        days = _each(day, lambda each: cell.day_of(each, order, last_year))
        if not clock.count():
            return days
        time = _each(clock + half.fill_null(""), cell.time_of)
        is_alone = _each(day, cell.is_no_day, pl.Boolean).fill_null(False)
        moments = (days + time.fill_null(0)).set((time >= 1).fill_null(False), None)
        return time.zip_with(is_alone & clock.is_not_null(), moments)

    return _by_distinct(cells, read)


def dates_of_numbers(cells: pl.Series) -> pl.Series:
    return _each(cells, cell.days_of_number)


def _each(
    cells: pl.Series, read: Callable[[str], Any], kind: type[pl.DataType] = pl.Float64
) -> pl.Series:
    return _by_distinct(cells, lambda texts: pl.Series(map(read, texts), dtype=kind), kind)


def _by_distinct(
    cells: pl.Series, read: Callable[[pl.Series], pl.Series], kind: type[pl.DataType] = pl.Float64
) -> pl.Series:
    distinct = cells.drop_nulls().unique()
    if not (len(distinct) and (values := read(distinct)).count()):
        return pl.Series(dtype=kind).extend_constant(None, len(cells))
    return cells.replace_strict(distinct, values, default=None, return_dtype=kind)
