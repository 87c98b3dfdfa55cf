"""An upload's stored columns as raw rows, answers and a split."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlplab.data.group_splitting import split_groups
from mlplab.data.splitting import Rows, split, split_by_time
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.spec.data import UploadData
from mlplab.spec.reading import show
from mlplab.spec.table_problem import has_all_codes
from mlplab.tables import stored


class TableRows(NamedTuple):
    raw: NDArray[np.floating]
    answers: NDArray[np.floating]
    """Places in the problem's labels, or values."""
    parts: list[Rows]
    """The training, validation and test rows."""
    groups: Rows | None = None


def load_table(data: UploadData) -> TableRows:
    """Only the rows that have a target."""
    problem = data.problem
    answers = _answers(data)
    usable = ~np.isnan(answers)
    answers = answers[usable]
    raw = np.empty((len(answers), len(problem.sources)), data.precision)
    for at, source in enumerate(problem.sources):
        column = stored.load(data, source.name, "codes" if source.kind == "category" else "values")
        raw[:, at] = column[usable].clip(-stored.LARGEST, stored.LARGEST)
    classes = answers.astype(int) if problem.labels else np.zeros(len(answers), int)
    return TableRows(raw, answers, *_split(data, usable, classes))


def places_in_table(data: UploadData) -> Rows:
    """Of the rows that `load_table` gives."""
    return np.flatnonzero(~np.isnan(_answers(data)))


def moments_of(data: UploadData) -> NDArray[np.floating] | None:
    """Of the rows that `load_table` gives, if they are split by time."""
    if data.split_column is None or data.group_column:
        return None
    return stored.load(data, data.split_column.name, "values")[places_in_table(data)]


def _answers(data: UploadData) -> NDArray[np.floating]:
    return stored.load(data, data.target, "codes" if data.problem.labels else "values")


def _split(
    data: UploadData, usable: NDArray[np.bool_], classes: Rows
) -> tuple[list[Rows], Rows | None]:
    groups = None
    fractions, column = [data.val_fraction, data.test_fraction], data.split_column
    copies = stored.load_array(data, stored.GROUPS)[usable].astype(int)
    if column is None:
        too_few = Message("too-few-rows-to-split")
        if data.version == 1:
            parts = split(classes, fractions, data.seed, copies)
        else:
            parts = split_groups(classes, fractions, data.seed, np.arange(len(classes)), copies)
    elif not data.group_column:
        too_few = Message("too-few-dates-to-split", column=show(column.name))
        moments = stored.load(data, column.name, "values")[usable]
        parts = split_by_time(moments, fractions, data.seed)
    else:
        too_few = Message("too-few-groups-to-split", column=show(column.name))
        values = stored.load(data, column.name, "codes" if has_all_codes(column) else "values")
        # Each blank is a group of its own.
        groups = np.unique(values[usable], return_inverse=True, equal_nan=False)[1]
        parts = split_groups(classes, fractions, data.seed, groups, copies)
    if not all(map(len, parts)):
        raise BadInputError(too_few)
    return parts, groups
