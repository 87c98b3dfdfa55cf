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
from mlplab.spec.training import Training


class Descent:
    """What follows the loss: the L1 penalty, the gradients, their clipping and the optimizer."""

    def __init__(self, settings: Training, network: nn.Sequential) -> None:
        self._settings = settings
        self._weights = [linear.weight for linear in linears(network)]
        self._parameters = list(network.parameters())
        self._one = self._parameters[0].new_ones(())
        self.optimizer = Optimizer(settings, self._parameters)

    def find_gradients(self, loss: Tensor) -> Tensor | None:
        """For the optimizer's step. Where they are clipped, gives their length before that."""
        settings = self._settings
        if settings.l1:
            loss = loss + settings.l1 * sum(weight.abs().sum() for weight in self._weights)
        loss.backward(self._one)
        return clip_grad_norm_(self._parameters, settings.clip_norm) if settings.clip_norm else None

    def restore(self, state: list[State]) -> None:
        for moments, saved in zip(self.optimizer.moments, state, strict=True):
            for name, value in saved.items():
                moments[name].copy_(value)


class Step:
    """`learn` and `look` take row numbers, and give the mean loss, then for classes the hits."""

    def __init__(self, spec: Spec, network: nn.Sequential, data: Dataset) -> None:
        self._objective = Objective.of(spec)
        self._data = data
        self._network = network
        self._descent = Descent(spec.train, network)
        self._optimizer = self._descent.optimizer
        self.rate = self._optimizer.rate

    def learn(self, rows: Tensor) -> list[Tensor]:
        self._network.train()
        outputs = self._network(self._data.inputs(rows, training=True))
        loss, *_ = scores = self._score(outputs, rows)
        self._descent.find_gradients(loss)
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
        return [*self._network.parameters(), *self._network.buffers(), *moments]

    def start_over(self, first: nn.Sequential) -> nn.Sequential:
        """Gives its own network, now with the weights of `first` and an optimizer as new."""
        self._network.load_state_dict(first.state_dict())
        self._optimizer.start_over()
        return self._network

    def state(self) -> State:
        return {"weights": self._network.state_dict(), "moments": self._optimizer.moments}

    def restore(self, state: State) -> None:
        self._network.load_state_dict(state["weights"])
        self._descent.restore(state["moments"])
