"""The network's parameters, under the names that PyTorch gives them."""

from collections.abc import Iterator

from mlplab.spec.base import Answer, SpecPath
from mlplab.spec.experiment import Spec
from mlplab.spec.layers import Layer, Linear, Norm, Periodic, Residual
from mlplab.spec.shapes import LayerShape


class Parameter(Answer):
    name: str
    shape: list[int]
    path: SpecPath
    """Of the layer that it belongs to."""


def named_parameters(spec: Spec) -> list[Parameter]:
    return list(_of_layers((*spec.layers, spec.output_layer), spec.shapes, ""))


def _of_layers(
    layers: tuple[Layer, ...], shapes: list[LayerShape], prefix: str
) -> Iterator[Parameter]:
    enabled = (pair for pair in zip(layers, shapes, strict=True) if pair[0].enabled)
    for index, (layer, shape) in enumerate(enabled):
        matrix, vector = [shape.outputs, shape.inputs], [shape.outputs]
        own = {}
        match layer:
            case Linear():
                own = {"weight": matrix} | ({"bias": vector} if layer.bias else {})
            case Norm():
                own = {"weight": vector, "bias": vector}
            case Periodic():
                columns, waves = layer.embedded(shape.inputs), layer.frequencies
                own = dict.fromkeys(("frequency", "phase"), [columns, 1, waves])  # noqa: RUF024
                own["weight"] = [columns, waves, layer.units]
            case Residual():
                yield from _of_layers(layer.layers, shape.layers, f"{prefix}{index}.body.")
                own = {"skip.weight": matrix} if shape.outputs != shape.inputs else {}
        for name, size in own.items():
            yield Parameter(name=f"{prefix}{index}.{name}", shape=size, path=shape.path)
