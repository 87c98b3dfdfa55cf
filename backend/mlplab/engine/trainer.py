"""One run's training: its curve, its snapshots, when it ends, and its test score."""

import math
import time
from typing import Literal, Self

import torch
from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.engine import objective, stack
from mlplab.engine.capture import Captured
from mlplab.engine.checkpoint import State
from mlplab.engine.loop import Loop
from mlplab.engine.model import Model
from mlplab.engine.passes import Scores
from mlplab.engine.randomness import OwnRandomness
from mlplab.engine.slicing import Sliced
from mlplab.engine.timeline import Timeline
from mlplab.spec.experiment import Spec
from mlplab.spec.results import ClassScore, Glimpse, Point, Score, ValueScore


class Trainer:
    loop: Loop
    _member: int

    def __init__(self, spec: Spec, data: Dataset, *, alone: bool = True) -> None:
        self.spec = spec
        self.data = data
        self.epoch = 0
        self.best_epoch: int | None = None
        """With early stopping, the epoch whose weights are kept."""
        self.outcome: Literal["finished", "diverged"] | None = None

        self._randomness = OwnRandomness(spec.train.seed, data.raw.device)
        with self._randomness:
            self.model = Model(spec, data.prepare, data.target_scale).to(data.raw.device)
        self._unreported: list[Point] = []
        self._best_error = (math.inf, math.inf)
        self._best_weights: dict[str, Tensor] = {}
        self.timeline = Timeline(self.model)
        self.timeline.note(0)
        if alone:
            self._share_a_loop([self])

    @classmethod
    def stacked(cls, spec: Spec, data: Dataset, seeds: tuple[int, ...]) -> list[Self]:
        """A trainer for each seed. Advancing any of them advances them all."""
        trainers = [cls(spec.with_seed(seed), data, alone=False) for seed in seeds]
        cls._share_a_loop(trainers)
        return trainers

    @classmethod
    def _share_a_loop(cls, trainers: list[Self]) -> None:
        first, networks = trainers[0], [each.model.network for each in trainers]
        randomness = [each._randomness for each in trainers]
        loop = Loop(first.spec, first.data, networks, randomness, first.model.rows_at_once)
        for member, trainer in enumerate(trainers):
            trainer.loop, trainer._member = loop, member
            loop.listeners[member] = trainer._end_epoch

    @property
    def captures(self) -> list[Captured]:
        return self.loop.captures

    @property
    def fault(self) -> str | None:
        """Why some of the work is done eagerly, if any is."""
        fault = next((each.fault for each in self.captures if each.fault), None)
        return fault and f"This run trains without the fast path, because {fault}."

    @property
    def epochs_done(self) -> float:
        return self.epoch + (0 if self.outcome else self.loop.share_of_epoch)

    def retune(self, spec: Spec) -> None:
        """Only the spec's later learning rates may differ."""
        self.spec, self.loop.settings = spec, spec.train

    def advance(self, seconds: float = math.inf, until_epoch: int | None = None) -> list[Point]:
        """Trains for about that long, or up to that epoch. Gives the epochs not yet given."""
        loop, start = self.loop, time.perf_counter()
        # A replay needs no autograd; whatever runs eagerly turns it on again.
        with loop.randomness, torch.inference_mode():
            while not self.outcome and self.epoch < (until_epoch or math.inf):
                next(loop.batches)
                if time.perf_counter() > start + seconds:
                    break
        loop.seconds += time.perf_counter() - start
        return self.take_points()

    def take_points(self) -> list[Point]:
        points, self._unreported = self._unreported, []
        return points

    @property
    def seconds(self) -> float:
        """Spent in training. The members of a stack share theirs evenly."""
        return self.loop.seconds / self.loop.members

    def glimpse(self) -> Glimpse | None:
        scores = self.loop.recent_scores(self._member)
        if not scores or not math.isfinite(scores.loss):
            return None
        return Glimpse(epoch=self.epochs_done, loss=scores.loss, accuracy=scores.accuracy)

    def state(self) -> State:
        """Its own part. The rest is the loop's."""
        has_left = self._member not in self.loop.listeners
        return {
            "epoch": self.epoch,
            "outcome": self.outcome,
            "best": [self.best_epoch, self._best_error, self._best_weights],
            "unreported": self._unreported,
            "timeline": self.timeline.state(),
            "weights": self.model.network.state_dict() if has_left else None,
        }

    def restore(self, state: State) -> None:
        """After the loop."""
        self.epoch, self.outcome = state["epoch"], state["outcome"]
        self.best_epoch, best_error, self._best_weights = state["best"]
        self._best_error, self._unreported = tuple(best_error), state["unreported"]
        self.timeline.restore(state["timeline"])
        if self.outcome:
            self.close()
            self.model.network.load_state_dict(state["weights"])

    def close(self) -> None:
        """Its weights stay as they are from here on."""
        if self.loop.leave(self._member) and self.loop.members > 1:
            stack.take_out(self.model.network)

    def conclude(self) -> Sliced[Score | None]:
        """Ends training and scores the test rows. Gives `None` if the weights have diverged."""
        self.close()
        if self.outcome == "diverged":
            return None
        if self._best_weights:
            self.model.network.load_state_dict(self._best_weights)
        parts = []
        for rows in self.data.test.split(self.model.rows_at_once):
            with torch.no_grad():
                parts.append(self.model.network.eval()(self.data.inputs(rows)))
            yield
        outputs, targets = torch.cat(parts), self.data.targets[self.data.test]
        task = self.model.problem.task
        loss = objective.loss(task, outputs, targets, reduction="none").double().mean().item()
        if not math.isfinite(loss):
            return None
        if task != "regression":
            hits = objective.hits(task, outputs, targets).sum().item()
            return ClassScore(loss=loss, accuracy=hits / len(targets))
        in_units = self.data.target_scale.undo
        return _value_score(loss, in_units(outputs.double()), in_units(targets))

    def _end_epoch(self, train: Scores, val: Scores) -> None:
        if not math.isfinite(train.loss + val.loss):
            self.outcome = "diverged"
            return self.close()
        self.epoch += 1
        self.timeline.note(self.epoch)
        self._unreported.append(
            Point(
                epoch=self.epoch,
                train_loss=train.loss,
                val_loss=val.loss,
                train_accuracy=train.accuracy,
                val_accuracy=val.accuracy,
            )
        )
        if self._has_stalled(val) or self.epoch == self.spec.train.epochs:
            self.outcome = "finished"
            self.close()
        return None

    def _has_stalled(self, val: Scores) -> bool:
        patience, monitor = self.spec.train.patience, self.spec.train.monitor
        if patience is None:
            return False
        error = (-(val.accuracy or 0) if monitor == "accuracy" else 0, val.loss)
        if error < self._best_error:
            self._best_error, self.best_epoch = error, self.epoch
            weights = self.model.network.state_dict()
            self._best_weights = {name: each.clone() for name, each in weights.items()}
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
