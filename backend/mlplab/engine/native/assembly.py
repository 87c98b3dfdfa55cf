"""Gives stages their memory and their blocks, and writes them as the interpreter reads them."""

import math
from collections import Counter, defaultdict

import torch
from joblib import cpu_count

from mlplab.engine.native.instructions import Instruction, Kernel
from mlplab.engine.native.kernels.interpreter import MOST_BLOCKS, ROW_BY_ROW
from mlplab.engine.native.kernels.memory import FRAME_BYTES
from mlplab.engine.native.kernels.table import ADDRESSES
from mlplab.engine.native.stages import Stage, is_by_row
from mlplab.engine.native.views import Buffer

CORES: int = min(cpu_count(), 8)

_BLOCK_BYTES = 8192
"""Of one operand, so that a chain of elementwise instructions stays in the nearest cache."""
_ROWS_FOR_A_PRODUCT = 128
"""Each block reads all of the right-hand matrix anew, and this many rows pay for that."""
_LEAST_ROWS_FOR_A_PRODUCT = 16
_CYCLES_WORTH_SHARING = 20_000


class Memory(dict[Buffer, int]):
    """The address of each buffer of a program. A temporary one gets its memory when first asked."""

    def __init__(self, own: dict[Buffer, torch.Tensor]) -> None:
        """`own` replaces the tensors of those buffers."""
        super().__init__({buffer: tensor.data_ptr() for buffer, tensor in own.items()})
        self._storages = {buffer: tensor.untyped_storage() for buffer, tensor in own.items()}
        self.scratch_bytes = FRAME_BYTES
        """That a thread needs."""

    def __missing__(self, buffer: Buffer) -> int:
        return self.setdefault(buffer, self.storage(buffer).data_ptr())

    def storage(self, buffer: Buffer) -> torch.UntypedStorage:
        if buffer.storage is not None:
            return self._storages.setdefault(buffer, buffer.storage)
        if buffer not in self._storages:
            self._storages[buffer] = torch.UntypedStorage(buffer.size)
        return self._storages[buffer]


def assemble(stages: list[Stage], memory: Memory) -> list[list[int]]:
    """The words of each stage. One that PyTorch has to do has none."""
    stages_using = Counter(buffer for stage in stages for buffer in stage.uses)
    return [_words(stage, stages_using, memory) if stage.rows else [] for stage in stages]


def _words(stage: Stage, stages_using: Counter[Buffer], memory: Memory) -> list[int]:
    is_shared = sum(each.cycles for each in stage.code) >= _CYCLES_WORTH_SHARING
    block = _rows_in_a_block(stage, CORES if is_shared else 1)
    sizes = {
        buffer: buffer.size if block == stage.rows else use[1] + block * use[0]
        for buffer, use in stage.uses.items()
        if buffer.storage is None
        and stages_using[buffer] == 1
        and (block == stage.rows or is_by_row(use))
    }
    local, scratch_bytes = _places_in_scratch(stage, sizes)
    memory.scratch_bytes = max(memory.scratch_bytes, scratch_bytes)
    words = [0, stage.rows, block, is_shared and block < stage.rows]
    last_row = stage.rows - 1
    for buffers, accesses, _, kernel, _, _ in stage.code:
        assert isinstance(kernel, Kernel)
        words += (ADDRESSES[kernel.name], *kernel[1:], len(buffers))
        for buffer, (offset, row, line, column, end) in zip(buffers, accesses, strict=True):
            if offset | row | line | column < 0 or end + last_row * row > buffer.size:
                raise IndexError(f"{kernel.name} would reach outside its tensor's storage")
            if buffer in local:
                words += (local[buffer] + offset, 1, row, line, column)
            else:
                words += (memory[buffer] + offset, 0, row, line, column)
    words[0] = 8 * len(words)
    return words


def _rows_in_a_block(stage: Stage, threads: int) -> int:
    """Follows from the machine and not from the threads at hand, which come and go."""
    if stage.rows == 1:
        return 1
    widest = max(stage.uses.values())[0]
    most, least = max(1, _BLOCK_BYTES // max(1, widest)), 1
    if depth := max(map(_depth_of_shared_matrix, stage.code)):
        least = _LEAST_ROWS_FOR_A_PRODUCT
        most = max(most, 2 * least, min(depth // 2, _ROWS_FOR_A_PRODUCT))
    blocks = min(MOST_BLOCKS, threads * math.ceil(stage.rows / most / threads))
    rows = max(least, math.ceil(stage.rows / blocks))
    return min(stage.rows, rows + 15 & -16 if rows > 8 else rows)


def _depth_of_shared_matrix(instruction: Instruction) -> int:
    match instruction.action:
        case Kernel("product" | "library_product", layout, depth=depth) if layout != ROW_BY_ROW:
            return depth
    return 0


def _places_in_scratch(stage: Stage, sizes: dict[Buffer, int]) -> tuple[dict[Buffer, int], int]:
    """A place is used again once its buffer has been read for the last time."""
    last_use = {buffer: n for n, each in enumerate(stage.code) for buffer in each.buffers}
    places: dict[Buffer, int] = {}
    free: defaultdict[int, list[int]] = defaultdict(list)
    total = FRAME_BYTES
    for n, each in enumerate(stage.code):
        used = [buffer for buffer in each.buffers if buffer in sizes]
        for buffer in used:
            if buffer not in places:
                if not (spare := free[sizes[buffer]]):
                    spare.append(total)
                    total += sizes[buffer] + 63 & -64
                places[buffer] = spare.pop()
        for buffer in used:
            if last_use[buffer] == n:
                last_use[buffer] = -1
                free[sizes[buffer]].append(places[buffer])
    return places, total
