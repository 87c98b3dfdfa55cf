"""Makes a function over fixed tensors fast, once a replay of it has been seen to be right."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import torch
from torch import Tensor

from mlplab.engine import recording
from mlplab.engine.kernels import Call
from mlplab.engine.randomness import generators


class Captured:
    """`run()` always has the effect of calling the function once.

    The first call is eager, since an optimizer makes its state then. The second is recorded. The
    third, with fresh inputs, runs both ways from the same state and compares. Later ones replay.

    The function takes and returns nothing. Whatever changes between calls lives in a tensor, and
    `state` lists all the tensors that it writes to.
    """

    def __init__(
        self, function: Call, state: Callable[[], list[Tensor]], device: torch.device
    ) -> None:
        self._calls = 0
        self.fault: str | None = None
        """Why the function is still being called eagerly."""
        self._function = function
        self._state = state
        self._device = device
        self._replay = function

    def run(self) -> None:
        self._calls += 1
        if self.fault:
            self._eager()
        elif self._calls > 3:
            self._replay()
        else:
            (self._warm_up, self._record, self._check)[self._calls - 1]()

    def _eager(self) -> None:
        with torch.inference_mode(False):
            self._function()

    def _warm_up(self) -> None:
        with _capturable_stream(self._device):
            self._eager()

    def _record(self) -> None:
        before = self._snapshot()
        record = _record_cuda_graph if self._device.type == "cuda" else recording.record
        try:
            with _capturable_stream(self._device), torch.inference_mode(False):
                self._replay = record(self._function)
        except Exception as error:
            self._restore(before)
            self.give_up(f"it could not be recorded ({error})")
            self._eager()

    def _check(self) -> None:
        before = self._snapshot()
        try:
            self._replay()
            replayed = self._snapshot()
        except Exception as error:
            replayed = None
            self.give_up(f"its replay failed ({error})")
        self._restore(before)
        self._eager()
        if replayed and not all(map(_agree, replayed, self._snapshot())):
            self.give_up("its replay gave other numbers")

    def give_up(self, fault: str) -> None:
        self.fault = fault
        self._replay = self._function

    def _snapshot(self) -> list[Tensor]:
        random_states = [generator.get_state() for generator in generators(self._device)]
        return [*random_states, *(tensor.detach().clone() for tensor in self._state())]

    def _restore(self, snapshot: list[Tensor]) -> None:
        saved = iter(snapshot)
        for generator in generators(self._device):
            generator.set_state(next(saved))
        for tensor in self._state():
            tensor.detach().copy_(next(saved))


def _agree(replayed: Tensor, eager: Tensor) -> bool:
    """Bit for bit on the CPU. On a GPU, a library may choose another kernel inside a graph."""
    tolerance = 1e-4 if eager.is_cuda else 0
    return torch.equal(replayed, eager) or torch.allclose(
        replayed, eager, rtol=tolerance, atol=tolerance, equal_nan=True
    )


def _record_cuda_graph(function: Call) -> Call:
    graph = torch.cuda.CUDAGraph()
    graph.capture_begin()
    try:
        function()
    finally:
        graph.capture_end()
    graph.replay()  # A capture itself computes nothing.
    return graph.replay


@contextmanager
def _capturable_stream(device: torch.device) -> Iterator[None]:
    """CUDA cannot capture its default stream, and a library must have met the other one before."""
    if device.type != "cuda":
        yield
        return
    usual, side = torch.cuda.current_stream(device), _side_stream(device)
    side.wait_stream(usual)
    try:
        with torch.cuda.stream(side):
            yield
    finally:
        usual.wait_stream(side)


@cache
def _side_stream(device: torch.device) -> torch.cuda.Stream:
    return torch.cuda.Stream(device)
