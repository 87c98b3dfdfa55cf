"""The suggested network, on columns and targets with long tails or fine steps."""

from datetime import datetime, timedelta

import numpy as np
import pytest
import torch

from mlplab.analysis.suggestion import suggest
from mlplab.data.tails import STRAIGHT, bend_for, bent, unbent
from mlplab.data.totals import factor_for_totals
from mlplab.engine.model import Model
from mlplab.engine.slicing import complete
from mlplab.engine.trainer import Trainer
from tests.support.tables import as_csv, upload_data

START = datetime(2024, 3, 1, 9)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def learn(upload, datasets, rng, tmp_path):
    """Gives the saved model as a function of `x`, the data set, and the test score."""

    def learnt(x, y):
        rows = [["x", "noise", "y"], *zip(x, rng.normal(size=len(y)).round(3), y, strict=True)]
        spec = suggest(upload_data(name=upload(as_csv(rows)).id, target="y"))
        trainer = Trainer(spec, datasets.get(spec.data))
        trainer.advance()
        score = complete(trainer.conclude())
        assert trainer.loop.fault is None
        trainer.model.save(tmp_path / "weights")
        model = Model.load(spec, tmp_path / "weights")

        def predict(*values):
            raw = torch.tensor([[value, 0] for value in values], dtype=torch.float64)
            return model.name(model.answer_at_once(raw))

        return predict, trainer, score

    return learnt


@pytest.mark.parametrize(("sign", "usual"), [(1, (0, 10)), (-1, (0, 10)), (1, (0, 0))])
def test_values_in_a_tail_stay_apart(learn, rng, sign, usual):
    x = np.concatenate([rng.uniform(*usual, 800), rng.uniform(1000, 5000, 200)]).round(1)
    predict, *_ = learn(sign * x, np.where(x > 3000, "flag", "ok"))
    assert predict(sign * 1200, sign * 4800) == ["ok", "flag"]


@pytest.mark.parametrize("rows", [1000, 3000])
def test_regression_follows_a_tail(learn, rng, rows):
    x = rng.lognormal(3, 2, rows).round(2)
    predict, *_ = learn(x, x / 10)
    assert predict(1, 30, 1000, 3000) == pytest.approx([0.1, 3, 100, 300], rel=0.3)


@pytest.mark.parametrize("kind", ["lognormal", "some zeros", "mostly zeros", "mildly skewed"])
def test_no_cost_is_negative_and_scores_are_in_its_units(learn, rng, kind):
    x = rng.normal(size=1000)
    costs = 1000 * np.exp(1.5 * x + rng.normal(0, 0.2, 1000))
    costs = {
        "some zeros": costs * (x > -1),
        "mostly zeros": costs * (x > 0.5),
        "mildly skewed": 100 * (x + 2).clip(0) ** 2,
    }.get(kind, costs).round(2)
    predict, trainer, score = learn(x.round(3), costs)
    assert min(predict(*np.linspace(-8, 8, 200))) >= 0
    assert predict(1e30)[0] < 100 * costs.max()
    test = trainer.data.test
    errors = trainer.model.answer_at_once(trainer.data.raw[test])[:, 0].numpy() - costs[test]
    assert score.rmse == pytest.approx(np.sqrt(np.mean(errors**2)), rel=1e-3)
    assert score.r2 > 0.7


@pytest.mark.parametrize(
    ("cell", "raw"),
    [
        (lambda n: START + timedelta(seconds=n), lambda n: 19783.375 + n / 86400),
        (lambda n: 1_709_283_600.5 + n,) * 2,
        (lambda n: round(48.85 + n * 1e-8, 8),) * 2,
    ],
    ids=["clock", "unix", "latitude"],
)
def test_close_values_of_a_large_size_stay_apart(learn, rng, cell, raw):
    steps = rng.permutation(300).tolist()
    predict, *_ = learn(map(cell, steps), steps + rng.normal(0, 0.5, 300).round(2))
    assert predict(raw(10), raw(60)) == pytest.approx([10, 60], abs=5)


def test_an_ordinary_table_stays_float32(upload):
    rows = [["year", "on", "x", "y"]]
    rows += [[2011 + n % 2, (START + timedelta(n)).date(), n * 1e4 / 7, n % 2] for n in range(99)]
    assert upload_data(name=upload(as_csv(rows)).id, target="y").precision == "float32"


def test_only_a_long_tail_is_bent_and_unbending_gives_it_back(rng):
    normal = torch.tensor(rng.normal(size=500))
    for values in (normal, normal + 100, normal * 0, (normal > 2).double(), normal * torch.nan):
        assert bend_for(values) == STRAIGHT
    for values in (normal.exp(), -normal.exp(), (2 * normal).sinh()):
        width, end = torch.tensor(bend_for(values), dtype=torch.float64)
        assert end > 0
        torch.testing.assert_close(unbent(bent(5 * values, width, end), width, end), 5 * values)


@pytest.mark.parametrize(("sign", "zeros"), [(1, 0), (1, 0.35), (-1, 0)])
def test_predictions_of_a_noisy_skewed_target_add_up_to_its_total(learn, rng, sign, zeros):
    x = rng.uniform(-1, 1, 900).round(3)
    y = sign * np.exp(5 + 2 * x + rng.normal(0, 1.2, 900)) * (rng.random(900) >= zeros)
    predict, trainer, score = learn(x, y.round(2))
    means = sign * (1 - zeros) * np.exp(5 + 2 * x + 1.2**2 / 2)
    assert sum(predict(*x)) == pytest.approx(means.sum(), rel=0.2)
    data = trainer.data
    errors = trainer.model.answer_at_once(data.raw[data.test])[:, 0].numpy() - y[data.test]
    assert score.rmse == pytest.approx(np.sqrt(np.mean(errors**2)), rel=1e-3)
    # Other runs share the data set, whose targets must still come back as they are.
    assert data.target_scale.undo(data.targets)[:, 0].numpy() == pytest.approx(y, abs=0.1)
    assert complete(trainer.conclude()) == score


def test_an_exact_law_is_not_scaled_to_suit_its_largest_rows(learn, rng):
    x = rng.lognormal(3, 2, 1000).round(2)
    predict, *_ = learn(x, x / 10)
    assert np.median(predict(*x) / (x / 10)) == pytest.approx(1, abs=0.04)


def test_a_mistyped_value_hardly_moves_the_factor(rng):
    medians = rng.lognormal(5, 1, 900)
    for noise, factor, tolerance in [(0.05, 1, 0.01), (1.2, 2.05, 0.25)]:
        actual = medians * rng.lognormal(0, noise, 900)
        actual[0] = 1e12
        variance = np.mean(np.log(actual / medians) ** 2)
        assert factor_for_totals(medians, actual, variance) == pytest.approx(factor, rel=tolerance)
    assert factor_for_totals(0 * medians, medians, 1) == 1
