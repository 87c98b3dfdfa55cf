"""From the rows that a user wants predicted to raw columns."""

import csv
import io
import math
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from mlplab.data.drawing import read_png
from mlplab.errors import BadInputError
from mlplab.spec import limits
from mlplab.spec.base import Strict
from mlplab.spec.data import Data
from mlplab.spec.problem import Picture, Problem
from mlplab.spec.reading import read_json, refuse, show

Rows = list[dict[str, Any]]
Columns = tuple[NDArray[np.float32], list[str]]
"""Raw values `[rows, columns]`, and notes on what was assumed."""

_PNG_SIGNATURE = b"\x89PNG"
_LARGEST = float(np.finfo(np.float32).max)


class RowsBody(Strict):
    rows: Rows
    """Each maps a column's name to its value. A picture is `{"pixels": [...]}`."""


def read_body(content: bytes, data: Data) -> Columns:
    document = read_json(content)
    try:
        rows = RowsBody.model_validate(document).rows
    except ValidationError as error:
        raise BadInputError(refuse(error.errors(), document).detail) from None
    return _columns(rows, data.problem)


def read_file(content: bytes, data: Data) -> Columns:
    problem = data.problem
    if problem.picture is None:
        return _columns(_read_csv(content), problem)
    if not content.startswith(_PNG_SIGNATURE):
        raise BadInputError(f"file: {data.name} predicts from pictures. Send a PNG.")
    return read_png(content, data.name, problem.picture)


def _columns(rows: Rows, problem: Problem) -> Columns:
    if not 1 <= len(rows) <= limits.PREDICTION_ROWS:
        raise BadInputError(f"rows: has {len(rows)} rows. Give 1 to {limits.PREDICTION_ROWS}.")
    _require_columns(rows, problem)
    unused = sorted(set().union(*rows) - set(problem.columns))
    notes = [f"Not used by this model: {', '.join(map(show, unused[:20]))}."] if unused else []
    if problem.picture:
        return _pictures(rows, problem.picture, notes), notes
    numbers = [
        [_number(row[column], index, column) for column in problem.columns]
        for index, row in enumerate(rows)
    ]
    return np.array(numbers, dtype=np.float32), notes


def _read_csv(content: bytes) -> Rows:
    try:
        reader = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
        reader.fieldnames = [name.strip() for name in reader.fieldnames or ()]
        for name, times in Counter(reader.fieldnames).items():
            if name and times > 1:
                raise BadInputError(f"file: the header has {show(name)} {times} times. Keep one.")
        rows = []
        for row in reader:
            if None in row:
                raise BadInputError(f"file: line {reader.line_num} has more cells than the header.")
            rows.append(row)
    except (UnicodeDecodeError, csv.Error):
        raise BadInputError("file: send a comma-separated UTF-8 file with a header.") from None
    return rows


def _require_columns(rows: Rows, problem: Problem) -> None:
    needed = set(problem.columns)
    for index, row in enumerate(rows):
        if not needed <= row.keys():
            missing = [column for column in problem.columns if column not in row]
            raise BadInputError(
                f"rows[{index}]: lacks {', '.join(map(show, missing[:30]))}. "
                f"It has {', '.join(map(show, list(row)[:30])) or 'nothing'}."
            )


def _number(value: Any, index: int, column: str) -> float:
    try:
        number = math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not abs(number) <= _LARGEST:
        raise BadInputError(f"rows[{index}].{column}: {show(value)} is not a usable number.")
    return number


def _pictures(rows: Rows, picture: Picture, notes: list[str]) -> NDArray[np.float32]:
    side, white = picture.side, picture.white
    pictures = np.empty((len(rows), side * side), dtype=np.float32)
    for index, row in enumerate(rows):
        try:
            pixels = np.array(row["pixels"], dtype=np.float64).reshape(side * side)
        except (TypeError, ValueError, OverflowError):
            raise BadInputError(
                f"rows[{index}].pixels: give {side * side} numbers, {side} rows of {side}."
            ) from None
        outside = pixels[~((pixels >= 0) & (pixels <= white))]
        if outside.size:
            raise BadInputError(
                f"rows[{index}].pixels: {outside[0]:g} is out of range. "
                f"Give pixels from 0 (the background) to {white}, or from 0 to 1."
            )
        pictures[index] = pixels
    faint = pictures.max(axis=1) <= 1
    if pictures[faint].any():
        pictures[faint] *= white
        notes.append(f"Pixels from 0 to 1 were scaled to 0 to {white}.")
    return pictures
