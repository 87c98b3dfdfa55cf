import pytest
import torch

from mlplab.engine.slicing import complete
from mlplab.engine.trainer import Trainer
from mlplab.spec.experiment import Spec
from mlplab.workers.trainers import Trainers
from tests.support.specs import OPTIMIZERS, layer, linear, small

LAYERS = [linear(8), layer("batchnorm"), layer("relu"), layer("dropout"), linear(4)]


def spec_of(**train):
    return Spec.model_validate(small("sine", LAYERS, epochs=6, **train))


@pytest.fixture
def held(tmp_path):
    return Trainers(tmp_path, torch.device("cpu"))


def loaded(held, spec, tmp_path, **options):
    held.load("run", spec, tmp_path / "none", 0, **options)
    return held.trainers["run"]


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize(("rate", "until"), [(0.01, 2.5), (1e12, None)], ids=["midway", "wild"])
def test_a_used_loop_trains_exactly_as_a_new_one(held, tmp_path, optimizer, rate, until):
    first = loaded(held, spec_of(optimizer=optimizer, lr=rate), tmp_path)
    first.advance(until_epoch=until)
    held.unload("run", to_checkpoint=False)

    spec = spec_of(optimizer=optimizer, lr=0.003, seed=7)
    second, fresh = loaded(held, spec, tmp_path), Trainer(spec, first.data)
    assert second.loop is first.loop
    assert second.advance() == fresh.advance()
    assert complete(second.conclude()) == complete(fresh.conclude())
    assert torch.equal(second.timeline.now(), fresh.timeline.now())


@pytest.mark.parametrize("change", [{"weight_decay": 0.1}, {"batch_size": 7}, {"l1": 0.1}])
def test_another_setting_gets_a_loop_of_its_own(held, tmp_path, change):
    first = loaded(held, spec_of(), tmp_path)
    held.unload("run", to_checkpoint=False)
    assert loaded(held, spec_of(**change), tmp_path).loop is not first.loop


def test_a_run_in_training_without_snapshots_can_be_looked_back_in(held, tmp_path):
    trainer = loaded(held, spec_of(), tmp_path, keeps_snapshots=False)
    usual = Trainer(trainer.spec, trainer.data)
    assert trainer.advance(until_epoch=4) == usual.advance(until_epoch=4)
    complete((timeline := held.timeline("run")).recall())
    assert (trainer.timeline.snapshots, list(timeline.snapshots)) == ({}, [0, 1, 2, 3, 4])
    assert torch.equal(timeline.snapshots[2], usual.timeline.snapshots[2])
    assert trainer.advance() == usual.advance()
