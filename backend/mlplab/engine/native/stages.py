"""Sorts instructions into stages, within which each block of rows is a task of its own.

A block goes through the whole stage while it is in the cache. So a batch's rows pass through all
the layers together, and a weight's gradient is used up by the optimizer as it is made.
"""

from collections import defaultdict
from typing import TypeAlias

from mlplab.engine.native.instructions import Code, Instruction, Kernel
from mlplab.engine.native.views import Buffer

Use: TypeAlias = tuple[int, int, int, bool]
"""How a whole stage reaches into a buffer: the stride of its rows (0 where instructions differ),
the start and end of what the first row touches, and whether it writes."""


class Stage:
    def __init__(self, rows: int) -> None:
        self.rows = rows
        self.code: Code = []
        self.uses: dict[Buffer, Use] = {}

    def take(self, instruction: Instruction) -> bool:
        """Unless one of its rows would depend on another row of the stage."""
        uses: dict[Buffer, Use] = {}
        buffers, accesses, results = instruction[:3]
        for n, buffer in enumerate(buffers):
            start, row, _, _, end = accesses[n]
            use = row, start, end, n < results
            if before := uses.get(buffer) or self.uses.get(buffer):
                row = row if row == before[0] else 0
                use = row, min(start, before[1]), max(end, before[2]), n < results or before[3]
                if use[3] and not is_by_row(use) and self.rows > 1 and self.code:
                    return False
            uses[buffer] = use
        self.code.append(instruction)
        self.uses.update(uses)
        return True


def is_by_row(use: Use) -> bool:
    """Whether no two rows touch the same memory."""
    row, start, end, _ = use
    return end - start <= row


def in_stages(code: Code) -> list[Stage]:
    """What PyTorch has to do is a stage by itself."""
    code = _needed(code)
    followers, waits_for = _dependencies(code)
    ready: defaultdict[int, list[int]] = defaultdict(list)

    def size(number: int) -> int:
        return code[number].rows if isinstance(code[number].action, Kernel) else 0

    for number, count in enumerate(waits_for):
        if not count:
            ready[size(number)].append(number)
    stages = []
    while ready:
        # Single numbers go first, since much may be waiting for them.
        rows = 1 if 1 in ready else min(ready, key=lambda rows: min(ready[rows]))
        stage, waiting, left_over = Stage(rows), ready.pop(rows), []
        while waiting:
            waiting.remove(number := min(waiting))
            if (stage.code and not rows) or not stage.take(code[number]):
                left_over.append(number)
                continue
            for follower in followers[number]:
                waits_for[follower] -= 1
                if not waits_for[follower]:
                    (waiting if size(follower) == rows else ready[size(follower)]).append(follower)
        if left_over:
            ready[rows] = left_over
        stages.append(stage)
    return stages


def _needed(code: Code) -> Code:
    """Leaves out results that nothing reads."""
    read_later: set[Buffer] = set()
    needed = []
    for each in reversed(code):
        for buffer in each.buffers[: each.results]:
            if buffer.storage is not None or buffer in read_later:
                needed.append(each)
                read_later.update(each.buffers)
                break
    return needed[::-1]


def _dependencies(code: Code) -> tuple[list[list[int]], list[int]]:
    """For each instruction, those that wait for it, and how many it waits for."""
    followers: list[list[int]] = [[] for _ in code]
    waits_for = []
    writer: dict[Buffer, int] = {}
    readers: defaultdict[Buffer, list[int]] = defaultdict(list)
    for number, each in enumerate(code):
        earlier = {writer[buffer] for buffer in each.buffers if buffer in writer}
        for buffer in each.buffers[: each.results]:
            earlier.update(readers.pop(buffer, ()))
            writer[buffer] = number
        for buffer in each.buffers[each.results :]:
            readers[buffer].append(number)
        for other in earlier:
            followers[other].append(number)
        waits_for.append(len(earlier))
    return followers, waits_for
