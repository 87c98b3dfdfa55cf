"""Whether 1,234 is near one or a thousand, and whether 01/02/2024 is in January.

A column's own cells decide where they can. Then come the user's word, the file's other columns,
and last a guess, which is reported as a doubt.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import polars as pl

from mlplab.spec.tables import DateOrder, Decimal
from mlplab.tables import values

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
    def guess(cell: str) -> tuple[Decimal, bool]:
        # A workbook's numbers always have a point, and those of a comma-separated file do too.
        if "," not in cell and separator in (None, ","):
            return ".", False
        return usual or ("," if separator == ";" and "," in cell else "."), not usual

    # Most columns have no comma and soon show a point that is no thousands mark, which is quick.
    plain: dict[str, Decimal] = {
        name: "."
        for name, column in cells.items()
        if column.head(100).str.contains(r"^-?(0\.\d+|\d+\.(\d\d?|\d{4,}))$").any()
        and not column.str.contains(",", literal=True).any()
    }
    cells = {name: column for name, column in cells.items() if name not in plain}
    samples = _samples(cells, r"^\D{0,4}\d*[.,][\d.,' ]*\d\D{0,4}$|^[\d.,+-]+[eE][+-]?\d+$")
    return _settle(samples, values.numbers, (".", ","), given, guess, plain)


def date_orders(
    cells: Cells, given: DateOrder | None, usual: DateOrder | None = None
) -> Convention[DateOrder]:
    def guess(cell: str) -> tuple[DateOrder, bool]:
        return usual or ("mdy" if "/" in cell else "dmy"), not usual

    samples = _samples(cells, r"^\d\d?[./-] ?\d\d?[./-] ?\d\d")
    return _settle(samples, values.dates, ("dmy", "mdy"), given, guess, {})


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
    guess: Callable[[str], tuple[Way, bool]],
    proven: dict[str, Way],
) -> Convention[Way]:
    open_cells: list[tuple[str, str]] = []
    for name, sample in samples.items():
        one, other = (read(sample, way) for way in ways)
        if one.count() != other.count():
            proven[name] = ways[one.count() < other.count()]
        elif len(differing := sample.filter(one != other)):
            open_cells.append((name, differing[0]))

    votes, doubt = Counter(proven.values()), None
    of_file = given or next((way for way, _ in votes.most_common(1)), None)
    if open_cells and not given and len(votes) != 1:
        guesses = {cell: guess(cell[1]) for cell in open_cells}
        doubt = next((cell for cell, (_, is_doubt) in guesses.items() if is_doubt), None)
        proven |= {name: way for (name, _), (way, _) in guesses.items()}
        of_file = guesses[doubt or open_cells[0]][0]
    return Convention(of_file, defaultdict(lambda: of_file or ways[0], proven), doubt)
