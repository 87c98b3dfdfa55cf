"""CSV for a spreadsheet to open."""

import csv
import io
import re
from collections.abc import Iterable

from mlplab.spec.tables import Reading

_FORMULA = re.compile(r"[=+\-@\t\r＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[+-][\d.,' ]*([eE][+-]?\d+)?%?")


def write_csv(rows: Iterable[Iterable[object]], like: Reading | None = None) -> bytes:
    """With a byte-order mark, without which Excel garbles all but Latin letters."""
    like = like or Reading()
    separator = like.separator if like.separator in (";", "\t") else ","
    decimal = like.decimal if like.decimal and separator != "," else "."
    text = io.StringIO()
    cells = ([_cell(value, decimal) for value in row] for row in rows)
    csv.writer(text, delimiter=separator).writerows(cells)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object, decimal: str) -> object:
    if isinstance(value, float):
        return repr(value).replace(".", decimal)
    if isinstance(value, str) and _FORMULA.match(value) and not _SIGNED_NUMBER.fullmatch(value):
        return f"'{value}"  # Else a spreadsheet would run it.
    return value
