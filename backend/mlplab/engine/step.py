"""One step of training, in ordinary PyTorch. A `Routine` speeds it up from outside."""

import torch
from torch import Tensor, nn
from torch.nn.utils import clip_grad_norm_

from mlplab.data.dataset import Dataset
from mlplab.engine.checkpoint import State
from mlplab.engine.network import linears
from mlplab.engine.objective import Objective
from mlplab.engine.optimizers import Optimizer
from mlplab.spec.experiment import Spec


class Step:
    """`learn` and `look` take row numbers, and give the mean loss, then for classes the hits."""

    def __init__(self, spec: Spec, network: nn.Sequential, data: Dataset) -> None:
        self._objective = Objective.of(spec)
        self._settings = spec.train
        self._data = data
        self._network = network
        self._parameters = list(network.parameters())
        self._one = data.raw.new_ones((), dtype=torch.float32)
        self._optimizer = Optimizer(spec.train, self._parameters)
        self.rate = self._optimizer.rate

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
        return scores

    def look(self, rows: Tensor) -> list[Tensor]:
        return self._score(self.outputs(rows), rows)

    @torch.no_grad()
    def outputs(self, rows: Tensor) -> Tensor:
        outputs: Tensor = self._network.eval()(self._data.inputs(rows))
        return outputs

    def _score(self, outputs: Tensor, rows: Tensor) -> list[Tensor]:
        targets = self._data.targets.index_select(0, rows)
        loss = self._objective.loss(outputs, targets)
        if not self._objective.task.has_classes:
            return [loss]
        return [loss, self._objective.hits(outputs, targets).sum(dtype=torch.float32)]

    def written(self) -> list[Tensor]:
        """All the tensors that `learn` changes."""
        moments = (each for state in self._optimizer.moments for each in state.values())
        return [*self._parameters, *self._network.buffers(), *moments]

    def state(self) -> State:
        return {"weights": self._network.state_dict(), "moments": self._optimizer.moments}

    def restore(self, state: State) -> None:
        self._network.load_state_dict(state["weights"])
        for moments, saved in zip(self._optimizer.moments, state["moments"], strict=True):
            for name, value in saved.items():
                moments[name].copy_(value)
