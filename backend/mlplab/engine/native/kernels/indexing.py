"""Kernels that move elements, or look for them. An element's size is a column of the result."""

from mlplab.engine.native.kernels.compiling import kernel, subroutine
from mlplab.engine.native.kernels.copying import move
from mlplab.engine.native.kernels.memory import copy_bytes, floats, longs, operand


@subroutine
def _move_indexed(frame: int, lines: int, columns: int, size: int, is_gather: bool) -> None:
    """The last two operands are a flag to raise for a bad index, and `[limit, stride]`."""
    out, out_line, out_column = operand(frame, 0)
    x, x_line, x_column = operand(frame, 1)
    index, index_line, index_column = operand(frame, 2)
    limit, stride = longs(operand(frame, 4)[0])[0], longs(operand(frame, 4)[0])[1]
    moves_lines = index_column == 0 and out_column == size and x_column == size
    for line in range(lines):
        for column in range(1 if moves_lines else columns):
            place = longs(index + line * index_line + column * index_column)[0]
            if not 0 <= place < limit:
                longs(operand(frame, 3)[0])[0] = 1
                continue
            target = out + line * out_line + column * out_column
            source = x + line * x_line + column * x_column
            if is_gather:
                source += place * stride
            else:
                target += place * stride
            if moves_lines:
                copy_bytes(target, source, columns * size)
            else:
                move(target, source, size)


@kernel
def gather(frame: int, lines: int, columns: int, size: int) -> None:
    _move_indexed(frame, lines, columns, size, True)


@kernel
def scatter(frame: int, lines: int, columns: int, size: int) -> None:
    _move_indexed(frame, lines, columns, size, False)


@kernel
def argmax(frame: int, lines: int, _columns: int, depth: int) -> None:
    """Of each line. The first wins a tie, and a NaN beats any number."""
    out, out_line, _ = operand(frame, 0)
    x, x_line, x_column = operand(frame, 1)
    for line in range(lines):
        best, largest = 0, floats(x + line * x_line)[0]
        for column in range(1, depth):
            value = floats(x + line * x_line + column * x_column)[0]
            wins = (not value <= largest) & (largest == largest)
            best, largest = column if wins else best, value if wins else largest
        longs(out + line * out_line)[0] = best
