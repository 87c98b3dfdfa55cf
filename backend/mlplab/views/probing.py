"""Sending inputs through a model, and seeing what each layer makes of them."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

import torch
from torch import Tensor, nn

from mlplab.data.generated import PLANE_REACH
from mlplab.engine.model import Model
from mlplab.engine.network import ResidualBlock
from mlplab.spec.base import SpecPath
from mlplab.spec.data_sets import DATA_SETS
from mlplab.spec.layers import walk

INPUT: SpecPath = ("input",)


@cache
def plane(side: int) -> Tensor:
    """`[side * side, 2]`, row by row from the top left."""
    steps = torch.linspace(-PLANE_REACH, PLANE_REACH, side)
    x1, x2 = torch.meshgrid(steps, -steps, indexing="xy")
    return torch.stack([x1.flatten(), x2.flatten()], dim=1)


def line(name: str, points: int) -> Tensor:
    reach = DATA_SETS[name].reach
    return torch.linspace(-reach, reach, points)[:, None]


def placed(model: Model) -> dict[SpecPath, nn.Module]:
    """The module of each enabled layer, by the layer's path in the spec."""
    paths = [*(path for path, _ in walk(model.spec.layers)), ("output",)]
    return dict(zip(paths, _in_reading_order(model.network), strict=True))


def sources(model: Model) -> dict[SpecPath, nn.Module]:
    """The same, with the module that prepares the input in front."""
    return {INPUT: model.prepare, **placed(model)}


def _in_reading_order(modules: nn.Sequential) -> Iterator[nn.Module]:
    for module in modules:
        yield module
        if isinstance(module, ResidualBlock):
            yield from _in_reading_order(module.body)


@contextmanager
def listening(model: Model, hear: Callable[[SpecPath, Tensor], object]) -> Iterator[None]:
    """Calls `hear` with the prepared input, and with each layer's output."""
    with ExitStack() as hooks:
        for path, module in sources(model).items():

            def hook(
                _module: nn.Module, _inputs: object, output: Tensor, path: SpecPath = path
            ) -> None:
                hear(path, output.detach())

            hooks.enter_context(module.register_forward_hook(hook))
        yield
