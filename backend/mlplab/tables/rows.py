"""The rows that a user wants predicted."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.spec import limits
from mlplab.spec.base import Strict
from mlplab.spec.problem import Label
from mlplab.spec.reading import read_json, refuse, show_all


class RowsBody(Strict):
    rows: list[dict[str, Any]]
    """Each maps a column's name to its value. A picture is `{"pixels": [...]}`."""


class RawRows(NamedTuple):
    values: NDArray[np.floating]
    """`[rows, columns]`, as a model takes them."""
    notes: list[Message]


class Reasons(NamedTuple):
    columns: tuple[str, ...]
    baselines: NDArray[np.float64]
    """`[rows]`."""
    shares: NDArray[np.float64]
    """`[rows, columns]`."""


class PredictedRows(NamedTuple):
    """A `Prediction` whose figures are arrays, which take an eighth of the memory."""

    predictions: list[Label | float]
    probabilities: NDArray[np.float32] | None
    labels: tuple[Label, ...] | None
    notes: list[Message]
    intervals: NDArray[np.float64] | None = None
    reasons: Reasons | None = None


def read_rows(content: bytes, columns: tuple[str, ...]) -> list[dict[str, Any]]:
    """Each has all of `columns`."""
    document = read_json(content)
    try:
        rows = RowsBody.model_validate(document).rows
    except ValidationError as error:
        raise BadInputError(refuse(error.errors(), document).detail) from None
    require_row_count(len(rows))
    needed = set(columns)
    for index, row in enumerate(rows):
        if not needed <= row.keys():
            raise lacking(f"rows[{index}]", columns, row)
    return rows


def require_row_count(rows: int) -> None:
    if not 1 <= rows <= limits.PREDICTION_ROWS:
        raise BadInputError(Message("wrong-row-count", count=rows, most=limits.PREDICTION_ROWS))


def lacking(place: str, needed: Collection[str], given: Collection[str]) -> BadInputError:
    missing = (column for column in needed if column not in given)
    return BadInputError(
        Message(
            "columns-lacking", place=place, missing=show_all(missing, 30), given=show_all(given, 30)
        )
    )


def unused_note(names: Collection[str]) -> list[Message]:
    return [Message("columns-unused", columns=show_all(sorted(names), 20))] if names else []
