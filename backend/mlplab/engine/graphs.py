"""A routine as CUDA graphs. Any graph may end at any time but during a capture."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import torch
from torch import Tensor

from mlplab.engine.randomness import generators
from mlplab.engine.routine import Part, Routine

# A library may choose another kernel inside a graph.
_TOLERANCE = 1e-4


class Graphs(Routine):
    def __init__(self, parts: list[Part], written: list[Tensor]) -> None:
        """`written` has all the tensors that the functions change. They are left as they were."""
        self._device = written[0].device
        super().__init__([part if part.uses_host else _as_graph(part, written) for part in parts])

    def repeat(self, part: int, times: int, threads: int) -> None:
        super().repeat(part, times, threads)
        torch.cuda.synchronize(self._device)  # Else a slice could queue any amount of work.


def _as_graph(part: Part, written: list[Tensor]) -> Part:
    """It is trusted only once it has given what the function gives."""
    device = written[0].device
    usual, side = torch.cuda.current_stream(device), _side_stream(device)
    with _undoing(written):
        side.wait_stream(usual)
        with torch.cuda.stream(side):  # A library must have met a stream before it is captured.
            part.function()
        usual.wait_stream(side)
        expected = [each.detach().clone() for each in written]
    with _undoing(written):
        graph = _capture(part.function, side)
        graph.replay()
        for actual, wanted in zip(written, expected, strict=True):
            if not torch.allclose(actual, wanted, _TOLERANCE, _TOLERANCE, equal_nan=True):
                raise ArithmeticError("its graph gave other numbers")
    return part._replace(function=graph.replay)


def _capture(function: Callable[[], object], stream: torch.cuda.Stream) -> torch.cuda.CUDAGraph:
    """`torch.cuda.graph` first gives back the memory of graphs that have ended."""
    graph = torch.cuda.CUDAGraph()
    # Leaving the outer `stream` restores the usual one, even if the capture fails to end.
    with _collector_off(), _own_workspace(), torch.cuda.stream(stream):
        with torch.cuda.graph(graph, stream=stream):
            function()
        return graph


@contextmanager
def _collector_off() -> Iterator[None]:
    """It might end another graph, which spoils the capture."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def _own_workspace() -> Iterator[None]:
    """PyTorch keeps one cuBLAS workspace for a stream, and frees it when any of its graphs ends.

    With none there, the capture makes one in the graph's own memory, which lasts as the graph does.
    """
    torch._C._cuda_clearCublasWorkspaces()
    try:
        yield
    finally:
        torch._C._cuda_clearCublasWorkspaces()


@contextmanager
def _undoing(written: list[Tensor]) -> Iterator[None]:
    states = {each: each.get_state() for each in generators(written[0].device)}
    before = [each.detach().clone() for each in written]
    try:
        yield
    finally:
        for generator, state in states.items():
            generator.set_state(state)
        for tensor, value in zip(written, before, strict=True):
            tensor.detach().copy_(value)


@cache
def _side_stream(device: torch.device) -> torch.cuda.Stream:
    return torch.cuda.Stream(device)
