"""How well each layer passes signal forward and gradient back."""

import torch
from torch import Tensor, nn

from mlplab.data.dataset import Dataset
from mlplab.engine.model import Model
from mlplab.schemas.scene import Histogram, LayerHealth
from mlplab.spec.base import SpecPath
from mlplab.spec.layers import Activation, Layer, walk
from mlplab.views.probing import listening, placed

_ROWS = 512
_BINS = 25
_MOST_VALUES_COUNTED = 100_000
_FLAT_END = 0.95
_UNITS_COMPARED = 64


def examine(model: Model, dataset: Dataset) -> list[LayerHealth]:
    """Give it a copy: batch norm works as in training here, which moves its running means."""
    rows = dataset.train[: min(_ROWS, model.rows_at_once)]
    device = model.target_scale.centre.device
    for module in model.modules():
        module.training = not isinstance(module, nn.Dropout)
    outputs: dict[SpecPath, Tensor] = {}
    with listening(model, outputs.__setitem__):
        logits = model.network(model.prepare(dataset.raw[rows].to(device, model.prepare.precision)))
    model.zero_grad()
    model.objective.loss(logits, dataset.targets[rows].to(device)).backward()

    layers = dict(walk(model.spec.layers))
    return [
        _health(path, module, outputs[path], layers.get(path))
        for path, module in placed(model).items()
        if not isinstance(module, nn.Dropout)
    ]


def _health(path: SpecPath, module: nn.Module, output: Tensor, layer: Layer | None) -> LayerHealth:
    weight: Tensor | None = getattr(module, "weight", None)
    dead = saturated = gradient = None
    if layer and layer.record.flat_ends:
        low, high = layer.record.flat_ends
        is_flat = (2 * output - (low + high)).abs() > _FLAT_END * (high - low)
        saturated = (is_flat.float().mean(dim=0) >= 0.9).float().mean().item()
    elif isinstance(layer, Activation):
        dead = (output.amax(dim=0) <= 0).float().mean().item()
    if weight is not None and weight.grad is not None:
        gradient = weight.grad.nan_to_num().double().norm().item()
    return LayerHealth(
        path=path,
        activations=_histogram(output),
        weights=None if weight is None else _histogram(weight.detach()),
        gradient=gradient,
        dead=dead,
        saturated=saturated,
        twins=_twins(module.weight.detach()) if isinstance(module, nn.Linear) else None,
    )


def _twins(weight: Tensor) -> float:
    units = weight[:_UNITS_COMPARED].double()
    is_near = torch.cdist(units, units) <= 1e-4 * units.norm(dim=1)
    return float((is_near.sum(dim=1) > 1).float().mean())


def _histogram(values: Tensor) -> Histogram:
    """Centred on zero, so that a shift to one side shows."""
    # An odd step, so that a sample of an even-sided matrix does not keep to a few columns.
    step = values.numel() // _MOST_VALUES_COUNTED | 1
    sample = values.flatten()[::step].nan_to_num().double().cpu()
    reach = sample.abs().max().item() or 1
    counts = torch.histc(sample, _BINS, -reach, reach)
    return Histogram(low=-reach, high=reach, counts=counts.long().tolist())
