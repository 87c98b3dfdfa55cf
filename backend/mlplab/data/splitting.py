"""Which rows train, and which are held out.

Each function gives row numbers: the training rows, then one held-out part for each fraction.
"""

import numpy as np
from numpy.typing import NDArray

from mlplab.spec.problem import share

Rows = NDArray[np.integer]


def split(
    classes: Rows, fractions: list[float], seed: int, groups: Rows | None = None
) -> list[Rows]:
    """Shuffled, and with the classes in the same proportions, as nearly as whole rows allow.

    Rows that have the same number in `groups` stay together.
    """
    rng = np.random.default_rng(seed)
    groups = np.arange(len(classes)) if groups is None else groups
    _, firsts, group_of = np.unique(groups, return_index=True, return_inverse=True)
    # Spreading each class evenly from 0 to 1 makes any stretch of that order a fair sample.
    place = np.empty(len(firsts))
    for label in np.unique(classes):
        members = rng.permutation(np.flatnonzero(classes[firsts] == label))
        place[members] = np.arange(len(members)) / max(1, len(members))
    order = np.lexsort((group_of, place[group_of]))
    return _cut(order, group_of[order], fractions)


def split_by_time(moments: NDArray[np.floating], fractions: list[float], seed: int) -> list[Rows]:
    """The latest rows come last. Rows of one moment stay together, and undated ones train."""
    moments = np.nan_to_num(moments, nan=-1e9)
    order = np.argsort(moments, kind="stable")
    return list(
        map(np.random.default_rng(seed).permutation, _cut(order, moments[order], fractions))
    )


def _cut(order: Rows, ties: NDArray[np.number], fractions: list[float]) -> list[Rows]:
    """Only between rows whose `ties` differ, and leaving no part empty if that can be helped."""
    held_out = [share(len(order), fraction) for fraction in fractions]
    wanted = np.cumsum([len(order) - sum(held_out), *held_out[:-1]])
    gaps = np.flatnonzero(np.diff(ties)) + 1
    ends = []
    for later, end in zip(range(len(wanted) - 1, -1, -1), wanted, strict=True):
        choices = gaps[: len(gaps) - later]
        ends.append(choices[np.abs(choices - end).argmin()] if len(choices) else len(order))
        gaps = gaps[gaps > ends[-1]]
    return np.split(order, ends)
