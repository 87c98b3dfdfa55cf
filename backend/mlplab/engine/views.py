"""What the page shows of a model as it learns. Drawing uses no random numbers."""

from base64 import b64encode

import torch
from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.data.generated import CURVE_REACH, PLANE_REACH
from mlplab.data.loading import Datasets
from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced
from mlplab.spec.data import BlobsData, CurveData, PlaneData
from mlplab.spec.results import Examples, Fit, Surface, View

_SURFACE_SIDE = 64
_FIT_POINTS = 200
_EXAMPLES = 30


def draw(model: Model, datasets: Datasets) -> Sliced[View]:
    data = model.spec.data
    match data:
        case PlaneData() | BlobsData():
            return (yield from _surface(model))
        case CurveData():
            reach = CURVE_REACH[data.name]
            x = torch.linspace(-reach, reach, _FIT_POINTS)
            y = yield from _finite_answer(model, x[:, None])
            return Fit(x=x.tolist(), y=y[:, 0].tolist())
        case _:
            return (yield from _examples(model, datasets.get(data)))


def _surface(model: Model) -> Sliced[Surface]:
    steps = torch.linspace(-PLANE_REACH, PLANE_REACH, _SURFACE_SIDE)
    x1, x2 = torch.meshgrid(steps, -steps, indexing="xy")
    shades = yield from _finite_answer(model, torch.stack([x1.flatten(), x2.flatten()], dim=1))
    if model.problem.task == "regression":
        shades = (shades + 1) / 2
    elif model.problem.task == "binary":
        shades = shades[:, 1:]
    return Surface(side=_SURFACE_SIDE, channels=shades.shape[1], cells=_pack(shades))


def _examples(model: Model, dataset: Dataset) -> Sliced[Examples]:
    rows = dataset.val[:_EXAMPLES]
    raw, targets = dataset.raw[rows], dataset.targets[rows]
    labels, picture = model.problem.labels, model.problem.picture
    return Examples(
        actual=[labels[int(target)] for target in targets]
        if labels
        else model.name(dataset.target_scale.undo(targets)),
        predicted=model.name((yield from _finite_answer(model, raw))),
        pictures=_pack(raw / picture.white) if picture else None,
    )


def _finite_answer(model: Model, raw: Tensor) -> Sliced[Tensor]:
    """A network can be drawn in the moment before it is found to have diverged."""
    return (yield from model.answer(raw)).nan_to_num()


def _pack(shades: Tensor) -> str:
    return b64encode((shades.clamp(0, 1) * 255).round().byte().cpu().numpy().tobytes()).decode()
