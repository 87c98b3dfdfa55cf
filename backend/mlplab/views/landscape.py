"""The loss over a plane of weights, with a run's path or with those of three optimizers."""

import copy
import math
import time
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.utils import parameters_to_vector

from mlplab.data.dataset import Dataset
from mlplab.data.loading import Datasets
from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced
from mlplab.engine.timeline import Timeline
from mlplab.engine.trainer import Trainer
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.landscape import (
    Landscape,
    PlaneQuestion,
    Race,
    Rival,
    RivalName,
    Terrain,
    Trail,
)
from mlplab.spec.experiment import Spec
from mlplab.views.subject import Subject
from mlplab.views.weight_loss import WeightLoss
from mlplab.views.weight_planes import Plane, best_plane, in_parts, name_of, place_of, plane_of_two

_MOST_PARAMETERS = 5_000_000
_PRODUCTS_FOR_A_GRID = 100_000_000_000
_SECONDS_AT_ONCE = 0.015
_MARGIN = 0.22
_RUNAWAY = 100
"""Weights with so many times the first loss would dwarf the rest, so the plane leaves them out."""


@dataclass(frozen=True)
class _Path:
    epochs: list[int]
    weights: Tensor
    """`[epochs, weights]`."""
    losses: list[float]

    @property
    def tame(self) -> list[int]:
        return [at for at, loss in enumerate(self.losses) if loss <= _RUNAWAY * self.losses[0]]

    def last_tame(self, up_to: float = math.inf) -> int:
        return max((at for at in self.tame if self.epochs[at] <= up_to), default=0)

    def on(self, plane: Plane) -> Sliced[Trail]:
        places = yield from plane.project(self.weights)
        variance = float(sum((yield from in_parts(_variance, self.weights))))
        return Trail(
            path=places.tolist(),
            epochs=self.epochs,
            losses=self.losses,
            held=min(1, _variance(places).item() / variance) if variance else None,
        )


def landscape(subject: Subject, question: PlaneQuestion) -> Sliced[Landscape]:
    """The plane goes through the run's present weights, so the loss there is their own."""
    model = subject.timeline.model
    chosen = _chosen_weights(model.spec, question)
    yield from subject.timeline.recall()
    start, dataset = time.perf_counter(), subject.datasets.get(model.spec.data)
    loss = WeightLoss(model, dataset)
    path = yield from _path(subject.timeline, subject.epoch, loss)
    through = path.weights[path.last_tame(subject.epoch)]
    plane, terrain = yield from _survey(
        model.spec, dataset, loss, [path], through, chosen, question
    )
    trail = yield from path.on(plane)
    terrain.seconds = time.perf_counter() - start
    return Landscape(**dict(terrain), **dict(trail), epoch=subject.epoch)


def race(specs: dict[RivalName, Spec], datasets: Datasets, question: PlaneQuestion) -> Sliced[Race]:
    """The specs differ only in training. Each trains on just the rows that the loss is of.

    The plane goes through their common start. That of two weights has the others of the best end.
    """
    spec = next(iter(specs.values()))
    chosen = _chosen_weights(spec, question)
    start, dataset = time.perf_counter(), datasets.get(spec.data)
    loss = WeightLoss(Model(spec, dataset.prepare, dataset.target_scale), dataset)
    few = copy.copy(dataset)
    few.train, few.val = loss.rows, dataset.val[:1]
    paths, diverged = {}, {}
    for name in specs:
        yield
        trainer = Trainer(specs[name], few)
        while not trainer.outcome:
            yield
            trainer.advance(_SECONDS_AT_ONCE)
        paths[name] = yield from _path(trainer.timeline, trainer.epoch, loss)
        diverged[name] = trainer.outcome == "diverged"
    best = min(paths.values(), key=lambda path: path.losses[path.last_tame()])
    through = best.weights[best.last_tame() if chosen else 0]
    plane, terrain = yield from _survey(
        spec, dataset, loss, [*paths.values()], through, chosen, question
    )
    rivals = []
    for name, path in paths.items():
        trail, train = (yield from path.on(plane)), specs[name].train
        settings = train.model_dump(include={"lr", "momentum"})
        rivals.append(Rival(**dict(trail), **settings, name=name, diverged=diverged[name]))
    terrain.seconds = time.perf_counter() - start
    return Race(**dict(terrain), rivals=rivals)


def _chosen_weights(spec: Spec, question: PlaneQuestion) -> list[int]:
    """Their places, if any are named. Refuses what has no landscape."""
    if not 2 <= spec.parameters <= _MOST_PARAMETERS:
        raise BadInputError(Message("landscape-size", count=spec.parameters, most=_MOST_PARAMETERS))
    names = [name for name in (question.x, question.y) if name is not None]
    places = [place_of(name, spec.tensors) for name in names]
    if places and len(set(places)) != 2:
        raise BadInputError(Message("landscape-needs-two"))
    return places


def _path(timeline: Timeline, epoch: int, loss: WeightLoss) -> Sliced[_Path]:
    """The snapshots and the present, as far as they are numbers."""
    now, moments = timeline.now(), list(timeline.snapshots.items())
    if epoch not in timeline.snapshots or not timeline.snapshots[epoch].equal(now):
        moments.append((epoch, now))
    moments = [each for each in sorted(moments, key=lambda m: m[0]) if each[1].isfinite().all()]
    if not moments:
        raise BadInputError(Message("landscape-overflows"))
    # A snapshot also holds batch norm's running means. Numbering it shows where the weights are.
    numbered = timeline.restored(torch.arange(len(now))).network
    places = parameters_to_vector(numbered.parameters()).detach().long().cpu()
    weights, losses = torch.empty(len(moments), len(places)), []
    for at, (_, snapshot) in enumerate(moments):
        yield
        weights[at] = snapshot[places]
        losses.append(_finite(loss.at(weights[at])).item())
    return _Path([each for each, _ in moments], weights, losses)


def _survey(
    spec: Spec,
    dataset: Dataset,
    loss: WeightLoss,
    paths: list[_Path],
    through: Tensor,
    chosen: list[int],
    question: PlaneQuestion,
) -> Sliced[tuple[Plane, Terrain]]:
    points = torch.stack([path.weights[at] for path in paths for at in path.tame])
    if chosen:
        plane = plane_of_two(through, chosen)
    else:
        plane = yield from best_plane(through, points, lambda: -loss.gradient(through))
    side = max(3, min(question.side, math.isqrt(_PRODUCTS_FOR_A_GRID // loss.cost)))
    xs, ys = _ticks((yield from plane.project(points)), side, least_span=1 if chosen else 0)
    places = torch.cartesian_prod(ys, xs).flip(1)
    losses = yield from loss.over(plane.origin, plane.axes, places)
    moves = yield from in_parts(lambda each: each.amax(dim=0) - each.amin(dim=0), points)
    tensors, moved = spec.tensors, torch.cat(moves)
    return plane, Terrain(
        loss=_finite(losses).view(side, side).tolist(),
        xs=xs.tolist(),
        ys=ys.tolist(),
        rows=len(loss.rows),
        training_rows=len(dataset.train),
        tensors=tensors,
        most_moved=[name_of(place, tensors) for place in moved.topk(2).indices.tolist()],
    )


def _ticks(places: Tensor, side: int, least_span: float) -> Tensor:
    """`[2, side]`: evenly across and up the places, with room around them."""
    low, high = places.aminmax(dim=0)
    longest = (high - low).max().item() or 1
    reach = (high - low).clamp_min(max(least_span, longest / 2)) * (0.5 + _MARGIN)
    steps = torch.linspace(-1, 1, side, dtype=torch.float64)
    return (low + high)[:, None] / 2 + reach.outer(steps)


def _variance(points: Tensor) -> Tensor:
    return (points - points.mean(dim=0)).square().sum()


def _finite(losses: Tensor) -> Tensor:
    return losses.nan_to_num(nan=torch.finfo(losses.dtype).max)
