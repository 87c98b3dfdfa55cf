"""What `cells` does for one cell, for whole columns. Null stands where a cell holds no value."""

from collections.abc import Callable
from typing import Any

import polars as pl

from mlplab.spec.tables import DateOrder, Decimal
from mlplab.tables import cells as cell

_BETWEEN = "\x1f"
_LAP_TIME = r"^-?(\d+|0:\d\d):\d\d[.,]"


def numbers(cells: pl.Series, decimal: Decimal, unit: str = "") -> pl.Series:
    plain = cells if decimal == "." else cells.str.replace_many([",", "."], [".", "?"])
    values = plain.cast(pl.Float64, strict=False)
    if values.null_count() > cells.null_count():
        rest = cells.set(values.is_not_null(), None)
        values = values.fill_null(_by_distinct(rest, lambda each: _formatted(each, decimal, unit)))
    return values.set(~values.is_finite().fill_null(True), None)


def usual_unit(sample: pl.Series) -> str:
    """The commonest currency, and the unit that most of the numbers have. Either may be none."""
    written = sample.filter(sample.cast(pl.Float64, strict=False).is_null())
    if written.is_empty():
        return ""
    durations = written.filter(written.str.contains(cell.DURATION))
    # A lap of less than a minute is a plain number.
    if len(durations) > len(written) / 2 and durations.str.contains(_LAP_TIME).any():
        return cell.LAP_TIME
    if len(durations) > len(sample) / 2:
        if not durations.str.contains(r"^(-|2[4-9]|[3-9]\d|\d{3})").any():
            return ""  # Times of day.
        return "m:ss" if durations.str.count_matches(":").n_unique() > 1 else "h:mm"
    around = _number_parts(sample)[1]
    currencies, units = (_of_affixes(around, each, pl.String) for each in ("currency", "unit"))
    currency: str = min(currencies.filter(currencies != "").mode(), default="")
    unit: str = min(units.drop_nulls().mode(), default="")
    return currency + unit if len(written) > len(sample) / 2 else currency


def with_multipliers(cells: pl.Series) -> pl.Series:
    """The different cells such as 5k and 350万."""
    likely = cells.filter(cells.str.contains(r"\p{L}")).unique(maintain_order=True)
    return likely.filter(_of_affixes(_number_parts(likely)[1], "times").abs() > 1)


def _formatted(cells: pl.Series, decimal: Decimal, unit: str) -> pl.Series:
    digits, around = _number_parts(cells)
    digits = digits.set(~digits.str.contains(cell.digits_pattern(decimal)).fill_null(True), None)
    around = around.set(digits.is_null(), None)
    plain = digits.str.replace_all(cell.thousands_marks(decimal), "").str.replace(",", ".")
    values = plain.cast(pl.Float64, strict=False) * _of_affixes(around, "times")
    fits = _each(around, lambda text: (meant := _affixes(text)) and meant.fits(unit), pl.Boolean)
    values = (values / _of_affixes(around, "per")).set(~fits.fill_null(False), None)
    if unit in cell.DURATION_UNITS:
        values = values.fill_null(_each(cells, lambda text: cell.as_number(text, decimal, unit)))
    return values


def _number_parts(cells: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The digits, and the text round them."""
    text = cells.str.normalize("NFKC").str.strip_chars(cell.QUOTES)
    before, digits, after = text.str.extract_groups(cell.NUMBER).struct.unnest()
    return digits, before + _BETWEEN + after


def _of_affixes(around: pl.Series, field: str, kind: type[pl.DataType] = pl.Float64) -> pl.Series:
    return _each(around, lambda text: (meant := _affixes(text)) and getattr(meant, field), kind)


def _affixes(around: str) -> cell.Affixes | None:
    before, _, after = around.partition(_BETWEEN)
    return cell.affixes(before, after)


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


def dates_of_numbers(cells: pl.Series, is_serial: bool = False) -> pl.Series:
    return _each(cells, lambda text: cell.days_of_number(text, is_serial))


def as_dates(days: pl.Series) -> pl.Series:
    return days.floor().cast(pl.Int32).cast(pl.Date)


def are_serials(cells: pl.Series) -> bool:
    """A spreadsheet's numbers for the days of 1927 to 2064."""
    return cells.str.contains(r"^[1-5][0-9]{4}([.,][0-9]+)?$").all()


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
