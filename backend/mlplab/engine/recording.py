"""A CUDA graph for the CPU: note a function's tensor operations once, then only repeat them.

A small network spends nearly all its time in Python, autograd and allocation. A replay calls the
same kernels on the same memory, and pays for none of that.
"""

from typing import Any

import torch
from torch import Tensor
from torch._ops import OpOverload
from torch.utils._python_dispatch import TorchDispatchMode

from mlplab.engine.kernels import Call, Operation, bind, tensors


class _Recorder(TorchDispatchMode):
    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.operations: list[Operation] = []

    def __torch_dispatch__(self, op: OpOverload, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        result = op(*args, **kwargs)
        # A view shares the memory that it looks at, so it stays true without being repeated.
        if (
            op.namespace == "aten"
            and not op.is_view
            and op is not torch.ops.aten._unsafe_view.default
        ):
            self.operations.append(Operation(op, _alias(args), kwargs, _alias(result)))
        return result


def record(function: Call) -> Call:
    """Runs `function` once, and gives a call that repeats its effect on the same tensors."""
    with _Recorder() as recorder:
        function()
    calls = [bind(operation) for operation in _needed(recorder.operations)]

    def replay() -> None:
        for call in calls:
            call()

    return replay


def _alias(value: Any) -> Any:
    """The same memory without its history. Autograd copies a gradient that others hold on to."""
    if isinstance(value, list | tuple):
        return type(value)(map(_alias, value))
    return value.detach() if isinstance(value, Tensor) else value


def _memory(value: Any) -> set[int]:
    return {tensor.untyped_storage().data_ptr() for tensor in tensors(value)}


def _needed(operations: list[Operation]) -> list[Operation]:
    """Leaves out allocations, and results that nothing reads, such as the value of the loss."""
    read_later: set[int] = set()
    needed = []
    for operation in reversed(operations):
        op = operation.op
        if torch.Tag.data_dependent_output in op.tags:
            raise ValueError(f"{op} hands a tensor's value to Python, where a replay cannot follow")
        has_effect = op._schema.is_mutable or torch.Tag.nondeterministic_seeded in op.tags
        is_read = _memory(operation.result) & read_later
        if has_effect or (is_read and "empty" not in operation.name):
            needed.append(operation)
            read_later |= _memory([operation.args, list(operation.kwargs.values())])
    return needed[::-1]
