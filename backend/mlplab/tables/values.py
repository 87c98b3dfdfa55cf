"""The numbers and dates in text cells. Each function gives null where a cell holds none."""

from collections.abc import Callable

import polars as pl

from mlplab.spec.tables import DateOrder, Decimal

_CURRENCY = r"(?:[A-Z]{0,2}\p{Sc}|EUR|USD|GBP|CHF|CNY|RMB|元)"
_CLOCK = (
    r"(?:^|[ t])(?P<before>上午|下午)? ?(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d)(?:[.,]\d+)?)?\s*(?P<after>[ap]m)?\s*(?:z|utc|[+-]\d\d:?\d\d)?$"
)
_TWO, _MONTH, _YEAR = r"\d\d?", "[a-z]{3}", r"[12]\d{3}"
# Where a spreadsheet puts a time that has no date.
_NO_DAY = r"^(1899-12-3[01])?$"


def numbers(cells: pl.Series, decimal: Decimal) -> pl.Series:
    """Takes thousands marks, currency signs, percentages, and losses in brackets."""
    plain = cells if decimal == "." else cells.str.replace_many([",", "."], [".", "?"])
    values = plain.cast(pl.Float64, strict=False)
    if values.null_count() > cells.null_count():
        rest = cells.set(values.is_not_null(), None)
        values = values.fill_null(_by_distinct(rest, lambda cell: _formatted_number(cell, decimal)))
    return values.set(~values.is_finite().fill_null(True), None)


def _formatted_number(cell: pl.Expr, decimal: Decimal) -> pl.Expr:
    point, mark = (r"\.", "[, '’]") if decimal == "." else (",", "[. '’]")
    text = cell.str.normalize("NFKC").str.replace("[−–]", "-").str.replace(r"^\((.*)\)$", "-$1")
    text = text.str.replace(rf"^([+-]?) ?{_CURRENCY} ?| ?(?:{_CURRENCY}|%)$", "$1")
    text = text.str.replace(r"^(\d.*)-$", "-$1")
    grouped = rf"[1-9]\d{{0,2}}(?:(?:{mark}\d\d)*|(?:{mark}\d{{3}})*){mark}\d{{3}}"
    is_number = text.str.contains(rf"^[+-]?(?:\d*|{grouped})(?:{point}\d*)?(?:[eE][+-]?\d+)?$")
    value = text.str.replace_all(mark, "").str.replace(",", ".").cast(pl.Float64, strict=False)
    return pl.when(is_number).then(
        value / pl.when(cell.str.contains("[%％]$")).then(100).otherwise(1)
    )


def dates(cells: pl.Series, order: DateOrder) -> pl.Series:
    """Days since 1970, by the clock on the wall. A time alone is a fraction of day 0."""
    return _by_distinct(cells, lambda cell: _moment(cell, order))


def _moment(cell: pl.Expr, order: DateOrder) -> pl.Expr:
    text = cell.str.to_lowercase()
    clock = text.str.extract_groups(_CLOCK).struct
    hour, minute, second = (clock[part].cast(pl.Int32) for part in ("hour", "minute", "second"))
    half = pl.coalesce(clock["before"], clock["after"])
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * half.is_in(["pm", "下午"]))
    time = (3600 * hour + 60 * minute + second.fill_null(0)) / 86400

    day = text.str.replace(_CLOCK, "").str.replace(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*", "")
    day = day.str.replace(r"(\d)(?:st|nd|rd|th)", "$1").str.replace(f"({_MONTH})[a-z]*", "$1")
    day = day.str.replace_all(r"[年月日./,\s-]+", "-").str.strip_chars("-")
    both = "%d-%m" if order == "dmy" else "%m-%d"
    forms = {
        f"{_YEAR}-{_TWO}-{_TWO}": "%Y-%m-%d",
        f"{_TWO}-{_TWO}-{_YEAR}": f"{both}-%Y",
        rf"{_TWO}-{_TWO}-\d\d": f"{both}-%y",
        f"{_TWO}-{_MONTH}-{_YEAR}": "%d-%b-%Y",
        rf"{_TWO}-{_MONTH}-\d\d": "%d-%b-%y",
        f"{_MONTH}-{_TWO}-{_YEAR}": "%b-%d-%Y",
        f"{_YEAR}-{_MONTH}-{_TWO}": "%Y-%b-%d",
        r"(19|20)\d{6}": "%Y%m%d",
        f"{_YEAR}-{_TWO}": "%Y-%m",
        f"{_TWO}-{_YEAR}": "%m-%Y",
        f"{_MONTH}-{_YEAR}": "%b-%Y",
    }
    days = pl.coalesce(
        pl.when(day.str.contains(f"^{shape}$")).then(day).str.to_date(form, strict=False)
        for shape, form in forms.items()
    ).cast(pl.Float64)
    return pl.when(day.str.contains(_NO_DAY)).then(time).otherwise(days + time.fill_null(0))


def _by_distinct(cells: pl.Series, read: Callable[[pl.Expr], pl.Expr]) -> pl.Series:
    distinct = cells.drop_nulls().unique()
    values = distinct.to_frame("cell").lazy().select(read(pl.col("cell"))).collect().to_series()
    if values.null_count() == len(values):
        return pl.repeat(None, len(cells), dtype=pl.Float64, eager=True)
    return cells.replace_strict(distinct, values, default=None, return_dtype=pl.Float64)
