"""From a file to a grid of text cells, whatever its format."""

import csv
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from io import BytesIO, TextIOWrapper

import chardet
import fastexcel
import polars as pl

from mlplab.errors import BadInputError
from mlplab.messages import Message, sentences
from mlplab.spec import limits
from mlplab.spec.base import offer
from mlplab.spec.reading import show, show_all
from mlplab.spec.tables import Reading
from mlplab.tables import arff, packed, workbooks
from mlplab.tables.headers import COMMENT

# A comma comes last, since it may be a decimal mark where another one fits as well.
_SEPARATORS = "\t;|,"
_RARE_SEPARATORS = "， "
_LINES_SAMPLED = 200
# Polars takes one string for each row far faster than one for each cell.
_BETWEEN_CELLS = "\x1f"


@dataclass
class Grid:
    cells: pl.DataFrame
    lines: pl.Series
    """The number of each row, as the user's editor shows it."""
    reading: Reading
    """What was asked for, and what has been found out since."""
    lengths: pl.Series | None = None
    """How many cells each row of a text file has."""
    sheets: list[str] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)


def read_grid(content: bytes, reading: Reading) -> Grid:
    try:
        content = packed.unpacked(content)
    except packed.DAMAGE:
        raise _not_a_table(Message("file-may-be-damaged")) from None
    if not content or content.isspace():
        raise BadInputError(Message("file-empty"))
    try:
        if content.startswith(b"PAR1"):
            return _parquet(content, reading)
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return _workbook(content, reading)
    except (pl.exceptions.PolarsError, fastexcel.FastExcelError, zipfile.BadZipFile):
        raise _not_a_table(Message("file-may-be-damaged")) from None
    return _text(content, reading)


def _not_a_table(*reasons: Message) -> BadInputError:
    return BadInputError(sentences([Message("not-a-table"), *reasons]))


def _require_within_limits(rows: int, columns: int) -> None:
    for count, limit, unit in [
        (rows - 1, limits.TABLE_ROWS, "rows"),
        (columns, limits.TABLE_COLUMNS, "columns"),
        ((rows - 1) * columns, limits.TABLE_CELLS, "cells"),
    ]:
        if count > limit:
            raise BadInputError(Message("table-too-large", count=count, unit=unit, most=limit))


def _parquet(content: bytes, reading: Reading) -> Grid:
    lazy = pl.scan_parquet(BytesIO(content))
    schema = lazy.collect_schema()
    _require_within_limits(lazy.select(pl.len()).collect().item() + 1, len(schema))
    if nested := [name for name, kind in schema.items() if kind.is_nested() or kind == pl.Binary]:
        raise BadInputError(Message("nested-columns", columns=show_all(nested)))
    body = lazy.collect()
    body.columns = [str(at) for at in range(body.width)]
    body = body.with_columns(pl.selectors.duration().dt.total_seconds()).cast(pl.String)
    header = pl.DataFrame([schema.names()], schema=body.schema, orient="row")
    reading = reading.model_copy(update={"header": "yes", "skip_rows": 0})
    return Grid(pl.concat([header, body]), pl.int_range(len(body) + 1, eager=True), reading)


def _workbook(content: bytes, reading: Reading) -> Grid:
    if content.startswith(b"PK"):
        unpacked = sum(each.file_size for each in zipfile.ZipFile(BytesIO(content)).infolist())
        if unpacked > limits.UNPACKED_BYTES:
            raise BadInputError(Message("workbook-too-large", megabytes=unpacked >> 20))
    book = fastexcel.read_excel(content)
    names = book.sheet_names
    if reading.sheet is not None and reading.sheet not in names:
        raise BadInputError(
            Message("no-such-sheet", sheet=show(reading.sheet), offer=offer(reading.sheet, names))
        )

    sheets = (
        workbooks.load(book, name, "string") for name in names if reading.sheet in (None, name)
    )
    sheet = next((each for each in sheets if min(each.width, each.height) > 1), None)
    sheet = sheet or workbooks.load(book, reading.sheet or names[0], "string")
    _require_within_limits(sheet.height, sheet.width)
    cells = workbooks.cells_of(content, book, sheet)
    grid = Grid(cells, pl.int_range(1, len(cells) + 1, eager=True), reading, sheets=names)
    if len(names) > 1 and reading.sheet is None:
        grid.notes.append(Message("sheet-chosen", sheet=show(sheet.name), sheets=show_all(names)))
    grid.reading = reading.model_copy(update={"sheet": sheet.name})
    return grid


def _text(content: bytes, reading: Reading) -> Grid:
    encoding = reading.encoding or chardet.detect(content, max_bytes=len(content))["encoding"]
    if encoding is None:
        raise _not_a_table()
    try:
        lines = TextIOWrapper(BytesIO(content), encoding, newline="").readlines()
    except (LookupError, UnicodeError):
        raise BadInputError(Message("wrong-encoding", encoding=show(encoding))) from None
    if "".join(lines[:2]).lstrip().startswith(("<", "{", "[{", "%PDF")) and not reading.separator:
        raise _not_a_table(Message("file-looks-like-a-document"))
    if not lines:
        raise BadInputError(Message("file-empty"))
    sample = [line for line in lines[:_LINES_SAMPLED] if line.strip()]
    sample = [line for line in sample if not COMMENT.match(line)] or sample
    if arff.is_arff(lines):
        separator, records = ",", arff.records(lines)
        reading = reading.model_copy(update={"header": "yes", "skip_rows": 0})
    else:
        separator = reading.separator or _separator(sample)
        records = _records(lines, separator)
    _require_within_limits(len(lines), _usual_width(sample, separator)[0])

    starts, joined = zip(*((at, _BETWEEN_CELLS.join(row)) for at, row in records), strict=True)
    del lines, records
    rows = pl.Series(joined, dtype=pl.String).str.split(_BETWEEN_CELLS)
    lengths = rows.list.len()
    _require_within_limits(len(rows), width := lengths.sort()[-1])
    cells = rows.list.to_struct(fields=[str(at) for at in range(width)]).struct.unnest()
    reading = reading.model_copy(update={"encoding": encoding, "separator": separator})
    grid = Grid(cells, pl.Series(starts), reading, lengths)
    if not encoding.lower().startswith(("utf", "ascii")):
        grid.notes.append(Message("encoding-chosen", encoding=encoding))
    return grid


def _prepared(lines: Iterable[str], separator: str) -> Iterable[str]:
    """A space stands for any run of spaces and tabs, but for the one after a comment's mark."""
    if separator != " ":
        return lines
    spaced = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return (re.sub("^([#%]) +", "\\1\xa0", line) for line in spaced)


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(_prepared(lines, separator), delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:  # A stray quote would swallow rows in silence.
                spanned = _prepared(lines[done : reader.line_num], separator)
                list(csv.reader(spanned, reader.dialect, strict=True))
            yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        raise BadInputError(Message("quote-not-closed", line=str(done + 1))) from None


def _separator(sample: list[str]) -> str:
    """The one that cuts the most lines into the same number of cells."""

    def fit(separator: str) -> float:
        width, share = _usual_width(sample, separator)
        return share if width > 1 else 0

    best = max(_SEPARATORS, key=fit)
    if best == "\t" and _is_spaced(sample):
        return " "
    rare = (each for each in _RARE_SEPARATORS if fit(each) > 0.95)
    return best if fit(best) else next(rare, "\t")


def _is_spaced(sample: list[str]) -> bool:
    """Whether spaces and tabs together cut the rows evenly, where tabs alone do not."""
    rows = sample[1:] or sample
    (width, share), (tabbed, tabbed_share) = (_usual_width(rows, each) for each in " \t")
    # The header may lack a name for the rows' names.
    if share < 1 or width == 1 or _usual_width(sample[:1], " ")[0] not in (width, width - 1):
        return False
    if tabbed == 1 or tabbed_share < 1:
        return True
    cells = (cell for line in rows for cell in line.split("\t") if " " in cell.strip())
    is_named_by_tabs = _usual_width(sample[:1], " ")[0] < width
    return width > tabbed and not is_named_by_tabs and all(map(_are_numbers, cells))


def _are_numbers(cell: str) -> bool:
    """Or blanks among them, or a text in quotes."""
    unquoted = re.sub('"[^"]*"', "", cell).split()
    return all(re.fullmatch(r"[-+]?[\d.]+([eE][-+]?\d+)?|\?|NA|nan", each) for each in unquoted)


def _usual_width(sample: list[str], separator: str) -> tuple[int, float]:
    """The commonest number of cells in a row, and the share of rows that have it."""
    try:
        rows = csv.reader(_prepared(sample, separator), delimiter=separator, skipinitialspace=True)
        widths = list(map(len, rows))
    except csv.Error:
        return 1, 0
    counts = Counter(widths or [1])
    width = max(counts, key=lambda width: (counts[width], width))
    return width, counts[width] / counts.total()
