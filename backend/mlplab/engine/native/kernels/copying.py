"""Copying a matrix from one layout to another."""

from mlplab.engine.native.kernels.compiling import LANES, kernel, subroutine
from mlplab.engine.native.kernels.memory import longs, octets, operand, words
from mlplab.engine.native.kernels.vectors import FLOAT, Value, for_numba, load, loop, store

_SIDE = min(LANES, 8)


@subroutine
def move(target: int, source: int, size: int) -> None:
    """One element."""
    if size == 4:
        words(target)[0] = words(source)[0]
    elif size == 8:
        longs(target)[0] = longs(source)[0]
    else:
        octets(target)[0] = octets(source)[0]


@for_numba
def _copy_lines(*places: Value) -> None:
    out, out_line, x, x_line, lines, columns = places
    with loop(lines) as line, loop(4 * columns, 8 * _SIDE) as offset:
        store(out + line * out_line + offset, load(x + line * x_line + offset, FLOAT, 2 * _SIDE))


@for_numba
def _transpose_squares(*places: Value) -> None:
    """In each square, swaps the two quarters off the diagonal, then those of each quarter."""
    out, out_line, x, x_column, lines, columns = places
    with loop(columns, _SIDE) as left, loop(lines, _SIDE) as top:
        square = [load(x + (left + n) * x_column + 4 * top, FLOAT, _SIDE) for n in range(_SIDE)]
        for bit in (1 << power for power in range(_SIDE.bit_length() - 1)):
            picks = [n - bit + _SIDE if n & bit else n for n in range(_SIDE)]
            for line in (each for each in range(_SIDE) if not each & bit):
                upper, lower = square[line], square[line + bit]
                square[line] = upper.shuffle(lower, picks)
                square[line + bit] = upper.shuffle(lower, [n + bit for n in picks])
        for line, values in enumerate(square):
            store(out + (top + line) * out_line + 4 * left, values)


Place = tuple[int, int, int]
"""An address, and the bytes between lines and between columns."""


@subroutine
def copy(target: Place, source: Place, lines: int, columns: int, size: int) -> None:
    (out, out_line, out_column), (x, x_line, x_column) = target, source
    done_lines = done_columns = 0
    if size == out_column == x_column == 4:
        done_lines, done_columns = lines, columns & -2 * _SIDE
        _copy_lines(out, out_line, x, x_line, done_lines, done_columns)
    elif size == out_column == x_line == 4:
        done_lines, done_columns = lines & -_SIDE, columns & -_SIDE
        _transpose_squares(out, out_line, x, x_column, done_lines, done_columns)
    for line in range(done_lines if done_columns == columns else 0, lines):
        column = done_columns if line < done_lines else 0
        while column < columns:
            at = out + line * out_line + column * out_column
            move(at, x + line * x_line + column * x_column, size)
            column += 1


@kernel
def strided_copy(frame: int, lines: int, columns: int, size: int) -> None:
    copy(operand(frame, 0), operand(frame, 1), lines, columns, size)
