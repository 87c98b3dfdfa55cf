"""What lowering makes. An instruction works row by row, so any block of its rows is a task."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import torch

from mlplab.engine.native.kernels.interpreter import ROWS_AS_COLUMNS
from mlplab.engine.native.kernels.random import GENERATOR_WORDS
from mlplab.engine.native.views import Buffer, View, fixed

# Each program has its own memory in place of these.
GENERATOR = fixed(torch.zeros(GENERATOR_WORDS, dtype=torch.int32))
BAD_INDEX = fixed(torch.zeros(1, dtype=torch.int64))


class Access(NamedTuple):
    """How an instruction reaches into a buffer, in bytes."""

    offset: int
    row: int
    line: int
    column: int
    """The three strides."""
    end: int
    """Of all that the first row touches."""


class Kernel(NamedTuple):
    name: str
    layout: int = ROWS_AS_COLUMNS
    lines: int = 1
    columns: int = 1
    depth: int = 0


Fallback: TypeAlias = Callable[[list[torch.UntypedStorage]], None]
"""Has PyTorch do one operation, given the memory of the instruction's buffers."""


class Instruction(NamedTuple):
    buffers: tuple[Buffer, ...]
    accesses: tuple[Access, ...]
    results: int
    """It writes to the first so many buffers, and reads the rest."""
    action: Kernel | Fallback
    rows: int
    cycles: float
    """A rough guess, for all its rows."""


Code: TypeAlias = list[Instruction]
Operand: TypeAlias = tuple[Buffer, Access]


class NoKernelError(Exception):
    """The operation has none, at least for such arguments."""


def operand(view: View, row: int = 0, line: int = 0, column: int = 0, rows: int = 1) -> Operand:
    """`view` is all that the instruction touches, and the strides count its elements."""
    size = view.dtype.itemsize
    last = view.offset - (rows - 1) * row
    for length, stride in zip(view.shape, view.strides, strict=True):
        last += (length - 1) * stride
    access = Access(view.offset * size, row * size, line * size, column * size, (last + 1) * size)
    return view.buffer, access


def instruction(
    action: Kernel | Fallback, rows: int, cycles: float, operands: list[Operand], results: int = 1
) -> Instruction:
    buffers, accesses = zip(*operands, strict=True)
    return Instruction(buffers, accesses, results, action, rows, cycles)
