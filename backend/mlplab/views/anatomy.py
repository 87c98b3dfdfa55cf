"""The inside of a network: a tile for each drawn unit, and the weights between them."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise, takewhile

import torch
from torch import Tensor, nn

from mlplab.engine.model import Model
from mlplab.engine.network import ResidualBlock, build_network, linears
from mlplab.engine.randomness import OwnRandomness
from mlplab.engine.slicing import Sliced
from mlplab.schemas.scene import LayerScene, Tiles
from mlplab.spec.base import SpecPath
from mlplab.spec.experiment import Spec
from mlplab.spec.layers import is_one_linear
from mlplab.views import packing
from mlplab.views.probing import listening, placed
from mlplab.views.stimulus import Stimulus

_MATRIX_SIDE = 32


def dissect(
    model: Model, stimulus: Stimulus, units: dict[SpecPath, list[int]]
) -> Sliced[list[LayerScene]]:
    """`units` are those to draw of every layer, in the order in which the layers work."""
    tiles = yield from draw_units(model, stimulus, units)
    scenes = [LayerScene(path=path, units=units[path], tiles=tiles[path]) for path in units]
    modules = placed(model)
    for before, scene in pairwise(scenes):
        if isinstance(linear := modules[scene.path], nn.Linear):
            _add_weights(scene, linear, before.units)
    return scenes


def draw_units(
    model: Model, stimulus: Stimulus, units: dict[SpecPath, list[int]], *, as_change: bool = True
) -> Sliced[dict[SpecPath, Tiles]]:
    heard: defaultdict[SpecPath, list[Tensor]] = defaultdict(list)

    def hear(path: SpecPath, output: Tensor) -> None:
        if path in units:
            heard[path].append(output[:, units[path]].cpu())

    for part in stimulus.raw.split(model.rows_at_once):
        with listening(model, hear):
            model.answer_at_once(part)
        yield
    tiles = {path: stimulus.to_tiles(torch.cat(parts).T) for path, parts in heard.items()}

    path, first = next(
        (path, each) for path, each in placed(model).items() if isinstance(each, nn.Linear)
    )
    if path in units and (picture := model.problem.picture) and _sees_the_pixels(model, first):
        weights = first.weight.detach()[units[path]].cpu()
        if as_change:  # The random first weights would drown what was learnt.
            weights -= _first_weights(model.spec)[units[path]]
        if model.prepare.order is not None:
            weights = weights[:, model.prepare.order.argsort().cpu()]
        squares = weights.view(-1, picture.side, picture.side)
        tiles[path] = packing.tiles("change" if as_change else "weights", squares)
    return tiles


@lru_cache(maxsize=4)
def _first_weights(spec: Spec) -> Tensor:
    """Of the first Linear, drawn as the trainer drew them. Not every run has a snapshot of them."""
    with OwnRandomness(spec.train.seed, torch.device("cpu")):
        return linears(build_network(spec))[0].weight.detach()


def _sees_the_pixels(model: Model, linear: nn.Linear) -> bool:
    """Only then are its weights a picture.

    Dropout is off in use, and a block does nothing of its own but add its input to its layers'.
    """
    before = takewhile(lambda each: each is not linear, placed(model).values())
    return all(isinstance(each, nn.Dropout | ResidualBlock) for each in before)


def _add_weights(scene: LayerScene, linear: nn.Linear, sources: list[int]) -> None:
    weight = linear.weight.detach()
    scene.sources = sources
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
