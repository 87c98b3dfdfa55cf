"""One step of training, in ordinary PyTorch. `capture` speeds it up from outside."""

import torch
from torch import Tensor, nn

from mlplab.data.dataset import Dataset
from mlplab.engine import objective
from mlplab.engine.network import linears
from mlplab.spec.experiment import Spec
from mlplab.spec.training import Training


class Step:
    def __init__(self, spec: Spec, network: nn.Module, data: Dataset) -> None:
        problem, device = spec.data.problem, data.raw.device
        self._settings = spec.train
        self._task = problem.task
        self._network = network
        self._data = data
        self._weights = [linear.weight for linear in linears(network)]
        # The CPU's kernels read the rate as a double, and CUDA's as a float.
        precision = torch.float64 if device.type == "cpu" else torch.float32
        self.rate = torch.tensor(spec.train.lr, dtype=precision, device=device)
        self._optimizer = _optimizer(spec.train, list(network.parameters()), self.rate)
        self._one = torch.ones((), device=device)
        self.outputs = torch.zeros(len(data.raw), problem.outputs, device=device)
        """The latest output for each row of the data. Scoring them waits for the epoch's end."""

    def learn(self, rows: Tensor) -> None:
        settings = self._settings
        self._network.train()
        outputs = self._network(self._data.inputs(rows, training=True))
        self.outputs.index_copy_(0, rows, outputs.detach())
        loss = objective.loss(self._task, outputs, self._data.targets.index_select(0, rows))
        if settings.l1:
            loss = loss + settings.l1 * sum(weight.abs().sum() for weight in self._weights)
        self._optimizer.zero_grad()
        # Without a gradient to start from, autograd reads the loss, so a replay must compute it.
        loss.backward(self._one)
        if settings.clip_norm:
            nn.utils.clip_grad_norm_(self._network.parameters(), settings.clip_norm)
        self._optimizer.step()

    @torch.no_grad()
    def look(self, rows: Tensor) -> None:
        self._network.eval()
        self.outputs.index_copy_(0, rows, self._network(self._data.inputs(rows)))

    def learnt(self) -> list[Tensor]:
        """All the tensors that `learn` writes to."""
        moments = (each for state in self._optimizer.state.values() for each in state.values())
        return [self.outputs, *self._network.parameters(), *self._network.buffers(), *moments]


def _optimizer(
    settings: Training, parameters: list[nn.Parameter], rate: Tensor
) -> torch.optim.Optimizer:
    decay = settings.weight_decay
    if settings.optimizer == "sgd":
        momentum = settings.momentum
        return torch.optim.SGD(parameters, rate, momentum, weight_decay=decay, fused=True)
    adam = torch.optim.AdamW if settings.optimizer == "adamw" else torch.optim.Adam
    return adam(parameters, rate, weight_decay=decay, fused=True, capturable=rate.is_cuda)
