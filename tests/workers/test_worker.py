from pathlib import Path

import pytest
import torch

from mlplab.engine.native import program
from mlplab.engine.step import Step
from mlplab.engine.trainer import Trainer
from mlplab.errors import PlainError
from mlplab.spec.experiment import Spec
from mlplab.workers import calls
from mlplab.workers.main import answer
from mlplab.workers.trainers import Trainers
from tests.support.specs import layer, linear, small

SPEC = Spec.model_validate(small(layers=[linear(8), layer("batchnorm"), layer("dropout")]))


@pytest.fixture
def held(tmp_path):
    return Trainers(tmp_path, torch.device("cpu"))


def load(held):
    return answer(held, {}, (calls.load, ("run", SPEC, Path("no-checkpoint"), 0, True)))


def advance(held):
    return answer(held, {}, (calls.advance, ("run", None, 1, False)))


def out_of_memory(*_):
    raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 20.00 GiB")


def test_running_out_of_memory_is_a_plain_message(held, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Step, "learn", out_of_memory)
        at_the_start = load(held)
    assert load(held) == 0
    monkeypatch.setattr(program.Program, "repeat", out_of_memory)
    for reply in (at_the_start, advance(held)):
        assert isinstance(reply, PlainError)
        assert "smaller batch" in str(reply)


def test_a_run_that_cannot_be_recorded_trains_eagerly_and_says_so(held, datasets, monkeypatch):
    learn = Step.learn

    def learn_by_a_value(step, rows):
        scores = learn(step, rows)
        return scores if scores[0].item() >= 0 else []

    expected = Trainer(SPEC, datasets.get(SPEC.data), eager=True).advance()
    monkeypatch.setattr(Step, "learn", learn_by_a_value)
    load(held)
    results = [advance(held)]
    while not results[-1].is_over:
        results.append(advance(held))
    assert [point for result in results for point in result.points] == expected
    assert "trains without the fast path, because" in results[0].warning
