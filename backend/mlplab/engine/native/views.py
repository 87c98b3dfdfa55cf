"""Tensors as lowering sees them: where their elements lie, and nothing of their values."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import torch
from torch import Tensor

Shape: TypeAlias = tuple[int, ...]


class Buffer:
    """So many bytes. Without a `storage` they are temporary, and get their place in assembly."""

    __slots__ = ("size", "storage")

    def __init__(self, size: int, storage: torch.UntypedStorage | None = None) -> None:
        self.size = size
        self.storage = storage


class View(NamedTuple):
    """The offset and the strides count elements."""

    buffer: Buffer
    offset: int
    shape: Shape
    strides: Shape
    dtype: torch.dtype

    @property
    def numel(self) -> int:
        return math.prod(self.shape)

    @property
    def order(self) -> list[int]:
        """Its dimensions, the outermost in memory first."""
        return sorted(range(len(self.shape)), key=lambda dim: -self.strides[dim])

    def restride(self, shape: Iterable[int], strides: Iterable[int], skip: int = 0) -> "View":
        return View(self.buffer, self.offset + skip, tuple(shape), tuple(strides), self.dtype)

    def expand(self, shape: Shape) -> "View":
        if shape == self.shape:
            return self
        pairs = zip(reversed(self.shape), reversed(shape), strict=False)
        if len(self.shape) > len(shape) or any(size not in (1, wanted) for size, wanted in pairs):
            raise ValueError(f"a tensor of shape {self.shape} does not broadcast to {shape}")
        own = (
            0 if size == 1 else step for size, step in zip(self.shape, self.strides, strict=True)
        )
        return self.restride(shape, [*[0] * (len(shape) - len(self.shape)), *own])

    def permute(self, dims: Sequence[int]) -> "View":
        return self.restride((self.shape[dim] for dim in dims), (self.strides[dim] for dim in dims))

    def unsqueeze(self, dim: int) -> "View":
        shape, strides = self.shape, self.strides
        return self.restride((*shape[:dim], 1, *shape[dim:]), (*strides[:dim], 0, *strides[dim:]))

    def narrow(self, dim: int, start: int, length: int) -> "View":
        shape = (*self.shape[:dim], length, *self.shape[dim + 1 :])
        return self.restride(shape, self.strides, start * self.strides[dim])

    def on(self, storage: torch.UntypedStorage) -> Tensor:
        return torch.empty(0, dtype=self.dtype).set_(storage, self.offset, self.shape, self.strides)


def view_of(tensor: Tensor, buffer: Buffer) -> View:
    offset: int = tensor.storage_offset()  # type: ignore[assignment]
    return View(buffer, offset, tuple(tensor.shape), tensor.stride(), tensor.dtype)


def fixed(tensor: Tensor) -> View:
    """Of memory that outlives the function."""
    storage = tensor.untyped_storage()
    return view_of(tensor, Buffer(storage.nbytes(), storage))


def constant(value: float | Shape, dtype: torch.dtype) -> View:
    return _constant(value, dtype, repr(value))  # As a key, -0.0 equals 0.0.


@lru_cache(maxsize=1024)
def _constant(value: float | Shape, dtype: torch.dtype, _spelling: str) -> View:
    return fixed(torch.tensor(value, dtype=dtype))


def temporary(shape: Sequence[int], dtype: torch.dtype, order: Sequence[int] = ()) -> View:
    strides, size = [0] * len(shape), 1
    for dim in reversed(order or range(len(shape))):
        strides[dim] = size
        size *= shape[dim]
    return View(Buffer(size * dtype.itemsize), 0, tuple(shape), tuple(strides), dtype)


def merged(views: Sequence[View], dims: Iterable[int]) -> list[tuple[int, Shape]]:
    """These dimensions of views of one shape, as few as they can be: a size and each's stride."""
    result: list[tuple[int, Shape]] = []
    for dim in dims:
        if (size := views[0].shape[dim]) != 1:
            strides = tuple([view.strides[dim] for view in views])
            if result and result[-1][1] == tuple([stride * size for stride in strides]):
                size *= result.pop()[0]
            result.append((size, strides))
    return result
