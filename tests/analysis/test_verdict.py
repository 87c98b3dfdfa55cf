"""The verdict, by simulation."""

import numpy as np
import pytest
from scipy import stats

from mlplab.analysis.verdict import judge
from mlplab.schemas.sweep import Outcome


def judged(*groups):
    return judge([{n: Outcome(loss, None, None) for n, loss in enumerate(each)} for each in groups])


NOISES = {
    "normal": lambda rng, shape: rng.normal(0.4, 0.02, shape),
    "skewed": lambda rng, shape: rng.lognormal(-3, 1.5, shape),
    "paired": lambda rng, shape: rng.normal(0.4, 0.01, shape) + rng.normal(0, 0.05, shape[1]),
    "diverging": lambda rng, shape: np.where(
        rng.random(shape) < 0.15, None, rng.gamma(9, 0.1, shape)
    ),
}


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize("shape", [(2, 5), (3, 3), (9, 5), (3, 20)])
def test_equal_groups_are_seldom_called_different(noise, shape):
    rng = np.random.default_rng(0)
    sweeps = (judged(*NOISES[noise](rng, shape).tolist()) for _ in range(600))
    alarms = sum(any(each.verdict == "worse" for each in findings) for findings in sweeps)
    assert alarms <= stats.binom.ppf(0.99, 600, 0.05)


def test_pairing_finds_a_small_difference_under_large_luck():
    rng, found = np.random.default_rng(0), 0
    for _ in range(200):
        luck = rng.lognormal(-1, 0.3, 5)
        findings = judged(*(luck * factor * rng.lognormal(0, 0.01, 5) for factor in (1.08, 1, 1)))
        found += findings[0].verdict == "worse"
    assert found > 180


def test_the_intervals_are_scipys():
    best, other = [0.30, 0.33, 0.29, 0.35], [0.36, 0.41, 0.33, 0.40]
    first, second = judged(best, other)
    mean = stats.ttest_1samp(best, 0).confidence_interval()
    ratio = np.exp(stats.ttest_rel(np.log(other), np.log(best)).confidence_interval())
    assert [first.low, first.high, second.ratio.low, second.ratio.high] == pytest.approx(
        [*mean, *ratio]
    )
    assert (
        second.sentence == "Worse by more than luck: "
        "seed for seed, its loss is typically 1.18 times the best's (1.10 to 1.26)."
    )


def test_diverged_runs_count_against_their_group():
    lucky, steady, hopeless = judged([0.01, 0.01, None], [0.5, 0.6, 0.5], [None] * 3)
    assert (steady.verdict, hopeless.verdict, hopeless.mean) == ("best", "worse", None)
    assert (lucky.mean > steady.mean, lucky.sentence[-7:]) == (True, "1 of 3.")


def test_what_cannot_be_judged_says_so():
    assert [each.verdict for each in judged([0.1], [0.9], [])] == ["best", "tied", None]
    assert [each.verdict for each in judged([0.0, 0.0], [0.0, 0.0])] == ["best", "tied"]
