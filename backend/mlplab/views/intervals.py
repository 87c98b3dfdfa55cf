"""The range that holds nine in ten true values, by split conformal prediction.

The training rows give its shape: how far the errors reach down and up at each size of prediction.
The validation rows, which the network has not learnt, then say how far to stretch that shape.
"""

import math

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

COVERAGE = 0.9
LEAST_ROWS = 9
"""With fewer validation rows, not even their largest error is exceeded as seldom as it must be."""

_ROWS_FOR_A_STEP = 50
_MOST_STEPS = 12
_PERIODS = 3
_COVERAGE_OF_A_PERIOD = 0.92


def shape_of(predicted: Values, actual: Values) -> Values:
    """`[3, steps]`: rising predictions, and how far the true values reach below and above each."""
    count = min(max(len(actual) // _ROWS_FOR_A_STEP, 1), _MOST_STEPS)
    errors, tail, steps = actual - predicted, (1 - COVERAGE) / 2, []
    least = max(np.abs(errors).mean() / 20, 1e-9 * np.abs(actual).mean(), 1e-30)
    for rows in np.array_split(predicted.argsort(), count):
        down, up = np.quantile(errors[rows], [tail, 1 - tail]) * [-1, 1]
        # Half of each side is the usual error, since a few rows say little about a tail.
        usual = max(np.quantile(np.abs(errors[rows]), COVERAGE), least)
        steps.append([np.median(predicted[rows]), usual + max(down, 0), usual + max(up, 0)])
    return np.array(steps).T


def stretched(shape: Values, predicted: Values, actual: Values, *, over_time: bool) -> Values:
    """With `over_time` the rows are in order of time.

    Where errors drift, the rows to come tend to be a little worse than the worst period.
    """
    below, above = _reach(shape, predicted)
    needed = np.maximum((predicted - actual) / below, (actual - predicted) / above)
    factor = _enough(needed, COVERAGE)
    periods = np.array_split(needed, min(max(len(needed) // _ROWS_FOR_A_STEP, 1), _PERIODS))
    if over_time and any(_is_missed_beyond_luck(each, factor) for each in periods):
        factor = max(_enough(each, _COVERAGE_OF_A_PERIOD) for each in periods)
    return np.vstack([shape[0], factor * shape[1:]])


def intervals(shape: Values, floor: float, predicted: Values) -> Values:
    """`[rows, 2]`. Each holds its prediction, and otherwise does not go below `floor`."""
    below, above = _reach(shape, predicted)
    low = np.maximum(predicted - below, np.minimum(floor, predicted))
    return np.stack([low, predicted + above], axis=1)


def _enough(needed: Values, coverage: float) -> float:
    """A new row is as likely to fall in any of the gaps that these leave, or beyond them all."""
    rank = math.ceil(coverage * (len(needed) + 1))
    return float(np.sort(needed)[min(rank, len(needed)) - 1])


def _is_missed_beyond_luck(needed: Values, factor: float) -> bool:
    luck = 2 * math.sqrt(COVERAGE * (1 - COVERAGE) / len(needed))
    return bool((needed <= factor).mean() < COVERAGE - luck)


def _reach(shape: Values, predicted: Values) -> tuple[Values, Values]:
    sizes, below, above = shape
    return _along(sizes, below, predicted), _along(sizes, above, predicted)


def _along(sizes: Values, reach: Values, predicted: Values) -> Values:
    """Errors that grow towards either end go on growing beyond it."""
    found: Values = np.interp(predicted, sizes, reach)
    calmest = reach.argmin()
    for end in (0, -1):
        if span := sizes[end] - sizes[calmest]:
            found += (reach[end] - reach[calmest]) * np.maximum((predicted - sizes[end]) / span, 0)
    return found
