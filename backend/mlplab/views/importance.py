"""Which columns a model leans on, by shuffling each in turn among the validation rows."""

import math

import torch
from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.scene import Importance
from mlplab.views.effects import POINTS, effect

_ROWS = 2000
_ROWS_FOR_A_GLANCE = 300
_ROWS_FOR_EFFECTS = 100
_MOST_EFFECTS = 20
_PRODUCTS = 30_000_000_000


def importance(model: Model, dataset: Dataset) -> Sliced[Importance]:
    columns = model.problem.columns
    if model.problem.picture:
        raise BadInputError(Message("importance-of-pictures"))
    ranked = yield from _ranked(model, dataset, _ROWS)
    count = min(_ROWS_FOR_EFFECTS, max(10, _affordable_rows(model) // POINTS))
    raw, seen = _spaced(dataset, dataset.val, count), _spaced(dataset, dataset.train, _ROWS)
    effects = []
    for at, _ in ranked[:_MOST_EFFECTS]:
        effects.append((yield from effect(model, raw, seen[:, at], at)))
    return Importance(
        columns=[columns[at] for at, _ in ranked],
        rises=[rise for _, rise in ranked],
        effects=effects,
    )


def leading_columns(model: Model, dataset: Dataset, count: int) -> Sliced[list[int]]:
    """The places of those that matter most, judged on fewer rows."""
    ranked = yield from _ranked(model, dataset, _ROWS_FOR_A_GLANCE)
    return [at for at, _ in ranked[:count]]


def _ranked(model: Model, dataset: Dataset, most_rows: int) -> Sliced[list[tuple[int, float]]]:
    """A few rows are used several times over, so that no one lucky shuffle decides."""
    size = max(100, min(most_rows, _affordable_rows(model)))
    rows = dataset.val[torch.arange(size) * max(size, len(dataset.val)) // size % len(dataset.val)]
    device = model.target_scale.centre.device
    raw, targets = dataset.raw[rows].to(device), dataset.targets[rows].to(device)
    shuffle = torch.randperm(size, generator=torch.Generator().manual_seed(0))

    base = yield from _loss(model, raw, targets)
    rises = []
    for at in range(raw.shape[1]):
        shuffled = raw.clone()
        shuffled[:, at] = raw[shuffle, at]
        rises.append((yield from _loss(model, shuffled, targets)) - base)
    return sorted(enumerate(rises), key=lambda pair: -pair[1])


def _affordable_rows(model: Model) -> int:
    return _PRODUCTS // model.spec.parameters // len(model.problem.columns)


def _spaced(dataset: Dataset, rows: Tensor, most: int) -> Tensor:
    return dataset.raw[rows[:: math.ceil(len(rows) / most)]].cpu()


def _loss(model: Model, raw: Tensor, targets: Tensor) -> Sliced[float]:
    outputs = []
    for part in raw.split(model.rows_at_once):
        with torch.no_grad():
            outputs.append(model.eval().network(model.prepare(part)))
        yield
    return model.objective.loss(torch.cat(outputs), targets).nan_to_num().item()
