import pytest
import torch
from hypothesis import given, settings

from mlplab.engine.slicing import complete
from mlplab.engine.trainer import Trainer
from mlplab.runtime.checkpoints import Keeper
from mlplab.spec.experiment import Spec
from tests.support.specs import layer, linear, small, specs


def kept(spec, datasets, seeds, path, stored=10**9):
    spec = Spec.model_validate(spec)
    trainers = Trainer.stacked(spec, datasets.get(spec.data), seeds)
    return Keeper(trainers, path, dict.fromkeys(seeds, stored))


def save(keeper):
    keeper.trainers[0].loop.seconds += 1e6
    keeper.before_slice(keeper.trainers[0], None)


def endings(keeper):
    curves = [each.advance() for each in keeper.trainers]
    scores = [complete(each.conclude()) for each in keeper.trainers]
    return curves, scores, [each.timeline.snapshots for each in keeper.trainers]


def assert_resumes(spec, datasets, seeds, path, epoch):
    path.unlink(missing_ok=True)
    original = kept(spec, datasets, seeds, path)
    original.trainers[-1].advance(until_epoch=epoch)
    save(original)
    resumed = kept(spec, datasets, seeds, path)
    assert [each.epoch for each in resumed.trainers] == [each.epoch for each in original.trainers]
    (*ours, our_snapshots), (*theirs, their_snapshots) = endings(resumed), endings(original)
    assert ours == theirs
    torch.testing.assert_close(our_snapshots, their_snapshots, rtol=0, atol=0, equal_nan=True)
    return resumed


@given(spec=specs)
@settings(max_examples=25)
def test_any_run_goes_on_exactly_as_it_would_have(spec, datasets, tmp_path_factory):
    assert_resumes(spec, datasets, (3,), tmp_path_factory.getbasetemp() / "one.safetensors", 2)


def test_a_stack_resumes_whole_with_members_that_have_ended(datasets, tmp_path):
    layers = [linear(8), layer("batchnorm"), layer("relu"), layer("dropout")]
    spec, seeds = small(layers=layers, epochs=40, patience=2, lr=0.1), tuple(range(8))
    lengths = [len(curve) for curve in endings(kept(spec, datasets, seeds, tmp_path / "none"))[0]]
    seeds = tuple(sorted(seeds, key=lengths.__getitem__))
    assert min(lengths) < max(lengths) - 1
    assert_resumes(spec, datasets, seeds, tmp_path / "stack.safetensors", min(lengths) + 1)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-50], lambda data: b"", lambda data: data[:-9] + b"\x01" * 9]
)
def test_a_damaged_checkpoint_is_named_and_not_used(damage, datasets, tmp_path):
    path = tmp_path / "run.safetensors"
    assert_resumes(small(), datasets, (0,), path, 2)
    path.write_bytes(damage(path.read_bytes()))
    keeper = kept(small(), datasets, (0,), path)
    assert (keeper.trainers[0].epoch, "damaged" in keeper.mishap) == (0, True)


def test_a_checkpoint_ahead_of_the_store_is_not_used(datasets, tmp_path):
    assert_resumes(small(), datasets, (0,), tmp_path / "run.safetensors", 3)
    assert (
        kept(small(), datasets, (0,), tmp_path / "run.safetensors", stored=2).trainers[0].epoch == 0
    )
