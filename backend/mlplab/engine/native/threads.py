"""The threads that assist the interpreter. They spin between stages, so they need idle cores."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch

from mlplab.engine.native.assembly import CORES
from mlplab.engine.native.kernels import interpreter

_SECONDS_JUDGED = 0.06
_SHARE_OF_A_CORE_MISSED = 0.3
_LEAST_REST, _LONGEST_REST = 0.1, 3.0


class Threads:
    """Where they get less of the cores than they ask for, fewer work for a while."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(CORES, "mlplab", torch.set_flush_denormal, (True,))
        self._scratch = torch.empty(CORES, 0, dtype=torch.uint8)
        self._cores_free = CORES
        self._rest = _LEAST_REST
        self._rest_ends = 0.0
        self._seconds = self._seconds_asked = self._seconds_given = 0.0

    def run(self, words: np.ndarray, parts: int, times: int, scratch: int, threads: int) -> None:
        """`scratch` is the bytes that each thread needs."""
        torch.set_flush_denormal(True)  # Every thread must round alike.
        if self._scratch.shape[1] < scratch:
            self._scratch = torch.empty(CORES, scratch + 4095 & -4096, dtype=torch.uint8)
        program, first, step = words.ctypes.data, self._scratch.data_ptr(), self._scratch.shape[1]
        start, given = time.perf_counter(), time.process_time()
        threads = min(threads, CORES if start > self._rest_ends else self._cores_free)
        if threads == 1:
            return interpreter.run(program, parts, times, first, 0, 1)
        board = torch.zeros(1 + threads, interpreter.SLOT_BYTES, dtype=torch.uint8)
        for number in range(1, threads):
            self._pool.submit(_assist, words, first + number * step, board, number)
        interpreter.run(program, parts, times, first, board.data_ptr(), threads)
        return self._judge(threads, time.perf_counter() - start, time.process_time() - given)

    def _judge(self, threads: int, seconds: float, given: float) -> None:
        self._seconds += seconds
        self._seconds_asked += threads * seconds
        self._seconds_given += given
        if self._seconds < _SECONDS_JUDGED:
            return
        missed = (self._seconds_asked - self._seconds_given) / self._seconds
        self._seconds = self._seconds_asked = self._seconds_given = 0.0
        if missed > _SHARE_OF_A_CORE_MISSED:
            self._cores_free = max(1, int(threads - missed))
            self._rest_ends = time.perf_counter() + self._rest
            self._rest = min(_LONGEST_REST, 2 * self._rest)
        else:
            self._rest = _LEAST_REST


def _assist(words: np.ndarray, scratch: int, board: torch.Tensor, number: int) -> None:
    """It may come when the work is over, so it holds on to what it then reads."""
    interpreter.assist(words.ctypes.data, scratch, board.data_ptr(), number, len(board) - 1)


THREADS = Threads()
