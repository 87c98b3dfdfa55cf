"""The loss as a function of a network's weights, which are given as one flat vector."""

import copy

import torch
from torch import Tensor, nn
from torch.func import functional_call, grad, replace_all_batch_norm_modules_, vmap

from mlplab.data.dataset import Dataset
from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced
from mlplab.schemas.landscape import LANDSCAPE_ROWS

_PRODUCTS_AT_ONCE = 300_000_000
_PRODUCTS_PER_ACTIVATION = 60
"""What writing one value of a layer's output costs, counted in multiplications."""


class WeightLoss:
    """Over the first training rows as one batch, with dropout off.

    Batch norm's running means suit only the weights that they were gathered with. So here it takes
    the batch's own, as it does in training.
    """

    def __init__(self, model: Model, dataset: Dataset) -> None:
        self.rows = dataset.train[: min(LANDSCAPE_ROWS, max(2, model.rows_at_once))]
        self._inputs = dataset.inputs(self.rows).cpu()
        self._targets = dataset.targets[self.rows].cpu()
        self._objective = model.objective
        self._network = copy.deepcopy(model.network).cpu().eval()
        replace_all_batch_norm_modules_(self._network)

        # A first Linear's output is linear in a plane's coordinates, so it is found only thrice.
        working = [each for each in self._network if not isinstance(each, nn.Dropout)]
        shared = int(isinstance(working[0], nn.Linear))
        self._head, self._rest = nn.Sequential(*working[:shared]), nn.Sequential(*working[shared:])
        activations = model.spec.activations_per_row - shared * model.problem.inputs
        self.cost = len(self.rows) * (_size(self._rest) + _PRODUCTS_PER_ACTIVATION * activations)
        """Of one point of a plane, in multiplications."""

    def at(self, weights: Tensor) -> Tensor:
        return self._objective.loss(_call(self._network, weights, self._inputs), self._targets)

    def gradient(self, weights: Tensor) -> Tensor:
        slope: Tensor = grad(self.at)(weights)
        return slope

    def over(self, origin: Tensor, axes: Tensor, places: Tensor) -> Sliced[Tensor]:
        """At `origin + place @ axes` for each of `places`, `[points, 2]`."""
        basis = torch.cat([origin[None], axes]).float()
        of_head, of_rest = basis.split([_size(self._head), _size(self._rest)], dim=1)
        if len(self._head):
            heads = torch.stack([_call(self._head, each, self._inputs) for each in of_head])
        else:
            heads = torch.stack([self._inputs, *[torch.zeros_like(self._inputs)] * 2])
        mixes = torch.cat([torch.ones(len(places), 1), places.float()], dim=1)
        forward = vmap(lambda weights, inputs: _call(self._rest, weights, inputs))
        losses = []
        for mix in mixes.split(max(1, _PRODUCTS_AT_ONCE // self.cost)):
            yield
            outputs = forward(mix @ of_rest, torch.tensordot(mix, heads, dims=1))
            targets = torch.cat([self._targets] * len(mix))
            each_row = self._objective.loss(outputs.flatten(0, 1), targets, reduction="none")
            losses.append(each_row.view(len(mix), -1).mean(dim=1))
        return torch.cat(losses)


def _size(module: nn.Module) -> int:
    return sum(each.numel() for each in module.parameters())


def _call(module: nn.Module, weights: Tensor, inputs: Tensor) -> Tensor:
    tensors, start = {}, 0
    for name, like in module.named_parameters():
        tensors[name] = weights[start : (start := start + like.numel())].view(like.shape)
    outputs: Tensor = functional_call(module, tensors, inputs)
    return outputs
