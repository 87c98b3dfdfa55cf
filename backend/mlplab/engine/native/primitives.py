"""Instructions for the kernels that are not elementwise."""

import math
from collections.abc import Iterable

import torch

from mlplab.engine.native.instructions import (
    BAD_INDEX,
    GENERATOR,
    Code,
    Kernel,
    NoKernelError,
    Operand,
    instruction,
    operand,
)
from mlplab.engine.native.kernels.compiling import IS_X86
from mlplab.engine.native.kernels.interpreter import ROW_BY_ROW, ROWS_AS_COLUMNS, ROWS_AS_LINES
from mlplab.engine.native.kernels.library import sgemm_address
from mlplab.engine.native.pointwise import apply, contiguous, rearranged
from mlplab.engine.native.views import View, constant, fixed, merged, temporary

_COLUMNS_WORTH_A_COPY = 128
_SMALL_MATRIX = 32_768
LEAST_PRODUCTS_FOR_THE_LIBRARY = math.inf if IS_X86 else 100_000
"""Our own kernel is used for large matrices only where it has been measured to be quicker."""


def require(condition: object) -> None:
    if not condition:
        raise NoKernelError


def _by_rows(view: View) -> Operand:
    """Of `[rows, columns]` or `[rows, lines, columns]`."""
    return operand(view, view.strides[0], view.strides[-2], view.strides[-1], view.shape[0])


def _by_columns(view: View) -> Operand:
    line, column = view.strides
    return operand(view, column, line, column, view.shape[1])


def product(code: Code, a: View, b: View, bias: View | None = None) -> View:
    """Of two matrices, or of two batches of them."""
    require({each.dtype for each in (a, b, bias or a)} == {torch.float32} and a.numel and b.numel)
    require((*a.shape[:-2], a.shape[-1]) == b.shape[:-1])
    out = temporary((*a.shape[:-1], b.shape[-1]), a.dtype)
    (lines, depth), columns = a.shape[-2:], b.shape[-1]
    bias = (bias or fixed(torch.zeros(columns))).expand(out.shape)
    if columns == 1:
        b = b.restride(b.shape, (*b.strides[:-1], 1))
    elif bias.strides[-1] != 1:
        bias = rearranged(code, bias)
    if columns >= _COLUMNS_WORTH_A_COPY and a.strides[-1] > 16:
        a = rearranged(code, a)
    cycles = a.numel * (columns + 7 & -8) / 14
    if len(out.shape) == 3:
        kernel, rows = Kernel("product", ROW_BY_ROW, lines, columns, depth), out.shape[0]
        operands = [_by_rows(each) for each in (out, a, b, bias)]
    elif b.numel > max(_SMALL_MATRIX, a.numel + out.numel):
        # Cut by columns, each thread reads only its own part of a large matrix of weights.
        kernel, rows = Kernel("product", ROWS_AS_COLUMNS, lines, 1, depth), columns
        operands = [_by_columns(out), operand(a, 0, *a.strides), _by_columns(b), _by_columns(bias)]
    else:
        kernel, rows = Kernel("product", ROWS_AS_LINES, lines, columns, depth), lines
        operands = [_by_rows(out), _by_rows(a), operand(b, 0, *b.strides), _by_rows(bias)]
    if lines * depth * columns >= LEAST_PRODUCTS_FOR_THE_LIBRARY and all(map(_suits_blas, (a, b))):
        kernel = kernel._replace(name="library_product")
        operands.append(operand(constant(sgemm_address(), torch.int64)))
    code.append(instruction(kernel, rows, cycles, operands))
    return out


def _suits_blas(x: View) -> bool:
    (lines, columns), (line, column) = x.shape[-2:], x.strides[-2:]
    return min(lines, columns) > 1 and (
        (column == 1 and line >= columns) or (line == 1 and column >= lines)
    )


def reduce(code: Code, name: str, x: View, dims: Iterable[int]) -> View:
    """Keeps the dimensions, with a size of 1."""
    require(x.dtype == torch.float32 and x.numel)
    result = x
    for dim in sorted(dims, key=x.strides.__getitem__):
        if x.shape[dim] > 1:
            result = _reduce_one(code, name, result, dim)
    return apply(code, "copy", x) if result is x else result


def _reduce_one(code: Code, name: str, x: View, dim: int) -> View:
    depth, step = x.shape[dim], x.strides[dim]
    out = temporary(x.narrow(dim, 0, 1).shape, x.dtype)
    kept = merged([out, x], range(len(x.shape))) or [(1, (1, 0))]
    (rows, (out_row, x_row)), (inner, (_, x_inner)) = kept[0], kept[-1]
    if len(kept) > 2 or 1 not in (step, x_inner):
        return _reduce_one(code, name, rearranged(code, x), dim)
    is_flat = len(kept) == 1
    if step == 1:
        kernel = Kernel(f"{name} along", ROWS_AS_LINES if is_flat else ROW_BY_ROW, inner, 1, depth)
    else:
        layout, columns = (ROWS_AS_COLUMNS, 1) if is_flat else (ROW_BY_ROW, inner)
        kernel = Kernel(f"{name} across", layout, 1, columns, depth)
    line = x_inner if step == 1 else step
    operands = [operand(out, out_row, 1, 1, rows), operand(x, x_row, line, 1, rows)]
    code.append(instruction(kernel, rows, 0.4 * x.numel, operands))
    return out


def argmax(code: Code, x: View) -> View:
    """Of each row of a matrix, as a column."""
    require(x.dtype == torch.float32 and len(x.shape) == 2 and x.numel)
    out = temporary((x.shape[0], 1), torch.int64)
    kernel = Kernel("argmax", ROWS_AS_LINES, depth=x.shape[1])
    code.append(instruction(kernel, x.shape[0], 3 * x.numel, [_by_rows(out), _by_rows(x)]))
    return out


def gather(code: Code, x: View, dim: int, index: View) -> View:
    out = temporary(index.shape, x.dtype)
    _move_indexed(code, "gather", out, x, dim, index)
    return out


def scatter(code: Code, out: View, dim: int, index: View, x: View) -> None:
    _move_indexed(code, "scatter", out, x, dim, index)


def _move_indexed(code: Code, name: str, out: View, x: View, dim: int, index: View) -> None:
    if not index.numel:
        return
    require(0 < len(index.shape) <= 2 and index.dtype == torch.int64)
    require(x.dtype.itemsize in (1, 4, 8) and x.buffer is not out.buffer)
    require(x.dtype == out.dtype and len(x.shape) == len(out.shape) == len(index.shape))
    views, indexed = [out, x, index], name == "gather"
    if len(index.shape) == 1:
        views = [view.unsqueeze(1) for view in views]
    if name == "scatter" and dim == 0:  # Else two threads might write to one place.
        views, dim = [view.permute((1, 0)) for view in views], 1
    (rows, columns), operands = views[2].shape, []
    for n, view in enumerate(views):
        shape, steps = [rows, columns], list(view.strides)
        if n == indexed:
            shape[dim], steps[dim] = view.shape[dim], 0
        require(shape[0] <= view.shape[0] and shape[1] <= view.shape[1])
        touched = view.restride(shape, view.strides)
        operands.append(operand(touched, steps[0], steps[0], steps[1], rows))
    size = x.dtype.itemsize
    reach = views[indexed].shape[dim], views[indexed].strides[dim] * size
    operands += [operand(BAD_INDEX), operand(constant(reach, torch.int64))]
    kernel = Kernel(name, ROWS_AS_LINES, columns=columns, depth=size)
    cycles = rows * (20 + columns * (4 if views[2].strides[1] else 0.2))
    code.append(instruction(kernel, rows, cycles, operands))


def draw(code: Code, name: str, like: View, depth: int = 0) -> View:
    """In the order of its memory, as PyTorch does."""
    out = temporary(like.shape, like.dtype, like.order)
    kernel = Kernel(name, ROWS_AS_LINES, columns=out.numel, depth=depth)
    code.append(instruction(kernel, 1, 3 * out.numel, [operand(out), operand(GENERATOR)], 2))
    return out


def sample_pictures(code: Code, pictures: View, xs: View, ys: View) -> View:
    """All are `[rows, height, width]`."""
    require(pictures.dtype == torch.float32 and pictures.shape == xs.shape)
    require(min(pictures.shape[1:]) >= 2 and pictures.numel // pictures.shape[0] < 2**23)
    out = temporary(pictures.shape, pictures.dtype)
    operands = [_by_rows(contiguous(code, each)) for each in (out, pictures, xs, ys)]
    kernel = Kernel("sample_picture", ROW_BY_ROW, *out.shape[1:])
    code.append(instruction(kernel, out.shape[0], 4 * out.numel, operands))
    return out
