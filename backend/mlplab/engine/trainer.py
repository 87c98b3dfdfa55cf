"""One run's training: its curve, its snapshots, when it ends, and its test score."""

import math
import time
from typing import Literal

import torch
from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.data.totals import factor_for_totals
from mlplab.engine.checkpoint import State
from mlplab.engine.epoch import Scores
from mlplab.engine.loop import Loop
from mlplab.engine.model import Model
from mlplab.engine.objective import Objective
from mlplab.engine.randomness import OwnRandomness
from mlplab.engine.scoring import mean_loss, score_test
from mlplab.engine.slicing import Sliced
from mlplab.engine.timeline import Timeline
from mlplab.schemas.results import BatchScores, Point, Score, Validation
from mlplab.spec.experiment import Spec

_MOST_ROWS_TOTALLED = 50_000


class Trainer:
    def __init__(
        self,
        spec: Spec,
        data: Dataset,
        *,
        eager: bool = False,
        spare: Loop | None = None,
        keeps_snapshots: bool = True,
    ) -> None:
        """`eager` leaves out the fast path, for comparing it with plain PyTorch.

        `spare` is a loop that nobody needs, of a run that differs at most in its rate and seed.
        """
        self.spec = spec
        self.data = data
        self.keeps_snapshots = keeps_snapshots
        self.epoch = 0
        self.seconds = 0.0
        """Spent in training."""
        self.best_epoch: int | None = None
        """With early stopping, the epoch whose weights are kept."""
        self.outcome: Literal["finished", "diverged"] | None = None
        self.validation: Validation | None = None
        """Of the weights that are kept, once it has concluded."""

        self._randomness = OwnRandomness(spec.train.seed, data.raw.device)
        with self._randomness:
            self.model = Model(spec, data.prepare, data.target_scale).to(data.raw.device)
        self.loop = (
            spare.taken_over(self.model) if spare else Loop(spec, data, self.model, eager=eager)
        )
        self._best_error = (math.inf, math.inf)
        self._best_weights: dict[str, Tensor] = {}
        self.timeline = Timeline(self.model) if keeps_snapshots else Timeline(self.model, most=0)
        self.timeline.note(0)

    @property
    def epochs_done(self) -> float:
        return self.epoch + self.loop.share_of_epoch

    def advance(
        self, seconds: float = math.inf, until_epoch: float | None = None, threads: int = 1
    ) -> list[Point]:
        """Trains for about that long, or until that `epochs_done`. Gives the new epochs."""
        start, settings, points = time.perf_counter(), self.spec.train, []
        goal = min(until_epoch or math.inf, settings.epochs or math.inf)
        with self._randomness:
            while not self.outcome and self.epochs_done < goal:
                # The weights are looked at after an epoch that is kept, or that may be the best.
                unseen = 1 if settings.patience else max(1, self.timeline.next_due - self.epoch)
                most = min(unseen, goal - self.epoch)
                left = start + seconds - time.perf_counter()
                for train, val in self.loop.advance(settings, self.epoch, most, left, threads):
                    if not math.isfinite(train.loss + val.loss):
                        self.outcome = "diverged"
                        break
                    points.append(self._end_epoch(train, val))
                if time.perf_counter() > start + seconds:
                    break
        self.seconds += time.perf_counter() - start
        return points

    def batch_scores(self) -> BatchScores | None:
        scores = self.loop.recent_scores()
        if not scores or not math.isfinite(scores.loss):
            return None
        return BatchScores(epoch=self.epochs_done, loss=scores.loss, accuracy=scores.accuracy)

    def state(self) -> State:
        return {
            "epoch": self.epoch,
            "seconds": self.seconds,
            "outcome": self.outcome,
            "step": self.loop.state(),
            "randomness": self._randomness.states,
            "best": [self.best_epoch, self._best_error, self._best_weights],
            "timeline": self.timeline.state(),
        }

    def restore(self, state: State) -> None:
        self.epoch, self.seconds, self.outcome = state["epoch"], state["seconds"], state["outcome"]
        self.loop.restore(state["step"])
        # A run may go on on another kind of device, which has other generators.
        shared = min(len(self._randomness.states), len(state["randomness"]))
        self._randomness.states[:shared] = state["randomness"][:shared]
        self.best_epoch, best_error, self._best_weights = state["best"]
        self._best_error = tuple(best_error)
        self.timeline.restore(state["timeline"])

    def conclude(self, threads: int = 1) -> Sliced[Score | None]:
        """Ends training, with the weights of a whole epoch, and scores them on the test rows.

        Gives `None` if the weights have diverged.
        """
        self.loop.undo_unfinished_epoch()
        if self.outcome == "diverged":
            return None
        if self._best_weights:
            self.model.network.load_state_dict(self._best_weights)
        validation = yield from self.loop.validate(threads)
        yield from self._correct_totals(threads)
        outputs = yield from self.loop.outputs_for(self.data.test, threads)
        score = score_test(self.model, outputs, self.data)
        if score is None or not math.isfinite(validation.loss):
            return None
        own_loss = yield from self._own_loss(threads)
        self.validation = Validation(**validation._asdict(), own_loss=own_loss)
        return score

    def _correct_totals(self, threads: int) -> Sliced[None]:
        """Only under the squared error, since the other losses do not ask for the mean."""
        data, scale = self.data, self.data.target_scale
        if not scale.is_bent or self.spec.loss != self.model.objective.task.loss:
            return
        rows = torch.cat([data.val, data.train])[:_MOST_ROWS_TOTALLED]
        outputs = yield from self.loop.outputs_for(rows, threads)
        learnt = torch.stack([outputs, data.targets[rows]]).double()
        predicted, actual = scale.undo(learnt).flatten(1).cpu().numpy()
        errors = ((learnt[0] - learnt[1]) * scale.spread).cpu().numpy()
        factor = factor_for_totals(predicted, actual, (errors**2).mean())
        self.model.target_scale = scale.with_factor(factor)

    def _own_loss(self, threads: int) -> Sliced[float | None]:
        if not (self.spec.train.loss or self.spec.train.label_smoothing):
            return None
        task, rows = self.model.objective.task, self.data.val
        outputs = yield from self.loop.outputs_for(rows, threads)
        return mean_loss(Objective(task, task.loss), outputs.double(), self.data.targets[rows])

    def _end_epoch(self, train: Scores, val: Scores) -> Point:
        self.epoch += 1
        self.timeline.note(self.epoch)
        if self._has_stalled(val) or self.epoch == self.spec.train.epochs:
            self.outcome = "finished"
        return Point(
            epoch=self.epoch,
            train_loss=train.loss,
            val_loss=val.loss,
            train_accuracy=train.accuracy,
            val_accuracy=val.accuracy,
        )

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
