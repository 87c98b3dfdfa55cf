"""The Mersenne Twister, drawn from as PyTorch does on the CPU, so a script gets the same numbers.

The operands are the result and the generator: how many of its words are used up, then the words,
then as much room again.
"""

from numba import float32, uint32

from mlplab.engine.native.kernels.compiling import LANES, kernel, subroutine
from mlplab.engine.native.kernels.memory import floats, longs, operand, words, workspace
from mlplab.engine.native.kernels.vectors import (
    FLOAT,
    INT,
    Value,
    each_vector,
    for_numba,
    load,
    loop,
    store,
)

WORDS = 624
FIRST_WORD = 16
GENERATOR_WORDS = FIRST_WORD + 2 * WORDS
_LAG = 397
_DRAWS_AT_ONCE = 1024


@for_numba
def _twist(state: Value) -> None:
    """New words also go after the old, so that the later ones find them without wrapping round."""
    with loop(state.like(4 * WORDS), 4 * LANES) as offset:
        word, following, far = (load(state + offset + 4 * n, INT) for n in (0, 1, _LAG))
        joined = word & 0x80000000 | following & 0x7FFFFFFF
        fresh = far ^ joined.shifted_down(1) ^ (following << 31 >> 31) & 0x9908B0DF
        store(state + offset, fresh)
        store(state + offset + 4 * WORDS, fresh)


@for_numba
def _temper(target: Value, source: Value, count: Value) -> None:
    with loop(4 * count, 4 * LANES) as offset:
        word = load(source + offset, INT)
        word ^= word.shifted_down(11)
        word ^= word << 7 & 0x9D2C5680
        word ^= word << 15 & 0xEFC60000
        store(target + offset, word ^ word.shifted_down(18))


@subroutine
def _draw(generator: int, space: int, count: int) -> None:
    state, used, done = generator + 4 * FIRST_WORD, longs(generator)[0], 0
    while done < count:
        if used == WORDS:
            _twist(state)
            used = 0
        more = min(count - done, WORDS - used)
        _temper(space + 4 * done, state + 4 * used, more)
        used, done = used + more, done + more
    longs(generator)[0] = used


@for_numba
def _compare_pairs(out: Value, draws: Value, count: Value, bound: Value) -> None:
    high_bound, low_bound = ((bound >> shift).to(INT).splat() for shift in (32, 0))

    def body(at: Value, lanes: int, ragged: Value | None) -> None:
        pairs = load(draws + 8 * at, INT, 2 * lanes)
        high, low = (pairs.shuffle(pairs, range(first, 2 * lanes, 2)) for first in (0, 1))
        high &= 0x1FFFFF
        is_low_below = low ^ 0x80000000 < low_bound ^ 0x80000000  # As if they had no sign.
        is_below = (high < high_bound) | (high == high_bound) & is_low_below
        store(out + 4 * at, is_below.to(FLOAT), ragged)

    each_vector(count, body)


@kernel
def bernoulli(frame: int, _lines: int, count: int, bound: int) -> None:
    """1 where the low 53 bits of two draws are below `bound`."""
    out, generator, space = operand(frame, 0)[0], operand(frame, 1)[0], workspace(frame)
    for first in range(0, count, _DRAWS_AT_ONCE // 2):
        more = min(_DRAWS_AT_ONCE // 2, count - first)
        _draw(generator, space, 2 * more)
        _compare_pairs(out + 4 * first, space, more, bound)


@kernel
def uniform(frame: int, _lines: int, count: int, _depth: int) -> None:
    """From 0 to 1."""
    out, generator, space = floats(operand(frame, 0)[0]), operand(frame, 1)[0], workspace(frame)
    for at in range(count):
        _draw(generator, space, 1)
        out[at] = float32(words(space)[0] & 0xFFFFFF) * float32(2**-24)


@kernel
def permutation(frame: int, _lines: int, count: int, _depth: int) -> None:
    out, generator, space = longs(operand(frame, 0)[0]), operand(frame, 1)[0], workspace(frame)
    for at in range(count):
        out[at] = at
    for first in range(0, count - 1, _DRAWS_AT_ONCE):
        more = min(_DRAWS_AT_ONCE, count - 1 - first)
        _draw(generator, space, more)
        for at in range(first, first + more):
            other = at + uint32(words(space)[at - first] % uint32(count - at))
            out[at], out[other] = out[other], out[at]
