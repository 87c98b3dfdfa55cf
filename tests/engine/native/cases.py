"""A case draws its tensors, and gives a function of them that must be all native."""

import math
from functools import partial

import torch
from torch.nn import functional

from tests.engine.native.comparing import CLOSE, EXACT

aten = torch.ops.aten
CASES = {}
FUNCTIONS = ["exp", "expm1", "log", "log1p", "tanh", "sigmoid", "erf", "sin", "cos"]


def case(tolerance=EXACT):
    def register(draw):
        CASES[draw.__name__] = draw, tolerance
        return draw

    return register


def _elementwise(function, kinds, special, t):
    """A capital is a tensor of one value. `#` is a Python number, and `%` a whole one."""
    shape = t.shape()

    def one(kind, is_first):
        if kind == "#":
            return t.random.choice([2.0, -0.75, 0.0, 3])
        if kind == "%":
            return t.random.choice([3, -4, 1, -1])
        if kind.isupper():
            return t.new([], kind.lower(), special=special and kind in "FD")
        own = shape if is_first else [t.random.choice([size, size, 1]) for size in shape]
        return t.new(own, kind, special=special and kind in "fd", spread=not is_first)

    return partial(function, *(one(kind, n == 0) for n, kind in enumerate(kinds)))


def elementwise(name, kinds, function=None, tolerance=EXACT, special=True):
    for each in kinds.split():
        draw = partial(_elementwise, function or getattr(aten, name), each, special)
        CASES[f"{name} {each}"] = draw, tolerance


ROUNDED = {"rtol": 5e-7, "atol": 1e-37}
for name in ["neg", "abs", "sign", "sgn", "floor", "relu", "reciprocal"]:
    elementwise(name, "f")
    elementwise(f"{name}_", "f")
for name in ["sqrt", "rsqrt", *FUNCTIONS]:
    tolerance = {"rtol": 1e-6, "atol": 1e-6} if name in ("erf", "sin", "cos") else ROUNDED
    function = getattr(aten, f"{name}_")
    elementwise(f"{name}_", "f", function, tolerance, special=name not in ("sin", "cos"))
for name in ["add", "sub", "mul", "div"]:
    elementwise(name, "ff Ff f# fl fu")
    elementwise(f"{name}_", "ff fF")
for name in ["eq", "ne", "lt", "le", "gt", "ge", "maximum", "minimum"]:
    elementwise(name, "ff fF")
for name, kinds in {
    "add": "dd df ll l%",
    "sub": "dd dD",
    "floor": "d",
    "mul": "dd fb fD",
    "eq": "ll",
    "ne": "ll l%",
    "lt": "l%",
    "rsub": "f# ff",
    "clamp": "fFF fff",
    "clamp_": "f##",
    "clamp_min": "f#",
    "clamp_max": "f#",
    "isnan": "f",
    "bitwise_not": "b",
    "logical_not": "b",
    "where": "bff bfF bFf bFF bll blL",
    "threshold_backward": "ff#",
    "clone": "f d l u b",
    "copy_": "ff fF fu fb fl fd dd dD df ll lL uu bb bB bf",
    "fill_": "f# l% fF",
    "zero_": "f b",
    "zeros_like": "f l",
    "ones_like": "f",
    "full_like": "f#",
    "nan_to_num": "f",
}.items():
    elementwise(name, kinds)
elementwise("remainder", "f% l%", special=False)
elementwise("to long", "f", lambda x: (x * 100).long(), special=False)
elementwise("contiguous", "f", lambda x: x.clone(memory_format=torch.contiguous_format).view(-1))
elementwise("convert", "l", lambda x: torch.ops.prims.convert_element_type(x, torch.float32))
elementwise("pow", "f", lambda x: (x**2, x**0.5), ROUNDED)
elementwise("alpha", "ff fF", lambda x, y: (x.add(y, alpha=3), x.sub(y, alpha=0.3)), CLOSE, False)
elementwise("tanh_backward", "ff", None, CLOSE, special=False)
elementwise("itself", "f", lambda x: x.mul_(x))
elementwise("empty", "f", lambda x: (torch.empty(x.shape).copy_(x), torch.empty_like(x).fill_(2)))
elementwise("new_zeros", "f", lambda x: (x.new_zeros(3, 5), x.new_full([9], 2, dtype=torch.int64)))
elementwise("literal", "f", lambda x: torch.tensor(2.0).add_(x.flatten()[0]))
for name in ["gelu", "silu", "elu", "softplus", "leaky_relu"]:
    elementwise(name, "f", getattr(functional, name), CLOSE, special=False)


@case()
def overlapping(t):
    size = t.size()
    x = t.new([size + 1, size + 1], special=True)
    return lambda: (x[1:].copy_(x[:-1] + x[1:]), x.copy_(x.T * 2), x[:, 0].mul_(x[0].clone()))


@case()
def cat(t):
    shape, kind = t.shape(1), t.random.choice("flb")
    dim = t.random.randrange(len(shape))
    sizes = [t.size(), t.random.choice([0, 1, shape[dim]]), shape[dim]]
    parts = [t.new([*shape[:dim], size, *shape[dim + 1 :]], kind, spread=True) for size in sizes]
    return lambda: torch.cat(parts, dim - len(shape))


@case()
def slice_backward(t):
    gradient, start = t.new(t.shape(2, 2), special=True), t.random.randrange(4)
    rows, columns = gradient.shape
    return lambda: aten.slice_backward(gradient, [rows, columns + 5], 1, start, start + columns, 1)


def _reduction(function, kind, special, t):
    shape = t.random.choice([t.shape(1), t.shape(1), [2, 2100], [300, 35]])
    x = t.new(shape, kind, special=special, spread=True)
    dims = t.random.sample(range(-len(shape), 0), t.random.randint(1, len(shape)))
    return partial(function, x, dims, keepdim=t.random.random() < 0.5)


SUMMED = {"rtol": 1e-4, "atol": 2e-3}
CASES |= {
    "sum": (partial(_reduction, torch.sum, "f", False), SUMMED),
    "count": (partial(_reduction, torch.sum, "b", False), EXACT),
    "mean": (partial(_reduction, torch.mean, "f", False), CLOSE),
    "amax": (partial(_reduction, torch.amax, "f", True), EXACT),
    "var_mean": (partial(_reduction, partial(torch.var_mean, correction=0), "f", False), CLOSE),
}


@case(CLOSE)
def sum_with_one_special_value(t):
    x = t.new(t.shape(2, 2))
    x[-1, -1] = t.random.choice([math.nan, math.inf, -math.inf])
    return lambda: (x.sum(0), x.sum(1), x.mean())


@case()
def argmax(t):
    x = t.new(t.shape(2, 2), special=t.random.random() < 0.5, spread=True)
    return lambda: (x.argmax(1), x.floor().argmax(-1, keepdim=True))


@case(CLOSE)
def softmax(t):
    x = t.new(t.shape(2, 2))
    return lambda: (x.softmax(1), x.log_softmax(0))


@case(CLOSE)
def products(t):
    lines, depth, columns = t.shape(3, 3)
    a, b = t.new([lines, depth], spread=True), t.new([depth, columns], spread=True)
    bias = t.new(t.random.choice([[], [columns], [lines, 1], [lines, columns]]))
    out = t.new([lines, columns])
    return lambda: (a @ b, torch.addmm(bias, a, b), out.addmm_(a, b))


@case(CLOSE)
def batched_products(t):
    count, (lines, depth, columns) = t.random.choice([1, 2, 5]), t.shape(3, 3)
    a, b = t.new([count, lines, depth], spread=True), t.new([count, depth, columns], spread=True)
    bias = t.new([count, 1, columns])
    return lambda: (torch.bmm(a, b), torch.baddbmm(bias, a, b))


def _indexed(t):
    x = t.new(t.shape(1, 2), t.random.choice("flub"))
    return x, t.random.randrange(x.dim())


@case()
def index_select(t):
    x, dim = _indexed(t)
    return partial(torch.index_select, x, dim, t.indices([t.size()], 0, x.shape[dim]))


@case()
def index(t):
    x, _ = _indexed(t)
    places = t.indices(t.shape(1, 2), -len(x), len(x))
    return lambda: x[places]


@case()
def gather(t):
    x, dim = _indexed(t)
    shape = [t.size() if n == dim else t.random.randint(1, size) for n, size in enumerate(x.shape)]
    return partial(torch.gather, x, dim, t.indices(shape, 0, x.shape[dim]))


@case()
def scatter(t):
    x, dim = _indexed(t)
    places = t.indices([t.random.randint(1, size) for size in x.shape], 0, x.shape[dim])
    return lambda: (x.scatter(dim, places, 1), x.scatter_(dim, places, 0))


@case()
def index_copy(t):
    x = t.new(t.shape(1, 2))
    dim = t.random.randrange(x.dim())
    places = torch.arange(x.shape[dim]).flip(0)[::2]
    values = t.new(x.index_select(dim, places).shape, special=True)
    return partial(x.index_copy_, dim, places, values)


@case()
def bernoulli(t):
    return partial(t.new(t.shape()).bernoulli_, t.random.choice([0, 1e-3, 0.3, 0.5, 0.9, 1]))


@case()
def dropout(t):
    x = t.new(t.shape(1))
    return lambda: functional.dropout(x.tanh().sign() * 2, 0.5)


@case({"rtol": 2e-7, "atol": 1e-7})
def uniform_with_rounding(t):
    """The last bit depends on whether both sides fuse the product with the sum."""
    return partial(t.new(t.shape(0, 2)).uniform_, *t.random.choice([(-0.1, 0.7), (1 / 3, 100.1)]))


@case()
def uniform(t):
    low, high = t.random.choice([(0, 1), (-1, 1), (0, 0.7), (2, 2)])
    return partial(t.new(t.shape(0, 2)).uniform_, low, high)


@case()
def randperm(t):
    return partial(torch.randperm, t.random.choice([1, 2, 623, 625, 1024, 1025, 1026, 3000]))


@case({"rtol": 1e-4, "atol": 2e-4})
def pictures(t):
    size = [t.random.choice([1, 3]), 1, t.size() + 1, t.size() + 1]
    x, matrices, aligned = t.new(size), t.new([size[0], 2, 3]), t.random.random() < 0.5

    def distort():
        grid = functional.affine_grid(matrices, size, aligned)
        return *grid.unbind(3), functional.grid_sample(x, grid, align_corners=aligned)

    return distort


def _optimizer_state(t, count):
    shapes = [t.shape(1, 2), t.shape(1, 1)]
    return [[t.new(shape, plain=True) for shape in shapes] for _ in range(count)]


@case(CLOSE)
def adam(t):
    weights, gradients, means, squares = _optimizer_state(t, 4)
    for each in squares:
        each.abs_().add_(0.01)
    steps = [torch.tensor(t.random.choice([1.0, 2.0, 50.0, 1e5])) for _ in weights]
    settings = {"lr": 0.01, "beta1": t.random.choice([0.0, 0.9]), "beta2": 0.999, "eps": 1e-8}
    settings |= {"weight_decay": t.random.choice([0.0, 0.1]), "amsgrad": False, "maximize": False}
    step = t.random.choice([torch._fused_adam_, torch._fused_adamw_])
    return lambda: step(weights, gradients, means, squares, [], steps, **settings) or ()


@case(CLOSE)
def sgd(t):
    weights, gradients, velocities = _optimizer_state(t, 3)
    momentum, nesterov = t.random.choice([(0.0, False), (0.9, False), (0.9, True)])
    settings = {"weight_decay": t.random.choice([0.0, 0.1]), "momentum": momentum, "lr": 0.1}
    settings |= {"dampening": 0.0, "nesterov": nesterov, "maximize": False, "is_first_step": False}
    lists = weights, gradients, velocities if momentum else []
    return lambda: torch._fused_sgd_(*lists, **settings) or ()
