"""Called eagerly, the step is hand-written PyTorch bit for bit. Natively it is, to rounding."""

import pytest
import torch
from hypothesis import given, reject, settings
from torch import nn

from mlplab.content.presets import PRESETS
from tests.support import by_hand
from tests.support.specs import ACTIVATIONS, OPTIMIZERS, SCHEMES, layer, linear, small, specs
from tests.support.training import trainer_for

TOLERANCE = 1e-4
SQUARES = ("exp_avg_sq", "square_avg", "sum")
"""What the optimizers that divide by the gradient's size call its square."""
TRAINING = [
    *(("spiral", {"optimizer": name, "weight_decay": 0.01}) for name in OPTIMIZERS),
    ("spiral", {"optimizer": "sgd", "momentum": 0.9, "nesterov": True}),
    ("spiral", {"optimizer": "rmsprop", "momentum": 0.5, "schedule": "cosine"}),
    ("spiral", {"optimizer": "adamw", "betas": [0.5, 0.9]}),
    ("spiral", {"label_smoothing": 0.2}),
    ("iris", {"label_smoothing": 0.2, "batch_size": None}),
    ("diabetes", {"loss": "l1"}),
    ("diabetes", {"loss": "huber"}),
]


def assert_same_weights(ours, theirs, tolerance=0):
    pairs = zip(ours.state_dict().values(), theirs.state_dict().values(), strict=True)
    for our, their in pairs:
        torch.testing.assert_close(our, their, rtol=tolerance, atol=tolerance)


def assert_trains_as_by_hand(spec, datasets, fused=True, tolerance=0):
    trainer = trainer_for(spec, datasets, eager=True)
    problem = trainer.spec.data.problem
    model = by_hand.model_of(spec, problem)
    assert trainer.spec.parameters == sum(weight.numel() for weight in model.parameters())
    assert_same_weights(trainer.model.network, model)
    listed = [(each.name, each.shape) for each in trainer.spec.tensors]
    assert listed == [
        (name, [*each.shape]) for name, each in trainer.model.network.named_parameters()
    ]

    expected = by_hand.train(model, spec["train"], trainer.data, problem.task, fused)
    curve = trainer.advance()
    if trainer.outcome == "diverged":
        reject()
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


@pytest.mark.parametrize(("data", "train"), TRAINING)
def test_each_optimizer_and_loss(data, train, datasets):
    spec = small(data, [linear(8), layer("leaky_relu", slope=0.3)], **train)
    assert_trains_as_by_hand(spec, datasets)
    assert_steps_as_eagerly(spec, datasets)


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
    trainer = trainer_for(spec, datasets, eager=True)
    trainer.advance(until_epoch=3)

    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), Block(), Block(), Block(), nn.Linear(16, 1))
    by_hand.train(model, {"lr": spec.train.lr, "epochs": 3}, trainer.data, "binary")
    assert_same_weights(trainer.model.network, model)


def assert_agree(ours, theirs, scale):
    torch.testing.assert_close(ours, theirs, rtol=TOLERANCE, atol=TOLERANCE * scale)


def largest(tensors):
    return max((each.abs().max().item() for each in tensors), default=0)


def assert_steps_as_eagerly(spec, datasets):
    """Each part of the second epoch, from the state that the eager run has before it."""
    fast, eager = (trainer_for(spec, datasets, eager=eager) for eager in (False, True))
    assert (fast.loop.fault, fast.loop.routine.is_all_native) == (None, True)
    eager.advance(until_epoch=1)
    if eager.outcome:
        reject()
    steps = [each.loop._step for each in (fast, eager)]
    epochs = [each.loop._epoch for each in (fast, eager)]
    for epoch in epochs:
        epoch.plan([eager.spec.train.lr])
    for part in range(len(eager.loop.routine.times)):
        steps[0].restore(steps[1].state())
        next_draws = []
        for trainer in (fast, eager):
            torch.manual_seed(part)
            trainer.loop.routine.repeat(part, 1, threads=1)
            next_draws.append(torch.rand(3))
        assert torch.equal(*next_draws)
        assert_same_step(*steps)
    assert_agree(*(epoch.scores(1) for epoch in epochs), scale=1)


def assert_same_step(fast, eager):
    ours, theirs = fast.state(), eager.state()
    moments = theirs["moments"]
    for name in {name for each in moments for name in each}:
        wanted = [each[name] for each in moments]
        assert_agree([each[name] for each in ours["moments"]], wanted, largest(wanted))
    squares = [next((each[name] for name in SQUARES if name in each), None) for each in moments]
    names = [name for name, _ in eager._network.named_parameters()]
    square_of, scale = dict(zip(names, squares, strict=True)), largest(theirs["weights"].values())
    for name, wanted in theirs["weights"].items():
        found = ours["weights"][name]
        if (square := square_of.get(name)) is not None:
            # They make a whole step of a gradient that is only rounding, as before a batch norm.
            is_real = square > 1e-6 * largest(squares)
            found, wanted = found[is_real], wanted[is_real]
        assert_agree(found, wanted, scale)


@settings(max_examples=200)
@given(spec=specs)
def test_each_generated_specs_fast_step_is_its_eager_step(spec, datasets):
    assert_steps_as_eagerly(spec, datasets)


@pytest.mark.parametrize("kind", [*ACTIVATIONS, "batchnorm", "layernorm", "dropout", "periodic"])
def test_each_layers_fast_step_in_a_wide_network(kind, datasets):
    layers = [linear(200), layer(kind), linear(333), layer(kind), linear(150)]
    assert_steps_as_eagerly(small("digits", layers, batch_size=50, lr=0.001), datasets)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_fast_curve_is_the_one_by_hand_with_the_same_dropout_and_turns(optimizer, datasets):
    data = {"name": "mnist", "val_fraction": 0.8, "rotate": 10}
    layers = [linear(24), layer("tanh"), layer("dropout", p=0.3)]
    rate = 0.0001 if optimizer == "rmsprop" else 0.001  # Its first steps are ten times its rate.
    spec = small(data, layers, optimizer=optimizer, lr=rate, schedule="cosine")
    trainer = trainer_for(spec, datasets)
    model = by_hand.model_of(spec, trainer.spec.data.problem)
    expected = by_hand.train(model, spec["train"], trainer.data, "multiclass")
    assert_agree(trainer.advance(), expected, scale=0)
