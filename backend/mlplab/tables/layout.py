"""Finding the table in a grid: what is above it, its header, and what is below it."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import polars as pl

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.spec.reading import show, show_all
from mlplab.spec.tables import Reading
from mlplab.tables import headers
from mlplab.tables.formats import Grid
from mlplab.tables.headers import COMMENT, Row, is_value
from mlplab.tables.spelling import PADDING, TOTAL, column_name, loose_name, unique_names

_ROWS_SAMPLED = 200
_MOST_TITLE_ROWS = 30
_MOST_FOOTER_ROWS = 10
_REMARK = re.compile(r"[*†] |(sources?|notes?|注|备注|数据来源) ?[:：]", re.IGNORECASE)
_PROSE = re.compile(r"[*†(`]|.*[:：]|(\S+ ){5}")


@dataclass
class TableBody:
    cells: dict[str, pl.Series]
    """Trimmed text, with null for an empty cell. Polars would take some names for patterns."""
    lines: pl.Series
    reading: Reading
    notes: list[Message]
    repeated_names: Counter[str]


def find_body(
    grid: Grid,
    expected: Collection[str] = (),
    *,
    keeps_empty_columns: bool = False,
    keeps_all_rows: bool = False,
) -> TableBody:
    """A row that has any of the `expected` names, however spelt, is the header.

    Rows to predict may be nearly empty, so `keeps_all_rows` skips only what can be no such row.
    """
    cells = grid.cells.select(pl.all().str.strip_chars(PADDING).replace("", None))
    if cells.is_empty() or not any(column.count() for column in cells):
        raise BadInputError(Message("file-empty"))
    filled = cells.select(pl.sum_horizontal(pl.all().is_not_null())).to_series()
    head, reading, notes = cells.head(_ROWS_SAMPLED).rows(), grid.reading, list(grid.notes)
    top, start, header = _find_header(head, reading, expected, keeps_all_rows)
    has_header = start > top
    if titles := [next(filter(None, row)) for row in head[:top] if any(row)]:
        notes.append(Message("skipped-titles", texts=show_all(titles, 3)))
    if not has_header and reading.header is None:
        notes.append(Message("no-header"))
    if start > top + 1:
        notes.append(Message("header-rows-joined", count=start - top))

    kept = (pl.int_range(len(cells), eager=True) >= start) & (filled > 0)
    if has_header and head[start : start + 1] != [header]:
        count = headers.describing_rows(head[start:], keeps_all_rows)
        if texts := [cell for row in head[start : start + count] for cell in row if cell]:
            notes.append(Message("skipped-units", texts=show_all(texts, 5)))
            kept = kept.scatter(list(range(start, start + count)), False)
    if grid.lengths is not None and cells.width > 1:
        is_comment = cells.to_series().str.contains(r"^#\s").fill_null(False)
        is_comment &= kept & (grid.lengths != grid.lengths.median())
        if is_comment.any():
            notes.append(Message("skipped-comments", lines=_lines(grid, is_comment)))
            kept &= ~is_comment
    if not kept.any():
        raise BadInputError(Message("only-a-header"))
    last = kept.arg_true()[-1]
    if empty := (filled[top:last] == 0).sum():
        notes.append(Message("skipped-empty-rows", count=int(empty)))
    if has_header:
        same = [pl.nth(at).eq_missing(name) for at, name in enumerate(head[top])]
        again = kept & cells.select(pl.all_horizontal(same)).to_series()
        if again.any() and cells.width > 1 and not again.equals(kept):
            notes.append(Message("skipped-repeated-headers", lines=_lines(grid, again)))
            kept &= ~again
    if footer := _footer(cells, filled, kept, grid.lengths, keeps_all_rows):
        texts = [next(filter(None, cells.row(at))) for at in footer]
        notes.append(
            Message("skipped-footer", line=str(grid.lines[footer[0]]), texts=show_all(texts, 3))
        )
        kept = kept.scatter(footer, False)
    if grid.lengths is not None:
        width = max(grid.lengths[top : max(start, top + 1)])
        if has_header and _has_row_names(cells, kept, grid.lengths, width):
            header, width = (None, *header[:-1]), width + 1
            notes.append(Message("row-names"))
        notes += _check_lengths(grid, cells, kept, width, has_header)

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


def _find_header(
    head: list[Row], reading: Reading, expected: Collection[str], keeps_all_rows: bool
) -> tuple[int, int, Row]:
    """The table's first row, the first below its header, and its names."""
    known = {loose_name(name) for name in expected}

    def matches(row: Row) -> int:
        return len(known & {loose_name(cell) for cell in row if cell})

    top = reading.skip_rows
    named = [matches(row) for row in head[: _MOST_TITLE_ROWS if known else 0]]
    if top is None:
        top = named.index(max(named)) if any(named) else headers.first_row(head)
    if top >= len(head):
        raise BadInputError(Message("too-many-rows-skipped", count=len(head)))
    is_header = (
        reading.header == "yes" or any(named) or headers.is_header(head[top], head[top + 1 :])
    )
    if reading.header == "no" or not is_header:
        while keeps_all_rows and reading.skip_rows is None and top and _may_be_data(head[top - 1]):
            top -= 1
        return top, top, (None,) * len(head[top])

    found = top, top + 1, head[top]
    for first in (top, top - 1) if top and reading.skip_rows is None else (top,):
        names, end = head[first], first + 1
        while end < len(head) and (more := headers.joined(names, head[end], head[end + 1 :])):
            names, end = more, end + 1
        if end > first + 1:
            # A model that knows the names of one row alone goes on reading that row.
            return (
                (first, end, names) if not known or matches(names) > matches(head[top]) else found
            )
    return found


def _may_be_data(row: Row) -> bool:
    return any(row[1:]) or is_value(row[0])


def _has_row_names(cells: pl.DataFrame, kept: pl.Series, lengths: pl.Series, width: int) -> bool:
    """As R writes them: each row starts with a name of its own, for which the header has none."""
    if width >= cells.width or not (lengths.filter(kept) == width + 1).all():
        return False
    names, last = (cells.to_series(at).filter(kept) for at in (0, width))
    return 1 < names.n_unique() == names.count() and last.count() > 0


def _footer(
    cells: pl.DataFrame,
    filled: pl.Series,
    kept: pl.Series,
    lengths: pl.Series | None,
    keeps_all_rows: bool,
) -> list[int]:
    """The last rows, if they are a total or remarks."""
    rows: list[int] = kept.arg_true().tail(_MOST_FOOTER_ROWS + 1).to_list()
    width = filled.filter(kept).median()
    footer: list[int] = []
    for at in reversed(rows[1:]):
        first = next(filter(None, cells.row(at)))
        is_lone = filled[at] == 1 and not is_value(first) and width != 1
        is_set_apart = filled[at - 1] <= 1 or (lengths is not None and lengths[at] == 1)
        is_remark = is_lone and (is_set_apart or (" " in first and width != 2))
        if keeps_all_rows:
            # A name may look like prose, so that must also stand outside the table's rows.
            above = filled[(filled[:at] > 1).arg_true().to_numpy().max(initial=0) : at]
            is_outside = (above == 0).any() or (lengths is not None and lengths[at] == 1)
            is_marked = _REMARK.match(first) or COMMENT.match(first)
            is_remark = is_lone and bool(is_marked or (is_outside and _PROSE.match(first)))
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
