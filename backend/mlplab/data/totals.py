"""A network that learns a logarithm finds the median of like rows, which lies below their mean."""

import numpy as np
from numpy.typing import NDArray

_FREAKS = 2
_REACH = 4  # Of the largest error but for the freaks.
_MOST_BIAS = 4  # Of the variance. Normal errors cause a half, and many zeros cause more.
_WIDEST_LOG = 5


def factor_for_totals(
    predicted: NDArray[np.float64], actual: NDArray[np.float64], variance: float
) -> float:
    """What makes the predictions add up to the actual total, each counted on its side of 0.

    `variance` is the mean squared error on the logarithmic scale.
    """
    total = np.abs(predicted).sum()
    if not 0 < total < np.inf:
        return 1
    shortfalls = np.where(predicted < 0, -1, 1) * (actual - predicted)
    # A mistyped value must not raise every prediction.
    most = _REACH * np.sort(np.abs(shortfalls))[-_FREAKS - 1 :][0]
    factor = 1 + shortfalls.clip(-most, most).sum() / total
    # Without noise, a gap comes from a few large rows, and the others are right as they are.
    limit = np.exp(min(_WIDEST_LOG, _MOST_BIAS * variance))
    return float(np.clip(factor, 1 / limit, limit))
