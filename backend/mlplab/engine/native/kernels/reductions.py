"""Sums and maxima of floats. The operands are the result and the input."""

import math
import operator
from collections.abc import Callable, Iterator
from functools import partial

from mlplab.engine.native.kernels.compiling import LANES
from mlplab.engine.native.kernels.functions import at_most, maximum
from mlplab.engine.native.kernels.vectors import (
    FLOAT,
    Matrix,
    Value,
    Variable,
    constant,
    each_vector,
    first_lanes,
    load,
    loop,
    only_if,
    store,
    where,
)

Combine = Callable[[Value, Value], Value]

_TERMS_AT_ONCE = 256
_LOG_LANES = LANES.bit_length() - 1


def writers() -> Iterator[tuple[str, Callable[..., None]]]:
    for name, combine, neutral in [("sum", operator.add, 0), ("amax", maximum, -math.inf)]:
        yield f"{name} along", partial(_along, combine, neutral)
        yield f"{name} across", partial(_across, combine, neutral)


def _along(
    combine: Combine, neutral: float, frame: Value, lines: Value, _columns: Value, depth: Value
) -> None:
    """Each line's result is of `depth` floats that lie side by side."""
    out, x = Matrix.of(frame, 0), Matrix.of(frame, 1)
    nothing = constant(frame.builder, FLOAT, neutral, LANES)
    whole = depth & -LANES
    with loop(lines) as line:
        start = x.address + line * x.line
        total = Variable(_fold(combine, nothing, start, start.like(4 * LANES), whole >> _LOG_LANES))
        with only_if(whole < depth):
            rest = load(start + 4 * whole, FLOAT, count=depth - whole)
            total.set(combine(total.get(), where(first_lanes(depth - whole), rest, nothing)))
        store(out.address + line * out.line, total.get().folded(combine))


def _across(
    combine: Combine, neutral: float, frame: Value, _lines: Value, columns: Value, depth: Value
) -> None:
    """Each column's result is of `depth` floats that lie a line apart."""
    out, x = Matrix.of(frame, 0), Matrix.of(frame, 1)

    def body(column: Value, lanes: int, count: Value | None) -> None:
        nothing = constant(frame.builder, FLOAT, neutral, lanes)
        total = _fold(combine, nothing, x.address + 4 * column, x.line, depth, count)
        store(out.address + 4 * column, total, count)

    each_vector(columns, body, together=4)


def _fold(
    combine: Combine,
    nothing: Value,
    start: Value,
    stride: Value,
    count: Value,
    columns: Value | None = None,
) -> Value:
    """In two levels, so that a long sum does not lose its late terms to rounding."""
    total = Variable(nothing)
    with loop(count, _TERMS_AT_ONCE) as first:
        part = Variable(nothing)
        with loop(at_most(first + _TERMS_AT_ONCE, count), start=first) as term:
            part.set(
                combine(part.get(), load(start + term * stride, FLOAT, nothing.lanes, columns))
            )
        total.set(combine(total.get(), part.get()))
    return total.get()
