"""Instructions for elementwise work, on views of any layout."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import torch

from mlplab.engine.native.instructions import Code, Kernel, NoKernelError, instruction, operand
from mlplab.engine.native.kernels.elementwise import FORMS
from mlplab.engine.native.kernels.interpreter import ROW_BY_ROW, ROWS_AS_COLUMNS, ROWS_AS_LINES
from mlplab.engine.native.views import Shape, View, constant, merged, temporary

Input: TypeAlias = View | float
Dims: TypeAlias = list[tuple[int, Shape]]

_LETTERS = {
    torch.float32: "f",
    torch.float64: "d",
    torch.int64: "l",
    torch.uint8: "u",
    torch.bool: "b",
}
_SLOW = {"exp", "expm1", "log", "log1p", "tanh", "sigmoid", "erf", "sin", "cos", "adam"}


def apply(code: Code, name: str, *inputs: Input, dtype: torch.dtype | None = None) -> View:
    """The result is of the type of the first view, unless told. Numbers are taken as floats."""
    views = [x if isinstance(x, View) else constant(x, torch.float32) for x in inputs]
    result = result_for(views, dtype or views[0].dtype)
    apply_into(code, name, [result], views)
    return result


def result_for(inputs: Sequence[View], dtype: torch.dtype) -> View:
    """Laid out as PyTorch would: like the first input that is not spread."""
    shape = inputs[0].shape
    for x in inputs[1:]:
        if x.shape and x.shape != shape:
            shape = _broadcast(shape, x.shape)
    model = next((x for x in inputs if x.shape == shape and all(x.strides)), None)
    return temporary(shape, dtype, model.order if model else ())


def _broadcast(one: Shape, other: Shape) -> Shape:
    longer, shorter = (one, other) if len(one) > len(other) else (other, one)
    padded = (1,) * (len(longer) - len(shorter)) + shorter
    return tuple(b if a == 1 else a for a, b in zip(longer, padded, strict=True))


def converted(code: Code, x: Input, dtype: torch.dtype) -> View:
    if not isinstance(x, View):
        return constant(x, dtype)
    return x if x.dtype == dtype else apply(code, "copy", x, dtype=dtype)


def rearranged(code: Code, x: View, order: Sequence[int] = ()) -> View:
    """A copy with no gaps, and with its dimensions in this order."""
    copy = temporary(x.shape, x.dtype, order)
    apply_into(code, "copy", [copy], [x])
    return copy


def contiguous(code: Code, x: View) -> View:
    dims = merged([x], range(len(x.shape)))
    return x if dims in ([], [(x.numel, (1,))]) else rearranged(code, x)


def assign(code: Code, target: View, result: View) -> None:
    """Where it can, has the instruction that has just made `result` write to `target` instead."""
    if code and code[-1].buffers[0] is result.buffer and result[1:] == (0, *target[2:]):
        last, shift = code[-1], target.offset * target.dtype.itemsize
        place = last.accesses[0]._replace(offset=shift, end=last.accesses[0].end + shift)
        overlaps = (
            buffer is target.buffer and access != place
            for buffer, access in zip(last.buffers, last.accesses, strict=True)
        )
        if not any(overlaps):
            buffers, accesses = (target.buffer, *last.buffers[1:]), (place, *last.accesses[1:])
            code[-1] = last._replace(buffers=buffers, accesses=accesses)
            return
    apply_into(code, "copy", [target], [result])


def apply_into(code: Code, name: str, results: Sequence[View], inputs: Sequence[View]) -> None:
    """Whatever a kernel cannot reach as it lies goes through a copy."""
    first, count = results[0], len(results)
    if not first.numel:
        return
    order = first.order
    views = [*results, *(x.expand(first.shape) for x in inputs)]
    for n, x in enumerate(views[count:], count):
        if any(x.buffer is each.buffer and x != each for each in results):
            views[n] = rearranged(code, x, order)
    dims = _dimensions(views, order)
    steps = dims[-1][1]
    form = _form(
        name, count, tuple([view.dtype for view in views]), steps if first.numel > 1 else ()
    )
    letters = form.replace("<-", "")
    misfits = [n for n, step in enumerate(steps) if step != (letters[n] >= "a") and first.numel > 1]
    if not misfits:
        cycles = first.numel * (2 if name in _SLOW else 0.3)
        _emit(code, f"{name} {form}", views, dims, count, cycles)
    elif name == "copy" and first.dtype == views[1].dtype:
        _emit(code, "strided_copy", views, dims, 1, 2 * first.numel, first.dtype.itemsize)
    else:
        for n in misfits:
            x = views[n]
            views[n] = (
                temporary(x.shape, x.dtype, order) if n < count else rearranged(code, x, order)
            )
        apply_into(code, name, views[:count], views[count:])
        for n in (n for n in misfits if n < count):
            apply_into(code, "copy", [results[n]], [views[n]])


def _dimensions(views: Sequence[View], order: list[int]) -> Dims:
    """The outermost stays apart as the rows, so that neighbouring instructions have the same."""
    order = [dim for dim in order if views[0].shape[dim] > 1]
    dims = merged(views, order[:1]) + merged(views, order[1:])
    if len(dims) > 3 and len(dims := merged(views, order)) > 3:
        raise NoKernelError
    return dims or [(1, (0,) * len(views))]


@cache
def _form(name: str, results: int, dtypes: tuple[torch.dtype, ...], steps: Shape) -> str:
    """Of those that can be used, the one with the most inputs that are the same along a line."""
    types = "".join(_LETTERS.get(dtype, "?") for dtype in dtypes)
    usable = [
        form
        for form in FORMS[name]
        if form.lower() == f"{types[:results]}<-{types[results:]}"
        and not any(
            step and letter < "a"
            for step, letter in zip(steps, form.replace("<-", ""), strict=False)
        )
    ]
    if not usable:
        raise NoKernelError
    return max(usable, key=lambda form: sum(map(str.isupper, form)))


def _emit(
    code: Code,
    name: str,
    views: Sequence[View],
    dims: Dims,
    results: int,
    cycles: float,
    depth: int = 0,
) -> None:
    (rows, row_steps), (columns, column_steps) = dims[0], dims[-1]
    lines, line_steps = dims[1] if len(dims) == 3 else (1, row_steps)
    layout = ROW_BY_ROW if len(dims) == 3 else ROWS_AS_LINES
    if len(dims) == 1:
        layout, columns = ROWS_AS_COLUMNS, 1
    elif len(dims) == 2 and row_steps == tuple([step * columns for step in column_steps]):
        layout = ROWS_AS_COLUMNS
    steps = zip(views, row_steps, line_steps, column_steps, strict=True)
    operands = [operand(view, row, line, column, rows) for view, row, line, column in steps]
    kernel = Kernel(name, layout, lines, columns, depth)
    code.append(instruction(kernel, rows, cycles, operands, results))
