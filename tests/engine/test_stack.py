"""A member of a stack is the run that it would have been alone."""

import pytest
import torch
from hypothesis import assume, given, settings

from mlplab.engine.slicing import complete
from mlplab.engine.trainer import Trainer
from mlplab.spec.experiment import Spec
from tests.support.specs import layer, linear, small, specs
from tests.support.training import trained


def stacked(spec, datasets, seeds):
    spec = Spec.model_validate(spec)
    return Trainer.stacked(spec, datasets.get(spec.data), seeds)


def assert_as_alone(spec, datasets, seeds=(3, 0, 7)):
    trainers = stacked(spec, datasets, seeds)
    curves = [trainer.advance() for trainer in trainers]
    for trainer, curve in zip(trainers, curves, strict=True):
        alone, expected, score = trained(trainer.spec, datasets)
        losses = [[point["val_loss"] for point in each] for each in (curve, expected)]
        assert losses[0] == pytest.approx(losses[1], rel=2e-3, abs=1e-5)
        assert (trainer.fault, trainer.best_epoch) == (None, alone.best_epoch)
        assert complete(trainer.conclude()).loss == pytest.approx(score.loss, rel=2e-3)
    return curves


@pytest.mark.parametrize(
    "spec",
    [
        small(),
        small("iris", [linear(6, bias=False), layer("batchnorm"), layer("gelu")], batch_size=8),
        small("diabetes", [layer("periodic"), linear(5), layer("layernorm")], optimizer="adamw"),
        small("cones", [layer("residual", layers=[linear(4), layer("tanh")])], schedule="cosine"),
        small("cones", optimizer="sgd", momentum=0.9, lr=0.1, clip_norm=0.2, l1=0.01),
    ],
)
def test_each_member_has_its_own_curve(spec, datasets):
    assert len({curve[-1]["val_loss"] for curve in assert_as_alone(spec, datasets)}) == 3


def test_each_stops_early_by_itself_and_keeps_its_own_best(datasets):
    noisy = {"name": "circle", "samples": 60, "noise": 0.5}
    curves = assert_as_alone(
        small(noisy, [linear(32), layer("tanh")], patience=3, epochs=99), datasets
    )
    assert len(set(map(len, curves))) > 1


@settings(max_examples=30)
@given(spec=specs)
def test_no_generated_stack_falls_back(spec, datasets):
    first, second = stacked(spec, datasets, (0, 1))
    first.advance()
    second.advance()
    assume(first.outcome == second.outcome == "finished")
    assert (first.fault, second.epoch) == (None, spec["train"]["epochs"])


def test_members_drop_out_different_units(datasets):
    spec = small(layers=[linear(8), layer("dropout")])
    twins = [trainer.advance() for trainer in stacked(spec, datasets, (5, 5))]
    assert twins[0] != twins[1]


def test_one_that_diverges_or_is_stopped_leaves_the_others_alone(datasets):
    spec = small(clip_norm=1, epochs=8)
    expected = stacked(spec, datasets, (0, 1, 2))[2].advance()
    spoilt, stopped, sound = stacked(spec, datasets, (0, 1, 2))
    stopped.advance(until_epoch=4)
    stopped.close()
    kept = stopped.timeline.now()
    spoilt.model.network[0].weight.data.fill_(torch.inf)
    assert sound.advance() == expected
    assert (spoilt.outcome, spoilt.epoch, stopped.epoch) == ("diverged", 4, 4)
    assert torch.equal(stopped.timeline.now(), kept)
