"""From JSON rows or a file to the raw columns of a model."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.spec.data import Data, UploadData
from mlplab.spec.problem import Source
from mlplab.spec.reading import show, show_all
from mlplab.spec.tables import Reading
from mlplab.tables import stored
from mlplab.tables.columns import LEAST_SHARE_READABLE
from mlplab.tables.layout import TableBody
from mlplab.tables.matching import match_file, trained_columns, usual_reading
from mlplab.tables.parsing import Parser
from mlplab.tables.ranges import range_notes
from mlplab.tables.rows import RawRows, read_rows, require_row_count, unused_note
from mlplab.tables.spelling import level_finder

Unusable = Callable[[int, str, str], BadInputError]
"""Given a row, a column and what its cell should have been."""

_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_json_rows(content: bytes, data: Data) -> RawRows:
    names = data.problem.columns
    rows = read_rows(content, names)
    ready = {}
    for source in sources_of(data):
        values = [row[source.name] for row in rows]
        is_plain = all(
            type(each) in (int, float) and abs(each) <= stored.LARGEST for each in values
        )
        if source.kind == "number" and is_plain:
            ready[source.name] = np.array(values, dtype=np.float64)

    def unusable(index: int, name: str, kind: str) -> BadInputError:
        value = show(rows[index][name])
        return BadInputError(
            Message("value-unusable", place=f"rows[{index}].{name}", value=value, kind=kind)
        )

    notes = unused_note(set().union(*rows) - set(names))
    parsers = json_parsers(rows, (name for name in names if name not in ready), data)
    return _encode(parsers, data, unusable, 1, ready, notes)


def json_parsers(rows: list[dict[str, Any]], names: Iterable[str], data: Data) -> dict[str, Parser]:
    """One for each column, so that what is typed in one field never changes another's meaning."""
    usual, trained = usual_reading(data), trained_columns(data)
    reading, lines = Reading(separator=usual.separator), pl.int_range(len(rows), eager=True)

    def parser(name: str) -> Parser:
        cells = pl.Series([_as_cell(row[name]) for row in rows], dtype=pl.String)
        body = TableBody({name: cells}, lines, reading, [], Counter())
        return Parser(body, usual, [trained[name]] if trained else [], has_options=False)

    return {name: parser(name) for name in names}


def _as_cell(value: Any) -> str | None:
    if isinstance(value, float):
        text = repr(value)
        # One more zero, and no convention can take its point for a thousands mark.
        return f"{text}0" if _LIKE_THOUSANDS.fullmatch(text) else text
    if value is None or isinstance(value, str):
        return (value or "").encode(errors="replace").decode().strip() or None
    return show(value)


def read_file_rows(content: bytes, data: Data, reading: Reading) -> RawRows:
    parser = match_file(content, data, reading).parser
    body, names = parser.body, data.problem.columns
    require_row_count(len(body.lines))
    notes = body.notes + unused_note(set(body.cells) - set(names))

    def unusable(index: int, name: str, kind: str) -> BadInputError:
        cell, line = show(body.cells[name][index]), str(body.lines[index])
        return BadInputError(
            Message("cell-unusable", cell=cell, column=show(name), line=line, kind=kind)
        )

    return _encode(dict.fromkeys(names, parser), data, unusable, LEAST_SHARE_READABLE, {}, notes)


def sources_of(data: Data) -> tuple[Source, ...]:
    return data.problem.sources or tuple(Source(name=name) for name in data.problem.columns)


def _encode(
    parsers: dict[str, Parser],
    data: Data,
    unusable: Unusable,
    least_share_readable: float,
    ready: dict[str, NDArray[np.float64]],
    notes: list[Message],
) -> RawRows:
    """The columns in `ready` came as numbers, and need no reading."""
    for parser in dict.fromkeys(parsers.values()):
        notes += parser.doubts.values()
    problem, columns = data.problem, []
    for source in sources_of(data):
        name = source.name
        if name in ready:
            columns.append(ready[name])
            continue
        parser = parsers[name]
        if source.kind == "category":
            columns.append(codes_of(parser, source, notes))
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
    table = np.stack(columns, axis=1)
    precision = data.precision if isinstance(data, UploadData) else "float32"
    return RawRows(table.astype(precision), notes + range_notes(table, data))


def codes_of(parser: Parser, source: Source, notes: list[Message]) -> NDArray[np.float64]:
    """Places among the levels, with NaN for a blank and -1 for any other text."""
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
