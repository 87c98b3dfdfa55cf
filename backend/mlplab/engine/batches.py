"""Cutting rows into batches."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from torch import Tensor

from mlplab.engine.routine import Part


def in_batches(
    work: Callable[[Tensor], None], rows: Tensor, sizes: list[int], counter: Tensor
) -> Iterator[Part]:
    """A part for the full batches, and one for a last batch of another size."""
    done = 0
    for size, alike in groupby(sizes):
        count = len(list(alike))
        batches = rows[done : (done := done + count * size)].view(count, size)
        if count == 1:
            yield Part(partial(work, batches[0]))
        else:
            yield Part(partial(_on_next_batch, work, batches, counter), count)


def _on_next_batch(work: Callable[[Tensor], None], batches: Tensor, counter: Tensor) -> None:
    work(batches.index_select(0, counter).view(-1))
    counter.add_(1)


def batch_sizes(rows: int, size: int, *, never_one: bool = False) -> list[int]:
    """With `never_one`, a last batch of one row joins the batch before."""
    full, rest = divmod(rows, size)
    if rest == 1 and full and never_one:
        return [size] * (full - 1) + [size + 1]
    return [size] * full + ([rest] if rest else [])
