"""Columns that give another away, found on a sample before anyone has chosen a target."""

import numpy as np
from numpy.typing import NDArray

from mlplab.tables.columns import Analysed

_MOST_ROWS = 2000
_LEAST_ROWS = 30
_MOST_CELLS_COMPARED = 200_000_000
_MOST_CLASSES = 30
_MOST_TERMS = 4
_MOST_GROUPS = 5

Matrix = NDArray[np.float64]


def find_leaks(analysed: list[Analysed], rows: int) -> list[list[str]]:
    """Fills in each column's `leaks`. Gives the groups of columns that are sums of each other."""
    usable = [each for each in analysed if each.column.kind not in ("text", "id")]
    size = min(rows, _MOST_ROWS, max(200, _MOST_CELLS_COMPARED // max(1, len(usable)) ** 2))
    if size < _LEAST_ROWS or len(usable) < 2:
        return []
    sample = np.random.default_rng(0).choice(rows, size, replace=False)
    matrix = np.stack([_floats(each, sample) for each in usable], axis=1)
    names = [each.column.name for each in usable]
    orders = matrix.argsort(axis=0, kind="stable")

    amounts = np.array([at for at, each in enumerate(usable) if each.column.kind == "number"], int)
    linear = _correlations(matrix[:, amounts])
    ranks = np.where(np.isnan(matrix), np.nan, orders.argsort(axis=0))
    monotone = np.abs(_correlations(ranks[:, amounts]))
    sums: list[list[str]] = []
    for at, each in enumerate(usable):
        groups = []
        if 2 <= each.column.distinct <= _MOST_CLASSES:
            groups += [
                [other] for other in _separating_columns(matrix[:, at], orders) if other != at
            ]
        if at in amounts and each.column.distinct > 2:
            place = int(np.searchsorted(amounts, at))
            alike = (monotone[place] > 0.999) | (np.abs(linear[place]) > 0.999)
            groups += [[other] for other in amounts[alike] if other != at and [other] not in groups]
            if terms := amounts[_terms(linear, place, alike)].tolist():
                groups.append(sorted(terms))
                if (whole := [names[other] for other in sorted([at, *terms])]) not in sums:
                    sums.append(whole)
        each.column.leaks = [[names[other] for other in group] for group in groups[-_MOST_GROUPS:]]
    return sums


def _floats(each: Analysed, sample: NDArray[np.int64]) -> Matrix:
    series = each.codes if each.column.kind == "category" else each.values
    assert series is not None
    return series.gather(sample).cast(float).to_numpy()


def _correlations(matrix: Matrix) -> Matrix:
    """A blank stands at its column's mean, and a constant column is like no other."""
    matrix = matrix.clip(-1e100, 1e100)
    means = np.nansum(matrix, axis=0) / np.maximum(1, (~np.isnan(matrix)).sum(axis=0))
    centred = np.nan_to_num(matrix - means)
    unit = centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-9)
    return np.asarray(unit.T @ unit)


def _separating_columns(classes: Matrix, orders: NDArray[np.intp]) -> list[int]:
    """The columns by which, sorted, the classes fall into a few long runs."""
    classes = np.unique(classes, return_inverse=True)[1].astype(np.int8)
    by_chance = np.count_nonzero(np.diff(classes))
    changes = np.count_nonzero(np.diff(classes[orders], axis=0), axis=0)
    allowed = classes.max() + 0.02 * by_chance
    return np.flatnonzero(changes <= allowed).tolist() if by_chance > 4 * allowed else []


def _terms(correlations: Matrix, target: int, excluded: NDArray[np.bool_]) -> list[int]:
    """A few columns whose weighted sum is the target, chosen one by one. None if there are none."""
    own, left = correlations.diagonal().copy(), correlations[target].copy()
    chosen: list[int] = []
    explained: list[Matrix] = []
    while len(chosen) < _MOST_TERMS and left[target] > 1e-6:
        gains = np.where(excluded | (own < 1e-9), 0, left**2 / np.maximum(own, 1e-9))
        if not gains.any():
            break
        chosen.append(best := int(gains.argmax()))
        fresh = (correlations[best] - sum(each * each[best] for each in explained)) / own[
            best
        ] ** 0.5
        explained.append(fresh)
        own, left = own - fresh**2, left - fresh * fresh[target]
    if left[target] > 1e-6 or len(chosen) < 2:
        return []
    weights = np.linalg.lstsq(correlations[np.ix_(chosen, chosen)], correlations[chosen, target])[0]
    return [at for at, weight in zip(chosen, weights, strict=True) if abs(weight) > 1e-3]
