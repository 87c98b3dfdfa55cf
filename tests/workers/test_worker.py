from pathlib import Path

import pytest
import torch

from mlplab.engine.native import program
from mlplab.engine.step import Step
from mlplab.engine.trainer import Trainer
from mlplab.errors import PlainError
from mlplab.spec.experiment import Spec
from mlplab.workers import requests
from mlplab.workers.main import Bench, _reply
from tests.support.specs import layer, linear, small

SPEC = Spec.model_validate(small(layers=[linear(8), layer("batchnorm"), layer("dropout")]))


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path, torch.device("cpu"))


def load(bench):
    return _reply(bench, requests.Load("run", SPEC, Path("no-checkpoint")))


def advance(bench):
    return _reply(bench, requests.Advance("run", until_epoch=None))


def out_of_memory(*_):
    raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 20.00 GiB")


def test_running_out_of_memory_is_a_plain_message(bench, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Step, "learn", out_of_memory)
        at_the_start = load(bench)
    assert load(bench) is None
    monkeypatch.setattr(program.Program, "repeat", out_of_memory)
    for reply in (at_the_start, advance(bench)):
        assert isinstance(reply, PlainError)
        assert "smaller batch" in str(reply)


def test_a_run_that_cannot_be_recorded_trains_eagerly_and_says_so(bench, datasets, monkeypatch):
    learn = Step.learn

    def learn_by_a_value(step, rows):
        scores = learn(step, rows)
        return scores if scores[0].item() >= 0 else []

    expected = Trainer(SPEC, datasets.get(SPEC.data), eager=True).advance()
    monkeypatch.setattr(Step, "learn", learn_by_a_value)
    load(bench)
    reports = [advance(bench)]
    while not reports[-1].outcome:
        reports.append(advance(bench))
    assert [point for report in reports for point in report.points] == expected
    assert "trains without the fast path, because" in reports[0].warning
