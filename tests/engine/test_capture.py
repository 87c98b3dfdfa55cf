import subprocess
import sys

import pytest
import torch
from hypothesis import given, settings
from mlplab.engine.capture import Captured

from benchmarks.bare import check, covering_specs
from mlplab.data.loading import Datasets
from mlplab.engine import recording
from mlplab.spec.experiment import Spec
from tests.support.specs import layer, linear, small, specs
from tests.support.training import trained, trainer_for

CPU = torch.device("cpu")
NO_GPU = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
NOISY = small(layers=[linear(8), layer("batchnorm"), layer("dropout")])


@pytest.fixture(scope="module", params=["cpu", pytest.param("cuda:0", marks=NO_GPU)])
def on_device(request, small_images):
    return Datasets(small_images, torch.device(request.param))


@settings(max_examples=100)
@given(spec=specs)
def test_no_generated_spec_falls_back_and_replay_equals_eager(spec, on_device):
    check(Spec.model_validate(spec), on_device)


@pytest.mark.parametrize("spec", covering_specs(), ids=lambda spec: spec.data.name)
def test_nor_does_any_layer_loss_optimizer_or_schedule(spec, on_device):
    check(spec, on_device)


def test_once_trusted_no_python_of_the_step_runs(datasets, monkeypatch):
    trainer = trainer_for(NOISY, datasets)
    trainer.advance(until_epoch=3)
    monkeypatch.setattr(torch.nn.Module, "__call__", None)
    monkeypatch.setattr("mlplab.engine.objective.loss", None)
    assert len(trainer.advance()) == 2


def test_a_number_frozen_into_the_recording_is_caught():
    total, numbers = torch.zeros(()), iter(range(1, 7))
    capture = Captured(lambda: total.add_(next(numbers)), lambda: [total], CPU)
    for _ in range(6):
        capture.run()
    assert (total, capture.fault) == (21, "its replay gave other numbers")


def test_a_branch_on_a_tensors_value_is_never_recorded():
    total = torch.zeros(())
    capture = Captured(lambda: total.add_(1 if total.item() < 4 else 10), lambda: [total], CPU)
    for _ in range(6):
        capture.run()
    assert (total, "could not be recorded" in capture.fault) == (24, True)


@pytest.mark.parametrize(
    ("sabotage", "fault"),
    [
        (lambda replay: lambda: (replay(), replay()), "other numbers"),
        (lambda replay: lambda: (replay(), 1 / 0), "replay failed"),
        (lambda replay: 1 / 0, "could not be recorded"),
    ],
)
def test_a_bad_capture_costs_speed_and_nothing_else(sabotage, fault, datasets, monkeypatch):
    _, curve, score = trained(NOISY, datasets)
    record = recording.record
    monkeypatch.setattr(recording, "record", lambda function: sabotage(record(function)))
    trainer, *results = trained(NOISY, datasets)
    assert results == [curve, score]
    assert fault in trainer.fault


def test_the_engine_needs_little_besides_torch():
    code = "import sys, benchmarks.bare; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"fastapi", "httpx", "pydantic_settings", "sklearn", "websockets"} & set(modules)
