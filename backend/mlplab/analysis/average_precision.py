"""Average precision, with an interval and a paired test, in the time that sorting the rows takes.

The test is the infinitesimal jackknife's: it goes by how much each row sways the two scores.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from mlplab.schemas.report import Estimate, Verdict

Values = NDArray[np.float64]


class AveragePrecision(NamedTuple):
    value: float
    influences: Values
    """For each row, the derivative of `value` by that row's weight."""
    trials: float
    """How many rows it rests on. Of several classes, the smallest count the most."""

    def estimate(self) -> Estimate:
        """Wilson's interval over `trials`."""
        value, reach = self.value, stats.norm.ppf(0.975) ** 2 / self.trials
        centre, half = value + reach / 2, (reach * (value * (1 - value) + reach / 4)) ** 0.5
        low, high = (centre - half) / (1 + reach), (centre + half) / (1 + reach)
        return Estimate(value=value, low=low, high=min(1, max(high, value)))

    def against(self, other: "AveragePrecision") -> Verdict:
        """A paired t test, on the same rows."""
        trials = min(self.trials, other.trials)
        if trials < 2:
            return "tied"
        gain, freedom = self.value - other.value, trials - 1
        variance = np.square(self.influences - other.influences).sum() * trials / freedom
        if abs(gain) <= stats.t.ppf(0.975, freedom) * variance**0.5:
            return "tied"
        return "better" if gain > 0 else "worse"


def average_precision(chances: Values, actual: Values, classes: list[int]) -> AveragePrecision:
    """The mean over `classes`, each against all others. `chances` is `[rows, labels]`."""
    value, influences, scarcity = 0.0, np.zeros(len(actual)), 0.0
    for at in classes:
        own = of_one_class(chances[:, at], actual == at)
        value, scarcity = value + own.value, scarcity + 1 / own.trials
        influences += own.influences
    count = len(classes)
    return AveragePrecision(value / count, influences / count, count**2 / scarcity)


def of_one_class(chances: Values, is_member: NDArray[np.bool_]) -> AveragePrecision:
    _, level_of, rows = np.unique(-chances, return_inverse=True, return_counts=True)
    members, called = np.bincount(level_of, is_member), rows.cumsum()
    precision, total = members.cumsum() / called, members.sum()
    value = (members * precision).sum() / total

    def from_here_down(terms: Values) -> Values:
        return np.asarray(terms[::-1].cumsum()[::-1][level_of])

    # A row counts in the precision at every member from its own level down.
    gain = precision[level_of] - value + from_here_down(members / called)
    influences = is_member * gain - from_here_down(members * precision / called)
    # One answer for all scores the members' share, which every row helps to measure.
    return AveragePrecision(value, influences / total, total if len(rows) > 1 else len(chances))
