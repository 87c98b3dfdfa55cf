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
    layers: tuple[Layer, ...],
    shapes: list[LayerShape],
    prefix: str = "",
    *,
    statistics: bool = False,
) -> Iterator[Parameter]:
    """With `statistics`, those of batch norm are among them."""
    enabled = (pair for pair in zip(layers, shapes, strict=True) if pair[0].enabled)
    for index, (layer, shape) in enumerate(enabled):
        if isinstance(layer, Residual):
            inner = f"{prefix}{index}.body."
            yield from named_parameters(layer.layers, shape.layers, inner, statistics=statistics)
        kept = {name: [shape.inputs] for name in layer.record.statistics if statistics}
        for name, size in (layer.tensors(shape.inputs) | kept).items():
            yield Parameter(name=f"{prefix}{index}.{name}", shape=size, path=shape.path)
