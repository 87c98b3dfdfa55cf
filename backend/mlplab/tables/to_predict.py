"""From JSON rows or a file to the raw columns of a model."""

import math
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.spec.data import Data, UploadData
from mlplab.spec.problem import Source
from mlplab.spec.reading import show, show_all
from mlplab.spec.tables import Reading
from mlplab.tables import stored
from mlplab.tables.columns import LEAST_SHARE_READABLE
from mlplab.tables.formats import Grid, read_grid
from mlplab.tables.formulas import GUARDED, guarded
from mlplab.tables.layout import TableBody, find_body
from mlplab.tables.parsing import Parser
from mlplab.tables.rows import RawRows, lacking, read_rows, require_row_count, unused_note
from mlplab.tables.spelling import level_finder

Unusable = Callable[[int, str, str], BadInputError]
"""Given a row, a column and what its cell should have been."""

_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_json_rows(content: bytes, data: Data) -> RawRows:
    names = data.problem.columns
    rows = read_rows(content, names)
    cells, ready = {}, {}
    for source in _sources(data):
        values = [row[source.name] for row in rows]
        is_plain = all(
            type(each) in (int, float) and abs(each) <= stored.LARGEST for each in values
        )
        if source.kind == "number" and is_plain:
            ready[source.name] = np.array(values, dtype=np.float64)
        else:
            cells[source.name] = pl.Series(list(map(_as_cell, values)), dtype=pl.String)

    def unusable(index: int, name: str, kind: str) -> BadInputError:
        value = show(rows[index][name])
        return BadInputError(
            Message("value-unusable", place=f"rows[{index}].{name}", value=value, kind=kind)
        )

    notes = unused_note(set().union(*rows) - set(names))
    usual = _usual_reading(data)
    reading = Reading(separator=usual.separator)
    body = TableBody(cells, pl.int_range(len(rows), eager=True), reading, notes, Counter())
    return _encode(Parser(body, usual), data, unusable, 1, ready)


def _as_cell(value: Any) -> str | None:
    if isinstance(value, float):
        text = repr(value)
        # One more zero, and no convention can take its point for a thousands mark.
        return f"{text}0" if _LIKE_THOUSANDS.fullmatch(text) else text
    if value is None or isinstance(value, str):
        return (value or "").encode(errors="replace").decode().strip() or None
    return show(value)


def read_file_rows(content: bytes, data: Data, reading: Reading) -> RawRows:
    parser = parse_file(content, data, reading)
    body, names = parser.body, data.problem.columns
    require_row_count(len(body.lines))
    if not set(names) <= set(body.cells):
        raise lacking("file", names, body.cells)
    for name in body.repeated_names.keys() & set(names):
        if not (isinstance(data, UploadData) and f"{name} (2)" in _names(data)):
            times = body.repeated_names[name]
            raise BadInputError(Message("name-repeated", column=show(name), count=times))
    body.notes += unused_note(set(body.cells) - set(names))

    def unusable(index: int, name: str, kind: str) -> BadInputError:
        cell, line = show(body.cells[name][index]), str(body.lines[index])
        return BadInputError(
            Message("cell-unusable", cell=cell, column=show(name), line=line, kind=kind)
        )

    return _encode(parser, data, unusable, LEAST_SHARE_READABLE, {})


def parse_file(content: bytes, data: Data, reading: Reading) -> Parser:
    usual, grid = _usual_reading(data), read_grid(content, reading)
    # The file may be one that was downloaded from here, with its guards against formulas.
    names = {guarded(name): name for name in data.problem.columns}
    if isinstance(data, UploadData) and usual.header == "no":
        body = _body_by_place(grid, data)
    else:
        body = find_body(grid, {*names, *names.values()})
    renamed = {written: name for written, name in names.items() if name not in body.cells}
    body.cells = {
        renamed.get(name, name): cells.str.replace_all(GUARDED, "${1}${2}")
        for name, cells in body.cells.items()
    }
    return Parser(body, usual)


def _body_by_place(grid: Grid, data: UploadData) -> TableBody:
    """The table had no names either, so the columns match by place, with or without the target."""
    names = _names(data)
    if not set(names) & set(grid.cells.head(1).row(0)):
        grid.reading = grid.reading.model_copy(update={"header": grid.reading.header or "no"})
    body = find_body(grid, names, keeps_empty_columns=True)
    if body.reading.header == "no":
        if len(body.cells) == len(names) - 1:
            names.remove(data.target)
        if len(body.cells) != len(names):
            raise BadInputError(
                Message("wrong-column-count", count=len(body.cells), expected=len(names))
            )
        body.cells = dict(zip(names, body.cells.values(), strict=True))
    return body


def _names(data: UploadData) -> list[str]:
    return [column.name for column in data.table.columns]


def _sources(data: Data) -> tuple[Source, ...]:
    return data.problem.sources or tuple(Source(name=name) for name in data.problem.columns)


def _usual_reading(data: Data) -> Reading:
    return data.table.reading if isinstance(data, UploadData) else Reading()


def _encode(
    parser: Parser,
    data: Data,
    unusable: Unusable,
    least_share_readable: float,
    ready: dict[str, np.ndarray],
) -> RawRows:
    """The columns in `ready` came as numbers, and need no reading."""
    problem, notes = data.problem, [*parser.body.notes, *parser.doubts.values()]
    columns = []
    for source in _sources(data):
        name = source.name
        if name in ready:
            columns.append(ready[name])
            continue
        if source.kind == "category":
            columns.append(_codes(parser, source, notes))
            continue
        cells = parser.amounts(name)
        values = parser.read(name, cells, source.kind)
        # Only a model of an upload can fill a blank in.
        unreadable = ~(values.abs() <= stored.LARGEST).fill_null(False)
        if problem.sources:
            unreadable &= cells.is_not_null()
        allowed = (1 - least_share_readable) * cells.count() if problem.sources else 0
        if unreadable.sum() > allowed:
            raise unusable(unreadable.arg_true()[0], name, source.kind)
        if unreadable.any():
            examples = show_all(cells.filter(unreadable).unique(maintain_order=True), 3)
            notes.append(Message("cells-not-read", column=show(name), cells=examples))
        if blanks := (values := values.set(unreadable, None)).null_count():
            notes.append(Message("blanks-filled", column=show(name), count=blanks))
        columns.append(values.to_numpy())
    return RawRows(np.stack(columns, axis=1).astype(np.float32), notes)


def _codes(parser: Parser, source: Source, notes: list[Message]) -> np.ndarray:
    is_numeric = not isinstance(source.levels[0], str)
    cells = parser.amounts(source.name) if is_numeric else parser.words(source.name)
    texts = cells.drop_nulls().unique(maintain_order=True)
    keys = parser.read(source.name, texts, "number") if is_numeric else texts
    codes = list(map(level_finder(source.levels), keys))
    if unseen := [text for text, code in zip(texts, codes, strict=True) if code < 0]:
        notes.append(Message("levels-unseen", column=show(source.name), levels=show_all(unseen, 5)))
    if blanks := cells.null_count():
        notes.append(Message("blanks-as-category", column=show(source.name), count=blanks))
    by_text = dict(zip(texts, codes, strict=True))
    return np.array([by_text.get(cell, math.nan) for cell in cells], dtype=np.float64)
