"""The inside of a network: a tile for each drawn unit, and the weights between them."""

from collections import defaultdict
from collections.abc import Callable
from itertools import takewhile

import torch
from torch import Tensor, nn
from torch.nn import functional

from mlplab.data.dataset import Dataset
from mlplab.data.drawing import read_png
from mlplab.engine.model import Model
from mlplab.engine.network import ResidualBlock
from mlplab.engine.slicing import Sliced
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.scene import LayerScene, LitLayer, Tiles, Trace
from mlplab.spec.base import SpecPath
from mlplab.spec.data import CurveData, PointData
from mlplab.spec.layers import is_one_linear
from mlplab.views import packing
from mlplab.views.probing import line, listening, placed, plane

_PLANE_SIDE = 24
_CURVE_POINTS = 48
_PROFILE_ROWS = 256
_PROFILE_BARS = 10
_MATRIX_SIDE = 32


def drawn_units(width: int) -> list[int]:
    """The page's `geometry.ts` makes room for just these."""
    return list(range(width)) if width <= 10 else [0, 1, 2, 3, *range(width - 4, width)]


def dissect(model: Model, dataset: Callable[[], Dataset]) -> Sliced[list[LayerScene]]:
    raw, to_tiles = _stimulus(model, dataset)
    heard: defaultdict[SpecPath, list[Tensor]] = defaultdict(list)
    units: dict[SpecPath, list[int]] = {}

    def hear(path: SpecPath, output: Tensor) -> None:
        units[path] = drawn_units(output.shape[1])
        heard[path].append(output[:, units[path]].cpu())

    for part in raw.split(model.rows_at_once):
        with listening(model, hear):
            model.answer_at_once(part)
        yield

    scenes = {
        path: LayerScene(path=path, units=units[path], tiles=to_tiles(torch.cat(parts).T))
        for path, parts in heard.items()
    }
    linears = [(path, each) for path, each in placed(model).items() if isinstance(each, nn.Linear)]
    for path, linear in linears:
        _add_weights(scenes[path], linear)
    path, first = linears[0]
    if (picture := model.problem.picture) and _sees_the_pixels(model, first):
        weights = first.weight.detach()[units[path]]
        if model.prepare.order is not None:
            weights = weights[:, model.prepare.order.argsort()]
        scenes[path].tiles = packing.tiles("weights", weights.view(-1, picture.side, picture.side))
    return list(scenes.values())


def _sees_the_pixels(model: Model, linear: nn.Linear) -> bool:
    """Only then are its weights a picture.

    Dropout is off in use, and a block does nothing of its own but add its input to its layers'.
    """
    before = takewhile(lambda each: each is not linear, placed(model).values())
    return all(isinstance(each, nn.Dropout | ResidualBlock) for each in before)


def _stimulus(
    model: Model, dataset: Callable[[], Dataset]
) -> tuple[Tensor, Callable[[Tensor], Tiles]]:
    """The raw rows to send in, and how to make tiles of the responses, `[units, rows]`."""
    data = model.spec.data
    if isinstance(data, CurveData):
        return line(data.name, _CURVE_POINTS), lambda each: packing.tiles("curve", each[:, None])
    if isinstance(data, PointData):
        square = (-1, _PLANE_SIDE, _PLANE_SIDE)
        return plane(_PLANE_SIDE), lambda each: packing.tiles("plane", each.reshape(square))

    loaded = dataset()
    rows = loaded.val[:_PROFILE_ROWS]
    targets, labels = loaded.targets[rows].flatten().cpu(), model.problem.labels
    groups = targets.long() if labels else targets.argsort().argsort() * 8 // len(rows)
    members = functional.one_hot(groups, len(labels) if labels else 8)[:, :_PROFILE_BARS].float()
    means = members / members.sum(dim=0).clamp_min(1)
    return loaded.raw[rows], lambda each: packing.tiles("profile", (each @ means)[:, None])


def _add_weights(scene: LayerScene, linear: nn.Linear) -> None:
    weight = linear.weight.detach()
    scene.sources = drawn_units(linear.in_features)
    drawn = weight[scene.units][:, scene.sources]
    scene.weights = drawn.nan_to_num().tolist()
    if linear.bias is not None:
        scene.biases = linear.bias.detach()[scene.units].nan_to_num().tolist()
    if drawn.shape != weight.shape:
        down, across = (-(-length // _MATRIX_SIDE) for length in weight.shape)
        scene.matrix = packing.tiles("matrix", weight[None, ::down, ::across])


@torch.no_grad()
def collapse(model: Model) -> list[float] | None:
    """A straight function is known from its value at zero and one step along each input."""
    inputs = model.problem.inputs
    if not (is_one_linear(model.spec.layers) and inputs <= 7 and model.problem.outputs == 1):
        return None
    steps = torch.eye(inputs + 1, inputs, device=model.target_scale.centre.device)
    *ends, bias = model.network.eval()(steps).flatten().nan_to_num().tolist()
    return [*(end - bias for end in ends), bias]


def trace(model: Model, png: bytes) -> Trace:
    picture = model.problem.picture
    if picture is None:
        raise BadInputError(Message("trace-needs-pictures", name=model.spec.data.name))
    raw = torch.from_numpy(read_png(png, model.spec.data.name, picture)[0])
    layers = []

    def hear(path: SpecPath, output: Tensor) -> None:
        levels = (output[0] / output.abs().max()).nan_to_num()
        layers.append(LitLayer(path=path, levels=levels[drawn_units(len(levels))].tolist()))

    with listening(model, hear):
        probabilities = model.answer_at_once(raw)[0].nan_to_num().tolist()
    pixels = packing.shades(raw / picture.white)
    return Trace(pixels=pixels, probabilities=probabilities, layers=layers)
