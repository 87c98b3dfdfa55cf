"""Runs a program: stage after stage, each a few instructions over one block of rows at a time.

A program is an array of integers, as `assembly` writes it:

    part         times, stages, then the stages
    stage        length in bytes, rows, rows in a block, is shared, then the instructions
    instruction  kernel, layout, lines, columns, depth, operands, then the operands
    operand      address, is local, and the bytes between rows, lines and columns

A local operand lives only as long as its block, in the scratch memory of the thread at work.
That starts with the frame, in which a kernel finds each operand's address and its last two strides.
"""

from mlplab.engine.native.kernels.compiling import entry, subroutine
from mlplab.engine.native.kernels.memory import (
    atomic_add,
    atomic_read,
    atomic_write,
    call,
    longs,
    relax,
)

ROWS_AS_COLUMNS, ROWS_AS_LINES, ROW_BY_ROW = range(3)
"""The layouts: how a block's rows reach a kernel, which knows only lines and columns."""

# The threads share a board, with a slot for the rows that are done, then one for each's claim.
SLOT_BYTES = 128
_BLOCK_BITS = 24
"""A claim is a stage's offset in the program, and below that the number of the next block."""
MOST_BLOCKS = 2 ** (_BLOCK_BITS - 1)
_OVER = -(2**62)


@subroutine
def _run_block(stage: int, first: int, scratch: int) -> None:
    header, fields = longs(stage), longs(scratch)
    rows, at = min(header[2], header[1] - first), stage + 32
    while at < stage + header[0]:
        code = longs(at)
        layout, lines, columns, operands = code[1], code[2], code[3], code[5]
        if layout == ROWS_AS_COLUMNS:
            columns *= rows
        elif layout == ROWS_AS_LINES:
            lines = rows
        for row in range(rows if layout == ROW_BY_ROW else 1):
            for n in range(operands):
                given = longs(at + 48 + 40 * n)
                start = given[0] + scratch if given[1] else given[0] + first * given[2]
                fields[3 * n] = start + row * given[2]
                fields[3 * n + 1], fields[3 * n + 2] = given[3], given[4]
            call(code[0], scratch, lines, columns, code[4])
        at += 48 + 40 * operands


@subroutine
def _first_block(stage: int, thread: int, threads: int) -> int:
    """A thread has the same share in every step, so that its weights stay in its own cache."""
    blocks = -(-longs(stage)[1] // longs(stage)[2])
    return -(-blocks * thread // threads)  # type: ignore[no-any-return]


@subroutine
def _claimed(program: int, claim: int, owner: int, threads: int) -> tuple[int, int]:
    """The stage and the block's first row, which is -1 if the owner's share is used up."""
    stage, block = program + (claim >> _BLOCK_BITS), claim & (1 << _BLOCK_BITS) - 1
    if claim <= 0 or block >= _first_block(stage, owner + 1, threads):
        return 0, -1
    return stage, block * longs(stage)[2]


@subroutine
def _work(program: int, scratch: int, board: int, thread: int, threads: int) -> None:
    """On its own share, then on what is left of the others', so none waits for an absent thread."""
    for turn in range(threads):
        owner = (thread + turn) % threads
        claim = board + SLOT_BYTES * (1 + owner)
        while _claimed(program, atomic_read(claim), owner, threads)[1] >= 0:
            stage, first = _claimed(program, atomic_add(claim, 1), owner, threads)
            if first >= 0:
                _run_block(stage, first, scratch)
                atomic_add(board, longs(stage)[2])


@subroutine
def _run_stage(program: int, stage: int, scratch: int, board: int, threads: int) -> None:
    rows, block, is_shared = longs(stage)[1], longs(stage)[2], longs(stage)[3]
    if threads == 1 or not is_shared:
        for first in range(0, rows, block):
            _run_block(stage, first, scratch)
        return
    atomic_write(board, 0)
    for thread in range(threads):
        claim = stage - program << _BLOCK_BITS | _first_block(stage, thread, threads)
        atomic_write(board + SLOT_BYTES * (1 + thread), claim)
    _work(program, scratch, board, 0, threads)
    while atomic_read(board) < rows:
        relax(0)


@entry
def run(program: int, parts: int, times: int, scratch: int, board: int, threads: int) -> None:
    """Runs these parts in turn, each as often as it says, and all that `times` over."""
    for _ in range(times):
        at = program
        for _ in range(parts):
            part = at
            for _ in range(longs(part)[0]):
                at = part + 16
                for _ in range(longs(part)[1]):
                    _run_stage(program, at, scratch, board, threads)
                    at += longs(at)[0]
    for thread in range(1, threads):
        atomic_write(board + SLOT_BYTES * (1 + thread), _OVER)


@entry
def assist(program: int, scratch: int, board: int, thread: int, threads: int) -> None:
    """On another thread, for as long as `run` lasts."""
    claim = 0
    while claim >= 0:
        if _claimed(program, claim, thread, threads)[1] >= 0:
            _work(program, scratch, board, thread, threads)
        relax(0)
        claim = atomic_read(board + SLOT_BYTES * (1 + thread))
