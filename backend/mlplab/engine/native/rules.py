"""The ATen operations that have instructions of their own. PyTorch decomposes the rest into these.

A rule takes the code to add to, then the operation's arguments, with views for tensors. It is not
used for arguments that it does not name. An operation in place has the rule of its plain form.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeVar

import numpy as np
import torch
from torch.nn import functional

from mlplab.engine.native import primitives
from mlplab.engine.native.instructions import Code
from mlplab.engine.native.pointwise import (
    Input,
    apply,
    apply_into,
    contiguous,
    converted,
    rearranged,
    result_for,
)
from mlplab.engine.native.primitives import require
from mlplab.engine.native.views import View, constant, fixed, temporary

Rule = TypeVar("Rule", bound=Callable[..., Any])
Dims = Sequence[int] | int | None

FLOAT = torch.float32
RULES: dict[str, Callable[..., Any]] = {}


def _rule(*names: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        RULES.update(dict.fromkeys(names, rule))
        return rule

    return register


# Arithmetic


def _promoted(code: Code, one: Input, other: Input) -> list[View]:
    kinds: list[Any] = [
        (x.dtype, bool(x.shape)) if isinstance(x, View) else type(x) for x in (one, other)
    ]
    dtype = _result_type(*kinds)
    return [converted(code, x, dtype) for x in (one, other)]


@cache
def _result_type(*kinds: Any) -> torch.dtype:
    one, other = (
        torch.ones([1] * kind[1], dtype=kind[0]) if isinstance(kind, tuple) else kind(1)
        for kind in kinds
    )
    return torch.result_type(one, other)


def _unary(name: str, code: Code, x: View) -> View:
    return apply(code, name, x)


def _binary(name: str, code: Code, x: Input, y: Input) -> View:
    return apply(code, name, *_promoted(code, x, y))


def _comparison(name: str, code: Code, x: View, y: Input) -> View:
    return apply(code, name, *_promoted(code, x, y), dtype=torch.bool)


def _by_kernel_of_same_name(rule: Callable[..., View], names: str) -> None:
    RULES.update({name: partial(rule, name) for name in names.split()})


_by_kernel_of_same_name(_unary, "neg abs sign floor sqrt rsqrt relu")
_by_kernel_of_same_name(_unary, "exp expm1 log log1p tanh sigmoid erf sin cos")
_by_kernel_of_same_name(_binary, "mul div remainder maximum minimum tanh_backward")
_by_kernel_of_same_name(_comparison, "eq ne lt le gt ge")
RULES |= {"sgn": RULES["sign"], "clamp_min": RULES["maximum"], "clamp_max": RULES["minimum"]}


@_rule("add")
def _add(code: Code, x: Input, y: Input, alpha: float = 1) -> View:
    if alpha == 1:
        return _binary("add", code, x, y)
    x, y = _promoted(code, x, y)
    if x.dtype == FLOAT:
        return apply(code, "fma", y, alpha, x)
    return _binary("add", code, x, _binary("mul", code, y, alpha))


@_rule("sub")
def _sub(code: Code, x: Input, y: Input, alpha: float = 1) -> View:
    return _binary("sub", code, x, y) if alpha == 1 else _add(code, x, y, -alpha)


@_rule("rsub")
def _rsub(code: Code, x: View, y: Input, alpha: float = 1) -> View:
    return _sub(code, y, x, alpha)


@_rule("reciprocal")
def _reciprocal(code: Code, x: View) -> View:
    return _binary("div", code, 1, x)


@_rule("pow")
def _power(code: Code, x: View, exponent: float) -> View:
    require(isinstance(x, View) and x.dtype == FLOAT and exponent in (0.5, 2))
    return apply(code, "mul", x, x) if exponent == 2 else apply(code, "sqrt", x)


@_rule("clamp")
def _clamp(code: Code, x: View, min: Input | None = None, max: Input | None = None) -> View:
    x = x if min is None else _binary("maximum", code, x, min)
    return x if max is None else _binary("minimum", code, x, max)


@_rule("isnan")
def _is_nan(code: Code, x: View) -> View:
    return _comparison("ne", code, x, x)


@_rule("bitwise_not", "logical_not")
def _not(code: Code, x: View) -> View:
    require(x.dtype == torch.bool)
    return _comparison("eq", code, x, 0.0)


@_rule("where")
def _where(code: Code, condition: View, x: Input, y: Input) -> View:
    x, y = _promoted(code, x, y)
    return apply(code, "where", condition, x, y, dtype=x.dtype)


@_rule("threshold_backward")
def _threshold_backward(code: Code, gradient: View, x: View, threshold: float) -> View:
    return apply(code, "threshold_backward", gradient, x, threshold)


# Making and copying


@_rule("_to_copy", "clone", "convert_element_type", "lift_fresh")
def _copy_of(
    code: Code, x: View, dtype: torch.dtype | None = None, memory_format: object = None, **_: Any
) -> View:
    if memory_format == torch.contiguous_format:
        return rearranged(code, converted(code, x, dtype or x.dtype))
    return apply(code, "copy", x, dtype=dtype)


@_rule("copy_", "fill_", "zero_")
def _copy_into(code: Code, target: View, x: Input = 0, non_blocking: bool = False) -> View:
    apply_into(code, "copy", [target], [x if isinstance(x, View) else constant(x, target.dtype)])
    return target


@_rule("empty_like")
def _empty_like(code: Code, x: View, dtype: torch.dtype | None = None, **options: Any) -> View:
    if options.get("memory_format") == torch.contiguous_format:
        return temporary(x.shape, dtype or x.dtype)
    return result_for([x], dtype or x.dtype)


@_rule("full_like", "zeros_like")
def _full_like(code: Code, x: View, value: float = 0, **options: Any) -> View:
    return _copy_into(code, _empty_like(code, x, **options), value)


RULES["ones_like"] = partial(_full_like, value=1)


@_rule("empty")
def _empty(code: Code, shape: Sequence[int], dtype: torch.dtype | None = None, **_: Any) -> View:
    return temporary(shape, dtype or FLOAT)


@_rule("new_full", "new_zeros")
def _new_full(code: Code, x: View, shape: Sequence[int], value: float = 0, **options: Any) -> View:
    return _copy_into(code, temporary(shape, options.get("dtype", x.dtype)), value)


@_rule("cat")
def _cat(code: Code, parts: Sequence[View], dim: int = 0) -> View:
    first, start = parts[0], 0
    require(len({(part.dtype, len(part.shape)) for part in parts}) == 1)
    dim %= len(first.shape)
    require(len({part.narrow(dim, 0, 0).shape for part in parts}) == 1)
    whole = first.narrow(dim, 0, sum(part.shape[dim] for part in parts))
    out = temporary(whole.shape, whole.dtype)
    for part in parts:
        _copy_into(code, out.narrow(dim, start, part.shape[dim]), part)
        start += part.shape[dim]
    return out


@_rule("slice_backward")
def _slice_backward(
    code: Code, gradient: View, shape: Sequence[int], dim: int, start: int, _end: int, step: int
) -> View:
    require(step == 1 and start >= 0 and dim >= 0)
    out = _new_full(code, gradient, shape)
    _copy_into(code, out.narrow(dim, start, gradient.shape[dim]), gradient)
    return out


# Products and reductions

RULES |= {"mm": primitives.product, "bmm": primitives.product}


@_rule("addmm", "baddbmm")
def _product_with_bias(code: Code, bias: View, a: View, b: View) -> View:
    return primitives.product(code, a, b, bias)


def _listed(x: View, dims: Dims) -> list[int]:
    dims = [dims] if isinstance(dims, int) else dims
    return [dim % len(x.shape) for dim in dims or range(len(x.shape))] if x.shape else []


def _squeezed(x: View, dims: list[int], keepdim: bool) -> View:
    return x if keepdim else x.permute([dim for dim in range(len(x.shape)) if dim not in dims])


@_rule("amax")
def _amax(code: Code, x: View, dim: Dims = None, keepdim: bool = False) -> View:
    dims = _listed(x, dim)
    return _squeezed(primitives.reduce(code, "amax", x, dims), dims, keepdim)


@_rule("sum")
def _sum(
    code: Code, x: View, dim: Dims = None, keepdim: bool = False, dtype: torch.dtype | None = None
) -> View:
    is_count = x.dtype == torch.bool and x.numel <= 2**24  # Floats count that far exactly.
    require(is_count or (x.dtype == FLOAT and dtype in (None, FLOAT)))
    dims = _listed(x, dim)
    total = primitives.reduce(code, "sum", converted(code, x, FLOAT), dims)
    total = converted(code, total, dtype or (torch.int64 if is_count else FLOAT))
    return _squeezed(total, dims, keepdim)


@_rule("mean")
def _mean(code: Code, x: View, dim: Dims = None, keepdim: bool = False) -> View:
    total = _sum(code, x, dim, keepdim)
    return apply(code, "div", total, x.numel // total.numel)


@_rule("var_mean")
def _var_mean(
    code: Code, x: View, dim: Dims = None, correction: float | None = None, keepdim: bool = False
) -> tuple[View, View]:
    """The older form has `unbiased` in the place of the correction, and means the same by it."""
    require(not isinstance(dim, bool))
    mean = _mean(code, x, dim, keepdim=True)
    squares = _sum(code, _power(code, apply(code, "sub", x, mean), 2), dim, keepdim)
    freedom = max(0, x.numel // mean.numel - (1 if correction is None else correction))
    return apply(code, "div", squares, freedom), _squeezed(mean, _listed(x, dim), keepdim)


@_rule("argmax")
def _argmax(code: Code, x: View, dim: int | None = None, keepdim: bool = False) -> View:
    require(dim in (1, -1))
    return _squeezed(primitives.argmax(code, x), [1], keepdim)


# Indexing


def _spread(index: View, dim: int, like: View) -> View:
    """A list of places along one dimension, as `gather` and `scatter` take it."""
    require(len(index.shape) == 1 and like.shape)
    strides = [index.strides[0] * (each == dim) for each in range(len(like.shape))]
    return index.restride(like.narrow(dim, 0, index.numel).shape, strides)


@_rule("index_select")
def _index_select(code: Code, x: View, dim: int, index: View) -> View:
    return _gather(code, x, dim, _spread(index, dim % max(1, len(x.shape)), x))


@_rule("index_copy_")
def _index_copy(code: Code, target: View, dim: int, index: View, x: View) -> View:
    require(dim >= 0)
    primitives.scatter(code, target, dim, _spread(index, dim, x), x)
    return target


@_rule("gather")
def _gather(code: Code, x: View, dim: int, index: View) -> View:
    require(x.shape)
    return primitives.gather(code, x, dim % len(x.shape), index)


@_rule("scatter")
def _scatter(code: Code, x: View, dim: int, index: View, value: float) -> View:
    require(x.shape and not isinstance(value, View))
    out, values = rearranged(code, x), constant(value, x.dtype).expand(index.shape)
    primitives.scatter(code, out, dim % len(x.shape), index, values)
    return out


@_rule("index")
def _index(code: Code, x: View, indices: Sequence[View | None]) -> View:
    index = indices[0]
    require(len(indices) == 1 and index and index.dtype == torch.int64)
    assert index
    is_from_end = _comparison("lt", code, index, 0)
    places = contiguous(code, _where(code, is_from_end, _add(code, index, x.shape[0]), index))
    found = _index_select(code, x, 0, places.restride([places.numel], [1]))
    return temporary((*index.shape, *x.shape[1:]), x.dtype)._replace(buffer=found.buffer)


# Random numbers


@_rule("bernoulli_")
def _bernoulli(code: Code, x: View, p: float = 0.5) -> View:
    require(x.dtype == FLOAT and not isinstance(p, View) and 0 <= p <= 1)
    return primitives.draw(code, "bernoulli", x, math.ceil(p * 2**53))


@_rule("uniform_")
def _uniform(code: Code, x: View, low: float = 0, high: float = 1) -> View:
    """PyTorch rounds the ends first, and never gives the upper one."""
    require(x.dtype == FLOAT and low <= high)
    span = float(np.float32(high) - np.float32(low))
    drawn = apply(code, "fma", primitives.draw(code, "uniform", x), span, low)
    return _where(code, _comparison("eq", code, drawn, high), low, drawn)


@_rule("randperm")
def _permutation(code: Code, count: int, device: object = None, pin_memory: object = None) -> View:
    require(count < 2**32 // 20)  # Past that, PyTorch draws otherwise.
    return primitives.draw(code, "permutation", temporary([count], torch.int64))


# Pictures


@_rule("affine_grid_generator")
def _affine_grid(code: Code, matrices: View, size: Sequence[int], align_corners: bool) -> View:
    """With all the x of a picture side by side, and then all the y."""
    require(len(size) == 4)
    rows, _, height, width = size
    plain = functional.affine_grid(torch.eye(2, 3)[None], [1, 1, height, width], align_corners)
    xs, ys = (fixed(each.contiguous()) for each in plain.view(-1, 2).T)
    grid = temporary((rows, 2, height * width), FLOAT)
    per_x, per_y, shift = (matrices.narrow(2, column, 1) for column in range(3))
    apply_into(code, "fma", [grid], [xs, per_x, apply(code, "fma", ys, per_y, shift)])
    return grid.restride((rows, height, width, 2), (2 * height * width, width, 1, height * width))


@_rule("grid_sampler_2d")
def _grid_sample(
    code: Code, pictures: View, grid: View, mode: int, padding: int, align_corners: bool
) -> View:
    require(pictures.shape[1] == 1 and mode == padding == 0)
    _, _, height, width = pictures.shape
    places = []
    for axis, side in enumerate((width, height)):
        shares = _squeezed(grid.narrow(3, axis, 1), [3], keepdim=False)
        places.append(apply(code, "fma", shares, (side - align_corners) / 2, (side - 1) / 2))
    grey = _squeezed(pictures, [1], keepdim=False)
    return primitives.sample_pictures(code, grey, *places).unsqueeze(1)


# PyTorch's fused optimizers, which have no decompositions


def _fused_adam(
    is_decoupled: bool,
    code: Code,
    *lists: Sequence[View],
    lr: Input,
    beta1: float,
    beta2: float,
    weight_decay: float,
    eps: float,
    amsgrad: bool,
    maximize: bool,
) -> None:
    require(not (amsgrad or maximize))
    logs = [math.log(beta) if beta else -math.inf for beta in (beta1, beta2)]
    decays = (0, weight_decay) if is_decoupled else (weight_decay, 0)
    settings = [converted(code, each, FLOAT) for each in (lr, *logs, eps, *decays)]
    for weight, gradient, mean, square, steps in zip(*lists[:4], lists[5], strict=True):
        inputs = [weight, gradient, mean, square, steps, *settings]
        apply_into(code, "adam", [weight, mean, square], inputs)


RULES |= {"_fused_adam_": partial(_fused_adam, False), "_fused_adamw_": partial(_fused_adam, True)}


@_rule("_fused_sgd_")
def _fused_sgd(
    code: Code,
    weights: Sequence[View],
    gradients: Sequence[View],
    velocities: Sequence[View],
    *,
    weight_decay: float,
    momentum: float,
    lr: Input,
    dampening: float,
    nesterov: bool,
    maximize: bool,
    is_first_step: bool,
) -> None:
    require(not (dampening or maximize or (momentum and is_first_step)))
    downhill = apply(code, "neg", converted(code, lr, FLOAT))
    for n, (weight, direction) in enumerate(zip(weights, gradients, strict=True)):
        if weight_decay:
            direction = _add(code, direction, weight, weight_decay)
        if momentum:
            velocity = velocities[n]
            apply_into(code, "fma", [velocity], [velocity, constant(momentum, FLOAT), direction])
            direction = _add(code, direction, velocity, momentum) if nesterov else velocity
        apply_into(code, "fma", [weight], [direction, downhill, weight])
