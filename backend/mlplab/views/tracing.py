"""One picture on its way through a network."""

import torch
from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.data.drawing import read_png
from mlplab.engine.model import Model
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.scene import LitLayer, Trace
from mlplab.spec.base import SpecPath
from mlplab.spec.problem import Picture
from mlplab.views import packing
from mlplab.views.probing import listening


def trace_drawing(model: Model, png: bytes) -> Trace:
    pixels = read_png(png, model.spec.data.name, _picture(model))[0]
    return _trace(model, torch.from_numpy(pixels), None)


def trace_example(model: Model, dataset: Dataset, example: int) -> Trace:
    row = dataset.val[example % len(dataset.val)][None]
    return _trace(model, dataset.raw[row].cpu(), int(dataset.targets[row]))


def _picture(model: Model) -> Picture:
    if model.problem.picture is None:
        raise BadInputError(Message("trace-needs-pictures", name=model.spec.data.name))
    return model.problem.picture


def _trace(model: Model, raw: Tensor, actual: int | None) -> Trace:
    pixels = packing.shades(raw / _picture(model).white)
    layers = []

    def hear(path: SpecPath, output: Tensor) -> None:
        levels = (output[0] / output.abs().max()).nan_to_num().cpu().double()
        layers.append(LitLayer(path=path, levels=levels.round(decimals=3).tolist()))

    with listening(model, hear):
        probabilities = model.answer_at_once(raw)[0].nan_to_num().tolist()
    return Trace(pixels=pixels, actual=actual, probabilities=probabilities, layers=layers)
