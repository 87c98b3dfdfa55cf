import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from mlplab.analysis.average_precision import average_precision, of_one_class


def draw(rng, rows, share, apart):
    is_member = rng.random(rows) < share
    return rng.normal(size=rows) + apart * is_member, is_member


@pytest.mark.parametrize("digits", [0, 6])
def test_the_value_and_each_rows_influence_agree_with_scikit_learn(digits):
    chances, is_member = draw(np.random.default_rng(0), 60, 0.2, 1)
    chances = chances.round(digits)
    ours, step = of_one_class(chances, is_member), 1e-6
    assert ours.value == pytest.approx(average_precision_score(is_member, chances))
    nudged = [
        average_precision_score(is_member, chances, sample_weight=1 + step * row)
        for row in np.eye(60)
    ]
    assert ours.influences == pytest.approx((np.array(nudged) - ours.value) / step, abs=1e-6)


def test_several_classes_count_the_same():
    rng = np.random.default_rng(0)
    chances, actual = rng.random((300, 3)), rng.choice(3, 300, p=[0.8, 0.15, 0.05])
    expected = average_precision_score(np.eye(3)[actual], chances, average="macro")
    assert average_precision(chances, actual, [0, 1, 2]).value == pytest.approx(expected)


@pytest.mark.parametrize(("rows", "apart"), [(400, 2), (1200, 1), (1200, 2.5), (1200, 4)])
def test_the_interval_covers_the_truth_and_equals_are_seldom_told_apart(rows, apart):
    rng = np.random.default_rng(0)
    truth, covered, tied = of_one_class(*draw(rng, 400_000, 0.025, apart)).value, [], []
    for _ in range(300):
        chances, is_member = draw(rng, rows, 0.025, apart)
        ours = of_one_class(chances, is_member)
        rival = of_one_class(rng.normal(size=rows) + apart * is_member, is_member)
        estimate = ours.estimate()
        covered.append(estimate.low <= truth <= estimate.high)
        tied.append(ours.against(rival) == "tied")
    assert 0.9 <= np.mean(covered) < 1
    assert np.mean(tied) >= 0.92


def test_a_perfect_ranking_of_few_rows_is_uncertain_and_one_row_decides_nothing():
    for members, verdict in [(5, "better"), (1, "tied")]:
        is_member = np.arange(200) < members
        perfect, constant = (
            of_one_class(each, is_member) for each in (1.0 * is_member, np.ones(200))
        )
        estimate = perfect.estimate()
        assert estimate.low < 0.6 < estimate.value == estimate.high == 1
        assert (constant.value, perfect.against(constant)) == (members / 200, verdict)
