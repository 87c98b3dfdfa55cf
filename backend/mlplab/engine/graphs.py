"""A routine as CUDA graphs. Any graph may end at any time but during a capture."""

import gc
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import torch
from torch import Tensor

from mlplab.engine.randomness import generators
from mlplab.engine.routine import Part, Routine
from mlplab.messages import Message

# A library may choose another kernel inside a graph.
_TOLERANCE = 1e-4


class Graphs(Routine):
    def __init__(self, parts: list[Part], written: list[Tensor]) -> None:
        """`written` has all the tensors that the functions change. They are left as they were."""
        self._device = written[0].device
        self._parts = parts  # A graph has only the addresses of their tensors.
        # They take turns and leave nothing in their own memory, so they can share it.
        pool = torch.cuda.graph_pool_handle()
        with _on_side_stream(self._device):
            super().__init__(
                [part if part.uses_host else _as_graph(part, written, pool) for part in parts]
            )

    def repeat(self, part: int, times: int, threads: int) -> None:
        super().repeat(part, times, threads)
        torch.cuda.synchronize(self._device)  # Else a slice could queue any amount of work.


def _as_graph(part: Part, written: list[Tensor], pool: Any) -> Part:
    """It is trusted only once it has given what the function gives."""
    with _undoing(written):
        with _refusing_to_wait():
            part.function()  # A library must have met a stream before it is captured.
        expected = [each.detach().clone() for each in written]
    with _undoing(written):
        graph, stream = torch.cuda.CUDAGraph(), torch.cuda.current_stream()
        # `torch.cuda.graph` first gives back the memory of graphs that have ended.
        with _collector_off(), _own_workspace(), torch.cuda.graph(graph, pool, stream):
            part.function()
        graph.replay()
        for actual, wanted in zip(written, expected, strict=True):
            if not torch.allclose(actual, wanted, _TOLERANCE, _TOLERANCE, equal_nan=True):
                raise ArithmeticError(Message("graph-differs"))
    return part._replace(function=graph.replay)


@contextmanager
def _on_side_stream(device: torch.device) -> Iterator[None]:
    """The usual stream cannot be captured."""
    usual, side = torch.cuda.current_stream(device), _side_stream(device)
    side.wait_stream(usual)
    try:
        with torch.cuda.stream(side):
            yield
    finally:
        usual.wait_stream(side)


@contextmanager
def _refusing_to_wait() -> Iterator[None]:
    """Waiting for the GPU is a harmless error here. In a capture it would cost the whole worker."""
    with warnings.catch_warnings(action="ignore"):  # That this mode is a prototype.
        torch.cuda.set_sync_debug_mode("error")
    try:
        yield
    finally:
        torch.cuda.set_sync_debug_mode("default")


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
