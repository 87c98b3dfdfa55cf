"""A spec's layers as an ordinary `nn.Module`."""

import math

import torch
from torch import Tensor, nn

from mlplab.spec.experiment import Spec
from mlplab.spec.layers import TORCH_INITS, Init, Layer, Linear, Residual
from mlplab.spec.shapes import LayerShape

_OwnInits = dict[nn.Module, Init | None]


class ResidualBlock(nn.Module):
    """x + body(x), with a projection where the widths differ."""

    def __init__(self, body: nn.Sequential, inputs: int, outputs: int) -> None:
        super().__init__()
        self.body = body
        self.skip = nn.Identity() if inputs == outputs else nn.Linear(inputs, outputs, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        total: Tensor = self.skip(x) + self.body(x)
        return total


class PeriodicEmbedding(nn.Module):
    """`[rows, inputs]` to `[rows, inputs + columns * units]`. Each column has its own waves."""

    def __init__(self, columns: int, frequencies: int, units: int, sigma: float) -> None:
        super().__init__()
        self.frequency = nn.Parameter(torch.randn(columns, 1, frequencies) * 2 * math.pi * sigma)
        self.phase = nn.Parameter(torch.rand(columns, 1, frequencies) * 2 * math.pi)
        bound = frequencies**-0.5
        self.weight = nn.Parameter(torch.empty(columns, frequencies, units).uniform_(-bound, bound))

    def forward(self, x: Tensor) -> Tensor:
        numbers = x[:, : len(self.weight)].T.unsqueeze(2)
        waves = torch.baddbmm(self.phase, numbers, self.frequency).cos()
        return torch.cat([x, torch.bmm(waves, self.weight).transpose(0, 1).flatten(1)], dim=1)


def build_network(spec: Spec) -> nn.Sequential:
    """Draws random numbers as a hand-written script does: all the layers, then the `init`s."""
    own_inits: _OwnInits = {}
    network = _stack((*spec.layers, spec.output_layer), spec.shapes, own_inits)
    for linear in linears(network):
        _initialise(linear, own_inits.get(linear) or spec.init)
    if spec.weights:
        given = {
            name: torch.tensor(each, dtype=torch.float32) for name, each in spec.weights.items()
        }
        network.load_state_dict(network.state_dict() | given)
    return network


def _stack(layers: tuple[Layer, ...], shapes: list[LayerShape], inits: _OwnInits) -> nn.Sequential:
    pairs = zip(layers, shapes, strict=True)
    return nn.Sequential(*(_module(layer, shape, inits) for layer, shape in pairs if layer.enabled))


def _module(layer: Layer, shape: LayerShape, inits: _OwnInits) -> nn.Module:
    placed, named = layer.arguments(shape.inputs)
    if isinstance(layer, Residual):
        placed = [_stack(layer.layers, shape.layers, inits)]
    kind = (globals() if layer.is_ours else vars(nn))[layer.record.module]
    module: nn.Module = kind(*placed, **named)
    if isinstance(layer, Linear):
        inits[module] = layer.init
    return module


def linears(network: nn.Module) -> list[nn.Linear]:
    return [module for module in network.modules() if isinstance(module, nn.Linear)]


def _initialise(linear: nn.Linear, init: Init) -> None:
    if init.scheme == "default":
        return
    getattr(nn.init, TORCH_INITS[init.scheme])(linear.weight, **init.arguments)
    if linear.bias is not None:
        nn.init.zeros_(linear.bias)
