"""Widths and parameter counts, worked out without building anything."""

import math

from mlplab.spec.base import Answer, SpecPath
from mlplab.spec.layers import Layer, Residual


class LayerShape(Answer):
    """One layer as it stands in the network. A disabled one passes its input on."""

    path: SpecPath
    type: str
    enabled: bool
    inputs: int
    outputs: int
    parameters: int
    """For a residual block: its contents and its projection."""
    layers: list["LayerShape"] = []


def measure(layers: tuple[Layer, ...], width: int, under: SpecPath = ()) -> list[LayerShape]:
    """The shape of each layer in turn, given the width that enters the first."""
    shapes = []
    for index, layer in enumerate(layers):
        shapes.append(measure_one(layer, width, (*under, "layers", index)))
        width = shapes[-1].outputs
    return shapes


def measure_one(layer: Layer, width: int, path: SpecPath) -> LayerShape:
    outputs, parameters, inner = width, 0, []
    if layer.enabled:
        inner = measure(layer.layers, width, path) if isinstance(layer, Residual) else []
        outputs, own = layer.outputs(width), layer.tensors(width).values()
        parameters = sum(map(math.prod, own)) + sum(shape.parameters for shape in inner)
    return LayerShape(
        path=path,
        type=layer.type,
        enabled=layer.enabled,
        inputs=width,
        outputs=outputs,
        parameters=parameters,
        layers=inner,
    )


def flatten(shapes: list[LayerShape]) -> list[LayerShape]:
    """The enabled layers, with the contents of each block after it."""
    return [each for shape in shapes if shape.enabled for each in (shape, *flatten(shape.layers))]
