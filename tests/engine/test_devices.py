"""All that a GPU worker is asked to do, checked without a GPU."""

import io
import pickle
from base64 import b64encode

import numpy as np
import pytest
import torch
from PIL import Image
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.utils._python_dispatch import TorchDispatchMode

from benchmarks.bare import covering_specs
from mlplab.data import dataset
from mlplab.engine import checkpoint, loop
from mlplab.engine.model import Model
from mlplab.engine.objective import Objective
from mlplab.engine.routine import Routine
from mlplab.engine.step import Step
from mlplab.errors import PlainError
from mlplab.schemas.scene import AlteredQuestion, Drawing, Question
from mlplab.spec.shorthand import experiment, hidden_layers
from mlplab.store.home import ModelFiles
from mlplab.tables.rows import RawRows
from mlplab.workers import calls
from mlplab.workers.main import answer
from mlplab.workers.payload import Payload
from mlplab.workers.protocol import StoredModel, Unfinished
from mlplab.workers.trainers import Trainers
from tests.support.card import CPU, CUDA, Card
from tests.support.tables import as_csv, houses, upload_data

OTHERS = [
    experiment("sine", hidden_layers([4]), epochs=3, patience=2),
    experiment("iris", hidden_layers([40], "tanh"), epochs=3),
]
needs_cuda_build = pytest.mark.skipif(not torch.version.cuda, reason="needs PyTorch's CUDA build")


@pytest.fixture(params=[*covering_specs(), *OTHERS, "price", "dear"], ids=lambda _: None)
def spec(request, upload, monkeypatch):
    if not isinstance(request.param, str):
        return request.param
    # As for a large table, whose rows are prepared within each step.
    monkeypatch.setattr(dataset, "_MOST_VALUES_PREPARED", 0)
    rows = houses()
    for row in rows[1::9]:
        row[1:3] = ["", ""]
    data = upload_data(name=upload(as_csv(rows)).id, target=request.param)
    return experiment(data, [{"type": "periodic"}, *hidden_layers([8], "relu")], epochs=3)


def do_everything(spec, held, folder):
    """Trains, resumes and concludes, and looks at the live run and the stored one."""

    def ask(call, *arguments):
        unfinished = {}
        reply = answer(held, unfinished, (call, arguments))
        while isinstance(reply, Unfinished):
            reply = answer(held, unfinished, reply)
        if isinstance(reply, Exception):
            raise reply
        return reply

    def train(until_epoch):
        while True:
            result = ask(calls.advance, "run", until_epoch, 1, True)
            assert result.warning is None
            if result.epochs_done == until_epoch or held.trainers["run"].outcome:
                return

    def predictions(source, content, is_file):
        rows = Payload(folder / "rows", content)
        return ask(calls.predict, source, rows, is_file, False, False).unpickled().predictions

    saved, files = folder / "checkpoint", ModelFiles(folder / "weights", folder / "timeline")
    ask(calls.load, "run", spec, saved, 0, True)
    train(2)
    checkpoint.save(held.trainers["run"].state(), saved)
    assert ask(calls.load, "run", spec, saved, 2, True) == 2
    train(3)
    assert ask(calls.conclude, "run", files, 1, True).test

    problem = spec.data.problem
    shows = ["picture", "examples", "mistakes", "confusion" if problem.labels else "scatter"]
    rows = RawRows(np.zeros((2, len(problem.columns)), np.float32), [])
    for source in ("run", StoredModel(spec, files, 3, 3)):
        for show in shows if problem.picture else [*shows, "importance"]:
            ask(calls.draw, source, Question(show=show))
        ask(calls.draw, source, Question(epoch=1, show="examples", actual=0, predicted=0))
        ask(calls.examine, source, 2)
        ask(calls.take_vitals, source)
        if problem.picture:
            png = io.BytesIO()
            Image.fromarray(np.eye(28, k=3, dtype=np.uint8) * 255).save(png, "PNG")
            ask(calls.trace, source, Drawing(png=b64encode(png.getvalue()), epoch=1))
            silenced = [{"layer": "output", "unit": 0}]
            ask(calls.draw, source, AlteredQuestion(silenced=silenced))
            assert len(predictions(source, png.getvalue(), is_file=True)) == 1
        else:
            assert len(predictions(source, pickle.dumps(rows), is_file=False)) == 2


class Operators(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.names = set()

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        self.names.add(func.name())
        return func(*args, **kwargs or {})

    def without_cuda_kernel(self):
        has_kernel = torch._C._dispatch_has_computed_kernel_for_dispatch_key
        return {name for name in self.names if not has_kernel(name, "CUDA")}


@pytest.fixture
def operators_of(small_images, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_fast", lambda epoch, _: Routine(epoch.parts()))

    def listen(spec):
        with Operators() as operators:
            do_everything(spec, Trainers(small_images, CPU), tmp_path)
        return operators

    return listen


@needs_cuda_build
def test_every_operator_has_a_cuda_kernel(spec, operators_of):
    operators = operators_of(spec)
    is_fused = any(name.startswith("aten::_fused_") for name in operators.names)
    assert is_fused == spec.train.optimizer_record.is_fused
    assert not operators.without_cuda_kernel()


@needs_cuda_build
def test_one_that_has_none_would_be_named(operators_of, monkeypatch):
    learn = Step.learn

    def learn_from_a_copy(step, rows):
        return learn(step, torch.narrow_copy(rows, 0, 0, len(rows), out=torch.empty_like(rows)))

    monkeypatch.setattr(Step, "learn", learn_from_a_copy)
    assert operators_of(OTHERS[1]).without_cuda_kernel() == {"aten::narrow_copy.out"}


def test_no_operation_mixes_devices(spec, small_images, tmp_path):
    with Card().plugged_in() as card:
        do_everything(spec, Trainers(small_images, CUDA), tmp_path)
    assert "capture with the collector off" in card.events


def test_one_that_does_would_be_named(small_images, tmp_path, monkeypatch):
    monkeypatch.setattr(Objective, "probabilities", lambda _, outputs: outputs * torch.ones(3))
    with Card().plugged_in(), pytest.raises(PlainError, match="mul was given tensors on two"):
        do_everything(OTHERS[1], Trainers(small_images, CUDA), tmp_path)


@needs_cuda_build
def test_nor_does_a_forward_pass_on_pytorchs_fake_tensors(spec, datasets):
    """They know each operator's own rule, but have no values, and no backward pass on CUDA."""
    data = datasets.get(spec.data)
    model = Model(spec, data.prepare, data.target_scale)
    with FakeTensorMode(), torch.no_grad():

        def fake(tensor):
            return torch.empty(tensor.shape, dtype=tensor.dtype, device=CUDA)

        tensors = {name: fake(x) for name, x in (*model.named_parameters(), *model.named_buffers())}
        raw = torch.empty(5, data.raw.shape[1], device=CUDA)
        assert torch.func.functional_call(model, tensors, raw).device == CUDA
