"""CSV for a spreadsheet to open."""

import csv
import io
import re
from collections.abc import Iterable

from mlplab.spec.tables import Reading

FORMULA = r"^[=+\-@\t\r＝＋－＠]"
SIGNED_NUMBER = r"^[+-][\d.,' ]*([eE][+-]?\d+)?%?$"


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
    if isinstance(value, str) and re.match(FORMULA, value) and not re.match(SIGNED_NUMBER, value):
        return f"'{value}"  # Else a spreadsheet would run it.
    return value
