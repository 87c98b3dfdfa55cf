"""Each preset shows what the page says that it shows."""

from functools import cache

import pytest
import torch

from mlplab.analysis.inspection import inspect
from mlplab.content import presets
from mlplab.content.starters import STARTERS
from mlplab.data.loading import Datasets
from mlplab.engine.network import linears
from mlplab.engine.slicing import complete
from tests.support.training import trained

PRESETS = {preset.name: preset.spec for preset in presets.PRESETS}


@pytest.fixture(scope="module")
def run(datasets):
    return cache(lambda name: trained(PRESETS[name], datasets))


@pytest.fixture(scope="module")
def run_on_images(real_images):
    datasets = Datasets(real_images, torch.device("cpu"))
    return lambda name: trained(PRESETS[name], datasets)


def gap(trainer, curve, _score):
    kept = curve[(trainer.best_epoch or len(curve)) - 1]
    return kept["val_loss"] - kept["train_loss"]


@pytest.mark.parametrize(
    ("name", "parameters"),
    {
        "mnist_classic": 535_818,
        "fashion_one_layer": 203_530,
        "parabola": 321,
        "task_regression": 385,
        "task_two_classes": 49,
        "task_many_classes": 67,
    }.items(),
)
def test_parameter_counts(name, parameters):
    assert PRESETS[name].parameters == parameters


def test_the_three_tasks():
    names = ["task_regression", "task_two_classes", "task_many_classes"]
    assert [inspect(PRESETS[name]).task for name in names] == ["regression", "binary", "multiclass"]


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("mnist_classic", 0.975, 0.99),
        ("fashion_one_layer", 0.84, 0.86),
        ("fashion_two_layers", 0.835, 0.865),
        ("no_activation", 0.91, 0.925),
    ],
)
def test_the_tutorials_scores(name, low, high, run_on_images):
    assert low <= run_on_images(name)[2].accuracy <= high


def test_relus_fit_the_parabola_and_without_them_it_stays_a_line(run, datasets):
    assert run("parabola")[1][-1]["train_loss"] < 2e-4
    spec = PRESETS["parabola"].model_dump()
    for layer in spec["layers"]:
        layer["enabled"] = layer["type"] == "linear"
    spec["train"]["epochs"] = 100
    model = trained(spec, datasets)[0].model
    line = complete(model.answer(torch.linspace(-2, 2, 9)[:, None]))[:, 0]
    assert line.diff(n=2).abs().max() < 1e-5


@pytest.mark.parametrize(
    ("fault", "cure"),
    [
        ("fast_rate_plain", "fast_rate_batchnorm"),
        ("init_zeros", "init_he_xavier"),
        ("underfitting", "cure_capacity"),
        ("vanishing", "cure_relu_he"),
        ("vanishing", "cure_batchnorm"),
    ],
)
def test_a_network_that_does_not_learn_and_its_cure(fault, cure, run):
    assert run(fault)[2].accuracy < 0.7
    assert run(cure)[2].accuracy > 0.9


def test_zeros_never_break_symmetry(run):
    for linear in linears(run("init_zeros")[0].model.network):
        assert (linear.weight == linear.weight[0]).all()


@pytest.mark.parametrize("cure", ["cure_dropout", "cure_weight_decay", "cure_early_stopping"])
def test_each_cure_narrows_the_gap(cure, run):
    assert gap(*run(cure)) < 0.7 * gap(*run("overfitting"))
    assert run(cure)[2].loss < run("overfitting")[2].loss


def test_rotation_narrows_the_gap(run_on_images):
    assert gap(*run_on_images("cure_rotation")) < 0.9 * gap(*run_on_images("few_digits"))


def test_clipping_cures_exploding_gradients(run):
    assert run("exploding")[0].outcome == "diverged"
    assert run("cure_clipping")[2].r2 > 0.9


@pytest.mark.parametrize(
    "spec", [spec for spec in STARTERS if "mnist" not in spec.data.name], ids=lambda s: s.data.name
)
def test_each_data_sets_own_network_learns_it(spec, datasets):
    score = trained(spec, datasets)[2]
    assert not inspect(spec).warnings
    if spec.data.problem.labels:
        assert score.accuracy > 0.9
    else:
        assert score.r2 > (0.3 if spec.data.name == "diabetes" else 0.9)
