"""Matrix products by the BLAS that SciPy ships, which on a Mac is Apple's.

The operands are those of `products.product`, then the address of `sgemm`. Both `a` and `b` have
their columns side by side, or their lines.
"""

from functools import cache

from numba.extending import get_cython_function_address
from threadpoolctl import threadpool_limits

from mlplab.engine.native.kernels.compiling import kernel
from mlplab.engine.native.kernels.copying import copy
from mlplab.engine.native.kernels.memory import call, floats, longs, operand, words, workspace

_AS_IT_IS, _TRANSPOSED = ord("N"), ord("T")


@cache
def sgemm_address() -> int:
    address: int = get_cython_function_address("scipy.linalg.cython_blas", "sgemm")
    threadpool_limits(1, "blas")  # The work is shared out already.
    return address


@kernel
def library_product(frame: int, lines: int, columns: int, depth: int) -> None:
    """Fortran sees every matrix transposed, so `b` comes first. It takes numbers by address."""
    out, a, b, at = operand(frame, 0), operand(frame, 1), operand(frame, 2), workspace(frame)
    copy(out, operand(frame, 3), lines, columns, 4)
    numbers = words(at)
    numbers[0] = _AS_IT_IS if b[2] == 4 else _TRANSPOSED
    numbers[1] = _AS_IT_IS if a[2] == 4 else _TRANSPOSED
    numbers[2], numbers[3], numbers[4] = columns, lines, depth
    numbers[5], numbers[6], numbers[7] = max(b[1:]) // 4, max(a[1:]) // 4, out[1] // 4
    floats(at)[8], one = 1, at + 32
    sizes, factors = (at + 8, at + 12, at + 16), (b[0], at + 20, a[0], at + 24)
    call(longs(operand(frame, 4)[0])[0], at, at + 4, *sizes, one, *factors, one, out[0], at + 28)
