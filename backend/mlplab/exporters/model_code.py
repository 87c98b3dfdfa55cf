"""A spec's network as the `model.py` of a tutorial. No word of a user's gets into code."""

import re
from collections.abc import Iterator
from typing import Any

from mlplab.exporters.sources import definition, indented
from mlplab.spec.experiment import Spec
from mlplab.spec.layers import LAYER_MODELS, TORCH_INITS, Init, Layer, Linear, Residual, walk
from mlplab.spec.shapes import LayerShape


def model_code(spec: Spec) -> str:
    kinds = {layer.type for _, layer in walk(spec.layers)}
    classes = [
        definition("engine/network.py", model.record.module)
        for kind, model in LAYER_MODELS.items()
        if model.is_ours and kind in kinds
    ]
    imports = "import math\n\n" if "periodic" in kinds else ""
    imports += "import torch\n" if "periodic" in kinds or spec.weights else ""
    imports += "from torch import Tensor, nn" if classes else "from torch import nn"
    layers = (*spec.layers, spec.output_layer)
    body = [*_sequential(layers, spec.shapes, "self.layers = ", ""), *_inits(spec, layers)]
    if spec.weights:
        settings = (line for pair in spec.weights.items() for line in _set_by_hand(*pair))
        body += ["with torch.no_grad():", *(f"    {line}" for line in settings)]
    network = f"""class MLP(nn.Module):
    \"\"\"{spec.data.problem.inputs} inputs to {spec.data.problem.task_record.outputs}.\"\"\"

    def __init__(self):
        super().__init__()
{indented(body, 2)}

    def forward(self, x):
        return self.layers(x)
"""
    return "\n\n\n".join([imports, *classes, network])


def _enabled(layers: tuple[Layer, ...], shapes: list[LayerShape]) -> list[tuple[Layer, LayerShape]]:
    return [pair for pair in zip(layers, shapes, strict=True) if pair[0].enabled]


def _sequential(
    layers: tuple[Layer, ...], shapes: list[LayerShape], before: str, after: str
) -> list[str]:
    lines = [line for pair in _enabled(layers, shapes) for line in _module(*pair)]
    return [f"{before}nn.Sequential(", *(f"    {line}" for line in lines), f"){after}"]


def _module(layer: Layer, shape: LayerShape) -> list[str]:
    placed, named = layer.arguments(shape.inputs)
    arguments = ", ".join([*map(repr, placed), *(f"{key}={each!r}" for key, each in named.items())])
    if isinstance(layer, Residual):
        return _sequential(layer.layers, shape.layers, f"{layer.class_name()}(", f", {arguments}),")
    return [f"{layer.class_name()}({arguments}),"]


def _set_by_hand(name: str, values: list[Any]) -> list[str]:
    tensor = re.sub(r"\.(\d+)", r"[\1]", f"self.layers.{name}")
    if not isinstance(values[0], list):
        return [f"{tensor}.copy_(torch.tensor({values}))"]
    return [f"{tensor}.copy_(torch.tensor([", *(f"    {row}," for row in values), "]))"]


def _inits(spec: Spec, layers: tuple[Layer, ...]) -> list[str]:
    linears = list(_linears(layers, spec.shapes, "self.layers", spec.init))
    if len({(init.scheme, *init.arguments.values()) for _, init, _ in linears}) > 1:
        return [line for linear in linears for line in _initialise(*linear)]
    every = [f"        {line}" for line in _initialise("layer", linears[0][1], has_bias=False)]
    if every and not all(has_bias for _, _, has_bias in linears):
        every += ["        if layer.bias is not None:", "            nn.init.zeros_(layer.bias)"]
    elif every:
        every.append("        nn.init.zeros_(layer.bias)")
    return every and [
        "for layer in self.modules():",
        "    if isinstance(layer, nn.Linear):",
        *every,
    ]


def _linears(
    layers: tuple[Layer, ...], shapes: list[LayerShape], owner: str, usual: Init
) -> Iterator[tuple[str, Init, bool]]:
    """In the order in which they draw their weights, each with whether it has a bias."""
    for index, (layer, shape) in enumerate(_enabled(layers, shapes)):
        name = f"{owner}[{index}]"
        if isinstance(layer, Linear):
            yield name, layer.init or usual, layer.bias
        elif isinstance(layer, Residual):
            yield from _linears(layer.layers, shape.layers, f"{name}.body", usual)
            if shape.inputs != shape.outputs:
                yield f"{name}.skip", usual, False


def _initialise(name: str, init: Init, has_bias: bool) -> list[str]:
    if init.scheme == "default":
        return []
    arguments = "".join(f", {key}={value}" for key, value in init.arguments.items())
    weight = f"nn.init.{TORCH_INITS[init.scheme]}({name}.weight{arguments})"
    return [weight, f"nn.init.zeros_({name}.bias)"] if has_bias else [weight]
