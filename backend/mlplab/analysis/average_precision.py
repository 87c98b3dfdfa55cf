"""Average precision, with an interval and a paired test, in the time that sorting the rows takes.

The test is the infinitesimal jackknife's: it goes by how much each group sways the two scores.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlplab.analysis.uncertainty import Values, effective_count, t_test, wilson
from mlplab.data.splitting import Rows
from mlplab.schemas.report import Estimate, Verdict


class AveragePrecision(NamedTuple):
    value: float
    influences: Values
    """For each group of rows, the derivative of `value` by that group's weight."""
    trials: float
    """How many groups it rests on. Of several classes, the smallest count the most."""

    def estimate(self) -> Estimate:
        return wilson(self.value, self.trials)

    def against(self, other: "AveragePrecision") -> Verdict:
        """A paired t test, on the same rows."""
        gain, influences = self.value - other.value, self.influences - other.influences
        return t_test(gain, influences, min(self.trials, other.trials))


def average_precision(
    chances: Values, actual: Values, classes: list[int], groups: Rows | None = None
) -> AveragePrecision:
    """The mean over `classes`, each against all others. `chances` is `[rows, labels]`."""
    value, influences, scarcity = 0.0, np.zeros(1), 0.0
    for at in classes:
        own = of_one_class(chances[:, at], actual == at, groups)
        value, scarcity = value + own.value, scarcity + 1 / own.trials
        influences = influences + own.influences
    count = len(classes)
    return AveragePrecision(value / count, influences / count, count**2 / scarcity)


def of_one_class(
    chances: Values, is_member: NDArray[np.bool_], groups: Rows | None = None
) -> AveragePrecision:
    """Without `groups`, each row is one."""
    groups = np.arange(len(chances)) if groups is None else groups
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
    trials = effective_count(groups[is_member] if len(rows) > 1 else groups)
    return AveragePrecision(value, np.bincount(groups, influences) / total, trials)
