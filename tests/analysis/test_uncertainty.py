import numpy as np
import pytest
from scipy import stats

from mlplab.analysis import uncertainty
from mlplab.analysis.average_precision import of_one_class

TRIES = 400


def test_lone_rows_get_the_textbook_intervals_and_tests():
    rng, alone = np.random.default_rng(0), np.arange(40)
    for _ in range(60):
        ours, theirs = 1.0 * (rng.random((2, 40)) < [[0.2], [0.45]])
        wilson = stats.binomtest(int(40 - ours.sum()), 40).proportion_ci(method="wilson")
        estimate = uncertainty.accuracy(ours, alone)
        assert (estimate.low, estimate.high) == pytest.approx(wilson)
        mcnemar = stats.binomtest(int((ours < theirs).sum()), int((ours != theirs).sum()))
        assert (uncertainty.by_misses(ours, theirs, alone) != "tied") == (mcnemar.pvalue < 0.05)
        ours, theirs = rng.normal(0, [[1], [1.4]], (2, 40)) ** 2
        paired = stats.ttest_rel(ours, theirs)
        assert (uncertainty.by_squares(ours, theirs, alone) != "tied") == (paired.pvalue < 0.05)


@pytest.mark.parametrize("sizes", [[8] * 9, [1, 2, 5, 20] * 8], ids=["even", "uneven"])
@pytest.mark.parametrize("likeness", [1, 0.5])
def test_equal_models_are_seldom_told_apart_and_intervals_cover(sizes, likeness):
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(len(sizes)), sizes)
    tied, covered = [], []
    for _ in range(TRIES):
        shared, own = rng.normal(size=(2, len(sizes)))[:, groups], rng.normal(size=(2, len(groups)))
        errors = likeness**0.5 * shared + (1 - likeness) ** 0.5 * own
        misses, squares = 1.0 * (errors > 0.5), errors**2
        verdicts = uncertainty.by_misses(*misses, groups), uncertainty.by_squares(*squares, groups)
        tied.append([each == "tied" for each in verdicts])
        accuracy, rmse = (
            uncertainty.accuracy(misses[0], groups),
            uncertainty.rmse(squares[0], groups),
        )
        truth = stats.norm.cdf(0.5)
        covered.append([accuracy.low <= truth <= accuracy.high, rmse.low <= 1 <= rmse.high])
    assert np.mean(tied, axis=0).min() >= 0.93
    assert np.mean(covered, axis=0).min() >= 0.88


def test_average_precision_counts_the_groups():
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(60), 8)
    is_member, tied, covered = groups < 8, [], []
    many = np.arange(300_000) < 40_000
    truth = of_one_class(rng.normal(size=len(many)) + 1.5 * many, many).value
    for _ in range(TRIES):
        chances = rng.normal(size=(2, 60))[:, groups] + 1.5 * is_member
        ours, rival = (of_one_class(each, is_member, groups) for each in chances)
        tied.append(ours.against(rival) == "tied")
        covered.append(ours.estimate().low <= truth <= ours.estimate().high)
    assert min(np.mean(tied), np.mean(covered)) >= 0.92


def test_a_clear_lead_shows_in_many_groups_and_never_in_one():
    ours, theirs = np.zeros(96), 1.0 * (np.arange(96) % 5 > 0)
    for test in (uncertainty.by_misses, uncertainty.by_squares):
        assert test(ours, theirs, np.arange(96) // 8) == "better"
        assert test(theirs, ours, np.arange(96) // 8) == "worse"
        assert test(ours, theirs, np.zeros(96, int)) == "tied"
