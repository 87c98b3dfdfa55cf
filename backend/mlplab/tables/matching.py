"""Finding a model's columns in a file, which is read as its training file was where it can be."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import polars as pl

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.spec.data import Data, UploadData
from mlplab.spec.reading import show, show_all
from mlplab.spec.tables import Column, Reading
from mlplab.tables.formats import Grid, read_grid
from mlplab.tables.formulas import GUARDED, guarded
from mlplab.tables.layout import TableBody, find_body
from mlplab.tables.parsing import Parser
from mlplab.tables.rows import lacking
from mlplab.tables.spelling import trained_names


@dataclass
class Match:
    parser: Parser
    """Of the cells under the training table's names."""
    written: dict[str, pl.Series]
    """The cells under the file's own names."""


@dataclass
class Attempt:
    sheets: list[str]
    reading: Reading
    outcome: Match | BadInputError


def usual_reading(data: Data) -> Reading:
    return data.table.reading if isinstance(data, UploadData) else Reading()


def trained_columns(data: Data) -> dict[str, Column]:
    return {each.name: each for each in data.table.columns} if isinstance(data, UploadData) else {}


def match_file(content: bytes, data: Data, given: Reading) -> Match:
    outcome = best_attempt(content, data, given).outcome
    if isinstance(outcome, BadInputError):
        raise outcome
    return outcome


def best_attempt(content: bytes, data: Data, given: Reading) -> Attempt:
    """The first way of reading that finds all the model's columns, or else the first of all."""
    failed = []
    for grid in _grids(content, given, usual_reading(data)):
        try:
            return Attempt(grid.sheets, grid.reading, _match(grid, data))
        except BadInputError as error:
            failed.append(Attempt(grid.sheets, grid.reading, error.with_traceback(None)))
    return failed[0]


def _grids(content: bytes, given: Reading, usual: Reading) -> Iterator[Grid]:
    """What the user has given always holds. The rest is as in training, or is worked out."""

    def read_with(**options: object) -> Iterator[Grid]:
        with suppress(BadInputError):
            yield read_grid(content, Reading(**options | given.model_dump(exclude_none=True)))

    guess = read_grid(content, given)
    if given.sheet is None and len(guess.sheets) > 1:
        likeliest = [usual.sheet, guess.reading.sheet, *guess.sheets]
        for sheet in filter(guess.sheets.__contains__, dict.fromkeys(likeliest)):
            note = Message("sheet-chosen", sheet=show(sheet), sheets=show_all(guess.sheets))
            for grid in [guess] if sheet == guess.reading.sheet else read_with(sheet=sheet):
                yield replace(grid, notes=[note])
        return
    # A few rows to predict say less about an encoding than the whole training table did.
    if not (given.encoding or _is_unicode(guess.reading) or _is_unicode(usual)):
        yield from read_with(encoding=usual.encoding)
    yield guess
    if guess.reading.separator and usual.separator:
        yield from read_with(separator=usual.separator)
        yield from read_with(separator=usual.separator, skip_rows=usual.skip_rows)
    elif usual.skip_rows:
        yield from read_with(skip_rows=usual.skip_rows)


def _is_unicode(reading: Reading) -> bool:
    return (reading.encoding or "utf").lower().startswith(("utf", "ascii"))


def _match(grid: Grid, data: Data) -> Match:
    needed, trained = data.problem.columns, trained_columns(data)
    if isinstance(data, UploadData) and data.table.reading.header == "no":
        body = _body_by_place(grid, data)
    else:
        # The file may be one that was downloaded from here, with its guards against formulas.
        body = find_body(grid, {*needed, *map(guarded, needed)}, keeps_all_rows=True)
    names = trained_names(body.cells, trained or needed)
    if not set(needed) <= set(names.values()):
        raise lacking("file", needed, names.values())
    for written, times in body.repeated_names.items():
        if names[written] in needed and f"{names[written]} (2)" not in trained:
            raise BadInputError(Message("name-repeated", column=show(written), count=times))
    cells = {
        names[written]: column.str.replace_all(GUARDED, "${1}${2}")
        for written, column in body.cells.items()
    }
    parser = Parser(replace(body, cells=cells), usual_reading(data), trained.values())
    return Match(parser, body.cells)


def _body_by_place(grid: Grid, data: UploadData) -> TableBody:
    """The table had no names either, so the columns match by place, with or without the target."""
    names = list(trained_columns(data))
    if not set(names) & set(grid.cells.head(1).row(0)):
        reading = grid.reading.model_copy(update={"header": grid.reading.header or "no"})
        grid = replace(grid, reading=reading)
    body = find_body(grid, names, keeps_empty_columns=True, keeps_all_rows=True)
    if body.reading.header == "no":
        if len(body.cells) == len(names) - 1:
            names.remove(data.target)
        if len(body.cells) != len(names):
            raise BadInputError(
                Message("wrong-column-count", count=len(body.cells), expected=len(names))
            )
        body.cells = dict(zip(names, body.cells.values(), strict=True))
    return body
