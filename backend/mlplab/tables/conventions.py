"""Whether 1,234 is near one or a thousand, and whether 01/02/2024 is in January.

A column's own cells decide where they can. Then comes the user's word, then how the column was
written in training, and last the rest of the evidence.
Where that is lacking or conflicts, the likelier reading is reported as a doubt.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

import polars as pl

from mlplab.spec.tables import DateOrder, Decimal, Reading, Style
from mlplab.tables import ambiguity, precedent, values
from mlplab.tables.cells import QUOTES

Way = TypeVar("Way", Decimal, DateOrder)

Cells = dict[str, pl.Series]

_CELLS_SAMPLED = 3000
_FEW_DAYS = 7
_LEAST_SHARE_FITTING = 0.8


@dataclass
class Convention(Generic[Way]):
    of_file: Way | None
    """`None` where nothing in the file bears on it."""
    of_column: defaultdict[str, Way]
    borne_on: set[str]
    """The columns whose cells it bears on."""
    doubt: tuple[str, str] | None
    """A column, and a cell of it that was guessed at."""


def decimal_marks(
    cells: Cells, reading: Reading, usual: Reading, styles: dict[str, Style]
) -> Convention[Decimal]:
    separator = reading.separator
    trained = {name: style.decimal for name, style in styles.items() if style.decimal}

    def weigh(name: str, cell: str, proven: dict[str, Decimal]) -> tuple[Decimal, bool]:
        separators = separator, usual.separator
        return precedent.mark_of_column(name, cell, proven, trained, usual.decimal, separators)

    def read(sample: pl.Series, mark: Decimal) -> pl.Series:
        style = styles.get(sample.name)
        return values.numbers(sample, mark, style.unit if style else values.usual_unit(sample))

    # Most columns have no comma and soon show a point that is no thousands mark, which is quick.
    plain: dict[str, Decimal] = {
        name: "."
        for name, column in cells.items()
        if column.head(100).str.contains(r"^-?(0\.\d+|\d+\.(\d\d?|\d{4,}))$").any()
        and not column.str.contains(",", literal=True).any()
    }
    cells = {name: column for name, column in cells.items() if name not in plain}
    samples = _samples(
        cells, r"^\D{0,5}\d*[.,][\d.,' ]*\d(\D{1,12}[23]?)?$|^[\d.,+-]+[eE][+-]?\d+$"
    )
    favoured = ambiguity.MARK_OF_SEPARATOR.get(separator)
    return _settle(samples, read, (".", ","), reading.decimal, weigh, plain, favoured)


def date_orders(
    cells: Cells, reading: Reading, usual: Reading, styles: dict[str, Style]
) -> Convention[DateOrder]:
    trained = {name: style.date_order for name, style in styles.items() if style.date_order}

    def weigh(name: str, cell: str, proven: dict[str, DateOrder]) -> tuple[DateOrder, bool]:
        return precedent.order_of_column(name, cell, proven, trained, usual.date_order)

    samples = _samples(cells, rf"^[{QUOTES}]?\d\d?[./-] ?\d\d?[./-] ?\d\d")
    given = reading.date_order
    year_first = {
        name: is_sure
        for name, sample in samples.items()
        if (is_sure := _is_year_first(sample, given, styles.get(name))) is not None
    }
    others = {name: sample for name, sample in samples.items() if name not in year_first}
    orders: Convention[DateOrder] = _settle(
        others, values.dates, ("dmy", "mdy"), None if given == "ymd" else given, weigh, {}, None
    )
    for name, is_sure in year_first.items():
        orders.of_file, orders.of_column[name] = given or "ymd", "ymd"
        orders.borne_on.add(name)
        orders.doubt = orders.doubt or (None if is_sure else (name, samples[name][0]))
    return orders


def _is_year_first(sample: pl.Series, given: DateOrder | None, style: Style | None) -> bool | None:
    """`None` if the cells are not like 21-01-04 for 4 January, and else whether that is sure."""
    count = values.dates(sample, "ymd").count()
    other = max(values.dates(sample, "dmy"), values.dates(sample, "mdy"), key=pl.Series.count)
    if not count or count < other.count():
        return None
    if (given or (style and style.date_order)) == "ymd":
        return True
    if style:
        return None
    # One slip, such as 31-02-21, must not turn a column round.
    if other.count() < _LEAST_SHARE_FITTING * count:
        return bool(given) or not other.count()
    # Days vary more than years do, except in a series of months, and years are seldom to come.
    parts = sample.str.extract_groups(r"(\d+)\D+\d+\D+(\d+)").struct.unnest()
    years, days = (each.cast(pl.Int64, strict=False) for each in parts)
    is_monthly = (values.as_dates(other).dt.day() == 1).all()
    is_past = (~years.is_between(date.today().year % 100, 31, closed="right")).all()
    is_likely = days.n_unique() > max(years.n_unique(), _FEW_DAYS) and is_past and not is_monthly
    return False if is_likely and not given else None


def _samples(cells: Cells, pattern: str) -> Cells:
    """Of each column, the cells that the convention bears on."""
    samples = {}
    for name, column in cells.items():
        matches = column.filter(column.str.contains(pattern))
        if len(matches):
            samples[name] = matches.gather_every(len(matches) // _CELLS_SAMPLED + 1).alias(name)
    return samples


def _settle(
    samples: Cells,
    read: Callable[[pl.Series, Way], pl.Series],
    ways: tuple[Way, Way],
    given: Way | None,
    weigh: Callable[[str, str, dict[str, Way]], tuple[Way, bool]],
    proven: dict[str, Way],
    favoured: Way | None,
) -> Convention[Way]:
    """`favoured` is the file's way if any column has it, however many have the other."""
    open_cells: list[tuple[str, str]] = []
    for name, sample in samples.items():
        one, other = (read(sample, way) for way in ways)
        if one.count() != other.count():
            proven[name] = ways[one.count() < other.count()]
        elif len(differing := sample.filter(one != other)):
            open_cells.append((name, differing[0]))

    shown, doubt = dict(proven), None
    if not given:
        for name, cell in open_cells:
            proven[name], is_sure = weigh(name, cell, shown)
            doubt = doubt or (None if is_sure else (name, cell))
    votes = Counter(proven.values())
    of_file = given or max(votes, key=lambda way: (way == favoured, votes[way]), default=None)
    of_column = defaultdict(lambda: of_file or ways[0], proven)
    return Convention(of_file, of_column, {*proven, *(name for name, _ in open_cells)}, doubt)
