"""Inputs that mark groups of rows, which the split has left on both sides."""

import numpy as np

from mlplab.data.dataset import Dataset
from mlplab.spec.data import Data, UploadData

_MOST_ROWS_EXAMINED = 50_000
_LEAST_PAIRS = 20
_NEARLY_CONSTANT = 0.25  # Of how much the target differs between any two rows.


def suspected_groups(data: Data, dataset: Dataset) -> list[str]:
    """The categories within whose levels the target hardly varies, so that it can be memorised."""
    if not isinstance(data, UploadData):
        return []
    rows, problem = dataset.train[:_MOST_ROWS_EXAMINED], data.problem
    targets, names = dataset.targets[rows].flatten().cpu().numpy(), []

    def distance(first: np.ndarray, second: np.ndarray) -> float:
        return float(np.mean(first != second if problem.labels else np.square(first - second)))

    for column in data.fine_categories:
        codes = dataset.raw[:, problem.columns.index(column.name)]
        known, held_out = codes[rows].cpu().numpy(), codes[dataset.val].cpu().numpy()
        order = known.argsort(kind="stable")
        pairs = np.flatnonzero(np.diff(known[order]) == 0)
        if len(pairs) < _LEAST_PAIRS or np.isin(held_out, known).mean() < 0.5:
            continue
        within = distance(targets[order[pairs]], targets[order[pairs + 1]])
        by_chance = distance(targets, np.random.default_rng(0).permutation(targets))
        if within < _NEARLY_CONSTANT * by_chance:
            names.append(column.name)
    return names
