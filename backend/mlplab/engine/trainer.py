"""The training loop, which can be left after any batch and taken up again."""

import math
import time
from collections.abc import Generator
from functools import partial
from typing import Literal

import torch
from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.engine.capture import Captured
from mlplab.engine.model import Model
from mlplab.engine.passes import Batches, Tally, batch_sizes
from mlplab.engine.randomness import OwnRandomness
from mlplab.engine.slicing import Sliced
from mlplab.engine.step import Step
from mlplab.engine.timeline import Timeline
from mlplab.spec.experiment import Spec
from mlplab.spec.results import ClassScore, Glimpse, Point, Score, ValueScore

_ROWS_GLIMPSED = 2048


class Trainer:
    def __init__(self, spec: Spec, data: Dataset) -> None:
        self.spec = spec
        self.data = data
        self.epoch = 0
        self.share_of_epoch = 0.0
        """How much of the next epoch is done."""
        self.best_epoch: int | None = None
        """With early stopping, the epoch whose weights are kept."""
        self.outcome: Literal["finished", "diverged"] | None = None

        device = data.raw.device
        self._randomness = OwnRandomness(spec.train.seed, device)
        with self._randomness:
            self.model = Model(spec, data.prepare, data.target_scale).to(device)
        step = self._step = Step(spec, self.model.network, data)
        self._tally = partial(Tally, spec.data.problem.task, step.outputs, data.targets)

        self._order = data.train.clone()
        sizes = batch_sizes(len(data.train), spec.train.batch_size, never_one=spec.has_batchnorm)
        self._learning = Batches(self._order, sizes, step.learn, step.learnt)
        self._train_tally = self._tally(self._order, sizes)
        sizes = batch_sizes(len(data.val), self.model.rows_at_once)
        self._validation = Batches(data.val, sizes, step.look, lambda: [step.outputs])
        self._val_tally = self._tally(data.val, [len(data.val)])

        self._best_error = (math.inf, math.inf)
        self._best_weights: list[Tensor] = []
        self._weights = list(self.model.network.state_dict().values())
        self.timeline = Timeline(self.model)
        self.timeline.note(0)
        self._loop = self._epochs()

    @property
    def captures(self) -> list[Captured]:
        batches = [*self._learning.captures.values(), *self._validation.captures.values()]
        return [*batches, self._train_tally.capture, self._val_tally.capture]

    @property
    def fault(self) -> str | None:
        """Why some of the work is done eagerly, if any is."""
        return next((each.fault for each in self.captures if each.fault), None)

    def advance(self, seconds: float = math.inf, until_epoch: int | None = None) -> list[Point]:
        """Trains for about that long, or up to that epoch. Gives the epochs that were completed."""
        deadline = time.perf_counter() + seconds
        points = []
        # A replay needs no autograd; whatever runs eagerly turns it on again.
        with self._randomness, torch.inference_mode():
            for point in self._loop:
                if point:
                    points.append(point)
                if self.epoch == until_epoch or time.perf_counter() > deadline:
                    break
        return points

    def glimpse(self) -> Glimpse | None:
        """How the last few batches went, in the midst of an epoch."""
        done = round(self.share_of_epoch * len(self._order))
        if not done:
            return None
        rows = self._order[max(0, done - _ROWS_GLIMPSED) : done]
        loss, accuracy = self._tally(rows, [len(rows)]).read()
        position = self.epoch + self.share_of_epoch
        return (
            Glimpse(epoch=position, loss=loss, accuracy=accuracy) if math.isfinite(loss) else None
        )

    def close(self) -> None:
        """The unfinished loop refers to the trainer, which would keep all its memory alive."""
        self._loop.close()

    def conclude(self) -> Sliced[Score | None]:
        """Ends training and scores the test rows. Gives `None` if the weights have diverged."""
        self.close()
        if self.outcome == "diverged":
            return None
        for weights, best in zip(self._weights, self._best_weights, strict=False):
            weights.copy_(best)
        rows = self.data.test
        for part in rows.split(self.model.rows_at_once):
            self._step.look(part)
            yield
        loss, accuracy = self._tally(rows, [len(rows)]).read()
        if not math.isfinite(loss):
            return None
        if accuracy is not None:
            return ClassScore(loss=loss, accuracy=accuracy)
        in_units = self.data.target_scale.undo
        predicted, actual = self._step.outputs[rows].double(), self.data.targets[rows]
        return _value_score(loss, in_units(predicted), in_units(actual))

    def _epochs(self) -> Generator[Point | None, None, None]:
        """Yields after every batch, so that the caller decides when to pause."""
        train, rows = self.data.train, len(self.data.train)
        while not self.outcome:
            settings = self.spec.train  # Its rate may have been changed since the last epoch.
            if settings.schedule != "constant" or settings.lr_changes:
                self._step.rate.fill_(settings.rate_after(self.epoch))
            torch.index_select(train, 0, torch.randperm(rows).to(train.device), out=self._order)
            for done in self._learning:
                self.share_of_epoch = done / rows
                yield None
            for _ in self._validation:
                yield None

            train_loss, train_accuracy = self._train_tally.read()
            val_loss, val_accuracy = self._val_tally.read()
            if not math.isfinite(train_loss + val_loss):
                self.outcome = "diverged"
                return
            self.epoch += 1
            self.share_of_epoch = 0
            self.timeline.note(self.epoch)
            if self._has_stalled(val_loss, val_accuracy) or self.epoch == settings.epochs:
                self.outcome = "finished"
            yield Point(
                epoch=self.epoch,
                train_loss=train_loss,
                val_loss=val_loss,
                train_accuracy=train_accuracy,
                val_accuracy=val_accuracy,
            )

    def _has_stalled(self, val_loss: float, val_accuracy: float | None) -> bool:
        patience, monitor = self.spec.train.patience, self.spec.train.monitor
        if patience is None:
            return False
        error = (-(val_accuracy or 0) if monitor == "accuracy" else 0, val_loss)
        if error < self._best_error:
            self._best_error, self.best_epoch = error, self.epoch
            self._best_weights = [weights.clone() for weights in self._weights]
        return self.epoch - (self.best_epoch or 0) >= patience


def _value_score(loss: float, predicted: Tensor, actual: Tensor) -> ValueScore:
    errors = predicted - actual
    mean_square = errors.square().mean().item()
    variance = actual.double().var(correction=0).item()
    return ValueScore(
        loss=loss,
        rmse=math.sqrt(mean_square),
        mae=errors.abs().mean().item(),
        r2=1 - mean_square / variance if variance else None,
    )
