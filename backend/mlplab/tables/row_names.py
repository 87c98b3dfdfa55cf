"""What tells a user which row of their file is meant: its identifier, or else its line."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mlplab.spec.data import UploadData
from mlplab.spec.tables import Column
from mlplab.tables import stored

LINES, NAMES, NAME_ENDS = "lines", "names", "name_ends"
"""Keys of the stored rows. The identifiers are one run of UTF-8, which `NAME_ENDS` divides."""


def identifier(columns: Sequence[Column]) -> Column | None:
    """The one that tells the most rows apart."""
    found = (each for each in columns if each.kind == "id")
    return max(found, key=lambda each: each.distinct, default=None)


def row_names(data: UploadData, rows: NDArray[np.integer]) -> tuple[str | None, list[str]]:
    """The identifier's name, if there is one, and what these rows of the table are called."""
    table = data.table
    with stored.opened(data) as file:
        arrays = file.keys()
        if NAMES in arrays and (column := identifier(table.columns)):
            text, ends = file.get_tensor(NAMES), file.get_tensor(NAME_ENDS)
            return column.name, [bytes(text[ends[at] : ends[at + 1]]).decode() for at in rows]
        if LINES in arrays:
            return None, list(map(str, file.get_tensor(LINES)[rows]))
    # A table of an earlier format has neither, so its rows are counted from the first.
    first = 1 + (table.reading.skip_rows or 0) + (table.reading.header != "no")
    return None, list(map(str, rows + first))
