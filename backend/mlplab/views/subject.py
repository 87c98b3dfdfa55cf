"""A run to look at, as it is or as it was."""

import time
from dataclasses import dataclass, replace
from typing import Self

from mlplab.data.dataset import Dataset
from mlplab.data.loading import Datasets
from mlplab.engine.model import Model
from mlplab.engine.network import linears
from mlplab.engine.slicing import Sliced
from mlplab.engine.timeline import Timeline
from mlplab.engine.trainer import Trainer
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.alterations import Alterations, Effect, WeightsQuestion, WeightValues
from mlplab.schemas.diagnosis import Vitals
from mlplab.schemas.scene import (
    AlteredQuestion,
    Checkup,
    Drawing,
    Gallery,
    GalleryQuestion,
    HealthHistory,
    Question,
    Scene,
    Trace,
)
from mlplab.spec.places import path_of
from mlplab.views import altering, anatomy, groups, health, rare_classes, results, simple_models
from mlplab.views.stimulus import stimulus_for
from mlplab.views.telling_units import drawn_units, rank_units
from mlplab.views.tracing import trace_drawing, trace_example

_GALLERY_UNITS = 512


@dataclass(frozen=True)
class Subject:
    timeline: Timeline
    epoch: int
    """Of the timeline's own model."""
    datasets: Datasets
    trainer: Trainer | None = None
    """Of a run that has not ended."""
    alterations: Alterations | None = None
    """Made to a copy of whichever model is looked at."""

    def scene(self, question: Question) -> Sliced[Scene]:
        epoch, model = yield from self.at(question.epoch)
        start, effect = time.perf_counter(), None
        if isinstance(question, AlteredQuestion):
            before = yield from altering.score(model, self.dataset())
            model = altering.altered(model, question)
            effect = Effect(before=before, after=(yield from altering.score(model, self.dataset())))
        example = question.example if model.problem.picture else None
        stimulus = stimulus_for(model, self.dataset)
        # Chosen by the newest weights, so that the timeline follows the same units back.
        units = drawn_units(self.timeline.model, stimulus.raw)
        return Scene(
            epoch=epoch,
            snapshots=list(self.timeline.snapshots),
            layers=(yield from anatomy.dissect(model, stimulus, units)),
            result=(yield from results.result(model, self.dataset, question)),
            trace=None if example is None else trace_example(model, self.dataset(), example),
            effect=effect,
            collapsed=anatomy.collapse(model),
            seconds=time.perf_counter() - start,
        )

    def weights(self, question: WeightsQuestion) -> Sliced[WeightValues]:
        epoch, model = yield from self.at(question.epoch)
        return WeightValues(epoch=epoch, weights=altering.read_weights(model, question))

    def gallery(self, question: GalleryQuestion) -> Sliced[Gallery]:
        _, model = yield from self.at(question.epoch)
        stimulus, path = stimulus_for(model, self.dataset), path_of(question.layer)
        rankings = rank_units(self.timeline.model, stimulus.raw)
        ranked = next((units for paths, units in rankings if path in paths), [])
        if not (units := ranked[question.start :][:_GALLERY_UNITS]):
            raise BadInputError(Message("no-such-units", layer=question.layer))
        tiles = yield from anatomy.draw_units(
            model, stimulus, {path: units}, as_change=question.as_change
        )
        return Gallery(units=units, tiles=tiles[path])

    def trace(self, drawing: Drawing) -> Sliced[Trace]:
        _, model = yield from self.altered(drawing).at(drawing.epoch)
        return trace_drawing(model, drawing.png)

    def health(self, after: int) -> Sliced[HealthHistory]:
        yield from self.timeline.recall(
            max((e for e in self.timeline.snapshots if e > after), default=-1)
        )
        start, timeline = time.perf_counter(), self.timeline
        dataset = self.dataset()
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
        dataset = self.dataset()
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

    def dataset(self) -> Dataset:
        return self.datasets.get(self.timeline.model.spec.data)

    def altered(self, alterations: Alterations) -> Self:
        return replace(self, alterations=alterations)

    def at(self, wanted: int | None) -> Sliced[tuple[int, Model]]:
        epoch, model = yield from self._unaltered_at(wanted)
        return epoch, altering.altered(model, self.alterations) if self.alterations else model

    def _unaltered_at(self, wanted: int | None) -> Sliced[tuple[int, Model]]:
        epoch = None if wanted in (None, self.epoch) else self.timeline.latest_up_to(wanted or 0)
        if epoch is None:
            return self.epoch, self.timeline.model
        yield from self.timeline.recall(epoch)
        return epoch, self.timeline.restored(self.timeline.snapshots[epoch])
