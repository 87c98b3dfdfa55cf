"""One step of training, in ordinary PyTorch. `capture` speeds it up from outside."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.utils import clip_grad_norm_

from mlplab.data.dataset import Dataset
from mlplab.engine import objective
from mlplab.engine.checkpoint import State
from mlplab.engine.network import linears
from mlplab.engine.stack import Stack
from mlplab.spec.experiment import Spec
from mlplab.spec.training import Training


class Step:
    """Its methods take row numbers `[rows, members]`: a column for each of the networks."""

    def __init__(self, spec: Spec, networks: list[nn.Sequential], data: Dataset) -> None:
        problem, device = spec.data.problem, data.raw.device
        self.task = problem.task
        self._settings = spec.train
        self._data = data
        self._members = len(networks)
        self._member_numbers = torch.arange(len(networks), device=device)
        network = self._network = Stack(networks) if len(networks) > 1 else networks[0]
        self._weights: list[Tensor] = [linear.weight for linear in linears(network)]
        self._clip: Callable[[float], object] = partial(clip_grad_norm_, list(network.parameters()))
        if isinstance(network, Stack):
            self._weights, self._clip = network.linear_weights, network.clip_gradients
        # The CPU's kernels read the rate as a double, and CUDA's as a float.
        precision = torch.float64 if device.type == "cpu" else torch.float32
        self.rate = torch.tensor(spec.train.lr, dtype=precision, device=device)
        self._optimizer = _optimizer(spec.train, list(network.parameters()), self.rate)
        self._one = torch.ones((), device=device)
        self.outputs = torch.zeros(len(data.raw) * len(networks), problem.outputs, device=device)
        """The latest for each row and member. Scoring them waits for the epoch's end."""

    def learn(self, rows: Tensor) -> None:
        settings = self._settings
        self._network.train()
        outputs = self._network(self._data.inputs(rows.flatten(), training=True))
        self.outputs.index_copy_(0, self.places(rows), outputs.detach())
        loss = objective.loss(self.task, outputs, self.targets(rows))
        if self._members > 1:
            loss = loss * self._members  # The sum of each member's own mean.
        if settings.l1:
            loss = loss + settings.l1 * sum(weight.abs().sum() for weight in self._weights)
        self._optimizer.zero_grad()
        # Without a gradient to start from, autograd reads the loss, so a replay must compute it.
        loss.backward(self._one)
        if settings.clip_norm:
            self._clip(settings.clip_norm)
        self._optimizer.step()

    @torch.no_grad()
    def look(self, rows: Tensor) -> None:
        self._network.eval()
        outputs = self._network(self._data.inputs(rows.flatten()))
        self.outputs.index_copy_(0, self.places(rows), outputs)

    def places(self, rows: Tensor) -> Tensor:
        """In `outputs`."""
        if self._members > 1:
            rows = self._member_numbers.add(rows, alpha=self._members)
        return rows.flatten()

    def targets(self, rows: Tensor) -> Tensor:
        return self._data.targets.index_select(0, rows.flatten())

    def learnt(self) -> list[Tensor]:
        """All the tensors that `learn` writes to."""
        moments = (each for state in self._optimizer.state.values() for each in state.values())
        return [self.outputs, *self._network.parameters(), *self._network.buffers(), *moments]

    def state(self) -> State:
        moments = [self._optimizer.state.get(each, {}) for each in self._network.parameters()]
        return {"weights": self._network.state_dict(), "moments": moments}

    def restore(self, state: State) -> None:
        self._network.load_state_dict(state["weights"])
        for parameter, moments in zip(self._network.parameters(), state["moments"], strict=True):
            on_device = {name: each.to(parameter.device) for name, each in moments.items()}
            self._optimizer.state[parameter] = on_device


def _optimizer(
    settings: Training, parameters: list[nn.Parameter], rate: Tensor
) -> torch.optim.Optimizer:
    decay = settings.weight_decay
    if settings.optimizer == "sgd":
        momentum = settings.momentum
        return torch.optim.SGD(parameters, rate, momentum, weight_decay=decay, fused=True)
    adam = torch.optim.AdamW if settings.optimizer == "adamw" else torch.optim.Adam
    return adam(parameters, rate, weight_decay=decay, fused=True, capturable=rate.is_cuda)
