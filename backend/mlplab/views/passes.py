"""One row through each layer, and the gradient of its loss back again, by autograd."""

import math
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from mlplab.engine.model import Model
from mlplab.engine.network import ResidualBlock
from mlplab.schemas.backprop import Branches, LayerPass, Norm
from mlplab.spec.base import SpecPath
from mlplab.spec.layer_types import ACTIVATIONS
from mlplab.spec.layers import walk
from mlplab.spec.places import place_at
from mlplab.views.probing import INPUT, placed


@dataclass(frozen=True)
class Pass:
    """What one module was given and gave, each `[1, width]`, with its gradient in `grad`."""

    path: SpecPath
    module: nn.Module
    input: Tensor
    output: Tensor

    @property
    def place(self) -> str:
        return place_at(self.path)


def run_forward(model: Model, raw: Tensor) -> list[Pass]:
    """In the order in which they end: the preparation first, and the output Linear last."""
    prepared = model.prepare(raw).clone().requires_grad_()
    passes = [Pass(INPUT, model.prepare, raw, prepared)]

    def note(path: SpecPath, module: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        for tensor in (*inputs, output):
            tensor.retain_grad()
        passes.append(Pass(path, module, *inputs, output))

    with ExitStack() as hooks:
        for path, module in _with_projections(model):
            # Where two branches take one tensor, a copy for each keeps their gradients apart.
            hooks.enter_context(module.register_forward_pre_hook(lambda _, x: x[0].clone()))
            hooks.enter_context(module.register_forward_hook(partial(note, path)))
        model.network(prepared)
    return passes


def _with_projections(model: Model) -> Iterator[tuple[SpecPath, nn.Module]]:
    for path, module in placed(model).items():
        yield path, module
        if isinstance(module, ResidualBlock) and isinstance(module.skip, nn.Linear):
            yield (*path, "skip"), module.skip


def gradient_of(tensor: Tensor) -> Tensor:
    assert tensor.grad is not None
    return tensor.grad


def list_passes(passes: list[Pass], model: Model) -> Iterator[LayerPass]:
    """After the backward pass."""
    types = {INPUT: "input"} | {path: layer.type for path, layer in walk(model.spec.layers)}
    names = {module: name for name, module in model.network.named_modules()}
    outputs = {each.module: each.output for each in passes}
    rows = model.spec.batch_rows
    for each in passes:
        kind, module = types.get(each.path, "linear"), each.module
        yield LayerPass(
            path=each.path,
            place=each.place,
            type=kind,
            tensors=[f"{names[module]}.{own}" for own, _ in module.named_parameters(recurse=False)],
            shapes=f"[{rows}, {each.input.shape[1]}] → [{rows}, {each.output.shape[1]}]",
            input=[None if math.isnan(value) else value for value in each.input[0].tolist()],
            output=each.output[0].tolist(),
            gradient=gradient_of(each.output)[0].tolist(),
            input_gradient=None if kind == "input" else gradient_of(each.input)[0].tolist(),
            slopes=_slopes(each) if kind in ACTIVATIONS else None,
            norm=_norm(each),
            branches=_branches(each, outputs),
        )


def _slopes(each: Pass) -> list[float]:
    inputs = each.input.detach().requires_grad_()
    return torch.autograd.grad(each.module(inputs).sum(), inputs)[0][0].tolist()


def _norm(each: Pass) -> Norm | None:
    module, row = each.module, each.input[0].detach().double()
    if isinstance(module, nn.BatchNorm1d):
        variance, mean = module.get_buffer("running_var"), module.get_buffer("running_mean")
    elif isinstance(module, nn.LayerNorm):
        variance, mean = (one.expand_as(row) for one in torch.var_mean(row, correction=0))
    else:
        return None
    return Norm(
        mean=mean.tolist(),
        variance=variance.tolist(),
        eps=module.eps,
        scale=module.weight.tolist(),
        shift=module.bias.tolist(),
    )


def _branches(each: Pass, outputs: dict[nn.Module, Tensor]) -> Branches | None:
    if not isinstance(block := each.module, ResidualBlock):
        return None
    body = outputs[block.body[-1]] if len(block.body) else each.input
    return Branches(body=body[0].tolist(), skip=outputs.get(block.skip, each.input)[0].tolist())
