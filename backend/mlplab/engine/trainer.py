"""The training loop, which can be left after any batch and taken up again."""

import math
import time
from collections.abc import Generator
from typing import Literal

import torch
from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.engine import objective
from mlplab.engine.model import Model
from mlplab.engine.randomness import OwnRandomness
from mlplab.engine.step import Step
from mlplab.spec.experiment import Spec
from mlplab.spec.results import ClassScore, Point, Score, ValueScore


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
        self._task = spec.data.problem.task
        self._randomness = OwnRandomness(spec.train.seed, device)
        with self._randomness:
            self.model = Model(spec, data.prepare, data.target_scale).to(device)
        self._step = Step(spec, self.model.network, data)
        self._batch_sizes = batch_sizes(len(data.train), spec)
        self._best_loss = math.inf
        self._best_weights: dict[str, Tensor] = {}
        self._loop = self._epochs()

    def advance(self, seconds: float = math.inf, until_epoch: int | None = None) -> list[Point]:
        """Trains for about that long, or up to that epoch. Gives the epochs that were completed."""
        deadline = time.perf_counter() + seconds
        points = []
        with self._randomness:
            for point in self._loop:
                if point:
                    points.append(point)
                if self.epoch == until_epoch or time.perf_counter() > deadline:
                    break
        return points

    def conclude(self) -> Score | None:
        """Ends training and scores the test rows. Gives `None` if the weights have diverged."""
        self._loop.close()
        if self._best_weights:
            self.model.network.load_state_dict(self._best_weights)
        self.model.network.eval()
        rows = self.data.test
        outputs = torch.cat([self._step.look(part) for part in rows.split(self.model.rows_at_once)])
        loss, accuracy = self._judge(outputs, rows)
        if not math.isfinite(loss):
            return None
        if accuracy is not None:
            return ClassScore(loss=loss, accuracy=accuracy)
        in_units = self.data.target_scale.undo
        return _value_score(loss, in_units(outputs.double()), in_units(self.data.targets[rows]))

    def _epochs(self) -> Generator[Point | None, None, None]:
        """Yields after every batch, so that the caller decides when to pause."""
        while not self.outcome:
            self._step.set_rate(self.spec.train.rate_after(self.epoch))
            train_loss, train_accuracy = yield from self._learn()
            val_loss, val_accuracy = yield from self._validate()
            if not math.isfinite(train_loss + val_loss):
                self.outcome = "diverged"
                return
            self.epoch += 1
            self.share_of_epoch = 0
            if self._has_stalled(val_loss) or self.epoch == self.spec.train.epochs:
                self.outcome = "finished"
            yield Point(
                epoch=self.epoch,
                train_loss=train_loss,
                val_loss=val_loss,
                train_accuracy=train_accuracy,
                val_accuracy=val_accuracy,
            )

    def _learn(self) -> Generator[None, None, tuple[float, float | None]]:
        self.model.network.train()
        train = self.data.train
        rows = train[torch.randperm(len(train)).to(train.device)]
        losses, outputs = [], []
        for batch in rows.split(self._batch_sizes):
            loss, output = self._step.learn(batch)
            losses.append(loss)
            outputs.append(output)
            self.share_of_epoch = len(losses) / len(self._batch_sizes)
            yield
        accuracy = objective.accuracy(self._task, torch.cat(outputs), self.data.targets[rows])
        return torch.stack(losses).double().mean().item(), accuracy

    def _validate(self) -> Generator[None, None, tuple[float, float | None]]:
        self.model.network.eval()
        outputs = []
        for batch in self.data.val.split(self.model.rows_at_once):
            outputs.append(self._step.look(batch))
            yield
        return self._judge(torch.cat(outputs), self.data.val)

    def _judge(self, outputs: Tensor, rows: Tensor) -> tuple[float, float | None]:
        targets = self.data.targets[rows]
        loss = objective.loss(self._task, outputs, targets).item()
        return loss, objective.accuracy(self._task, outputs, targets)

    def _has_stalled(self, val_loss: float) -> bool:
        patience = self.spec.train.patience
        if patience is None:
            return False
        if val_loss < self._best_loss:
            self._best_loss, self.best_epoch = val_loss, self.epoch
            weights = self.model.network.state_dict()
            self._best_weights = {name: tensor.clone() for name, tensor in weights.items()}
        return self.epoch - (self.best_epoch or 0) >= patience


def batch_sizes(rows: int, spec: Spec) -> list[int]:
    """The sizes of an epoch's batches. With batch norm, a last row joins the batch before."""
    size = min(spec.train.batch_size, rows)
    full, rest = divmod(rows, size)
    if rest == 1 and spec.has_batchnorm:
        return [size] * (full - 1) + [size + 1]
    return [size] * full + ([rest] if rest else [])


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
