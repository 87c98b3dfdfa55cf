"""Which columns a model leans on, by shuffling each in turn among the validation rows."""

import torch
from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.scene import Importance

_ROWS = 2000
_PRODUCTS = 30_000_000_000


def importance(model: Model, dataset: Dataset) -> Sliced[Importance]:
    """A few rows are used several times over, so that no one lucky shuffle decides."""
    columns = model.problem.columns
    if model.problem.picture:
        raise BadInputError(Message("importance-of-pictures"))
    size = max(100, min(_ROWS, _PRODUCTS // model.spec.parameters // len(columns)))
    rows = dataset.val[torch.arange(size) % len(dataset.val)]
    device = model.target_scale.centre.device
    raw, targets = dataset.raw[rows].to(device), dataset.targets[rows].to(device)
    shuffle = torch.randperm(size, generator=torch.Generator().manual_seed(0))

    base = yield from _loss(model, raw, targets)
    rises = []
    for at in range(len(columns)):
        shuffled = raw.clone()
        shuffled[:, at] = raw[shuffle, at]
        rises.append((yield from _loss(model, shuffled, targets)) - base)
    ranked = sorted(zip(columns, rises, strict=True), key=lambda pair: -pair[1])
    return Importance(columns=[name for name, _ in ranked], rises=[rise for _, rise in ranked])


def _loss(model: Model, raw: Tensor, targets: Tensor) -> Sliced[float]:
    outputs = []
    for part in raw.split(model.rows_at_once):
        with torch.no_grad():
            outputs.append(model.eval().network(model.prepare(part)))
        yield
    return model.objective.loss(torch.cat(outputs), targets).nan_to_num().item()
