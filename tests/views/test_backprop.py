"""One example's numbers, against PyTorch written out by hand and against sums on paper."""

import math

import pytest
import torch
from hypothesis import given, reject, settings
from pytest import approx
from torch import nn

from mlplab.engine.slicing import complete
from mlplab.errors import BadInputError
from mlplab.schemas.backprop import BackpropQuestion
from mlplab.views.backprop import backprop
from mlplab.views.subject import Subject
from tests.support import by_hand
from tests.support.specs import OPTIMIZERS, layer, linear, small, specs
from tests.support.training import trainer_for

EVERY_KIND = [
    layer("periodic", columns=1),
    linear(6),
    layer("batchnorm"),
    layer("relu", enabled=False),
    layer("residual", layers=[linear(5), layer("layernorm"), layer("gelu")]),
    layer("residual", layers=[layer("dropout", p=0.5)]),
    layer("residual", layers=[]),
    layer("tanh"),
]


def ask(trainer, datasets, **question):
    subject = Subject(trainer.timeline, trainer.epoch, datasets, trainer)
    question = BackpropQuestion(**{"split": "val", "index": 0} | question)
    return complete(backprop(subject, question))


def close(found, expected):
    expected = torch.as_tensor(expected).detach().double()
    reach = 1e-5 * max(expected.abs().max().item(), 0.1)
    torch.testing.assert_close(torch.tensor(found).double(), expected, rtol=1e-4, atol=reach)


def as_by_hand(trainer, spec):
    """The trainer's present network, and the loss of its first validation row."""
    problem, data = trainer.spec.data.problem, trainer.data
    model = by_hand.model_of(spec, problem).eval()
    weights = trainer.model.network.state_dict().values()
    model.load_state_dict(dict(zip(model.state_dict(), weights, strict=True)))
    criterion, row = by_hand.criterion_of(spec["train"], problem.task), data.val[:1]
    return model, lambda: criterion(model(data.inputs(row)), data.targets[row])


@settings(max_examples=40)
@given(spec=specs)
def test_any_network_gives_autograds_numbers_and_the_optimizers_step(spec, datasets):
    trainer = trainer_for(spec, datasets, eager=True)
    trainer.advance(until_epoch=1)
    if trainer.outcome:
        reject()
    model, loss_of_row = as_by_hand(trainer, spec)
    trainer.advance(until_epoch=2)
    answer, gradients = ask(trainer, datasets, epoch=1)

    (loss := loss_of_row()).backward()
    close(answer.output, model(trainer.data.inputs(trainer.data.val[:1]))[0])
    close([answer.loss, sum(answer.loss_parts.terms)], [loss.item()] * 2)
    assert list(gradients) == [each.name for each in trainer.spec.tensors]
    assert sorted(gradients) == sorted(name for each in answer.layers for name in each.tensors)
    for found, parameter in zip(gradients.values(), model.parameters(), strict=True):
        close(found, parameter.grad)

    train = spec["train"]
    optimizer, scheduler = by_hand.optimizer_of(model, train, fused=True)
    optimizer.zero_grad()
    optimizer.step()  # With no gradients it does nothing, but the scheduler expects it.
    scheduler.step()
    weights = [each.weight for each in model.modules() if isinstance(each, nn.Linear)]
    (loss_of_row() + train.get("l1", 0) * sum(each.abs().sum() for each in weights)).backward()
    if "clip_norm" in train:
        nn.utils.clip_grad_norm_(model.parameters(), train["clip_norm"])
    optimizer.step()
    assert answer.step.settings["lr"] == approx(optimizer.param_groups[0]["lr"])
    assert answer.step.loss == approx(loss_of_row().item(), rel=1e-3, abs=1e-5)


@pytest.mark.parametrize(
    ("data", "train"),
    [
        ("xor", {}),
        ("xor", {"label_smoothing": 0.2}),
        ("iris", {"label_smoothing": 0.3}),
        ("diabetes", {}),
        ({"name": "mnist", "shuffle_pixels": True}, {"batch_size": 500}),
    ],
)
def test_each_layer_can_be_checked_on_paper(data, train, datasets):
    trainer = trainer_for(small(data, EVERY_KIND, **train), datasets, eager=True)
    trainer.advance(until_epoch=1)
    answer, _ = ask(trainer, datasets)
    at = {each.place: each for each in answer.layers}
    assert list(at) == "input 0 1 2 4.skip 4.0 4.1 4.2 4 5.0 5 6 7 output".split()  # noqa: SIM905
    assert at["4.skip"].path == ("layers", 4, "skip") and at["4.skip"].tensors == ["3.skip.weight"]
    rows = train.get("batch_size", 32)
    assert at["4"].shapes == f"[{rows}, 6] → [{rows}, 5]"
    network, tensor = trainer.model.network, torch.tensor

    close(at["input"].output, trainer.data.inputs(trainer.data.val[:1])[0])
    chain = [at[place] for place in ("input", "0", "1", "2", "4", "5", "6", "7", "output")]
    for before, after in zip(chain, chain[1:], strict=False):  # noqa: RUF007
        assert (before.output, before.gradient) == (after.input, after.input_gradient)
    for place, module in (("1", network[1]), ("4.skip", network[3].skip), ("output", network[-1])):
        close(at[place].output, module(tensor(at[place].input)))
        close(at[place].input_gradient, tensor(at[place].gradient) @ module.weight)
    for each in (at["2"], at["4.1"]):
        norm = each.norm
        centred = tensor(each.input) - tensor(norm.mean)
        normal = centred / (tensor(norm.variance) + norm.eps).sqrt()
        close(each.output, tensor(norm.scale) * normal + tensor(norm.shift))
    assert at["2"].norm.mean == network[2].running_mean.tolist() != [0] * 6
    close(at["7"].slopes, 1 - tensor(at["7"].output) ** 2)
    for each in (at["4.2"], at["7"]):
        close(each.input_gradient, tensor(each.gradient) * tensor(each.slopes))
    for each in (at["4"], at["5"], at["6"]):
        close(each.output, tensor(each.branches.body) + tensor(each.branches.skip))
    assert at["4"].gradient == at["4.skip"].gradient == at["4.2"].gradient
    both = tensor(at["4.skip"].input_gradient) + tensor(at["4.0"].input_gradient)
    close(at["4"].input_gradient, both)
    assert at["5.0"].input == at["5.0"].output and at["5.0"].gradient == at["5"].gradient
    close(at["5"].input_gradient, 2 * tensor(at["5"].gradient))

    parts = answer.loss_parts
    error = tensor(parts.predicted) - tensor(parts.target)
    close(at["output"].gradient, error * (1 if answer.labels else 2))
    if parts.scale:
        close(parts.target, [(answer.target - parts.scale.centre) / parts.scale.spread])
    if answer.pixel_order:
        scale = trainer.data.prepare.scale
        close(at["input"].output, scale(tensor(answer.pixels))[answer.pixel_order])


def on_paper(name, settings, w, handed, before):
    """The new weight and the new state, as the manual gives them."""
    decay, lr, eps = settings["weight_decay"] * w, settings["lr"], settings.get("eps")
    g, t = handed + decay * (name != "adamw"), before.get("step", 0) + 1
    if name == "sgd":
        b = settings["momentum"] * before["momentum_buffer"] + g
        return w - lr * b, {"momentum_buffer": b}
    if name == "adagrad":
        s = before["sum"] + g**2
        return w - lr * g / (math.sqrt(s) + eps), {"step": t, "sum": s}
    if name == "rmsprop":
        v = settings["alpha"] * before["square_avg"] + (1 - settings["alpha"]) * g**2
        b = settings["momentum"] * before["momentum_buffer"] + g / (math.sqrt(v) + eps)
        return w - lr * b, {"step": t, "square_avg": v, "momentum_buffer": b}
    first, second = settings["betas"]
    m = first * before["exp_avg"] + (1 - first) * g
    v = second * before["exp_avg_sq"] + (1 - second) * g**2
    move = m / (1 - first**t) / (math.sqrt(v / (1 - second**t)) + eps) + decay * (name == "adamw")
    return w - lr * move, {"step": t, "exp_avg": m, "exp_avg_sq": v}


@pytest.mark.parametrize("name", OPTIMIZERS)
@pytest.mark.parametrize(("epoch", "has_own_state"), [(0, True), (1, False), (None, True)])
def test_a_units_sum_and_its_step_can_be_checked_on_paper(name, epoch, has_own_state, datasets):
    train = {"optimizer": name, "momentum": 0.5, "weight_decay": 0.1, "l1": 0.01, "clip_norm": 0.05}
    trainer = trainer_for(small("iris", [linear(4), layer("tanh")], **train), datasets)
    trainer.advance(until_epoch=2)
    answer, gradients = ask(trainer, datasets, epoch=epoch, unit={"layer": "0", "index": 2})
    unit, step = answer.unit, answer.step

    assert [term.source for term in unit.terms] == [0, 1, 2, 3] and unit.rest is None
    assert [term.gradient for term in unit.terms] == gradients["0.weight"][2].tolist()
    assert sum(term.product for term in [*unit.terms, unit.bias]) == approx(unit.sum, abs=1e-6)
    assert step.has_own_state == has_own_state
    assert step.clip_factor == approx(0.05 / step.gradient_norm, rel=1e-4)
    for term in [*unit.terms, unit.bias]:
        update = term.update
        assert term.gradient == approx(term.input * unit.gradient, rel=1e-5)
        assert update.penalty == (0 if term is unit.bias else math.copysign(0.01, term.weight))
        handed = (term.gradient + update.penalty) * step.clip_factor
        assert update.gradient == approx(handed, rel=1e-5)
        weight, state = on_paper(name, step.settings, term.weight, handed, update.state_before)
        assert update.weight == approx(weight, abs=1e-6)
        assert update.state_after == approx(state, rel=1e-4)
        assert any(update.state_before.values()) == (epoch is None)
    if epoch is None:
        held = trainer.loop.state()["moments"][1]
        assert unit.bias.update.state_before == {
            key: each.expand(4)[2].item() for key, each in held.items()
        }


def test_a_wide_unit_lists_its_largest_terms_and_the_rest(datasets):
    trainer = trainer_for(small("digits"), datasets, eager=True)
    answer, _ = ask(trainer, datasets, unit={"layer": "0", "index": 1}, step=False)
    unit, weights = answer.unit, trainer.model.network[0].weight[1]
    products = (torch.tensor(answer.layers[0].output) * weights).tolist()
    assert [term.product for term in unit.terms] == approx(sorted(products, key=abs)[:31:-1])
    assert (unit.rest.count, answer.step, unit.bias.update) == (32, None, None)

    smallest = min({*range(64)} - {term.source for term in unit.terms})
    chosen = ask(trainer, datasets, unit={"layer": "0", "index": 1, "source": smallest})[0].unit
    assert chosen.terms[-1].source == smallest
    for each in (unit, chosen):
        listed = sum(term.product for term in [*each.terms, each.bias])
        assert listed + each.rest.sum == approx(each.sum, abs=1e-6)


def test_every_epoch_has_its_own_weights_with_or_without_a_snapshot(datasets):
    trainer, seen = trainer_for(small(epochs=200, schedule="cosine"), datasets), []
    for epoch in range(201):
        trainer.advance(until_epoch=epoch) if epoch else None
        seen.append(ask(trainer, datasets, step=False)[0] if epoch in (0, 1, 150) else None)
    assert 150 not in trainer.timeline.snapshots
    for epoch in (0, 1, 150):
        assert ask(trainer, datasets, epoch=epoch, step=False)[0] == seen[epoch]
    assert ask(trainer, datasets)[0].step.settings["lr"] == trainer.spec.train.rate_after(199) > 0


def test_within_an_epoch_the_present_is_not_the_last_epoch(datasets):
    trainer = trainer_for(small(batch_size=2), datasets)
    first = ask(trainer, datasets)[0]
    while trainer.epochs_done < 0.1:
        trainer.advance(seconds=0)
    assert trainer.epoch == 0
    assert ask(trainer, datasets, epoch=0)[0] == first
    assert ask(trainer, datasets)[0].loss != first.loss


def test_looking_changes_no_curve(datasets):
    spec = small("iris", EVERY_KIND, epochs=3)
    trainer, curve = trainer_for(spec, datasets), []
    for epoch in (1, 2, 3):
        ask(trainer, datasets, unit={"layer": "1", "index": 0})
        curve += trainer.advance(until_epoch=epoch)
    assert curve == trainer_for(spec, datasets).advance()


def test_a_step_that_overflows_is_left_out_and_an_example_that_does_is_refused(datasets):
    steep = small("plane", [linear(2)] * 3, optimizer="sgd", lr=1e12)
    answer, _ = ask(trainer_for(steep, datasets, eager=True), datasets)
    assert answer.step is None and "Lower the learning rate" in answer.notes[0]
    huge = steep | {"init": {"scheme": "normal", "std": 1e12}}
    with pytest.raises(BadInputError, match="too large to hold"):
        ask(trainer_for(huge, datasets, eager=True), datasets)
