"""A routine as native code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, groupby

import numpy as np
import torch

from mlplab.engine.native.assembly import Memory, assemble
from mlplab.engine.native.instructions import BAD_INDEX, GENERATOR, Kernel
from mlplab.engine.native.kernels.random import FIRST_WORD, WORDS
from mlplab.engine.native.recording import record
from mlplab.engine.native.stages import in_stages
from mlplab.engine.native.threads import THREADS
from mlplab.engine.routine import Part, Routine

# The start of a generator's state, as `torch.get_rng_state` gives it.
_TORCH_GENERATOR = np.dtype(
    [("seed", "u8"), ("left", "i4"), ("seeded", "i4"), ("next", "u8"), ("words", "u8", WORDS)]
)

Piece = np.ndarray | Callable[[], None]
"""A stretch for the interpreter, or an operation for PyTorch."""


class Program(Routine):
    """It draws from PyTorch's generator just as its functions would."""

    def __init__(self, parts: list[Part]) -> None:
        self.times = [part.times for part in parts]
        own = {x.buffer: torch.zeros(x.shape, dtype=x.dtype) for x in (GENERATOR, BAD_INDEX)}
        self._memory = Memory(own)
        self._generator, self._bad_index = (each.numpy() for each in own.values())
        self._pieces = [list(self._pieces_of(part)) for part in parts]
        # The interpreter finds a part's end by running it, so it is given none to run 0 times.
        stretches = [
            np.concatenate([[times], piece[1:]])
            for times, pieces in zip(self.times, self._pieces, strict=True)
            for piece in pieces
            if times and isinstance(piece, np.ndarray)
        ]
        self._whole: tuple[np.ndarray, int] | None = None
        if stretches and self.is_all_native:
            self._whole = np.concatenate(stretches), len(stretches)

    @property
    def is_all_native(self) -> bool:
        return all(isinstance(piece, np.ndarray) for piece in chain(*self._pieces))

    def repeat(self, part: int, times: int, threads: int) -> None:
        pieces = self._pieces[part]
        is_native = len(pieces) == 1 and isinstance(pieces[0], np.ndarray)
        calls, together = (1, times) if is_native else (times, 1)
        for _ in range(calls):
            for piece in pieces:
                if isinstance(piece, np.ndarray):
                    self._run(piece, 1, together, threads)
                else:
                    piece()

    def cycle(self, rounds: int, threads: int) -> None:
        if self._whole is None:
            super().cycle(rounds, threads)
        else:
            self._run(*self._whole, rounds, threads)

    def _pieces_of(self, part: Part) -> Iterator[Piece]:
        stages = in_stages(record(part.function))
        pairs = zip(stages, assemble(stages, self._memory), strict=True)
        for is_native, group in groupby(pairs, lambda pair: bool(pair[1])):
            if is_native:
                stretch = [words for _, words in group]
                yield np.fromiter(chain([1, len(stretch)], *stretch), np.int64)
                continue
            for stage, _ in group:
                ((buffers, _, _, fallback, *_),) = stage.code
                assert not isinstance(fallback, Kernel)
                yield partial(fallback, [*map(self._memory.storage, buffers)])

    def _run(self, words: np.ndarray, parts: int, times: int, threads: int) -> None:
        with _borrowing_torch_generator(self._generator):
            THREADS.run(words, parts, times, self._memory.scratch_bytes, threads)
        if self._bad_index[0]:
            self._bad_index[0] = 0
            raise IndexError("An index is out of range.")


@contextmanager
def _borrowing_torch_generator(ours: np.ndarray) -> Iterator[None]:
    state = torch.get_rng_state()
    theirs = state.numpy()[: _TORCH_GENERATOR.itemsize].view(_TORCH_GENERATOR)[0]
    words, used = ours[FIRST_WORD:][:WORDS].view(np.uint32), ours[:2].view(np.int64)
    words[:], used[0] = theirs["words"], WORDS + 1 - theirs["left"]
    yield
    theirs["words"], theirs["left"], theirs["next"] = words, WORDS + 1 - used[0], used[0]
    torch.set_rng_state(state)
