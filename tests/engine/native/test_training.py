"""What a training step may be made of runs with no call to PyTorch."""

from functools import partial
from random import Random

import pytest
import torch
from torch.nn import functional

from mlplab.data.table_inputs import BoundedInputs, TailedInputs
from mlplab.engine.optimizers import Optimizer
from mlplab.spec.training import Training
from tests.engine.native.comparing import CLOSE, Tensors
from tests.support.specs import OPTIMIZERS
from tests.support.tables import as_csv, houses, upload_data


@pytest.mark.parametrize("rows", [1, 37])
@pytest.mark.parametrize("kept", [["area"], ["town"], ["sold"], ["area", "town", "door", "sold"]])
@pytest.mark.parametrize("precision", [None, torch.float32, torch.float64])
def test_a_tables_inputs(upload, kept, rows, precision):
    cells = houses()
    for n, row in enumerate(cells[1::3][1:]):
        row[1 + n % 4] = ""
    drop = [name for name in cells[0] if name not in [*kept, "price"]]
    problem = upload_data(name=upload(as_csv(cells)).id, target="price", drop=drop).problem
    t = Tensors(Random(0))
    raw = t.new([200, len(kept)], plain=True)
    for column, source in zip(raw.T, problem.sources, strict=True):
        if source.kind == "category":
            column.copy_(t.indices([200], -1, len(source.levels)))
        else:
            column.copy_((3 * column).exp() if source.name == "door" else 20_000 * column)
    raw.view(-1)[3::5] = torch.nan
    raw = raw.to(precision)
    inputs = TailedInputs(problem, precision) if precision else BoundedInputs(problem)
    inputs.fit(raw, torch.arange(200))
    t.compare(lambda: inputs(raw[:rows]), CLOSE)


@pytest.mark.parametrize("foreach", [False, True])
@pytest.mark.parametrize(
    "kind",
    [
        torch.optim.RMSprop,
        partial(torch.optim.RMSprop, momentum=0.9, weight_decay=0.1, centered=True),
    ],
)
def test_optimizers(kind, foreach):
    t = Tensors(Random(0))
    weight = t.new([9, 17], plain=True)
    weight.grad = t.new([9, 17], plain=True)
    optimizer = kind([weight], foreach=foreach)
    optimizer.step()
    t.wholes += [each.view(-1) for each in optimizer.state[weight].values()]
    t.compare(lambda: optimizer.step() or (), CLOSE)


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_each_optimizer_of_a_spec(name):
    t = Tensors(Random(0))
    weight = torch.nn.Parameter(t.new([9, 17], plain=True))
    optimizer = Optimizer(Training(optimizer=name, momentum=0.5, weight_decay=0.1), [weight])
    optimizer.rate.fill_(0.01)
    gradient = t.new([9, 17], plain=True)
    t.wholes += [each.view(-1) for each in optimizer.moments[0].values()]

    def step():
        weight.grad = gradient
        return optimizer.step() or ()

    t.compare(step, CLOSE)


@pytest.mark.parametrize(
    "loss",
    [
        functional.mse_loss,
        functional.l1_loss,
        functional.huber_loss,
        functional.smooth_l1_loss,
        lambda x, y: functional.binary_cross_entropy_with_logits(x, y.sigmoid()),
        lambda x, y: functional.cross_entropy(x, y.argmax(1)),
        lambda x, y: functional.cross_entropy(x, y.argmax(1), label_smoothing=0.1),
    ],
)
def test_losses_and_their_gradients(loss):
    t = Tensors(Random(0))
    x, y = t.new([33, 5]), t.new([33, 5])

    def function():
        value = loss(guess := x.detach().requires_grad_(), y)
        return value, torch.autograd.grad(value, guess)

    t.compare(function, CLOSE)
