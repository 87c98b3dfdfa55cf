"""For one recorded operation, the cheapest call that leaves the same bits in the same memory."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import torch
from torch import Tensor
from torch._ops import OpOverload

Call = Callable[[], object]

aten = torch.ops.aten

# These have a binding in `torch` that takes `out=`, and costs half of what `torch.ops` does.
_QUICK = {"addmm", "mm", "sum", "index_select", "tanh", "sigmoid", "add", "sub", "mul", "div", "eq"}
_ARITHMETIC = {"add", "sub", "mul", "div"}
_LARGE_MASK = 2048
# Its `out=` form resizes the output on the way.
_UNSOUND_OUT = {"mse_loss"}


@dataclass(frozen=True)
class Operation:
    op: OpOverload
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    result: Any

    @property
    def name(self) -> str:
        return str(self.op.overloadpacket.__name__)


def tensors(value: Any) -> Iterator[Tensor]:
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from tensors(item)


def bind(operation: Operation) -> Call:
    return _shortcut(operation) or _as_recorded(operation)


def _shortcut(operation: Operation) -> Call | None:
    """For the few operations whose own form is much slower than an equal one."""
    result = operation.result
    match operation.op, operation.args:
        case aten.relu.default, (x,):
            return partial(torch.clamp_min, x, 0, out=result)
        case aten._to_copy.default | aten.clone.default, (x,):
            return partial(result.copy_, x)
        case aten.sum.default, (x,):
            return partial(torch.sum, x, dim=None, **operation.kwargs, out=result)
        case aten._foreach_add_.Scalar, (counters, step):
            return partial(
                torch._foreach_add_, counters, [each.new_tensor(step) for each in counters]
            )
        case aten.bernoulli_.float, (mask, *chance) if (
            mask.numel() >= _LARGE_MASK and _masks_can_be_drawn_as_integers()
        ):
            return _draw_mask(mask, *chance)
    return None


def _draw_mask(mask: Tensor, chance: float = 0.5) -> Call:
    """`bernoulli_` turns the low 53 bits of each draw into a double, one by one, to compare it."""
    draws = torch.empty_like(mask, dtype=torch.int64)
    low_bits, bound = torch.tensor(2**53 - 1), torch.tensor(math.ceil(chance * 2**53))
    return lambda: mask.copy_(draws.random_().bitwise_and_(low_bits).lt_(bound))


@cache
def _masks_can_be_drawn_as_integers() -> bool:
    """Some builds of PyTorch draw their masks through MKL instead, which is quick as it is."""
    usual, ours = torch.empty(256), torch.empty(256)
    with torch.random.fork_rng(devices=[]):
        usual.bernoulli_(0.7)
    with torch.random.fork_rng(devices=[]):
        _draw_mask(ours, 0.7)()
    return torch.equal(usual, ours)


def _as_recorded(operation: Operation) -> Call:
    op, name, kwargs, result = operation.op, operation.name, operation.kwargs, operation.result
    args = _with_tensor_operand(operation)
    if op._schema.is_mutable:
        home = Tensor if name.endswith("_") and hasattr(Tensor, name) else torch
        return partial(getattr(home, name, op), *args, **kwargs)
    if name in _QUICK:
        return partial(getattr(torch, name), *args, **kwargs, out=result)

    results = result if isinstance(result, tuple) else (result,)
    out_form, out_names = _out_form(op)
    if out_form and all(each is not None for each in results):
        return partial(out_form._op, *args, **kwargs, **dict(zip(out_names, results, strict=True)))

    def compute_and_copy() -> None:
        fresh = op._op(*args, **kwargs)
        for kept, value in zip(tensors(results), tensors(fresh), strict=True):
            kept.copy_(value)

    return compute_and_copy


def _with_tensor_operand(operation: Operation) -> tuple[Any, ...]:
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
