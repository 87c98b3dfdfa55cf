"""What the records say of PyTorch's classes is true, and each record reaches its readers."""

import inspect
import pickle

import pytest
import torch
from torch import nn

from mlplab.content.starters import STARTERS
from mlplab.exporters.model_code import model_code
from mlplab.exporters.train_code import train_code
from mlplab.importers.importing import import_text
from mlplab.schemas.catalog import catalog
from mlplab.spec.data_sets import DATA_SETS
from mlplab.spec.experiment import Spec
from mlplab.spec.layer_types import ACTIVATIONS, SAME_WIDTH
from mlplab.spec.layers import LAYER_MODELS
from mlplab.spec.optimizers import OPTIMIZERS
from scripts.environment import ROOT
from tests.support.specs import layer, linear, small


def defaults_of(kind, skipped):
    parameters = list(inspect.signature(kind).parameters.values())[skipped:]
    return [(each.name, each.default) for each in parameters]


@pytest.mark.parametrize("record", SAME_WIDTH.values(), ids=SAME_WIDTH)
def test_a_layers_options_are_pytorchs(record):
    ours = [(name, getattr(each, "default", each)) for name, each in record.options.items()]
    assert ours == defaults_of(getattr(nn, record.module), bool(record.vectors))[: len(ours)]


@pytest.mark.parametrize("record", OPTIMIZERS.values(), ids=OPTIMIZERS)
def test_an_optimizers_options_are_pytorchs(record):
    ours = list(record.options.items())
    assert ours == defaults_of(getattr(torch.optim, record.module), 1)[: len(ours)]


@pytest.mark.parametrize("record", ACTIVATIONS.values(), ids=ACTIVATIONS)
def test_an_activations_curve_and_flat_ends_are_its_modules(record):
    module = getattr(nn, record.module)()
    x = torch.linspace(-2.5, 2.5, 11)
    drawn = torch.tensor([float(record.curve(each)) for each in x.tolist()])
    assert torch.corrcoef(torch.stack([drawn, module(x)]))[0, 1] > 0.97
    ends = tuple(module(torch.tensor([-50.0, 50.0])).round().tolist())
    assert record.flat_ends == (ends if ends[1] < 10 else None)


def assert_comes_back(document):
    spec = Spec.model_validate(document)
    assert pickle.loads(pickle.dumps(spec)) == spec
    assert import_text(model_code(spec) + train_code(spec, 5), spec.data).spec == spec


@pytest.mark.parametrize("name", SAME_WIDTH)
def test_each_layer_comes_back_from_its_code(name):
    settings = {each.key: each.default / 2 for each in SAME_WIDTH[name].settings.values()}
    assert_comes_back(small(layers=[linear(4), layer(name, **settings)]))


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_each_optimizer_comes_back_from_its_code(name):
    settings = {"lr": 0.2, "momentum": 0.5, "nesterov": True, "betas": [0.5, 0.8]}
    taken = {key: each for key, each in settings.items() if key in OPTIMIZERS[name].options}
    assert_comes_back(small(optimizer=name, **taken))


@pytest.mark.parametrize(
    ("data", "train"),
    [
        ("xor", {"label_smoothing": 0.1, "batch_size": None}),
        ("iris", {"label_smoothing": 0.1}),
        ("sine", {"loss": "l1"}),
        ("sine", {"loss": "huber"}),
    ],
)
def test_each_loss_comes_back_from_its_code(data, train):
    assert_comes_back(small(data, **train))


def test_the_catalog_offers_only_what_a_spec_takes():
    served = catalog().model_dump(mode="json")
    layers = [each["first"] for each in served["layers"].values()]
    assert Spec.model_validate(small(layers=layers)).model_dump(mode="json")["layers"] == layers
    assert served["optimizers"]["sgd"]["settings"] == ["lr", "momentum", "weight_decay", "nesterov"]
    assert list(served["tasks"]["regression"]["other_losses"]) == ["l1", "huber"]
    groups = {name: each["group"] for name, each in served["data_sets"].items()}
    assert [groups[name] for name in ("blobs", "sine", "iris")] == ["points", "values", "real"]


def test_each_data_set_has_a_starter():
    assert sorted(spec.data.name for spec in STARTERS) == sorted(DATA_SETS)


@pytest.mark.parametrize("name", [*LAYER_MODELS, *OPTIMIZERS, *DATA_SETS])
def test_each_is_documented(name):
    assert f"`{name}`" in (ROOT / "docs/spec.md").read_text(encoding="utf-8")
