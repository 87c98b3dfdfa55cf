"""An upload's stored columns as raw rows, answers and a split."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlplab.data.splitting import split, split_by_time
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.spec.data import UploadData
from mlplab.spec.reading import show
from mlplab.tables import stored


class TableRows(NamedTuple):
    raw: NDArray[np.float32]
    answers: NDArray[np.floating]
    """Places in the problem's labels, or values."""
    parts: list[NDArray[np.integer]]
    """The training, validation and test rows."""


def load_table(data: UploadData) -> TableRows:
    """Only the rows that have a target."""
    problem = data.problem
    answers = stored.load(data, data.target, "codes" if problem.labels else "values")
    usable = ~np.isnan(answers)
    answers = answers[usable]
    raw = np.empty((len(answers), len(problem.sources)), np.float32)
    for at, source in enumerate(problem.sources):
        column = stored.load(data, source.name, "codes" if source.kind == "category" else "values")
        raw[:, at] = stored.as_float32(column[usable])

    fractions = [data.val_fraction, data.test_fraction]
    if data.split == "random":
        classes = answers.astype(int) if problem.labels else np.zeros(len(answers), int)
        groups = stored.load_array(data, stored.GROUPS)[usable].astype(int)
        parts = split(classes, fractions, data.seed, groups)
    else:
        parts = split_by_time(stored.load(data, data.split, "values")[usable], fractions, data.seed)
    if not all(map(len, parts)):
        if data.split == "random":
            raise BadInputError(Message("too-few-rows-to-split"))
        raise BadInputError(Message("too-few-dates-to-split", column=show(data.split)))
    return TableRows(raw, answers, parts)
