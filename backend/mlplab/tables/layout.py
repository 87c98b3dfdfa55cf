"""Finding the table in a grid: what is above it, its header, and what is below it."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

import polars as pl

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.spec.reading import show, show_all
from mlplab.spec.tables import Reading
from mlplab.tables.formats import Grid
from mlplab.tables.spelling import PADDING, TOTAL, column_name, unique_names

_ROWS_SAMPLED = 200
_MOST_TITLE_ROWS = 30
_MOST_FOOTER_ROWS = 10
_VALUE = re.compile(r"[^\w]{0,3}\d[\d\WeET年月日元]*([AaPp][Mm]|Z)?|\d\d?\W\w{3}\W\d+")
_NO_VALUE = {"na", "n/a", "nan", "null", "none", "?", "-"}

Row = tuple[str | None, ...]


@dataclass
class TableBody:
    cells: dict[str, pl.Series]
    """Trimmed text, with null for an empty cell. Polars would take some names for patterns."""
    lines: pl.Series
    reading: Reading
    notes: list[Message]
    repeated_names: Counter[str]


def find_body(
    grid: Grid, expected: Collection[str] = (), *, keeps_empty_columns: bool = False
) -> TableBody:
    """A row that has any of the `expected` names is the header."""
    cells = grid.cells.select(pl.all().str.strip_chars(PADDING).replace("", None))
    if cells.is_empty() or not any(column.count() for column in cells):
        raise BadInputError(Message("file-empty"))
    filled = cells.select(pl.sum_horizontal(pl.all().is_not_null())).to_series()
    head, reading, notes = cells.head(_ROWS_SAMPLED).rows(), grid.reading, list(grid.notes)
    named = [sum(cell in expected for cell in row) for row in head[:_MOST_TITLE_ROWS]]

    top = reading.skip_rows
    if top is None:
        top = named.index(max(named)) if any(named) else _first_row(head)
    if top >= len(head):
        raise BadInputError(Message("too-many-rows-skipped", count=len(head)))
    if titles := [next(filter(None, row)) for row in head[:top] if any(row)]:
        notes.append(Message("skipped-titles", texts=show_all(titles, 3)))
    has_header = reading.header == "yes"
    if reading.header is None:
        has_header = any(named) or _is_header(head[top], head[top + 1 :])
        if not has_header:
            notes.append(Message("no-header"))
    header = head[top] if has_header else (None,) * cells.width

    kept = (pl.int_range(len(cells), eager=True) >= top + has_header) & (filled > 0)
    if not kept.any():
        raise BadInputError(Message("only-a-header"))
    if (
        has_header
        and top + 2 < len(head)
        and head[top + 1] != header
        and _is_units(units := head[top + 1], head[top + 2 :])
    ):
        notes.append(Message("skipped-units", texts=show_all(filter(None, units), 5)))
        kept = kept.scatter(top + 1, False)
    last = kept.arg_true()[-1]
    if empty := (filled[top:last] == 0).sum():
        notes.append(Message("skipped-empty-rows", count=int(empty)))
    if has_header:
        same = [pl.nth(at).eq_missing(name) for at, name in enumerate(header)]
        again = kept & cells.select(pl.all_horizontal(same)).to_series()
        if again.any() and cells.width > 1:
            notes.append(Message("skipped-repeated-headers", lines=_lines(grid, again)))
            kept &= ~again
    if footer := _footer(cells, filled, kept, grid.lengths):
        texts = [next(filter(None, cells.row(at))) for at in footer]
        notes.append(
            Message("skipped-footer", line=str(grid.lines[footer[0]]), texts=show_all(texts, 3))
        )
        kept = kept.scatter(footer, False)
    if grid.lengths is not None:
        notes += _check_lengths(grid, cells, kept, grid.lengths[top], has_header)

    cells = cells.filter(kept)
    used = [
        at for at, column in enumerate(cells) if header[at] or column.count() or keeps_empty_columns
    ]
    if has_header and len(used) < used[-1] + 1:
        notes.append(Message("skipped-empty-columns", count=used[-1] + 1 - len(used)))
    names = [column_name(header[at], place) for place, at in enumerate(used, start=1)]
    repeated = Counter({name: times for name, times in Counter(names).items() if times > 1})
    if repeated:
        notes.append(Message("names-numbered", columns=show_all(repeated)))
    columns = dict(zip(unique_names(names), map(cells.to_series, used), strict=True))
    found = {"skip_rows": top, "header": "yes" if has_header else "no"}
    reading = reading.model_copy(update=found)
    return TableBody(columns, grid.lines.filter(kept), reading, notes, repeated)


def _first_row(head: list[Row]) -> int:
    """Titles and remarks are narrower than the table."""
    fills = [sum(map(bool, row)) for row in head]
    usual = Counter(fill for fill in fills if fill)
    if not usual:
        return 0
    width = max(usual, key=lambda fill: (usual[fill] * fill, fill))
    # A header may lack its first name, as when a data frame's index is saved.
    fills = [
        fill + (fill == width - 1 and not row[0] and any(row[1:2]))
        for fill, row in zip(fills, head, strict=True)
    ]
    first = next(at for at, fill in enumerate(fills) if fill > width / 2)
    for at in range(first, min(first + 5, len(head) - 1)):
        is_words = not any(cell and _VALUE.fullmatch(cell) for cell in head[at])
        if fills[at] >= width:
            return at if is_words and _has_values(head[at + 1 :]) else first
    return first


def _has_values(rows: list[Row]) -> bool:
    return any(_holds_values(column) for column in zip(*rows, strict=True))


def _holds_values(column: Row) -> bool:
    cells = [cell for cell in column if cell and cell.lower() not in _NO_VALUE]
    return sum(bool(_VALUE.fullmatch(cell)) for cell in cells) > len(cells) / 2


def _is_header(row: Row, below: list[Row]) -> bool:
    pairs = [
        (cell, column)
        for cell, column in zip(row, zip(*below, strict=True), strict=False)
        if cell and cell.lower() not in _NO_VALUE
    ]
    over_values = [cell for cell, column in pairs if _holds_values(column)]
    if not below:
        return not any(cell and _VALUE.fullmatch(cell) for cell in row)
    if not over_values:
        return sum(cell in column for cell, column in pairs) <= len(pairs) / 2
    if not all(map(_VALUE.fullmatch, over_values)):
        return True
    # Years, or the 0, 1, 2 that a data frame calls its columns by default.
    steps = {int(b) - int(a) for a, b in pairwise(filter(str.isdecimal, over_values))}
    is_sequence = steps == {1} and all(map(str.isdecimal, over_values))
    return is_sequence and (
        (over_values[0] == "0" and len(pairs) > 2) or 1900 <= int(over_values[0]) <= 2100
    )


def _is_units(row: Row, below: list[Row]) -> bool:
    """Words, and no value, above two or more columns of values."""
    columns = zip(row, zip(*below, strict=True), strict=True)
    cells = [cell for cell, column in columns if cell and _holds_values(column)]
    words = [cell for cell in cells if cell.lower() not in _NO_VALUE]
    has_digits = any(re.search(r"^\W*\d", cell) for cell in words)
    return len(words) >= 2 and not has_digits and len(below) > 2


def _footer(
    cells: pl.DataFrame, filled: pl.Series, kept: pl.Series, lengths: pl.Series | None
) -> list[int]:
    """The last rows, if they are a total or remarks."""
    rows: list[int] = kept.arg_true().tail(_MOST_FOOTER_ROWS + 1).to_list()
    width = filled.filter(kept).median()
    footer: list[int] = []
    for at in reversed(rows[1:]):
        first = next(filter(None, cells.row(at)))
        is_lone = filled[at] == 1 and not _VALUE.fullmatch(first) and width != 1
        is_set_apart = filled[at - 1] <= 1 or (lengths is not None and lengths[at] == 1)
        is_remark = is_lone and (is_set_apart or (" " in first and width != 2))
        is_total = TOTAL.fullmatch(first) and sum((each == first).sum() for each in cells) == 1
        if not (is_remark or is_total):
            break
        footer.insert(0, at)
    return footer


def _check_lengths(
    grid: Grid, cells: pl.DataFrame, kept: pl.Series, width: int, has_header: bool
) -> list[Message]:
    assert grid.lengths is not None
    if width < cells.width:
        beyond = pl.any_horizontal(pl.nth(range(width, cells.width)).is_not_null())
        if (long := kept & cells.select(beyond).to_series()).any():
            at = long.arg_true()[0]
            raise BadInputError(
                Message(
                    "row-too-long",
                    count=grid.lengths[at],
                    line=str(grid.lines[at]),
                    expected=width,
                    header="yes" if has_header else "no",
                    separator=show(grid.reading.separator),
                )
            )
    last_used = max((at for at, column in enumerate(cells) if column.count()), default=0)
    short = kept & (grid.lengths <= last_used)
    return [Message("rows-too-short", lines=_lines(grid, short))] if short.any() else []


def _lines(grid: Grid, which: pl.Series) -> str:
    return show_all(grid.lines.filter(which).head(6), 5)
