import pytest
import torch
from hypothesis import assume, given, settings
from torch import nn

from mlplab.spec.parameters import named_parameters
from mlplab.spec.presets import PRESETS
from tests.support import by_hand
from tests.support.specs import ACTIVATIONS, SCHEMES, layer, linear, small, specs
from tests.support.training import trainer_for


def assert_same_weights(ours, theirs, tolerance=0):
    pairs = zip(ours.state_dict().values(), theirs.state_dict().values(), strict=True)
    for our, their in pairs:
        torch.testing.assert_close(our, their, rtol=tolerance, atol=tolerance)


def assert_trains_as_by_hand(spec, datasets, fused=True, tolerance=0):
    trainer = trainer_for(spec, datasets)
    problem = trainer.spec.data.problem
    model = by_hand.model_of(spec, problem)
    assert trainer.spec.parameters == sum(weight.numel() for weight in model.parameters())
    assert_same_weights(trainer.model.network, model)
    listed = [(each.name, each.shape) for each in named_parameters(trainer.spec)]
    assert listed == [
        (name, [*each.shape]) for name, each in trainer.model.network.named_parameters()
    ]

    expected = by_hand.train(model, spec["train"], trainer.data, problem.task, fused)
    curve = trainer.advance()
    if trainer.outcome == "diverged":
        assume(False)
    assert trainer.fault is None
    torch.testing.assert_close(curve, expected, rtol=max(tolerance, 1e-6), atol=0)
    assert_same_weights(trainer.model.network, model, tolerance)


@settings(max_examples=200)
@given(spec=specs)
def test_generated_specs_train_bit_for_bit_as_by_hand(spec, datasets):
    assert_trains_as_by_hand(spec, datasets)


@pytest.mark.parametrize("kind", [*ACTIVATIONS, "batchnorm", "layernorm"])
def test_each_layer(kind, datasets):
    assert_trains_as_by_hand(small("iris", [linear(6), layer(kind)]), datasets)


@pytest.mark.parametrize("p", [0.1, 0.5, 0.9])
def test_large_dropout_masks(p, datasets):
    assert_trains_as_by_hand(small(layers=[linear(128), layer("dropout", p=p)]), datasets)


def test_rate_changes(datasets):
    changes = [{"epoch": 2, "lr": 0.1}, {"epoch": 5, "lr": 0.001}]
    assert_trains_as_by_hand(small(lr_changes=changes), datasets)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_each_initialisation(scheme, datasets):
    assert_trains_as_by_hand({**small(), "init": {"scheme": scheme}}, datasets)


@pytest.mark.parametrize("optimizer", ["sgd", "adam", "adamw"])
def test_fused_optimizers_agree_with_the_default_ones(optimizer, datasets):
    spec = small("cones", optimizer=optimizer, momentum=0.9, weight_decay=0.01, schedule="cosine")
    assert_trains_as_by_hand(spec, datasets, fused=False, tolerance=1e-4)


def test_the_residual_preset_is_the_tutorials_module(datasets):
    class Block(nn.Module):
        def __init__(self):
            super().__init__()
            self.first, self.second = nn.Linear(16, 16), nn.Linear(16, 16)

        def forward(self, x):
            return torch.relu(x + self.second(torch.relu(self.first(x))))

    spec = next(preset.spec for preset in PRESETS if preset.name == "residual")
    trainer = trainer_for(spec, datasets)
    trainer.advance(until_epoch=3)

    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), Block(), Block(), Block(), nn.Linear(16, 1))
    by_hand.train(model, {"lr": spec.train.lr, "epochs": 3}, trainer.data, "binary")
    assert_same_weights(trainer.model.network, model)
