"""Arithmetic on vectors that reads like Python's, and writes LLVM code.

Explicit vectors do not depend on what the compiler sees fit to vectorise, and give the same bits at
a row's ragged end as in its middle. So a result never depends on how the work was cut up.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from mlplab.engine.native.kernels.compiling import HAS_AVX512, LANES

FLOAT, DOUBLE, VOID = ir.FloatType(), ir.DoubleType(), ir.VoidType()
BIT, BYTE, INT, LONG = map(ir.IntType, (1, 8, 32, 64))
_BYTES = {FLOAT: 4, DOUBLE: 8, BIT: 1, BYTE: 1, INT: 4, LONG: 8}

Operand: TypeAlias = "Value | float"


def size_of(element: ir.Type) -> int:
    return _BYTES[element]


def _arithmetic(on_floats: str, on_integers: str, *, swapped: bool = False) -> Any:
    def operate(self: "Value", other: Operand) -> "Value":
        pair = self.code, self.like(other).code
        emit = getattr(self.builder, on_floats if self.is_float else on_integers)
        return Value(self.builder, emit(*pair[:: -1 if swapped else 1]))

    return operate


def _comparison(sign: str) -> Any:
    def compare(self: "Value", other: Operand) -> "Value":
        builder = self.builder
        on_floats = builder.fcmp_unordered if sign == "!=" else builder.fcmp_ordered
        emit = on_floats if self.is_float else builder.icmp_signed
        return Value(builder, emit(sign, self.code, self.like(other).code))

    return compare


class Value:
    """A number or a vector in the code being written. Addresses are numbers too."""

    def __init__(self, builder: ir.IRBuilder, code: ir.Value) -> None:
        self.builder, self.code = builder, code
        self.lanes: int | None = getattr(code.type, "count", None)
        self.element = code.type.element if self.lanes else code.type
        self.is_float = self.element in (FLOAT, DOUBLE)

    __add__ = __radd__ = _arithmetic("fadd", "add")
    __mul__ = __rmul__ = _arithmetic("fmul", "mul")
    __sub__, __rsub__ = _arithmetic("fsub", "sub"), _arithmetic("fsub", "sub", swapped=True)
    __truediv__, __rtruediv__ = _arithmetic("fdiv", ""), _arithmetic("fdiv", "", swapped=True)
    __mod__ = _arithmetic("frem", "srem")
    """As in C: with the sign of the left side."""
    __and__, __or__, __xor__ = (_arithmetic("", name) for name in ("and_", "or_", "xor"))
    __lshift__, __rshift__ = _arithmetic("", "shl"), _arithmetic("", "ashr")
    __lt__, __le__, __gt__, __ge__ = map(_comparison, ("<", "<=", ">", ">="))
    __eq__, __ne__ = _comparison("=="), _comparison("!=")

    def __neg__(self) -> "Value":
        return Value(self.builder, self.builder.fneg(self.code))

    def __abs__(self) -> "Value":
        return self.call("fabs")

    def like(self, other: Operand) -> "Value":
        if isinstance(other, Value):
            return other
        return constant(self.builder, self.element, other, self.lanes)

    def call(self, name: str, *others: Operand) -> "Value":
        """One of LLVM's elementwise functions."""
        arguments = [self.like(each).code for each in (self, *others)]
        return _intrinsic(
            self.builder, f"{name}.{_name(self.code.type)}", self.code.type, arguments
        )

    def to(self, element: ir.Type) -> "Value":
        if element == self.element:
            return self
        if element == BIT:
            return self != 0  # type: ignore[no-any-return]
        builder, wanted = self.builder, self._typed(element)
        grows = self.element == BIT or size_of(element) > size_of(self.element)
        if self.is_float and element in (FLOAT, DOUBLE):
            convert = builder.fpext if grows else builder.fptrunc
        elif self.is_float:  # A plain conversion of NaN would be undefined.
            name = f"fptosi.sat.{_name(wanted)}.{_name(self.code.type)}"
            return _intrinsic(builder, name, wanted, [self.code])
        elif element in (FLOAT, DOUBLE):
            convert = builder.uitofp if self.element in (BIT, BYTE) else builder.sitofp
        else:
            convert = builder.zext if grows else builder.trunc
        return Value(builder, convert(self.code, wanted))

    def bits_as(self, element: ir.Type) -> "Value":
        lanes = self.code.type.count * size_of(self.element) // size_of(element)
        return Value(self.builder, self.builder.bitcast(self.code, ir.VectorType(element, lanes)))

    def splat(self, lanes: int = LANES) -> "Value":
        empty = ir.VectorType(self.element, lanes)(None)
        first = Value(self.builder, self.builder.insert_element(empty, self.code, INT(0)))
        return first.shuffle(first, [0] * lanes)

    def shuffle(self, other: "Value", lanes: Sequence[int]) -> "Value":
        """Lanes count on from this vector into the other."""
        picks = ir.VectorType(INT, len(lanes))(list(lanes))
        return Value(self.builder, self.builder.shuffle_vector(self.code, other.code, picks))

    def shifted_down(self, bits: int) -> "Value":
        """With zeros from above, where `>>` repeats the sign."""
        return Value(self.builder, self.builder.lshr(self.code, self.like(bits).code))

    def folded(self, combine: Callable[["Value", "Value"], "Value"]) -> "Value":
        """All its lanes, combined into one number."""
        x, lanes = self, self.code.type.count
        for bit in range(lanes.bit_length() - 1):
            x = combine(x, x.shuffle(x, [lane ^ 1 << bit for lane in range(lanes)]))
        return Value(self.builder, self.builder.extract_element(x.code, INT(0)))

    def _typed(self, element: ir.Type) -> ir.Type:
        return ir.VectorType(element, self.lanes) if self.lanes else element


def constant(builder: ir.IRBuilder, element: ir.Type, number: float, lanes: int | None) -> Value:
    scalar = element(float(number) if element in (FLOAT, DOUBLE) else number)
    return Value(builder, ir.VectorType(element, lanes)([scalar] * lanes) if lanes else scalar)


def where(condition: Value, chosen: Operand, otherwise: Operand) -> Value:
    model = chosen if isinstance(chosen, Value) else otherwise
    assert isinstance(model, Value)
    pair = model.like(chosen).code, model.like(otherwise).code
    return Value(model.builder, model.builder.select(condition.code, *pair))


def fma(x: Value, factor: Operand, addend: Operand) -> Value:
    return x.call("fmuladd", factor, addend)


def first_lanes(count: Value, lanes: int = LANES) -> Value:
    """A mask."""
    numbers = Value(count.builder, ir.VectorType(INT, lanes)(list(range(lanes))))
    return numbers < count.to(INT).splat(lanes)  # type: ignore[no-any-return]


def load(
    address: Value, element: ir.Type, lanes: int | None = LANES, count: Value | None = None
) -> Value:
    """Lanes past `count` are 0, and their memory is not touched."""
    builder = address.builder
    if element == BIT:
        return load(address, BYTE, lanes, count).to(BIT)
    wanted = ir.VectorType(element, lanes) if lanes else element
    pointer = builder.inttoptr(address.code, wanted.as_pointer())
    if count is None:
        return Value(builder, builder.load(pointer, align=1))
    arguments = [pointer, INT(1), first_lanes(count, wanted.count).code, wanted(None)]
    return _intrinsic(builder, f"masked.load.{_name(wanted)}.p0", wanted, arguments)


def load_each(start: Value, offsets: Value, element: ir.Type) -> Value:
    """One by one, since processors' own gathering is often slower."""
    builder, found = start.builder, ir.VectorType(element, offsets.lanes)(None)
    for lane in map(INT, range(found.type.count)):
        offset = Value(builder, builder.extract_element(offsets.code, lane)).to(LONG)
        found = builder.insert_element(found, load(start + offset, element, None).code, lane)
    return Value(builder, found)


def store(address: Value, value: Value, count: Value | None = None) -> None:
    """The first `count` lanes, or all."""
    builder, value = address.builder, value.to(BYTE) if value.element == BIT else value
    pointer = builder.inttoptr(address.code, value.code.type.as_pointer())
    if count is None or value.lanes == 1:
        builder.store(value.code, pointer, align=1)
    elif HAS_AVX512:
        arguments = [value.code, pointer, INT(1), first_lanes(count, value.code.type.count).code]
        _intrinsic(builder, f"masked.store.{_name(value.code.type)}.p0", VOID, arguments)
    else:
        _store_by_halves(address, value, count)


def _store_by_halves(address: Value, value: Value, count: Value) -> None:
    """Other processors have no masked store, or a very slow one."""
    half = value.code.type.count // 2
    low, high = (value.shuffle(value, range(first, first + half)) for first in (0, half))
    fills_low = count > half
    with only_if(fills_low):
        store(address, low)
    skipped = where(fills_low, count.like(half), 0)
    store(address + skipped * size_of(value.element), where(fills_low, high, low), count - skipped)


class Variable:
    """A value that a loop changes."""

    def __init__(self, first: Value) -> None:
        self._builder = first.builder
        self._slot = cgutils.alloca_once_value(first.builder, first.code)

    def get(self) -> Value:
        return Value(self._builder, self._builder.load(self._slot))

    def set(self, value: Value) -> None:
        self._builder.store(value.code, self._slot)


@contextmanager
def loop(stop: Value, step: int = 1, start: Operand = 0) -> Iterator[Value]:
    """It stays as it is written. Unrolled, it would run out of registers."""
    builder, counter = stop.builder, Variable(stop.like(start))
    with only_if(counter.get() < stop):
        body, after = builder.append_basic_block(), builder.append_basic_block()
        builder.branch(body)
        builder.position_at_end(body)
        yield counter.get()
        counter.set(counter.get() + step)
        again = builder.cbranch((counter.get() < stop).code, body, after)
        hint = builder.module.add_metadata(["llvm.loop.unroll.disable"])
        marker = ir.MDValue(builder.module, [hint], str(len(builder.module.metadata)))
        marker.operands = (marker, hint)  # LLVM tells loops apart by this self-reference.
        again.set_metadata("llvm.loop", marker)
        builder.position_at_end(after)


@contextmanager
def only_if(condition: Value) -> Iterator[None]:
    with condition.builder.if_then(condition.code):
        yield


def each_vector(
    count: Value, body: Callable[[Value, int, Value | None], None], together: int = 1
) -> None:
    """Calls `body` with a place, the lanes to work on there, and at a ragged end how many count.

    Several vectors `together` keep the processor busy while one waits for its last step.
    """
    done = count.like(0)
    for lanes in sorted({together * LANES, LANES}, reverse=True):
        with loop(count & -lanes, lanes, start=done) as place:
            body(place, lanes, None)
        done = count & -lanes
    with only_if(done < count):
        body(done, LANES, count - done)


@dataclass(frozen=True)
class Matrix:
    """An operand in a kernel's frame. Its strides are in bytes."""

    address: Value
    line: Value
    column: Value

    @classmethod
    def of(cls, frame: Value, number: int) -> "Matrix":
        return cls(*(load(frame + 8 * (3 * number + field), LONG, None) for field in range(3)))


def define(
    module: ir.Module, write: Callable[..., Any], count: int, result: ir.Type = VOID
) -> ir.Function:
    """A function of so many integers."""
    kind = ir.FunctionType(result, [LONG] * count)
    function = ir.Function(module, kind, module.get_unique_name("written"))
    function.linkage = "internal"
    builder = ir.IRBuilder(function.append_basic_block())
    value = write(*(Value(builder, each) for each in function.args))
    if result == VOID:
        builder.ret_void()
    else:
        builder.ret(value.code if value else LONG(0))
    return function


def for_numba(write: Callable[..., Value | None], *, inline: bool = True) -> Callable[..., Any]:
    """Lets compiled code call a function over `Value`s."""

    def typer(_: object, *arguments: Any) -> Any:
        def generate(_context: Any, builder: ir.IRBuilder, _signature: Any, given: Any) -> Any:
            function = define(builder.module, write, len(arguments), LONG)
            function.attributes.add("alwaysinline" if inline else "noinline")
            return builder.call(function, cgutils.unpack_tuple(builder, given[0]))

        return types.int64(types.StarArgUniTuple(types.int64, len(arguments))), generate

    return intrinsic(typer)


def _name(kind: ir.Type) -> str:
    return f"v{kind.count}{kind.element.intrinsic_name}"


def _intrinsic(builder: ir.IRBuilder, name: str, result: ir.Type, arguments: list[Any]) -> Value:
    kind = ir.FunctionType(result, [each.type for each in arguments])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}")
    return Value(builder, builder.call(function, arguments))
