"""The network's parameters, under the names that PyTorch gives them."""

from collections.abc import Iterator

from mlplab.spec.base import Answer, SpecPath
from mlplab.spec.layers import Layer, Residual
from mlplab.spec.shapes import LayerShape


class Parameter(Answer):
    name: str
    shape: list[int]
    path: SpecPath
    """Of the layer that it belongs to."""


def named_parameters(
    layers: tuple[Layer, ...], shapes: list[LayerShape], prefix: str = ""
) -> Iterator[Parameter]:
    enabled = (pair for pair in zip(layers, shapes, strict=True) if pair[0].enabled)
    for index, (layer, shape) in enumerate(enabled):
        if isinstance(layer, Residual):
            yield from named_parameters(layer.layers, shape.layers, f"{prefix}{index}.body.")
        for name, size in layer.tensors(shape.inputs).items():
            yield Parameter(name=f"{prefix}{index}.{name}", shape=size, path=shape.path)
