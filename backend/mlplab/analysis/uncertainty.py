"""95% intervals and paired tests at the 5% level, for test rows that may come in groups.

`groups` numbers each row's group from 0. Where every row is alone, these are the textbook methods.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

from mlplab.data.splitting import Rows
from mlplab.schemas.report import Estimate, Verdict

Values = NDArray[np.float64]


def effective_count(groups: Rows) -> float:
    """Kish's: how many groups of one size would tell as much as these."""
    return float(len(groups) ** 2 / np.square(np.bincount(groups)).sum())


def wilson(share: float, trials: float) -> Estimate:
    reach = stats.norm.ppf(0.975) ** 2 / trials
    centre, half = share + reach / 2, (reach * (share * (1 - share) + reach / 4)) ** 0.5
    low, high = (centre - half) / (1 + reach), (centre + half) / (1 + reach)
    return Estimate(value=share, low=max(0, min(low, share)), high=min(1, max(high, share)))


def margin(influences: Values, trials: float) -> float:
    """Half the width of a t interval, from how much each group sways a score."""
    freedom = max(1, trials - 1)
    variance = np.square(influences).sum() * (freedom + 1) / freedom
    return float(stats.t.ppf(0.975, freedom) * variance**0.5)


def t_test(gain: float, influences: Values, trials: float) -> Verdict:
    if trials < 2 or not abs(gain) > margin(influences, trials):
        return "tied"
    return "better" if gain > 0 else "worse"


def accuracy(misses: Values, groups: Rows) -> Estimate:
    """Wilson's interval, over as many lone rows as would vary as much (Korn and Graubard)."""
    share, count = 1 - misses.mean(), effective_count(groups)
    trials = count
    if count >= 2 and 0 < share < 1:
        reach = max(margin(_influences(misses, groups), count), 1e-9)
        alone = share * (1 - share) * (stats.norm.ppf(0.975) / reach) ** 2
        trials = min(max(alone, count), len(misses))
    return wilson(share, trials)


def rmse(squares: Values, groups: Rows) -> Estimate:
    """The interval is a t interval for the logarithm of the mean square, so it stays above 0."""
    mean, reach = squares.mean(), 1.0
    if mean:
        reach = np.exp(margin(_influences(squares, groups), effective_count(groups)) / mean)
    return Estimate(value=mean**0.5, low=(mean / reach) ** 0.5, high=(mean * reach) ** 0.5)


def by_misses(ours: Values, theirs: Values, groups: Rows) -> Verdict:
    """McNemar's exact test, in which a group has one vote, weighted by the size of its lead."""
    leads = np.bincount(groups, theirs - ours)
    if not leads.any():
        return "tied"
    votes = leads * np.abs(leads).sum() / np.square(leads).sum()
    fewer, more = sorted([votes[votes > 0].sum(), -votes[votes < 0].sum()])
    # The binomial's tail, for counts that need not be whole.
    if special.betainc(more, fewer + 1, 0.5) >= 0.025:
        return "tied"
    return "better" if leads.sum() > 0 else "worse"


def by_squares(ours: Values, theirs: Values, groups: Rows) -> Verdict:
    gains = theirs - ours
    return t_test(gains.mean(), _influences(gains, groups), effective_count(groups))


def _influences(values: Values, groups: Rows) -> Values:
    """Of each group on the mean."""
    return np.asarray(np.bincount(groups, values - values.mean()) / len(values))
