import numpy as np
import pytest

from mlplab.views.intervals import intervals, shape_of, stretched

NOISES = {
    "even": lambda rng, x: rng.normal(size=len(x)),
    "heavy tails": lambda rng, x: rng.standard_t(1.5, len(x)),
    "growing": lambda rng, x: x * rng.normal(size=len(x)) / 5,
    "lopsided": lambda rng, x: rng.lognormal(size=len(x)),
}


def draw(rng, noise, rows, size=1):
    predicted = rng.lognormal(3, 0.8, rows)
    return predicted, predicted + size * NOISES[noise](rng, predicted)


def covered(shape, predicted, actual):
    low, high = intervals(shape, -np.inf, predicted).T
    return ((low <= actual) & (actual <= high))[predicted.argsort()]


@pytest.mark.parametrize("noise", NOISES)
def test_small_and_large_predictions_are_covered_alike_though_training_rows_fit_better(noise):
    rng = np.random.default_rng(0)
    shape = shape_of(*draw(rng, noise, 5000, size=0.3))
    shape = stretched(shape, *draw(rng, noise, 1000), over_time=False)
    for third in np.array_split(covered(shape, *draw(rng, noise, 9000)), 3):
        assert 0.85 < third.mean() < 0.95


@pytest.mark.parametrize("rows", [9, 15, 30])
def test_few_validation_rows_cover_enough_on_average(rows):
    rng, shares = np.random.default_rng(0), []
    for _ in range(300):
        shape = shape_of(*draw(rng, "even", 5 * rows))
        shape = stretched(shape, *draw(rng, "even", rows), over_time=False)
        shares.append(covered(shape, *draw(rng, "even", 200)).mean())
    assert 0.885 < np.mean(shares) < 0.95


def test_errors_that_grow_with_time_are_covered_as_they_were_last():
    rng = np.random.default_rng(0)
    shape = shape_of(*draw(rng, "even", 3000))
    shape = stretched(shape, *draw(rng, "even", 900, np.linspace(1, 2, 900)), over_time=True)
    assert 0.85 < covered(shape, *draw(rng, "even", 3000, 2)).mean() < 0.95


def test_an_interval_holds_its_prediction_and_keeps_above_the_floor():
    shape = np.array([[0.0], [5], [2]])
    assert intervals(shape, 0, np.array([-1.0, 3, 9])).tolist() == [[-1, 1], [0, 5], [4, 11]]


def test_a_perfect_model_has_intervals_of_no_width():
    same = np.zeros(200)
    shape = stretched(shape_of(same, same), same, same, over_time=False)
    assert intervals(shape, 0, same[:1]).tolist() == [[0, 0]]
