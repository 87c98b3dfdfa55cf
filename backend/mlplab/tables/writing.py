"""CSV for a spreadsheet to open."""

import csv
import io
from collections.abc import Iterable

from mlplab.spec.tables import Reading
from mlplab.tables.formulas import guarded

INTERVAL_NAMES = ("90% interval low", "90% interval high")


def reason_names(columns: Iterable[str]) -> list[str]:
    return ["baseline", *(f"share of {column}" for column in columns)]


def write_csv(rows: Iterable[Iterable[object]], like: Reading | None = None) -> bytes:
    """With a byte-order mark, without which Excel garbles all but Latin letters."""
    separator, decimal = marks(like or Reading())
    text = io.StringIO()
    cells = ([_cell(value, decimal) for value in row] for row in rows)
    csv.writer(text, delimiter=separator).writerows(cells)
    return text.getvalue().encode("utf-8-sig")


def marks(like: Reading) -> tuple[str, str]:
    """The separator and the decimal mark for a file that answers one read in this way."""
    separator = like.separator if like.separator in (";", "\t") else ","
    return separator, like.decimal if like.decimal and separator != "," else "."


def _cell(value: object, decimal: str) -> object:
    if isinstance(value, float):
        return repr(value).replace(".", decimal)
    return guarded(value) if isinstance(value, str) else value
