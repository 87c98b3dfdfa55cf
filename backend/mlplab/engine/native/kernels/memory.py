"""What compiled code needs beyond Python's syntax: raw memory, atomics, and calls by address."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from mlplab.engine.native.kernels.compiling import IS_X86, subroutine
from mlplab.engine.native.kernels.vectors import BYTE, LONG, Value, for_numba

_OPERAND_BYTES = 512
FRAME_BYTES = 256 * 1024
"""At the start of each thread's scratch memory."""


def _pointer_to(element: types.Type) -> Callable[..., Any]:
    def typer(_: object, address: Any) -> Any:
        def generate(context: Any, builder: ir.IRBuilder, signature: Any, given: Any) -> Any:
            return builder.inttoptr(given[0], context.get_value_type(signature.return_type))

        return types.CPointer(element)(types.int64), generate

    return intrinsic(typer)


floats, longs, words, octets = map(
    _pointer_to, (types.float32, types.int64, types.uint32, types.uint8)
)


@subroutine
def operand(frame: int, number: int) -> tuple[int, int, int]:
    """Its address, and the bytes from one line to the next and from one column to the next."""
    fields = longs(frame + 24 * number)
    return fields[0], fields[1], fields[2]


@subroutine
def workspace(frame: int) -> int:
    """The memory after a frame's operands is the kernel's to use."""
    return frame + _OPERAND_BYTES


@for_numba
def call(address: Value, *arguments: Value) -> None:
    builder, kind = address.builder, ir.FunctionType(ir.VoidType(), [LONG] * len(arguments))
    function = builder.inttoptr(address.code, kind.as_pointer())
    builder.call(function, [each.code for each in arguments])


@for_numba
def copy_bytes(target: Value, source: Value, count: Value) -> None:
    to, start = (each.builder.inttoptr(each.code, BYTE.as_pointer()) for each in (target, source))
    cgutils.raw_memcpy(count.builder, to, start, count.code, 1)


@for_numba
def atomic_read(address: Value) -> Value:
    return Value(address.builder, address.builder.load_atomic(_long_at(address), "acquire", 8))


@for_numba
def atomic_write(address: Value, value: Value) -> None:
    address.builder.store_atomic(value.code, _long_at(address), "release", 8)


@for_numba
def atomic_add(address: Value, value: Value) -> Value:
    """Gives what was there before."""
    builder = address.builder
    return Value(builder, builder.atomic_rmw("add", _long_at(address), value.code, "acq_rel"))


@for_numba
def relax(anything: Value) -> None:
    """While waiting, leaves the core to the other thread that it may have."""
    if IS_X86:
        builder, kind = anything.builder, ir.FunctionType(ir.VoidType(), [])
        pause = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.sse2.pause")
        builder.call(pause, [])


def _long_at(address: Value) -> ir.Value:
    return address.builder.inttoptr(address.code, LONG.as_pointer())
