"""Which rows train, and which are held out."""

import numpy as np
from numpy.typing import NDArray

from mlplab.spec.catalog import share


def split(
    classes: NDArray[np.integer], fractions: list[float], seed: int
) -> list[NDArray[np.integer]]:
    """Shuffled row numbers: the training rows, then one held-out part for each fraction.

    Each part has the classes in the same proportions, as nearly as whole rows allow.
    """
    rng = np.random.default_rng(seed)
    # Spreading each class evenly from 0 to 1 makes any stretch of that order a fair sample.
    place = np.empty(len(classes))
    for label in np.unique(classes):
        members = rng.permutation(np.flatnonzero(classes == label))
        place[members] = np.arange(len(members)) / len(members)
    held_out = [share(len(classes), fraction) for fraction in fractions]
    ends = np.cumsum([len(classes) - sum(held_out), *held_out[:-1]])
    return np.split(np.argsort(place, kind="stable"), ends)
