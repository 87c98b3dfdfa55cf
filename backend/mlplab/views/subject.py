"""A run to look at, as it is or as it was."""

import time
from dataclasses import dataclass
from functools import partial

from mlplab.data.loading import Datasets
from mlplab.engine.model import Model
from mlplab.engine.network import linears
from mlplab.engine.slicing import Sliced
from mlplab.engine.timeline import Timeline
from mlplab.schemas.diagnosis import Vitals
from mlplab.schemas.scene import Checkup, HealthHistory, Question, Scene, Trace
from mlplab.views import anatomy, groups, health, rare_classes, results, simple_models


@dataclass(frozen=True)
class Subject:
    timeline: Timeline
    epoch: int
    """Of the timeline's own model."""
    datasets: Datasets

    def scene(self, question: Question) -> Sliced[Scene]:
        epoch, model = yield from self.at(question.epoch)
        start = time.perf_counter()
        dataset = partial(self.datasets.get, model.spec.data)
        return Scene(
            epoch=epoch,
            snapshots=list(self.timeline.snapshots),
            layers=(yield from anatomy.dissect(model, dataset)),
            result=(yield from results.result(model, dataset, question)),
            collapsed=anatomy.collapse(model),
            seconds=time.perf_counter() - start,
        )

    def trace(self, epoch: int | None, png: bytes) -> Sliced[Trace]:
        _, model = yield from self.at(epoch)
        return anatomy.trace(model, png)

    def health(self, after: int) -> Sliced[HealthHistory]:
        yield from self.timeline.recall(
            max((e for e in self.timeline.snapshots if e > after), default=-1)
        )
        start, timeline = time.perf_counter(), self.timeline
        dataset = self.datasets.get(timeline.model.spec.data)
        moments = [each for each in timeline.snapshots.items() if each[0] > after]
        checkups = []
        for epoch, snapshot in [*moments, (self.epoch, timeline.now())]:
            layers = health.examine(timeline.restored(snapshot), dataset)
            checkups.append(Checkup(epoch=epoch, layers=layers))
            yield
        *snapshots, now = checkups
        return HealthHistory(snapshots=snapshots, now=now, seconds=time.perf_counter() - start)

    def vitals(self) -> Sliced[Vitals]:
        yield from self.timeline.recall(0)
        timeline, weights = self.timeline, self.timeline.now()
        dataset = self.datasets.get(timeline.model.spec.data)
        first, now = map(timeline.restored, (timeline.snapshots.get(0, weights), weights))
        errors, constant_loss = simple_models.measure(now, dataset)
        yield
        start = health.examine(first, dataset)
        yield
        biases = [each.bias for each in linears(first.network) if each.bias is not None]
        largest = max((bias.abs().max().item() for bias in biases), default=0)
        rare = yield from rare_classes.examine(now, dataset)
        suspects = groups.suspected_groups(now.spec.data, dataset)
        layers = health.examine(now, dataset)
        return Vitals(start, layers, errors, constant_loss, largest, rare, suspects)

    def at(self, wanted: int | None) -> Sliced[tuple[int, Model]]:
        epoch = None if wanted in (None, self.epoch) else self.timeline.latest_up_to(wanted or 0)
        if epoch is None:
            return self.epoch, self.timeline.model
        yield from self.timeline.recall(epoch)
        return epoch, self.timeline.restored(self.timeline.snapshots[epoch])
