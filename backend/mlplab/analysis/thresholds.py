"""What each threshold makes of some rows of two classes, and whether the probabilities hold."""

import numpy as np
from numpy.typing import NDArray

from mlplab.engine.model import is_second
from mlplab.schemas.report import CalibrationBin, Curves

Values = NDArray[np.float64]

_QUANTILES = np.linspace(0, 1, 41)
_BINS = 10


def steps(chances: Values, actual: Values, wanted: list[float]) -> list[float]:
    """The hundredths, those `wanted`, and more where either class's probabilities crowd."""
    crowded = [np.quantile(chances[actual == each], _QUANTILES) for each in np.unique(actual)]
    rounded = map(_two_digits, np.concatenate(crowded).tolist())
    return sorted({*(each / 100 for each in range(101)), *wanted, *rounded})


def curves(answers: Values, actual: Values, positive: int, thresholds: list[float]) -> Curves:
    """`answers` is `[rows, 2]`."""

    def called(rows: Values) -> list[int]:
        seconds = (int(is_second(rows, each).sum()) for each in thresholds)
        return [count if positive else len(rows) - count for count in seconds]

    is_positive = actual == positive
    return Curves(
        positives=int(is_positive.sum()),
        negatives=int((~is_positive).sum()),
        found=called(answers[is_positive]),
        false_alarms=called(answers[~is_positive]),
        calibration=_calibration(answers[:, positive], is_positive),
    )


def _calibration(chances: Values, is_positive: NDArray[np.bool_]) -> list[CalibrationBin]:
    bins = np.minimum((chances * _BINS).astype(int), _BINS - 1)
    return [
        CalibrationBin(
            rows=int(rows.sum()), predicted=chances[rows].mean(), actual=is_positive[rows].mean()
        )
        for rows in (bins == each for each in np.unique(bins))
    ]


def _two_digits(chance: float) -> float:
    """Counted from the nearer of 0 and 1, as in 0.0012 and 0.9988."""
    gap = float(f"{min(chance, 1 - chance):.2g}")
    return round(gap if chance < 0.5 else 1 - gap, 7)
