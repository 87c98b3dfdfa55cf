"""A pass over some rows, batch by batch, and its score.

Every tensor here keeps its place in memory, so that the work on it can be captured.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor

from mlplab.engine import objective
from mlplab.engine.capture import Captured
from mlplab.engine.step import Step


class Batches:
    """Does `work` on `rows`, cut into these sizes, with one capture for each size."""

    def __init__(
        self,
        rows: Tensor,
        sizes: list[int],
        work: Callable[[Tensor], None],
        written: Callable[[], list[Tensor]],
    ) -> None:
        self._rows = rows
        self._sizes = sizes
        # A single batch needs no copy of its own.
        self._batches = {
            size: rows if size == len(rows) else rows[:size].clone() for size in set(sizes)
        }
        self.captures = {
            size: Captured(partial(work, batch), written, rows.device)
            for size, batch in self._batches.items()
        }

    def __iter__(self) -> Iterator[int]:
        """After each batch, gives the number of rows done."""
        done = 0
        for size in self._sizes:
            batch = self._batches[size]
            if batch is not self._rows:
                torch.narrow_copy(self._rows, 0, done, size, out=batch)
            self.captures[size].run()
            done += size
            yield done


class Scores(NamedTuple):
    loss: float
    accuracy: float | None


class Tally:
    """Each member's scores, from the outputs that a pass left for `rows`, `[rows, members]`."""

    def __init__(self, step: Step, rows: Tensor, sizes: list[int]) -> None:
        """The loss is the mean over batches of these sizes, each batch counting the same."""
        counts = torch.tensor(sizes, device=rows.device)
        shares = (1 / (len(sizes) * counts.double())).repeat_interleave(counts)
        totals = self._totals = shares.new_zeros(2, rows.shape[1])
        self._classified_rows = 0 if step.task == "regression" else len(rows)

        def add_up() -> None:
            given, wanted = step.outputs.index_select(0, step.places(rows)), step.targets(rows)
            losses = objective.loss(step.task, given, wanted, reduction="none")
            torch.mv(losses.view_as(rows).double().T, shares, out=totals[0])
            if step.task != "regression":
                totals[1].copy_(objective.hits(step.task, given, wanted).view_as(rows).sum(dim=0))

        self.capture = Captured(add_up, lambda: [totals], rows.device)

    def read(self) -> list[Scores]:
        """The one moment in a pass when the host waits for the device."""
        self.capture.run()
        rows = self._classified_rows
        pairs = zip(*self._totals.tolist(), strict=True)
        return [Scores(loss, hits / rows if rows else None) for loss, hits in pairs]


def batch_sizes(rows: int, size: int, *, never_one: bool = False) -> list[int]:
    """With `never_one`, a last batch of one row joins the batch before."""
    full, rest = divmod(rows, size)
    if rest == 1 and full and never_one:
        return [size] * (full - 1) + [size + 1]
    return [size] * full + ([rest] if rest else [])
