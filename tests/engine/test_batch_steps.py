"""Training one batch at a time."""

import pytest
import torch
from torch.nn import functional

from mlplab.engine import checkpoint
from tests.support.specs import layer, linear, small
from tests.support.training import trained, trainer_for

DATA = {"name": "xor", "samples": 33}
both_engines = pytest.mark.parametrize("eager", [False, True], ids=["native", "eager"])


def step(trainer, batches=1):
    points = trainer.advance(until_epoch=trainer.loop.after_batches(trainer.epochs_done, batches))
    return trainer.loop.last_batch(trainer.epochs_done), points


@both_engines
@pytest.mark.parametrize(("batch_size", "sizes"), [(10, [10, 10, 10, 3]), (None, [33])])
def test_a_step_is_one_of_pytorchs_on_the_rows_that_it_names(datasets, eager, batch_size, sizes):
    spec = small(DATA, optimizer="sgd", lr=0.1, batch_size=batch_size)
    trainer = trainer_for(spec, datasets, eager=eager)
    assert trainer.loop.fault is None
    data, network = trainer.data, trainer_for(spec, datasets, eager=True).model.network
    optimizer = torch.optim.SGD(network.parameters(), 0.1)
    for epoch in (1, 2):
        seen = []
        for number, size in enumerate(sizes, start=1):
            batch, points = step(trainer)
            assert (batch.epoch, batch.number, batch.batches) == (epoch, number, len(sizes))
            assert (batch.size, len(points)) == (size, number == len(sizes))
            rows, seen = torch.tensor(batch.rows), seen + batch.rows
            optimizer.zero_grad()
            outputs = network(data.inputs(rows))
            functional.binary_cross_entropy_with_logits(outputs, data.targets[rows]).backward()
            optimizer.step()
            torch.testing.assert_close(trainer.model.network.state_dict(), network.state_dict())
        assert sorted(seen) == data.train.tolist()


@both_engines
def test_steps_and_checkpoints_between_them_leave_the_curve_as_it_is(datasets, eager, tmp_path):
    layers = [linear(6), layer("batchnorm"), layer("relu"), layer("dropout")]
    spec = small(DATA, layers, batch_size=8, epochs=3, schedule="cosine")
    trainer, curve, sizes = trainer_for(spec, datasets, eager=eager), [], []
    while not trainer.outcome:
        batch, points = step(trainer)
        curve, sizes = curve + points, [*sizes, len(batch.rows)]
        checkpoint.save(trainer.state(), tmp_path / "checkpoint")
        trainer = trainer_for(spec, datasets, eager=eager)
        trainer.restore(checkpoint.load(tmp_path / "checkpoint"))
    assert sizes == [8, 8, 8, 9] * 3
    assert curve == trainer_for(spec, datasets, eager=eager).advance()


def test_many_steps_at_once_cross_epochs(datasets):
    spec = small(DATA, batch_size=10, epochs=9)
    trainer = trainer_for(spec, datasets)
    batch, points = step(trainer, 4 * 6 + 2)
    assert (batch.epoch, batch.number) == (7, 2)
    assert points + trainer.advance() == trained(spec, datasets)[1]


@pytest.mark.parametrize(("calls", "place"), [(1, (1, 1)), (5, (2, 1)), (6, (2, 1))])
def test_a_step_from_a_pause_outside_the_batches_still_learns(datasets, calls, place):
    """After the shuffle, and before and after validating."""
    trainer = trainer_for(small(DATA, batch_size=10), datasets)
    for _ in range(calls):
        trainer.advance(seconds=0)
    batch, _ = step(trainer)
    assert (batch.epoch, batch.number) == place
