"""Widths and parameter counts, worked out without building anything."""

from mlplab.spec.base import Answer, SpecPath
from mlplab.spec.layers import Layer, Linear, Norm, Periodic, Residual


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
    match layer:
        case Linear(enabled=True):
            outputs, parameters = layer.units, (width + layer.bias) * layer.units
        case Norm(enabled=True):
            parameters = 2 * width
        case Periodic(enabled=True):
            outputs = width + layer.embedded(width) * layer.units
            parameters = layer.embedded(width) * layer.frequencies * (2 + layer.units)
        case Residual(enabled=True):
            inner = measure(layer.layers, width, path)
            outputs = inner[-1].outputs if inner else width
            projection = 0 if outputs == width else width * outputs
            parameters = projection + sum(shape.parameters for shape in inner)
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
