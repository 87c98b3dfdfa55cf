"""The validation rows as each layer sees them, and the plane's grid as each layer bends it."""

import time
from base64 import b64encode
from collections.abc import Mapping
from functools import cache

import torch
from torch import Tensor, nn

from mlplab.data.dataset import Dataset
from mlplab.data.generated import PLANE_REACH
from mlplab.engine.model import Model
from mlplab.engine.network import linears
from mlplab.engine.slicing import Sliced
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.space import Grid, LayerSpace, Space, Spaces
from mlplab.spec.base import SpecPath, offer
from mlplab.spec.places import place_at
from mlplab.views import packing
from mlplab.views.probing import INPUT, listening, placed
from mlplab.views.projection import MOST_CLASSES_IN_A_PLANE, is_plane, lay_out
from mlplab.views.subject import Subject

_ROWS_SHOWN = 1000
_ROWS_FITTED = 512
_GRID_LINES = 25
_GRID_STEPS = 73
_MOST_LAYERS = 32
_OUTPUT: SpecPath = ("output",)


def space(subject: Subject, layer: str | None, epoch: int | None) -> Sliced[Space]:
    """By default at the last hidden layer."""
    sources = _sources(subject.timeline.model)
    if layer is not None and layer not in sources:
        raise BadInputError(Message("no-such-layer", layer=layer[:50], offer=offer(layer, sources)))
    source = list(sources.values())[-2] if layer is None else sources[layer]
    seen = yield from _look(subject, [source], epoch, with_pictures=False)
    (shown,) = seen.layers
    return Space(**dict(seen) | dict(shown) | {"layer": layer or shown.layer})


def spaces(subject: Subject, epoch: int | None, with_pictures: bool) -> Sliced[Spaces]:
    *before, last_hidden, output = dict.fromkeys(_sources(subject.timeline.model).values())
    stride = len(before) // (_MOST_LAYERS - 1) + 1
    return _look(subject, [*before[::stride], last_hidden, output], epoch, with_pictures)


def _sources(model: Model) -> dict[str, SpecPath]:
    """Each layer's name, with the layer whose output it gives: dropout only passes one on.

    They are in the order of their outputs, so a block comes after its contents.
    """
    modules = placed(model)
    hidden = sorted(modules.keys() - {_OUTPUT}, key=lambda path: (*path[1::2], torch.inf))
    sources, source = {"input": INPUT}, INPUT
    for path in (*hidden, _OUTPUT):
        source = source if isinstance(modules[path], nn.Dropout) else path
        sources[place_at(path)] = source
    return sources


def _look(
    subject: Subject, paths: list[SpecPath], wanted: int | None, with_pictures: bool
) -> Sliced[Spaces]:
    epoch, model = yield from subject.at(wanted)
    start, data, problem = time.perf_counter(), model.spec.data, model.problem
    dataset = subject.datasets.get(data)
    # Fitted on other rows than it shows, so that chance cannot seem to part the classes.
    fitted, rows = dataset.train[: min(_ROWS_FITTED, model.rows_at_once)], dataset.val[:_ROWS_SHOWN]
    layout, readers = lay_out(data, dataset, fitted), _readers(model)
    outputs, _ = yield from _send(model, dataset.raw[fitted], dict.fromkeys(paths))
    directions = {}
    for path in paths:
        reader = readers[path][0] if path in readers else None
        directions[path] = layout.directions(outputs.pop(path), reader)
        yield

    has_grid = is_plane(data)
    raw = torch.cat([dataset.raw[rows].cpu(), _grid()]) if has_grid else dataset.raw[rows].cpu()
    projected, answers = yield from _send(model, raw, directions)
    heights = raw[:, layout.free_axis] if has_grid else _heights(model, dataset, rows)

    def at_layer(path: SpecPath) -> LayerSpace:
        points = projected[path].float().nan_to_num()
        if len(directions[path]) == 1:
            points[:, 1] = heights
        return LayerSpace(
            layer=place_at(path),
            units=len(directions[path]),
            points=points[: len(rows)].tolist(),
            scores=_scores(model, *readers[path], directions[path]) if path in readers else None,
            grid=b64encode(points[len(rows) :].numpy().tobytes()).decode() if has_grid else None,
        )

    targets, on_grid = dataset.targets[rows], answers[len(rows) :]
    if problem.labels:
        labels = [problem.labels[index] for index in targets.flatten().long().tolist()]
    else:
        labels = dataset.target_scale.undo(targets)[:, 0].tolist()
    predicted = model.classes(on_grid) if problem.labels else on_grid[:, 0]
    picture = problem.picture if with_pictures else None
    return Spaces(
        epoch=epoch,
        layers=[at_layer(path) for path in paths],
        labels=labels,
        predicted=model.name(answers[: len(rows)]),
        classes=problem.labels,
        lines=Grid(steps=_GRID_STEPS, predicted=predicted.tolist()) if has_grid else None,
        pictures=packing.shades(raw / picture.white) if picture else None,
        seconds=time.perf_counter() - start,
    )


def _send(
    model: Model, raw: Tensor, directions: Mapping[SpecPath, Tensor | None]
) -> Sliced[tuple[dict[SpecPath, Tensor], Tensor]]:
    """Those layers' outputs, projected where they have directions, and the model's answers."""
    heard: dict[SpecPath, list[Tensor]] = {path: [] for path in directions}

    def hear(path: SpecPath, outputs: Tensor) -> None:
        if path in heard:
            outputs, onto = outputs.cpu().nan_to_num(), directions[path]
            heard[path].append(outputs if onto is None else outputs.double() @ onto)

    answers = []
    for part in raw.split(model.rows_at_once):
        with listening(model, hear):
            answers.append(model.answer_at_once(part))
        yield
    return {path: torch.cat(each) for path, each in heard.items()}, torch.cat(answers).nan_to_num()


def _readers(model: Model) -> dict[SpecPath, tuple[Tensor, Tensor]]:
    """The weight and the bias that make the outputs from the last two layers."""
    linear, last_hidden = linears(model.network)[-1], list(_sources(model).values())[-2]
    weight = linear.weight.detach().cpu().nan_to_num().double()
    zeros = weight.new_zeros(len(weight))
    bias = zeros if linear.bias is None else linear.bias.detach().cpu().nan_to_num().double()
    return {last_hidden: (weight, bias), _OUTPUT: (torch.eye(len(weight)).double(), zeros)}


def _scores(
    model: Model, weight: Tensor, bias: Tensor, directions: Tensor
) -> list[list[float]] | None:
    classes = len(model.problem.labels or ())
    if not classes or (classes > MOST_CLASSES_IN_A_PLANE and len(directions) > 2):
        return None
    scores = torch.cat([weight @ directions, bias[:, None]], dim=1).tolist()
    if classes > 2:
        return scores
    least = torch.tensor(0.5 if model.threshold is None else model.threshold).double().logit(1e-15)
    return [[0, 0, least.item()], *scores]


def _heights(model: Model, dataset: Dataset, rows: Tensor) -> Tensor:
    """What spreads the points of a single unit: the target, or for classes just the rows' order."""
    if model.problem.labels:
        return torch.arange(len(rows)) * (5**0.5 - 1) / 2 % 1
    return dataset.targets[rows, 0].cpu()


@cache
def _grid() -> Tensor:
    """`[2 * lines * steps, 2]`."""
    lines, steps = (
        torch.linspace(-PLANE_REACH, PLANE_REACH, n) for n in (_GRID_LINES, _GRID_STEPS)
    )
    upwards: Tensor = torch.cartesian_prod(lines, steps)
    return torch.cat([upwards.flip(1), upwards])
