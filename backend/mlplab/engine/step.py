"""One step of training, in ordinary PyTorch. A `Routine` speeds it up from outside."""

import warnings

import torch
from torch import Tensor, nn
from torch.nn.utils import clip_grad_norm_

from mlplab.data.dataset import Dataset
from mlplab.engine import objective
from mlplab.engine.checkpoint import State
from mlplab.engine.network import linears
from mlplab.spec.experiment import Spec
from mlplab.spec.training import Training


class Step:
    """`learn` and `look` take row numbers, and give the mean loss, then for classes the hits."""

    def __init__(self, spec: Spec, network: nn.Sequential, data: Dataset) -> None:
        self._task = spec.data.problem.task
        self._settings = spec.train
        self._data = data
        self._network = network
        self._parameters = list(network.parameters())
        # The CPU's kernels read the rate as a double, and CUDA's as a float.
        precision = torch.float32 if data.raw.is_cuda else torch.float64
        self.rate = data.raw.new_zeros((), dtype=precision)
        self._one = data.raw.new_ones((), dtype=torch.float32)
        self._optimizer = _optimizer(spec.train, self._parameters, self.rate)
        self._moments = _first_moments(self._optimizer, self._parameters)

    def learn(self, rows: Tensor) -> list[Tensor]:
        settings = self._settings
        self._network.train()
        outputs = self._network(self._data.inputs(rows, training=True))
        loss, *_ = scores = self._score(outputs, rows)
        if settings.l1:
            weights = (linear.weight for linear in linears(self._network))
            loss = loss + settings.l1 * sum(weight.abs().sum() for weight in weights)
        loss.backward(self._one)
        if settings.clip_norm:
            clip_grad_norm_(self._parameters, settings.clip_norm)
        self._optimizer.step()
        self._optimizer.zero_grad()
        return scores

    def look(self, rows: Tensor) -> list[Tensor]:
        return self._score(self.outputs(rows), rows)

    @torch.no_grad()
    def outputs(self, rows: Tensor) -> Tensor:
        outputs: Tensor = self._network.eval()(self._data.inputs(rows))
        return outputs

    def _score(self, outputs: Tensor, rows: Tensor) -> list[Tensor]:
        targets = self._data.targets.index_select(0, rows)
        loss = objective.loss(self._task, outputs, targets)
        if self._task == "regression":
            return [loss]
        return [loss, objective.hits(self._task, outputs, targets).sum(dtype=torch.float32)]

    def written(self) -> list[Tensor]:
        """All the tensors that `learn` changes."""
        moments = (each for state in self._moments for each in state.values())
        return [*self._parameters, *self._network.buffers(), *moments]

    def state(self) -> State:
        return {"weights": self._network.state_dict(), "moments": self._moments}

    def restore(self, state: State) -> None:
        self._network.load_state_dict(state["weights"])
        for moments, saved in zip(self._moments, state["moments"], strict=True):
            for name, value in saved.items():
                moments[name].copy_(value)


def _optimizer(
    settings: Training, parameters: list[nn.Parameter], rate: Tensor
) -> torch.optim.Optimizer:
    decay = settings.weight_decay
    if settings.optimizer == "sgd":
        momentum = settings.momentum
        return torch.optim.SGD(parameters, rate, momentum, weight_decay=decay, fused=True)
    adam = torch.optim.AdamW if settings.optimizer == "adamw" else torch.optim.Adam
    return adam(parameters, rate, weight_decay=decay, fused=True, capturable=rate.is_cuda)


def _first_moments(optimizer: torch.optim.Optimizer, parameters: list[nn.Parameter]) -> list[State]:
    """An optimizer makes its tensors in its first step. One at a rate of 0 does nothing else."""
    for parameter in parameters:
        parameter.grad = torch.zeros_like(parameter)
    with warnings.catch_warnings(action="ignore"):  # That this step is not being captured.
        optimizer.step()
    optimizer.zero_grad()
    moments = [optimizer.state.get(parameter, {}) for parameter in parameters]
    for state in moments:
        for tensor in state.values():
            tensor.zero_()
    return moments
