"""From tidy rows to one float for each column. Whatever might be misread is refused."""

import csv
import io
import json
import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from numbers import Real
from pathlib import Path
from typing import Any

from mlplab.tables.cells import LAST_YEAR, as_days, as_number, days_of_number
from mlplab.tables.formulas import unguarded
from mlplab.tables.precedent import mark_of_column, order_of_column
from mlplab.tables.spelling import (
    PADDING,
    TOTAL,
    column_name,
    level_finder,
    trained_names,
    unique_names,
)

Json = dict[str, Any]

LARGEST = 3.4028234663852886e38  # Of a float32.

# For each kind: the key of its way in a column, the two ways, and a form that cannot be misread.
_KINDS = {
    "number": ("decimal", (".", ","), "1234.5"),
    "date": ("date_order", ("dmy", "mdy"), "2024-12-31 or 2024-12-31 23:59"),
}


@dataclass
class Rows:
    rows: dict[str, Json]
    """By their place in the file, such as "line 2"."""
    separator: str | None = None
    _proven: dict[str, Json] = field(default_factory=dict)

    def ways(self, kind: str, about: Json) -> Json:
        """For each column whose own cells prove one, its way to write a kind."""
        if kind not in self._proven:
            known = {column["name"]: column for column in about["columns"]}
            self._proven[kind] = {}
            for name in next(iter(self.rows.values())):
                cells = (row.get(name) for row in self.rows.values())
                if len(ways := _proven_ways(cells, kind, known.get(name, {}))) == 1:
                    self._proven[kind][name] = min(ways)
        return self._proven[kind]


def read(path: Path, about: Json) -> Rows:
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeError:
        raise ValueError(f"{path} is not UTF-8 text. Save it as UTF-8 CSV.") from None
    if path.suffix.lower() != ".json":
        return _csv_rows(text, [column["name"] for column in about["columns"]])
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"{path} is not valid JSON. {error}.") from None
    return listed(document.get("rows") if isinstance(document, dict) else document)


def listed(rows: object) -> Rows:
    if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
        raise ValueError("Give a list of rows, each of which maps a column's name to its value.")
    return Rows({f"rows[{at}]": row for at, row in enumerate(rows)})


def _csv_rows(text: str, needed: list[str]) -> Rows:
    def headings(header: list[str]) -> list[str]:
        written = [column_name(cell, place) for place, cell in enumerate(header, start=1)]
        return list(map(trained_names(written, needed).__getitem__, written))

    def fit(separator: str) -> int:
        header = next(iter(_records(text, separator, only_first=True).values()), [])
        return len({*headings(header)} & {*needed})

    separator = max(",;\t|", key=fit)
    records = _records(text, separator)
    if len(records) < 2:
        raise ValueError("The file needs a header and at least one row.")
    header = records.pop(min(records))
    for line, cells in records.items():
        if len(cells) != len(header):
            raise ValueError(f"Line {line} has {len(cells)} cells, and the header {len(header)}.")
        if cells == header:
            raise ValueError(f"Line {line} repeats the header. Remove it.")
    firsts = [next(filter(None, cells)) for cells in records.values()]
    if TOTAL.fullmatch(firsts[-1]) and firsts.count(firsts[-1]) == 1:
        raise ValueError(f"Line {max(records)} looks like a total. Remove it.")

    used = [at for at, cell in enumerate(header) if cell or any(r[at] for r in records.values())]
    names = headings([header[at] for at in used])
    for name in needed:
        if names.count(name) > 1 and f"{name} (2)" not in needed:
            raise ValueError(f"The header has {name!r} more than once. Keep one.")
    places = dict(zip(unique_names(names), used, strict=True))
    rows = {
        f"line {line}": {name: unguarded(cells[at]) for name, at in places.items()}
        for line, cells in records.items()
    }
    return Rows(rows, separator)


def _records(text: str, separator: str, only_first: bool = False) -> dict[int, list[str]]:
    """The rows that are not empty, by their line."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=not only_first)
    records, line = {}, 1
    try:
        for record in reader:
            if any(cells := [cell.strip(PADDING) for cell in record]):
                records[line] = cells
                if only_first:
                    break
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(f"Line {line} has a stray quote, or a cell that is too long.") from None
    return records


def raw_values(table: Rows, about: Json) -> list[list[float]]:
    """`[rows, columns]`, with NaN for a blank and -1 for an unknown category."""
    if not table.rows:
        raise ValueError("There are no rows.")
    for place, row in table.rows.items():
        if missing := [each["name"] for each in about["columns"] if each["name"] not in row]:
            raise ValueError(f"The header or the row lacks {missing[0]!r}, at {place}.")
    if picture := about["picture"]:
        return [_pixels(row["pixels"], place, picture) for place, row in table.rows.items()]
    columns = [_column(table, column, about) for column in about["columns"]]
    return list(map(list, zip(*columns, strict=True)))


def _pixels(given: Any, place: str, picture: Json) -> list[float]:
    count, white = picture["side"] ** 2, picture["white"]
    pixels = list(_flat(given))
    if len(pixels) != count or not all(_is_number(each) and 0 <= each <= white for each in pixels):
        raise ValueError(f"{place}.pixels: give {count} numbers from 0 to {white}, or from 0 to 1.")
    scale = white if max(pixels) <= 1 else 1
    return [each * scale for each in pixels]


def _flat(value: Any) -> Iterable[Any]:
    return (x for each in value for x in _flat(each)) if isinstance(value, list) else [value]


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _column(table: Rows, column: Json, about: Json) -> list[float]:
    name, kind = column["name"], "date" if column["kind"] == "date" else "number"
    blanks = {"", *about["blanks"], *(() if column["is_text"] else about["blanks_among_numbers"])}
    blanks -= {*column["blanks_that_are_levels"]}
    cells = {place: _as_cell(row[name], column) for place, row in table.rows.items()}
    proven = set() if column["is_text"] else _proven_ways(cells.values(), kind, column)
    find = level_finder(column["levels"])

    def encode(cell: Any) -> float:
        if cell in blanks:
            if not about["takes_blanks"]:
                raise ValueError("this model takes no blanks")
            return math.nan
        if not column["is_text"]:
            if isinstance(cell, str):
                cell = _amount(cell, column, kind, proven, table, about)
            if not abs(cell) <= LARGEST:
                raise ValueError("it is too large")
        return find(cell) if column["kind"] == "category" else float(cell)

    values = {}
    for place, cell in cells.items():
        try:
            if cell not in values:
                values[cell] = encode(cell)
        except ValueError as error:
            raise ValueError(f"Cannot read {cell!r} in {name!r}, at {place}: {error}.") from None
    unknown = [cell for cell, value in values.items() if value == -1]
    if unknown and column["kind"] == "category":
        print(f"In {name!r}, the model does not know {unknown[:5]}.", file=sys.stderr)
    return [values[cell] for cell in cells.values()]


def _as_cell(value: Any, column: Json) -> Any:
    """Text, unless it is a number where one is wanted."""
    if value is None or value != value:  # The second is NaN, a data frame's blank.
        return ""
    if isinstance(value, str):
        return value.strip()
    wants_number = column["kind"] != "date" and not column["is_text"]
    return value if wants_number and _is_number(value) else json.dumps(value)


def _readings(cell: str, kind: str, column: Json) -> dict[str, float]:
    """Its value in each way that fits it."""

    def value(way: str) -> float | None:
        if kind == "number":
            return as_number(cell, way, column.get("unit", ""))
        order = "ymd" if column.get("date_order") == "ymd" else way
        days = as_days(cell, order, column.get("last_year", LAST_YEAR))
        return days_of_number(cell, column.get("is_serial", False)) if days is None else days

    return {way: each for way in _KINDS[kind][1] if (each := value(way)) is not None}


def _proven_ways(cells: Iterable[Any], kind: str, column: Json) -> set[str]:
    """A cell such as 55,5 or 31/01/2024 can be read in one way only."""
    texts = {cell for cell in cells if isinstance(cell, str)}
    fits = (_readings(text, kind, column) for text in texts)
    return {min(each) for each in fits if len(each) == 1}


def _amount(
    cell: str, column: Json, kind: str, proven: set[str], table: Rows, about: Json
) -> float:
    """For 1,234 or 01/02/2024, its column decides, or else the other evidence if it agrees."""
    key, ways, example = _KINDS[kind]
    readings = _readings(cell, kind, column)
    if not readings:
        raise ValueError(f"write it as {example}")
    if len(readings) == 2 and len(set(readings.values())) == 1:
        return readings[ways[0]]
    if len(proven) == 2:
        raise ValueError(f"the column has {kind}s written in two ways. Write all as {example}")
    if proven:
        return readings[min(proven)]
    way: str
    trained = {each["name"]: each[key] for each in about["columns"] if each[key]}
    # Each column of JSON rows is read alone.
    shown = table.ways(kind, about) if table.separator else {}
    evidence = column["name"], cell, shown, trained, about[key]
    if kind == "date":
        way, is_sure = order_of_column(*evidence)
    else:
        # JSON has no separator, and there the training table's stands in for one.
        separators = table.separator or about["separator"], about["separator"]
        way, is_sure = mark_of_column(*evidence, separators)
    if not is_sure:
        raise ValueError(f"it can be read in two ways. Write it as {example}")
    return readings[way]
