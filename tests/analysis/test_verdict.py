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


def test_a_diverged_run_is_counted_and_has_no_loss():
    lucky, steady, hopeless = judged([0.01, 0.03, None], [0.5, 0.6, 0.5], [None] * 3)
    assert (steady.verdict, hopeless.verdict, hopeless.mean) == ("best", "worse", None)
    assert (lucky.verdict, lucky.ratio, lucky.sentence[-7:]) == (None, None, "1 of 3.")
    assert lucky.mean == pytest.approx(0.02)
    assert "luck" not in steady.sentence + hopeless.sentence


def test_a_group_that_nearly_always_diverges_is_worse_however_well_the_rest_did():
    wild, steady = judged([1e-6, *[None] * 4], [0.1, 0.2, 0.1, 0.3, 0.2])
    assert (wild.verdict, wild.mean, wild.high, steady.verdict) == ("worse", 1e-6, None, "best")


@pytest.mark.parametrize("diverged", range(1, 15))
def test_divergence_is_told_from_luck_as_fisher_tells_it(diverged):
    shaky, _ = judged([None] * diverged + [0.1] * (20 - diverged), [0.1] * 20)
    chance = stats.fisher_exact([[diverged, 20 - diverged], [0, 20]], "greater").pvalue
    assert shaky.verdict == ("worse" if chance < 0.05 / 4 else None)


@pytest.mark.parametrize("share", [0.05, 0.3, 0.5, 0.7])
@pytest.mark.parametrize("shape", [(2, 5), (9, 5), (3, 20)])
def test_groups_that_diverge_alike_seldom_differ_by_more_than_luck(share, shape):
    rng, alarms = np.random.default_rng(0), 0
    for _ in range(400):
        losses = np.where(rng.random(shape) < share, None, rng.lognormal(-3, 1, shape))
        alarms += any("more than luck" in each.sentence for each in judged(*losses.tolist()))
    assert alarms <= stats.binom.ppf(0.99, 400, 0.05)


def by_accuracy(hits, rows, diverged=False):
    """`hits` has a row for each group, and a column for each seed."""
    lost = Outcome(None, None, None)
    hits = np.where(diverged, None, hits)
    groups = [
        {n: lost if k is None else Outcome(1, k / rows, None, 1 / rows) for n, k in enumerate(each)}
        for each in hits
    ]
    return judge(groups, "accuracy")


@pytest.mark.parametrize(
    ("rows", "accuracy", "diverging"), [(30, 0.95, 0), (250, 0.995, 0), (250, 0.8, 0.15)]
)
@pytest.mark.parametrize("shape", [(2, 2), (2, 5), (9, 3), (3, 20)])
def test_equal_accuracies_are_seldom_called_different(rows, accuracy, diverging, shape):
    rng, alarms = np.random.default_rng(0), 0
    for _ in range(400):
        hits, diverged = rng.binomial(rows, accuracy, shape), rng.random(shape) < diverging
        alarms += any("more than luck" in g.sentence for g in by_accuracy(hits, rows, diverged))
    assert alarms <= stats.binom.ppf(0.99, 400, 0.05)


def test_a_real_gap_in_accuracy_is_found_with_scipys_interval():
    best, other = np.array([220, 228, 215, 224]), np.array([200, 203, 199, 195])
    first, second = by_accuracy([best, other], 250)
    gap = stats.ttest_rel(best / 250, other / 250).confidence_interval()
    own = stats.ttest_1samp(best / 250, 0).confidence_interval()
    found = [second.gap.low, second.gap.high, first.accuracy_low, first.accuracy_high]
    assert found == pytest.approx([*gap, *own])
    assert (first.verdict, second.verdict, second.ratio) == ("best", "worse", None)


def test_what_cannot_be_judged_says_so():
    assert [each.verdict for each in judged([0.1], [0.9], [None], [])] == [None] * 4
    assert [each.verdict for each in judged([0.1, 0.2], [0.05], [])] == [None] * 3
    assert [each.verdict for each in judged([0.0, 0.0], [0.0, 0.0])] == ["best", "tied"]
    best, worse, _ = judged([0.1, 0.11, 0.1], [5, 5.4, 5.1], [])
    assert (worse.verdict, "luck" in best.sentence) == ("worse", False)
