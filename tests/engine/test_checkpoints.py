import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from mlplab.engine.slicing import complete
from mlplab.workers.checkpoints import Checkpoints
from tests.support.specs import layer, linear, small, specs
from tests.support.training import trainer_for


def restored(spec, datasets, path, stored=10**9):
    trainer = trainer_for(spec, datasets)
    return trainer, Checkpoints(trainer, path, stored)


def assert_resumes(spec, datasets, path, epoch, calls=0):
    path.unlink(missing_ok=True)
    original, checkpoints = restored(spec, datasets, path)
    original.advance(until_epoch=epoch)
    for _ in range(calls):
        original.advance(seconds=0)
    checkpoints.save()
    resumed, _ = restored(spec, datasets, path)
    assert resumed.epochs_done == original.epochs_done
    assert resumed.advance() == original.advance()
    assert complete(resumed.conclude()) == complete(original.conclude())
    assert (resumed.best_epoch, resumed.validation) == (original.best_epoch, original.validation)
    snapshots = resumed.timeline.snapshots, original.timeline.snapshots
    torch.testing.assert_close(*snapshots, rtol=0, atol=0, equal_nan=True)


@given(spec=specs, calls=st.integers(0, 12))
@settings(max_examples=40)
def test_any_run_goes_on_exactly_as_it_would_have(spec, calls, datasets, tmp_path_factory):
    assert_resumes(spec, datasets, tmp_path_factory.getbasetemp() / "one.safetensors", 2, calls)


@pytest.mark.parametrize("epoch", [3, 40])
def test_early_stopping_remembers_its_best_epoch(epoch, datasets, tmp_path):
    layers = [linear(8), layer("batchnorm"), layer("relu"), layer("dropout")]
    spec = small(layers=layers, epochs=40, patience=2, lr=0.1)
    assert_resumes(spec, datasets, tmp_path / "run.safetensors", epoch)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-50], lambda data: b"", lambda data: data[:-9] + b"\x01" * 9]
)
def test_a_damaged_checkpoint_is_named_and_not_used(damage, datasets, tmp_path):
    path = tmp_path / "run.safetensors"
    assert_resumes(small(), datasets, path, 2)
    path.write_bytes(damage(path.read_bytes()))
    trainer, checkpoints = restored(small(), datasets, path)
    assert (trainer.epoch, "damaged" in checkpoints.mishap) == (0, True)


def test_a_checkpoint_ahead_of_the_store_is_not_used(datasets, tmp_path):
    assert_resumes(small(), datasets, tmp_path / "run.safetensors", 3)
    assert restored(small(), datasets, tmp_path / "run.safetensors", stored=2)[0].epoch == 0
