"""Whether 1,234 is near one or a thousand, and whether 01/02/2024 is in January.

A column's own cells decide where they can. Then comes the user's word, and last the rest of the
evidence. Where that is lacking or conflicts, the likelier reading is reported as a doubt.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Generic, TypeVar

import polars as pl

from mlplab.spec.tables import DateOrder, Decimal
from mlplab.tables import ambiguity, values

Way = TypeVar("Way", Decimal, DateOrder)

Cells = dict[str, pl.Series]

_CELLS_SAMPLED = 3000


@dataclass
class Convention(Generic[Way]):
    of_file: Way | None
    """`None` where nothing in the file bears on it."""
    of_column: defaultdict[str, Way]
    doubt: tuple[str, str] | None
    """A column, and a cell of it that was guessed at."""


def decimal_marks(
    cells: Cells, given: Decimal | None, separator: str | None, usual: Decimal | None = None
) -> Convention[Decimal]:
    def weigh(cell: str, shown: Collection[Decimal]) -> tuple[Decimal, bool]:
        return ambiguity.decimal_mark(cell, shown, usual, separator)

    # Most columns have no comma and soon show a point that is no thousands mark, which is quick.
    plain: dict[str, Decimal] = {
        name: "."
        for name, column in cells.items()
        if column.head(100).str.contains(r"^-?(0\.\d+|\d+\.(\d\d?|\d{4,}))$").any()
        and not column.str.contains(",", literal=True).any()
    }
    cells = {name: column for name, column in cells.items() if name not in plain}
    samples = _samples(cells, r"^\D{0,4}\d*[.,][\d.,' ]*\d\D{0,4}$|^[\d.,+-]+[eE][+-]?\d+$")
    favoured = ambiguity.MARK_OF_SEPARATOR.get(separator)
    return _settle(samples, values.numbers, (".", ","), given, weigh, plain, favoured)


def date_orders(
    cells: Cells, given: DateOrder | None, usual: DateOrder | None = None
) -> Convention[DateOrder]:
    def weigh(cell: str, shown: Collection[DateOrder]) -> tuple[DateOrder, bool]:
        return ambiguity.date_order(cell, shown, usual)

    samples = _samples(cells, r"^\d\d?[./-] ?\d\d?[./-] ?\d\d")
    return _settle(samples, values.dates, ("dmy", "mdy"), given, weigh, {}, None)


def _samples(cells: Cells, pattern: str) -> Cells:
    """Of each column, the cells that the convention bears on."""
    samples = {}
    for name, column in cells.items():
        matches = column.filter(column.str.contains(pattern))
        if len(matches):
            samples[name] = matches.gather_every(len(matches) // _CELLS_SAMPLED + 1)
    return samples


def _settle(
    samples: Cells,
    read: Callable[[pl.Series, Way], pl.Series],
    ways: tuple[Way, Way],
    given: Way | None,
    weigh: Callable[[str, Collection[Way]], tuple[Way, bool]],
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

    shown, doubt = set(proven.values()), None
    if not given:
        for name, cell in open_cells:
            proven[name], is_sure = weigh(cell, shown)
            doubt = doubt or (None if is_sure else (name, cell))
    votes = Counter(proven.values())
    of_file = given or max(votes, key=lambda way: (way == favoured, votes[way]), default=None)
    return Convention(of_file, defaultdict(lambda: of_file or ways[0], proven), doubt)
