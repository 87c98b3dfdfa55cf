"""One step of training, in ordinary PyTorch."""

import torch
from torch import Tensor, nn

from mlplab.data.dataset import Dataset
from mlplab.engine import objective
from mlplab.engine.network import linears
from mlplab.spec.experiment import Spec
from mlplab.spec.training import Training


class Step:
    def __init__(self, spec: Spec, network: nn.Module, data: Dataset) -> None:
        self._settings = spec.train
        self._task = spec.data.problem.task
        self._network = network
        self._data = data
        self._weights = [linear.weight for linear in linears(network)]
        self._optimizer = _optimizer(spec.train, list(network.parameters()))

    def set_rate(self, rate: float) -> None:
        self._optimizer.param_groups[0]["lr"] = rate

    def learn(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Updates the weights from these rows. Gives their loss and their outputs, from before."""
        settings = self._settings
        outputs = self._network(self._data.inputs(rows, training=True))
        loss = total = objective.loss(self._task, outputs, self._data.targets[rows])
        if settings.l1:
            total = loss + settings.l1 * sum(weight.abs().sum() for weight in self._weights)
        self._optimizer.zero_grad()
        torch.autograd.backward(total)
        if settings.clip_norm:
            nn.utils.clip_grad_norm_(self._network.parameters(), settings.clip_norm)
        self._optimizer.step()
        return loss.detach(), outputs.detach()

    @torch.no_grad()
    def look(self, rows: Tensor) -> Tensor:
        outputs: Tensor = self._network(self._data.inputs(rows))
        return outputs


def _optimizer(settings: Training, parameters: list[nn.Parameter]) -> torch.optim.Optimizer:
    rate, decay = settings.lr, settings.weight_decay
    match settings.optimizer:
        case "sgd":
            return torch.optim.SGD(
                parameters, rate, momentum=settings.momentum, weight_decay=decay, fused=True
            )
        case "adam":
            return torch.optim.Adam(parameters, rate, weight_decay=decay, fused=True)
        case "adamw":
            return torch.optim.AdamW(parameters, rate, weight_decay=decay, fused=True)
