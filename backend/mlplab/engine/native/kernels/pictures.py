"""Reads a picture at any places. The operands are the result, the picture, and the x and y."""

from mlplab.engine.native.kernels.functions import at_least, at_most
from mlplab.engine.native.kernels.vectors import (
    DOUBLE,
    FLOAT,
    INT,
    Matrix,
    Value,
    each_vector,
    fma,
    load,
    load_each,
    store,
    where,
)


def sample_picture(frame: Value, height: Value, width: Value, _depth: Value) -> None:
    """Blends the four pixels round each place, given in pixels. Beyond the edge, they are 0."""
    out, picture, xs, ys = (Matrix.of(frame, number).address for number in range(4))

    def body(at: Value, lanes: int, count: Value | None) -> None:
        left, *across = _neighbours(load(xs + 4 * at, FLOAT, lanes, count), width)
        top, *down = _neighbours(load(ys + 4 * at, FLOAT, lanes, count), height)
        corners = 4 * (top * width.to(INT).splat(lanes) + left)
        blends = []
        for line in (picture, picture + 4 * width):
            pairs = load_each(line, corners, DOUBLE).bits_as(FLOAT)
            one, other = (pairs.shuffle(pairs, range(first, 2 * lanes, 2)) for first in (0, 1))
            blends.append(fma(one, across[0], other * across[1]))
        store(out + 4 * at, fma(blends[0], down[0], blends[1] * down[1]), count)

    each_vector(height * width, body)


def _neighbours(place: Value, side: Value) -> tuple[Value, Value, Value]:
    """The first of the two nearest pixels within the picture, and the share of each."""
    last = (side - 2).to(FLOAT).splat()
    first = at_most(where(place > 0, place.call("floor"), 0), last)
    one, other = (at_least(1 - abs(place - each), 0) for each in (first, first + 1))
    return (first + 2**23).bits_as(INT) & 2**23 - 1, one, other
