"""Functions of float vectors that the processor lacks, each about as exact as a float."""

import math

from mlplab.engine.native.kernels.vectors import DOUBLE, FLOAT, INT, Operand, Value, fma, where

_LN2_HIGH = 0.693359375  # Short, so that its multiples are exact.
_LN2_LOW = math.log(2) - _LN2_HIGH
_ROUNDER = 1.5 * 2**23  # Adding it leaves the nearest whole number in a float's low bits.


def at_least(x: Value, low: Operand) -> Value:
    """A NaN in `x` stays, as in all that follows."""
    return where(x < low, low, x)


def at_most(x: Value, high: Operand) -> Value:
    return where(x > high, high, x)


def maximum(x: Value, y: Value) -> Value:
    return where(y != y, y, at_least(x, y))


def minimum(x: Value, y: Value) -> Value:
    return where(y != y, y, at_most(x, y))


def remainder(x: Value, y: Value) -> Value:
    """With the sign of `y`."""
    rest = x % (y if y.is_float else where((y == 0) | (y == -1), 1, y))  # Those two would trap.
    return where((rest != 0) & ((rest < 0) ^ (y < 0)), rest + y, rest)


def _polynomial(x: Value, coefficients: list[float]) -> Value:
    """The constant term comes first."""
    total = x.like(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        total = fma(total, x, coefficient)
    return total


def _split_exp(x: Value) -> tuple[Value, Value]:
    """exp(x) is 2 * half * (1 + rest). Halving keeps the largest power of two finite."""
    x = at_most(at_least(x, -87.5), 89)
    shifted = fma(x, 1 / math.log(2), _ROUNDER)
    twos = shifted - _ROUNDER
    small = fma(twos, -_LN2_LOW, fma(twos, -_LN2_HIGH, x))
    half = ((shifted.bits_as(INT) + 126) << 23).bits_as(FLOAT)
    return half, small * _polynomial(small, [1 / math.factorial(n) for n in range(1, 8)])


def exp(x: Value) -> Value:
    half, rest = _split_exp(x)
    return half * fma(rest, 2, 2)  # type: ignore[no-any-return]


def expm1(x: Value) -> Value:
    half, rest = _split_exp(x)
    return fma(half, rest, half - 0.5) * 2  # type: ignore[no-any-return]


def tanh(x: Value) -> Value:
    grown = expm1(2 * at_most(x, 10))
    return grown / (grown + 2)  # type: ignore[no-any-return]


def sigmoid(x: Value) -> Value:
    return 1 / (1 + exp(-x))  # type: ignore[no-any-return]


def log(x: Value) -> Value:
    """x is a power of two times a number near 1, whose logarithm is a series for atanh."""
    twos = (x.bits_as(INT) - x.like(math.sqrt(0.5)).bits_as(INT)) >> 23
    near_one = (x.bits_as(INT) - (twos << 23)).bits_as(FLOAT)
    ratio = (near_one - 1) / (near_one + 1)
    series = ratio * _polynomial(ratio * ratio, [2 / n for n in range(1, 10, 2)])
    usual = fma(twos.to(FLOAT), math.log(2), series)
    unusual = where(x == 0, -math.inf, where(x < 0, math.nan, x))
    return where((x > 0) & (x < math.inf), usual, unusual)


def log1p(x: Value) -> Value:
    """Makes up for what is lost in adding the 1."""
    whole = 1 + x
    lost = (x - (whole - 1)) / whole
    return log(whole) + where(lost == lost, lost, 0)  # type: ignore[no-any-return]


def erf(x: Value) -> Value:
    """Formula 7.1.26 of Abramowitz and Stegun. Its error is absolute, which is what GELU needs."""
    t = 1 / fma(abs(x), 0.3275911, 1)
    tail = t * _polynomial(t, [0.254829592, -0.284496736, 1.421413741, -1.453152027, 1.061405429])
    return where(x == 0, x, fma(-tail, exp(-x * x), 1).call("copysign", x))


def sin(x: Value, quarter_turns: int = 0) -> Value:
    """Whole turns are taken off in double precision, so that large angles keep their digits."""
    halves = fma(x.to(DOUBLE), 1 / math.pi, quarter_turns / 2)
    nearest = halves.call("rint")
    angle = (halves - nearest).to(FLOAT) * math.pi
    is_odd = (nearest * 0.5).call("rint") != nearest * 0.5
    terms = [(-1) ** n / math.factorial(2 * n + 1) for n in range(6)]
    return where(is_odd, -angle, angle) * _polynomial(angle * angle, terms)  # type: ignore[no-any-return]


def cos(x: Value) -> Value:
    return sin(x, quarter_turns=1)
