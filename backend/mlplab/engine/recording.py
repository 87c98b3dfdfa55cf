"""A CUDA graph for the CPU: note a function's tensor operations once, then only repeat them.

A small network spends nearly all its time in Python, autograd and allocation. A replay calls the
same kernels on the same memory, and pays for none of that.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import torch
from torch import Tensor
from torch._ops import OpOverload
from torch.utils._python_dispatch import TorchDispatchMode

Call = Callable[[], object]

# These have a binding in `torch` that takes `out=`, and costs half of what `torch.ops` does.
_QUICK = {"addmm", "mm", "sum", "index_select", "tanh", "sigmoid", "add", "sub", "mul", "div", "eq"}
_ARITHMETIC = {"add", "sub", "mul", "div"}
# Its `out=` form resizes the output on the way.
_UNSOUND_OUT = {"mse_loss"}


@dataclass(frozen=True)
class _Operation:
    op: OpOverload
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    result: Any

    @property
    def name(self) -> str:
        return str(self.op.overloadpacket.__name__)


class _Recorder(TorchDispatchMode):
    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.operations: list[_Operation] = []

    def __torch_dispatch__(self, op: OpOverload, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        result = op(*args, **kwargs)
        # A view shares the memory that it looks at, so it stays true without being repeated.
        if op.namespace == "aten" and not op.is_view:
            self.operations.append(_Operation(op, _alias(args), kwargs, _alias(result)))
        return result


def record(function: Call) -> Call:
    """Runs `function` once, and gives a call that repeats its effect on the same tensors."""
    with _Recorder() as recorder:
        function()
    calls = [_bind(operation) for operation in _needed(recorder.operations)]

    def replay() -> None:
        for call in calls:
            call()

    return replay


def _alias(value: Any) -> Any:
    """The same memory without its history. Autograd copies a gradient that others hold on to."""
    if isinstance(value, list | tuple):
        return type(value)(map(_alias, value))
    return value.detach() if isinstance(value, Tensor) else value


def _tensors(value: Any) -> Iterator[Tensor]:
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _tensors(item)


def _memory(value: Any) -> set[int]:
    return {tensor.untyped_storage().data_ptr() for tensor in _tensors(value)}


def _needed(operations: list[_Operation]) -> list[_Operation]:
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


def _bind(operation: _Operation) -> Call:
    """The cheapest call that puts the operation's result where it was put before."""
    op, name, kwargs, result = operation.op, operation.name, operation.kwargs, operation.result
    args = _with_tensor_operand(operation)
    if op._schema.is_mutable:
        home = Tensor if name.endswith("_") and hasattr(Tensor, name) else torch
        return partial(getattr(home, name, op), *args, **kwargs)
    if name == "relu":  # Its own `out=` form computes a new tensor and copies that.
        return partial(torch.clamp_min, *args, 0, out=result)
    if name in ("_to_copy", "clone"):
        return partial(result.copy_, args[0])
    if op is torch.ops.aten.sum.default:
        return partial(torch.sum, *args, dim=None, **kwargs, out=result)
    if name in _QUICK:
        return partial(getattr(torch, name), *args, **kwargs, out=result)

    results = result if isinstance(result, tuple) else (result,)
    out_form, out_names = _out_form(op)
    if out_form and all(each is not None for each in results):
        return partial(out_form._op, *args, **kwargs, **dict(zip(out_names, results, strict=True)))

    def compute_and_copy() -> None:
        fresh = op._op(*args, **kwargs)
        for kept, value in zip(_tensors(results), _tensors(fresh), strict=True):
            kept.copy_(value)

    return compute_and_copy


def _with_tensor_operand(operation: _Operation) -> tuple[Any, ...]:
    """PyTorch would wrap a Python number in a tensor, and convert that, on every call."""
    match operation.args:
        case Tensor() as x, int() | float() as number if (
            operation.name.rstrip("_") in _ARITHMETIC and x.is_floating_point()
        ):
            return x, torch.tensor(number, dtype=x.dtype)
    return operation.args


@cache
def _out_form(op: OpOverload) -> tuple[OpOverload | None, list[str]]:
    """The overload that takes the same arguments and then its outputs, with their names."""
    wanted = [(each.name, str(each.type)) for each in op._schema.arguments]
    if op.overloadpacket.__name__ not in _UNSOUND_OUT:
        for overload in op.overloadpacket.overloads():
            form = getattr(op.overloadpacket, overload)
            arguments = form._schema.arguments
            outs = [each.name for each in arguments if each.is_out]
            if outs and [(a.name, str(a.type)) for a in arguments if not a.is_out] == wanted:
                return form, outs
    return None, []
