"""From an uploaded file to its stored rows and their description."""

import math
import re
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import polars as pl
from safetensors.numpy import save_file

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.spec.reading import show, show_all
from mlplab.spec.table_folder import DESCRIPTION
from mlplab.spec.tables import Column, Reading, Table
from mlplab.tables import row_names, stored
from mlplab.tables.columns import Analysed, analyse
from mlplab.tables.formats import read_grid
from mlplab.tables.layout import TableBody, find_body
from mlplab.tables.leaks import find_leaks
from mlplab.tables.parsing import Parser

_TARGET_NAME = re.compile(
    r"target|label|class|outcome|survived|churn|diagnosis|y|标签|类别|目标", re.IGNORECASE
)
_MOST_NOTES_OF_A_SORT = 20
_LONGEST_ROW_NAME = 60
_WIDE = 100
_FEW_CLASSES = 50


def ingest(folder: Path, table_id: str, file: str, reading: Reading) -> None:
    """Reads the original in `folder`, and writes the rest beside it."""
    grid = read_grid((folder / stored.ORIGINAL).read_bytes(), reading)
    sheets, body = grid.sheets, find_body(grid)
    del grid  # As large as the body again.
    if len(body.cells) < 2:
        raise BadInputError(Message("only-one-column"))
    parser, rows = Parser(body), len(body.lines)
    analysed = [analyse(parser, name) for name in body.cells]
    columns = [each.column for each in analysed]
    sums = find_leaks(analysed, rows)
    groups, about_copies = _copies(analysed, body.cells)

    notes = [*body.notes, *parser.doubts.values(), *_about_columns(analysed), *about_copies]
    notes += [
        Message("columns-follow-from-each-other", columns=show_all(names)) for names in sums[:3]
    ]
    is_header_open = reading.header is None and body.reading.header == "no"
    table = Table(
        id=table_id,
        file=file,
        created=datetime.now(UTC),
        rows=rows,
        columns=columns,
        notes=notes,
        sheets=sheets,
        reading=parser.reading,
        doubts=["header", *parser.doubts] if is_header_open else [*parser.doubts],
        likely_target=_likely_target(columns).name,
    )
    arrays = {stored.GROUPS: groups, **_row_names(body, columns)}
    for at, each in enumerate(analysed):
        if each.values is not None:
            arrays[stored.key(at, "values")] = each.values.to_numpy()
        if each.other_values is not None:
            arrays[stored.key(at, "other_values")] = each.other_values.to_numpy()
        if each.codes is not None:
            arrays[stored.key(at, "codes")] = each.codes.cast(pl.Float32).to_numpy()
    save_file(arrays, folder / stored.ROWS)
    (folder / DESCRIPTION).write_text(table.model_dump_json(), encoding="utf-8")


def _row_names(body: TableBody, columns: list[Column]) -> dict[str, np.ndarray]:
    if not (column := row_names.identifier(columns)):
        return {row_names.LINES: body.lines.cast(pl.Int32).to_numpy()}
    names = body.cells[column.name].fill_null("").str.slice(0, _LONGEST_ROW_NAME)
    return {
        row_names.NAMES: np.frombuffer(names.str.join().item().encode(), np.uint8),
        row_names.NAME_ENDS: np.cumsum(np.append(0, names.str.len_bytes().to_numpy())),
    }


def _about_columns(analysed: list[Analysed]) -> list[Message]:
    columns = [each.column for each in analysed]
    blanks = sorted(set().union(*(each.blanks for each in analysed)))
    notes = [Message("marks-of-blanks", marks=show_all(blanks))] if blanks else []
    notes += [note for each in analysed for note in each.notes][:_MOST_NOTES_OF_A_SORT]
    if names := [each.name for each in columns if each.kind == "id"]:
        notes.append(Message("left-out-identifiers", columns=show_all(names)))
    if names := [each.name for each in columns if each.kind == "text" and each.distinct]:
        notes.append(Message("left-out-text", columns=show_all(names)))
    if names := [each.name for each in columns if not each.distinct]:
        notes.append(Message("left-out-empty", columns=show_all(names)))
    target = _likely_target(columns)
    for column in columns:
        alone = [
            level for level, count in zip(column.levels, column.counts, strict=True) if count == 1
        ]
        has_classes = column.kind == "category" or (column is target and column.distinct <= 20)
        if has_classes and 0 < len(alone) <= 2 < sum(column.counts) / column.distinct:
            notes.append(
                Message("levels-of-one-row", levels=show_all(alone), column=show(column.name))
            )
    return notes


def _copies(
    analysed: list[Analysed], cells: dict[str, pl.Series]
) -> tuple[np.ndarray, list[Message]]:
    """A number for each row, shared by the rows that differ in their identifiers alone."""
    compared = [each for each in analysed if each.column.kind != "id"]
    rows = len(next(iter(cells.values())))
    if compared:
        contents = [
            each.values if each.column.kind in ("number", "date") else cells[each.column.name]
            for each in compared
        ]
        hashes = pl.DataFrame({str(at): each for at, each in enumerate(contents)}).hash_rows()
        _, firsts, inverse = np.unique(hashes.to_numpy(), return_index=True, return_inverse=True)
        # Where a few coarse columns take most of their combinations, rows repeat by nature.
        possible = math.prod(max(1, each.column.distinct) for each in compared)
        if 10 <= len(firsts) < rows and 2 * len(firsts) < possible:
            note = Message("repeated-rows", count=rows - len(firsts))
            return firsts[inverse].astype(np.int32), [note]
    return np.arange(rows, dtype=np.int32), []


def _likely_target(columns: list[Column]) -> Column:
    fit = [each for each in columns if each.kind in ("number", "category") and each.distinct > 1]
    named = [each for each in fit if _TARGET_NAME.fullmatch(each.name)]
    # A wide table of measurements, such as pixels, may have its label in front.
    if (
        not named
        and len(columns) > _WIDE
        and fit
        and _has_classes(fit[0])
        and not _has_classes(fit[-1])
    ):
        return fit[0]
    return (named or fit or columns)[-1]


def _has_classes(column: Column) -> bool:
    """A few values that repeat, of which none fills nearly all the rows."""
    rows = sum(column.counts)
    return column.distinct <= min(_FEW_CLASSES, rows / 2) and max(column.counts) < 0.9 * rows
