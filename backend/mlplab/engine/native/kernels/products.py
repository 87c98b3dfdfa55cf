"""Matrix products: `out = a @ b + bias`, with the operands in that order.

`a` and `b` may have any strides. The columns of `out` and `bias` lie side by side. `b` is copied a
panel at a time into the nearest cache, where it stays while all of `a` passes by.
"""

from mlplab.engine.native.kernels import tiles
from mlplab.engine.native.kernels.compiling import kernel, subroutine
from mlplab.engine.native.kernels.copying import Place, copy
from mlplab.engine.native.kernels.memory import floats, longs, operand, words, workspace
from mlplab.engine.native.kernels.tiles import SPARSE_WIDTH, WIDTH

_DEPTH = 256
_SPARSE_DEPTH = 64
"""Lines in a panel."""
_PANEL_BYTES = 4 * max(_DEPTH * WIDTH, _SPARSE_DEPTH * SPARSE_WIDTH)
_LINES_WORTH_A_COPY = 16
_MOST_SPARSE_LINES = 128
_LEAST_SPARSE_COLUMNS = 128
_DENSEST = 0.6


@subroutine
def _at(matrix: Place, line: int, column: int) -> Place:
    return matrix[0] + line * matrix[1] + column * matrix[2], matrix[1], matrix[2]


@subroutine
def _places(matrices: tuple[Place, ...], top: int) -> tuple[int, ...]:
    """As a tile takes them, from that line on."""
    out, a, panel, start = matrices
    return _at(out, top, 0)[:2] + _at(a, top, 0) + panel[:2] + _at(start, top, 0)[:2]


@subroutine
def _times_panel(matrices: tuple[Place, ...], lines: int, width: int, depth: int) -> None:
    if width < WIDTH:
        tiles.ragged(lines, width, depth, *_places(matrices, 0))
        return
    # The last lines go in fours where that wastes less than sixes would.
    fours = min(lines, (0, 7, 8, 3, 4, 0)[lines % 6])
    if lines > fours:
        tiles.six_lines(lines - fours, width, depth, *_places(matrices, 0))
    if fours:
        tiles.four_lines(fours, width, depth, *_places(matrices, lines - fours))


@subroutine
def _dense(matrices: tuple[Place, ...], lines: int, columns: int, depth: int, space: int) -> None:
    out, a, b, bias = matrices
    panels = max(1, -(-depth // _DEPTH))
    step = -(-depth // panels) + 7 & -8  # Of even depth, in whole squares for transposing.
    for column in range(0, columns, WIDTH):
        width, first, start = min(WIDTH, columns - column), 0, bias
        is_scattered = b[1] > 16 * WIDTH and lines >= _LINES_WORTH_A_COPY and width == WIDTH
        while first < depth:
            terms, panel = min(step, depth - first), _at(b, first, column)
            if b[2] != 4 or is_scattered:
                copy((space, 4 * WIDTH, 4), panel, terms, width, 4)
                panel = space, 4 * WIDTH, 4
            parts = _at(out, 0, column), _at(a, 0, first), panel, _at(start, 0, column)
            _times_panel(parts, lines, width, terms)
            first, start = first + step, out


@subroutine
def _list_terms(a: Place, lines: int, depth: int, terms: int, ends: int) -> bool:
    """For the sparse tile. Gives up once it sees that too few are 0."""
    end = terms
    for line in range(lines):
        for column in range(depth):
            x = floats(_at(a, line, column)[0])[0]
            words(end)[0], floats(end)[1] = 4 * SPARSE_WIDTH * column, x
            end += 8 * (x != 0)
        longs(ends)[line] = end
        if end - terms > 8 * _DENSEST * depth * (line + 3):
            return False
    return True


@kernel
def product(frame: int, lines: int, columns: int, depth: int) -> None:
    """Most of what ReLU and dropout pass on, either way, is 0, and is skipped."""
    out, a, b, start = operand(frame, 0), operand(frame, 1), operand(frame, 2), operand(frame, 3)
    panel = workspace(frame)
    ends = panel + _PANEL_BYTES
    listed, first = ends + 8 * _MOST_SPARSE_LINES, 0
    while columns >= _LEAST_SPARSE_COLUMNS and 8 <= lines <= _MOST_SPARSE_LINES and first < depth:
        terms = min(_SPARSE_DEPTH, depth - first)
        if not _list_terms(_at(a, 0, first), lines, terms, listed, ends):
            break
        column = 0
        while columns - column >= SPARSE_WIDTH:
            copy((panel, 4 * SPARSE_WIDTH, 4), _at(b, first, column), terms, SPARSE_WIDTH, 4)
            if not tiles.is_finite(panel, terms):  # 0 times infinity is not 0.
                break
            at, before = _at(out, 0, column), _at(start, 0, column)
            tiles.sparse(lines, at[0], at[1], listed, ends, panel, before[0], before[1])
            column += SPARSE_WIDTH
        rest = _at(out, 0, column), _at(a, 0, first), _at(b, first, column), _at(start, 0, column)
        _dense(rest, lines, columns - column, terms, panel)
        first, start = first + terms, out
    _dense((out, _at(a, 0, first), _at(b, first, 0), start), lines, columns, depth - first, panel)
