"""An upload's rows on disk, as arrays that a worker can use without a data-frame library."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from mlplab.errors import WrongStateError
from mlplab.messages import Message
from mlplab.spec.data import UploadData
from mlplab.spec.tables import Table

ORIGINAL = "original"
ROWS = "rows.safetensors"
GROUPS = "groups"
"""The key of a number for each row, which copies of a row share."""

LARGEST = float(np.finfo(np.float32).max)

Form = Literal["values", "other_values", "codes"]


def key(column: int, form: Form) -> str:
    return f"{column}.{form}"


def load(data: UploadData, name: str, form: Form) -> NDArray[np.floating]:
    """With NaN for a blank. The values are of the kind that was chosen for the column."""
    index, column = next(each for each in enumerate(data.table.columns) if each[1].name == name)
    if form == "values" and column.read_as(data.kinds.get(name)) is not column:
        form = "other_values"
    return load_array(data, key(index, form))


def load_array(data: UploadData, array: str) -> NDArray[np.floating]:
    with opened(data) as file:
        return np.asarray(file.get_tensor(array))


@contextmanager
def opened(data: UploadData) -> Iterator[Any]:
    table = data.table
    try:
        with safe_open(data.tables.folder_of(table.id) / ROWS, "numpy") as file:
            yield file
    except FileNotFoundError:
        raise gone(table) from None
    except (OSError, SafetensorError):
        raise WrongStateError(Message("table-rows-damaged", file=table.file)) from None


def gone(table: Table) -> WrongStateError:
    return WrongStateError(Message("table-rows-deleted", file=table.file))
