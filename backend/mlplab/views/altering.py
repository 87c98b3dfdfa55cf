"""A network's weights as numbers, and what changing or silencing some of them does."""

import math
from functools import partial

import torch
from torch import Tensor, nn

from mlplab.data.dataset import Dataset
from mlplab.engine.model import Model
from mlplab.engine.scoring import mean_loss
from mlplab.engine.slicing import Sliced
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.alterations import Alterations, Change, ValidationScore, WeightsQuestion
from mlplab.spec import limits
from mlplab.spec.base import offer
from mlplab.spec.places import path_of
from mlplab.spec.reading import show
from mlplab.spec.weights import NestedList
from mlplab.views.probing import sources

_WINDOW = 32
_ROWS_SCORED = 2000


def read_weights(model: Model, question: WeightsQuestion) -> dict[str, NestedList]:
    if question.tensor is not None:
        tensor = _tensor(model, question.tensor)
        starts = (question.row, question.column)[: tensor.ndim]
        parts = {question.tensor: tensor[tuple(slice(at, at + _WINDOW) for at in starts)]}
    elif (count := model.spec.settable_count) > limits.WEIGHTS:
        raise BadInputError(Message("weights-too-many-to-list", count=count, most=limits.WEIGHTS))
    else:
        state = model.network.state_dict()
        parts = {each.name: state[each.name] for each in model.spec.settable}
    # By way of text, so that 0.1 stays 0.1 and does not become 0.10000000149.
    return {
        name: part.detach().nan_to_num().cpu().numpy().astype(str).astype(float).tolist()
        for name, part in parts.items()
    }


def altered(model: Model, alterations: Alterations) -> Model:
    if not (alterations.changes or alterations.silenced):
        return model
    model = model.copy()
    make_changes(model, alterations.changes)
    modules = sources(model)
    for each in alterations.silenced:
        if (module := modules.get(path_of(each.layer))) is None:
            raise BadInputError(Message("no-such-units", layer=each.layer))
        module.register_forward_hook(partial(_silence, each.layer, each.unit))
    return model


def _silence(layer: str, unit: int, _module: nn.Module, _inputs: object, output: Tensor) -> Tensor:
    if unit >= output.shape[1]:
        raise BadInputError(Message("no-such-units", layer=layer))
    return output.index_fill(1, torch.tensor(unit, device=output.device), 0)


def make_changes(model: Model, changes: list[Change]) -> None:
    for change in changes:
        tensor, index = _tensor(model, change.tensor), change.index
        fits = all(0 <= at < length for at, length in zip(index, tensor.shape, strict=False))
        if len(index) != tensor.ndim or not fits:
            shape = str(list(tensor.shape))
            raise BadInputError(Message("index-outside", index=str(index), shape=shape))
        tensor[tuple(index)] = change.value


def _tensor(model: Model, name: str) -> Tensor:
    tensors = dict(model.network.named_parameters())
    if name not in tensors:
        raise BadInputError(Message("no-such-tensor", name=show(name), offer=offer(name, tensors)))
    return tensors[name].detach()


def score(model: Model, dataset: Dataset) -> Sliced[ValidationScore]:
    rows, objective, parts = dataset.val[:_ROWS_SCORED], model.objective, []
    device = model.target_scale.centre.device
    for raw in dataset.raw[rows].split(model.rows_at_once):
        with torch.no_grad():
            inputs = model.eval().prepare(raw.to(device, model.prepare.precision))
            parts.append(model.network(inputs))
        yield
    outputs, targets = torch.cat(parts), dataset.targets[rows].to(device)
    loss = mean_loss(objective, outputs, targets)
    hits = objective.hits(outputs, targets) if objective.task.has_classes else None
    return ValidationScore(
        loss=loss if math.isfinite(loss) else None,
        accuracy=None if hits is None else hits.double().mean().item(),
    )
