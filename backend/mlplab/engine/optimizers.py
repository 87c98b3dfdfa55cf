"""PyTorch's optimizers, with the rate and all their state in tensors that a routine can follow."""

import warnings
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from mlplab.engine.checkpoint import State
from mlplab.spec.training import Training


class Optimizer:
    def __init__(self, settings: Training, parameters: list[nn.Parameter]) -> None:
        self._record = record = settings.optimizer_record
        like = parameters[0].detach()
        # The CPU's fused kernels read the rate as a double. All else works with a float.
        is_double = record.is_fused and like.is_cpu
        self.rate = like.new_zeros((), dtype=torch.float64 if is_double else torch.float32)
        form = {"fused": True} if record.is_fused else {"foreach": False}
        options = settings.optimizer_options | form | {"lr": self.rate}
        self._optimizer = getattr(torch.optim, record.module)(parameters, **options)
        (group,) = self._optimizer.param_groups
        if "capturable" in group:
            group["capturable"] = like.is_cuda
        self.moments = self._make_moments(parameters)
        """The state of each parameter."""
        self.start_over()

    def start_over(self) -> None:
        for state in self.moments:
            for name, tensor in state.items():
                tensor.fill_(self._record.first_state.get(name, 0))

    def step(self) -> None:
        with nullcontext() if self._record.is_fused else _NumbersStayTensors():
            self._optimizer.step()
        self._optimizer.zero_grad()

    def _make_moments(self, parameters: list[nn.Parameter]) -> list[State]:
        """An optimizer makes its tensors in its first step. One at a rate of 0 does no more."""
        for parameter in parameters:
            parameter.grad = torch.zeros_like(parameter)
        with warnings.catch_warnings(action="ignore"):  # That this step is not being captured.
            self.step()
        moments: list[State] = [self._optimizer.state.get(each, {}) for each in parameters]
        for state in moments:
            for name, tensor in state.items():
                # Some count their steps on the host, where a CUDA graph would not.
                state[name] = torch.empty_like(tensor, device=self.rate.device)
        return moments


class _NumbersStayTensors(TorchFunctionMode):
    """A plain optimizer reads its rate and its count of steps as numbers.

    A recording would freeze those. Here the same arithmetic is done on their tensors.
    """

    def __torch_function__(
        self, func: Callable[..., Any], _: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        match func.__name__, args, kwargs:
            case "item", [number], _:
                return number
            case "add_", [total, term], {"alpha": Tensor() as factor}:
                return total.addcmul_(term, factor)
            case "addcdiv_", [total, above, below], {"value": Tensor() as factor}:
                return total.add_(above * factor / below)
        return func(*args, **kwargs or {})
