"""The innermost loops of a matrix product: `out = start + a @ b`, where `b` is a narrow panel."""

from collections.abc import Callable

from mlplab.engine.native.kernels.compiling import LANES, REGISTERS
from mlplab.engine.native.kernels.functions import at_most
from mlplab.engine.native.kernels.vectors import (
    FLOAT,
    INT,
    LONG,
    Value,
    Variable,
    constant,
    fma,
    for_numba,
    load,
    loop,
    only_if,
    store,
)

_VECTORS = REGISTERS // 8
WIDTH = _VECTORS * LANES
"""Of a panel. Six lines of results that wide fill three quarters of the registers."""
SPARSE_WIDTH = 8 * LANES


def _tile(height: int, vectors: int, *, is_ragged: bool = False) -> Callable[..., None]:
    """Multiplies some lines of `a` by a panel, `height` lines of results at a time, in registers.

    Each result adds up its terms in order, so it is the same in a tile of any shape.
    """

    def multiply(lines: Value, columns: Value, depth: Value, *places: Value) -> None:
        out, out_line, a, a_line, a_column, b, b_line, start, start_line = places
        offsets = range(0, 4 * LANES * vectors, 4 * LANES)
        counts = [None] * (vectors - 1) + [columns - offsets[-1] // 4 if is_ragged else None]
        zero = constant(out.builder, FLOAT, 0, LANES)
        with loop(lines, height) as top:
            sums = [[Variable(zero) for _ in offsets] for _ in range(height)]
            # Lines past the last repeat it, and are not stored.
            a_lines = [a + at_most(top + n, lines - 1) * a_line for n in range(height)]
            with loop(depth) as term:
                factors = [
                    load(b + term * b_line + offset, FLOAT, count=count)
                    for offset, count in zip(offsets, counts, strict=True)
                ]
                for address, totals in zip(a_lines, sums, strict=True):
                    x = load(address + term * a_column, FLOAT, None).splat()
                    for factor, total in zip(factors, totals, strict=True):
                        total.set(fma(x, factor, total.get()))
            for line, totals in zip((top + n for n in range(height)), sums, strict=True):
                with only_if(line < lines):
                    for offset, count, total in zip(offsets, counts, totals, strict=True):
                        before = load(start + line * start_line + offset, FLOAT, count=count)
                        store(out + line * out_line + offset, before + total.get(), count)

    return multiply


def _ragged_tile(lines: Value, columns: Value, *rest: Value) -> None:
    for vectors in range(1, _VECTORS + 1):
        with only_if((columns + (LANES - 1)) & -LANES == vectors * LANES):
            _tile(8 if vectors == 1 else 6, vectors, is_ragged=True)(lines, columns, *rest)


six_lines, four_lines, ragged = (
    for_numba(each, inline=False) for each in (_tile(6, _VECTORS), _tile(4, _VECTORS), _ragged_tile)
)


def _sparse_tile(lines: Value, *places: Value) -> None:
    """`a` is a list of each line's terms that are not 0, and where in that list each line ends.

    A term is the offset of its line in `b`, and its factor.
    """
    out, out_line, terms, ends, b, start, start_line = places
    offsets, first = range(0, 4 * SPARSE_WIDTH, 4 * LANES), Variable(terms)
    with loop(lines) as line:
        sums = [Variable(load(start + line * start_line + offset, FLOAT)) for offset in offsets]
        end = load(ends + 8 * line, LONG, None)
        with loop(end, 8, start=first.get()) as term:
            factors, x = b + load(term, INT, None).to(LONG), load(term + 4, FLOAT, None).splat()
            for offset, total in zip(offsets, sums, strict=True):
                total.set(fma(x, load(factors + offset, FLOAT), total.get()))
        first.set(end)
        for offset, total in zip(offsets, sums, strict=True):
            store(out + line * out_line + offset, total.get())


sparse = for_numba(_sparse_tile, inline=False)


@for_numba
def is_finite(b: Value, lines: Value) -> Value:
    """Of a sparse tile's panel."""
    offsets = range(0, 4 * SPARSE_WIDTH, 4 * LANES)
    sums = [Variable(constant(b.builder, FLOAT, 0, LANES)) for _ in offsets]
    with loop(lines * 4 * SPARSE_WIDTH, 4 * SPARSE_WIDTH) as line:
        for offset, total in zip(offsets, sums, strict=True):
            total.set(total.get() + load(b + line + offset, FLOAT))
    whole = sum((each.get() for each in sums[1:]), sums[0].get()).folded(Value.__add__)
    return (whole - whole == 0).to(LONG)  # type: ignore[no-any-return]
