"""An epoch as the parts of a routine: shuffle, learn, validate, and note the scores.

Even the place in the epoch is a tensor, so that many epochs can run with no Python between them.
"""

from typing import NamedTuple

import torch
from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.engine.batches import batch_sizes, in_batches
from mlplab.engine.routine import Part
from mlplab.engine.step import Step
from mlplab.spec.experiment import Spec

MOST_PLANNED = 1024


class Scores(NamedTuple):
    loss: float
    accuracy: float | None


class Epoch:
    def __init__(self, spec: Spec, step: Step, data: Dataset, rows_at_once: int) -> None:
        self._step = step
        self._train, self._val = data.train, data.val
        self._has_classes = spec.data.problem.task_record.has_classes
        # A split that keeps rows together may leave a few more than the spec reckons with.
        size = spec.batch_rows if spec.train.batch_size else len(data.train)
        self.sizes = batch_sizes(len(data.train), size, never_one=spec.compares_rows)
        self._val_sizes = batch_sizes(len(data.val), rows_at_once)
        self._order = data.train.clone()
        self._rates = step.rate.new_zeros(MOST_PLANNED)
        self._planned = data.train.new_zeros(1)
        self._batches_done = data.train.new_zeros(2)
        self._totals = step.rate.new_zeros(4, dtype=torch.float64)
        """The loss and the hits so far, in training and then in validation."""
        self._history = self._totals.new_zeros(MOST_PLANNED, 4)

    def parts(self) -> list[Part]:
        return [
            Part(self._begin, uses_host=True),
            *in_batches(self._learn, self._order, self.sizes, self._batches_done[:1]),
            *in_batches(self._look, self._val, self._val_sizes, self._batches_done[1:]),
            Part(self._end),
        ]

    @property
    def validating_parts(self) -> range:
        first = 1 + len(set(self.sizes))
        return range(first, first + len(set(self._val_sizes)))

    def written(self) -> list[Tensor]:
        counters = [self._planned, self._batches_done]
        return [*self._step.written(), *counters, self._totals, self._history]

    def place(self) -> list[Tensor]:
        """All that says where in an epoch it is."""
        return [self._order, self._step.rate, self._planned, self._batches_done, self._totals]

    def rows_of(self, batch: int) -> Tensor:
        """Counted from 0, in the epoch that was shuffled last."""
        first = batch * self.sizes[0]
        return self._order[first : first + self.sizes[batch]]

    def plan(self, rates: list[float]) -> None:
        """One for each of the next epochs."""
        self._rates[: len(rates)] = torch.tensor(rates, dtype=self._rates.dtype)
        self._planned.zero_()

    def scores(self, epochs: int) -> list[tuple[Scores, Scores]]:
        """Of the planned epochs, in training and in validation."""
        return [self._scores(*totals) for totals in self._history[:epochs].tolist()]

    def validation_scores(self) -> Scores:
        return self._scores(*self._totals.tolist())[1]

    def training_totals(self) -> list[float]:
        return self._totals[:2].tolist()

    def _scores(
        self, loss: float, hits: float, val_loss: float, val_hits: float
    ) -> tuple[Scores, Scores]:
        """In training, each batch counts the same."""
        train = self.mean(loss, len(self.sizes), hits, len(self._train))
        return train, self.mean(val_loss, len(self._val), val_hits, len(self._val))

    def mean(self, loss: float, terms: int, hits: float, rows: int) -> Scores:
        return Scores(loss / terms, hits / rows if self._has_classes else None)

    def _begin(self) -> None:
        shuffle = torch.randperm(len(self._train)).to(self._train.device)
        self._order.copy_(self._train.index_select(0, shuffle))
        self._step.rate.copy_(self._rates.index_select(0, self._planned).view(()))
        self.start_over()

    def start_over(self) -> None:
        self._batches_done.zero_()
        self._totals.zero_()

    def _learn(self, rows: Tensor) -> None:
        for place, score in enumerate(self._step.learn(rows)):
            self._totals[place].add_(score.detach())

    def _look(self, rows: Tensor) -> None:
        for place, score in enumerate(self._step.look(rows)):
            self._totals[2 + place].add_(score, alpha=1 if place else len(rows))

    def _end(self) -> None:
        self._history.index_copy_(0, self._planned, self._totals.view(1, -1))
        self._planned.add_(1)
