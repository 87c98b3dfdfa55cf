"""The kernels that work element by element, each for the kinds of operand that are worth it.

A form such as `"b<-fF"` names the types of a kernel's results and inputs: `f`loat, `d`ouble,
`l`ong, `u`nsigned byte or `b`ool. A capital is an input with one value for a whole line.
"""

import operator
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from mlplab.engine.native.kernels import functions
from mlplab.engine.native.kernels.vectors import (
    BIT,
    BYTE,
    DOUBLE,
    FLOAT,
    LONG,
    Matrix,
    Value,
    each_vector,
    fma,
    load,
    loop,
    size_of,
    store,
    where,
)

_ELEMENTS = {"f": FLOAT, "d": DOUBLE, "l": LONG, "u": BYTE, "b": BIT}


def _adam(weight: Value, gradient: Value, mean: Value, square: Value, *settings: Value) -> Any:
    steps, rate, log_beta1, log_beta2, eps, l2, decay = settings
    unbias_mean, unbias_square = (-functions.expm1(steps * each) for each in (log_beta1, log_beta2))
    pull_mean, pull_square = (-functions.expm1(each) for each in (log_beta1, log_beta2))
    gradient = fma(weight, l2, gradient)
    mean = fma(gradient - mean, pull_mean, mean)
    square = fma(gradient * pull_square, gradient, square * (1 - pull_square))
    spread = fma(square.call("sqrt"), 1 / unbias_square.call("sqrt"), eps)
    return fma(mean / spread, -rate / unbias_mean, weight * (1 - rate * decay)), mean, square


_UNARY = "f<-f"
_BINARY = "f<-ff f<-fF f<-Ff"
_COMPARISON = "b<-ff b<-fF"

_KERNELS: dict[str, tuple[Callable[..., Any], str]] = {
    "copy": (
        lambda x: x,
        "f<-f f<-F f<-u f<-b f<-l f<-d d<-d d<-D d<-f l<-l l<-L l<-f u<-u b<-b b<-B b<-f",
    ),
    "add": (operator.add, f"{_BINARY} d<-dd l<-ll l<-lL"),
    "sub": (operator.sub, f"{_BINARY} d<-dd d<-dD"),
    "mul": (operator.mul, f"{_BINARY} d<-dd"),
    "div": (operator.truediv, _BINARY),
    "fma": (fma, "f<-fFf f<-fFF"),
    "remainder": (functions.remainder, "f<-fF l<-lL"),
    "maximum": (functions.maximum, "f<-ff f<-fF"),
    "minimum": (functions.minimum, "f<-ff f<-fF"),
    "eq": (operator.eq, f"{_COMPARISON} b<-ll"),
    "ne": (operator.ne, f"{_COMPARISON} b<-ll b<-lL"),
    "lt": (operator.lt, f"{_COMPARISON} b<-lL"),
    "le": (operator.le, _COMPARISON),
    "gt": (operator.gt, _COMPARISON),
    "ge": (operator.ge, _COMPARISON),
    "where": (where, "f<-bff f<-bfF f<-bFf l<-bll l<-blL"),
    "neg": (operator.neg, _UNARY),
    "abs": (abs, _UNARY),
    "sign": (lambda x: (x > 0).to(FLOAT) - (x < 0).to(FLOAT), _UNARY),
    "floor": (lambda x: x.call("floor"), f"{_UNARY} d<-d"),
    "sqrt": (lambda x: x.call("sqrt"), _UNARY),
    "rsqrt": (lambda x: 1 / x.call("sqrt"), _UNARY),
    **{
        name: (getattr(functions, name), _UNARY)
        for name in ("exp", "expm1", "log", "log1p", "tanh", "sigmoid", "erf", "sin", "cos")
    },
    # These have decompositions, but are in nearly every step.
    "relu": (lambda x: functions.at_least(x, 0), _UNARY),
    "threshold_backward": (lambda gradient, x, low: where(x <= low, 0, gradient), "f<-ffF"),
    "tanh_backward": (lambda gradient, y: gradient * fma(-y, y, 1), "f<-ff"),
    "adam": (_adam, "fff<-ffffFFFFFFF"),
}

FORMS = {name: forms.split() for name, (_, forms) in _KERNELS.items()}


def writers() -> Iterator[tuple[str, Callable[..., None]]]:
    for name, (function, _) in _KERNELS.items():
        for form in FORMS[name]:
            results, _, inputs = form.partition("<-")
            yield f"{name} {form}", partial(_write, function, results, inputs)


def _write(
    function: Callable[..., Any],
    result_types: str,
    input_types: str,
    frame: Value,
    lines: Value,
    columns: Value,
    _depth: Value,
) -> None:
    letters = result_types + input_types
    elements = [_ELEMENTS[letter.lower()] for letter in letters]
    operands = [Matrix.of(frame, number) for number in range(len(letters))]
    inputs = range(len(result_types), len(letters))
    with loop(lines) as line:
        starts = [each.address + line * each.line for each in operands]
        uniform = {n: load(starts[n], elements[n], None) for n in inputs if letters[n] < "a"}

        def body(column: Value, lanes: int, count: Value | None) -> None:
            places = [
                at + column * size_of(each) for at, each in zip(starts, elements, strict=True)
            ]
            given = (
                uniform[n].splat(lanes)
                if n in uniform
                else load(places[n], elements[n], lanes, count)
                for n in inputs
            )
            results = function(*given)
            for n, result in enumerate(results if isinstance(results, tuple) else [results]):
                store(places[n], result.to(elements[n]), count)

        each_vector(columns, body, together=2)
