from pathlib import Path

import pytest
import torch

from mlplab.engine import recording
from mlplab.engine.step import Step
from mlplab.errors import PlainError
from mlplab.runtime import requests
from mlplab.runtime.worker_main import Bench, _reply
from mlplab.spec.experiment import Spec
from tests.support.specs import small


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path, torch.device("cpu"))


def first_slice(bench):
    _reply(bench, requests.Load("run", Spec.model_validate(small()), Path("no-checkpoint")))
    return _reply(bench, requests.Advance("run", until_epoch=1))


def test_running_out_of_memory_is_a_plain_message(bench, monkeypatch):
    def learn(*_):
        raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 20.00 GiB")

    monkeypatch.setattr(Step, "learn", learn)
    reply = first_slice(bench)
    assert isinstance(reply, PlainError)
    assert "smaller batch" in str(reply)


def test_a_run_that_falls_back_says_so(bench, monkeypatch):
    monkeypatch.setattr(recording, "record", None)
    assert "could not be recorded" in first_slice(bench).warning
