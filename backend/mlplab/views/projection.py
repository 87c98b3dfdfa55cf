"""Two directions along which to look at a wide layer.

Principal components would flip and spin as a network learns. These directions are instead those
that best match a layout of the rows which depends on the data alone. So they change only as
gradually as the weights do, and an epoch looks the same whenever it is asked for.
"""

import math
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from mlplab.data.dataset import Dataset
from mlplab.spec.data import CurveData, Data, PointData

MOST_CLASSES_IN_A_PLANE = 3
"""Only the differences between the classes' outputs decide, and three have two such."""
_PULL_OF_THE_TARGET = 4
_RIDGE = 0.3
_POWER_STEPS = 12


@dataclass(frozen=True)
class Layout:
    places: Tensor
    """`[rows, 2]`, centred."""
    targets: Tensor
    """`[rows, 2]`: along the nearest axis, or for more than two classes round a circle."""
    corners: Tensor
    """`[classes, 2]`: where each class lies among the `targets`. A regression has none."""
    is_plane: bool

    @property
    def free_axis(self) -> int:
        """The one that says less about the target."""
        return int(self.targets.abs().sum(dim=0).argmin())

    def directions(self, outputs: Tensor, reader: Tensor | None) -> Tensor:
        """`[units, 2]`, for a layer with these outputs, `[rows, units]`.

        `reader` is the weight that makes the network's outputs of them, if there is one. Where the
        picture can hold all that it reads to choose a class, it does.
        """
        if outputs.shape[1] <= 2:
            return torch.eye(outputs.shape[1], 2, dtype=torch.float64)
        outputs, classes = _centred(outputs), len(self.corners)
        # What the output reads starts out like the inputs, and ends up like the targets.
        places = self.places + (0 if reader is None else _PULL_OF_THE_TARGET * self.targets)
        if classes > MOST_CLASSES_IN_A_PLANE and not self.is_plane:
            places = _ridge(outputs, places)  # Else so many classes would hide each other.
        covariance = outputs.T @ places
        if reader is None or not 0 < classes <= MOST_CLASSES_IN_A_PLANE:
            return _nearest_orthonormal(covariance)
        if classes > 2:
            span = _nearest_orthonormal(reader.T @ self.corners)
            # Before it has learnt, a layer resembles the plane, but no layout of wider data.
            return span @ _nearest_orthonormal(span.T @ covariance) if self.is_plane else span
        read = _unit(reader[0])
        along = _unit(read @ covariance)
        across = torch.stack([-along[1], along[0]])
        rest = outputs.T @ (self.places @ across)
        return read.outer(along) + _unit(rest - read * (read @ rest)).outer(across)


def is_plane(data: Data) -> bool:
    return isinstance(data, PointData) and not isinstance(data, CurveData)


def lay_out(data: Data, dataset: Dataset, rows: Tensor) -> Layout:
    """The plane or the curve as it is, and other data by its targets."""
    answers, classes = dataset.targets[rows].flatten().cpu(), len(data.problem.labels or ())
    inputs = _centred(dataset.raw[rows] if isinstance(data, PointData) else dataset.inputs(rows))
    if classes > 2:
        members = functional.one_hot(answers, classes).double()
        means = members.T @ inputs / members.sum(dim=0).clamp_min(1)[:, None]
        corners = _round_a_circle(means if is_plane(data) else _leading_components(means))
        targets = _unit(_centred(corners[answers]))
        return Layout(
            _unit(inputs) if is_plane(data) else targets, targets, corners, is_plane(data)
        )

    target = _unit(_centred(answers))
    if is_plane(data):
        places = _unit(inputs)
    elif isinstance(data, CurveData):
        places = torch.stack([_unit(inputs[:, 0]), target], dim=1)
    else:
        places = torch.stack([target, _widest_spread(inputs - target.outer(target @ inputs))], 1)
    likeness = target @ places
    axis = functional.one_hot(likeness.abs().argmax(), 2) * likeness.sign()
    return Layout(places, target.outer(axis), torch.stack([-axis, axis])[:classes], is_plane(data))


def _centred(values: Tensor) -> Tensor:
    values = values.cpu().double()
    return values - values.mean(dim=0)


def _unit(columns: Tensor) -> Tensor:
    return functional.normalize(columns, dim=0, eps=1e-100)


def _nearest_orthonormal(matrix: Tensor) -> Tensor:
    left, _, right = torch.linalg.svd(matrix, full_matrices=False)
    nearest: Tensor = left @ right
    return nearest


def _ridge(outputs: Tensor, places: Tensor) -> Tensor:
    """A weight for each row, whose sum of the outputs is their ridge regression on the places."""
    gram = outputs @ outputs.T
    gram.diagonal().add_(_RIDGE * gram.diagonal().mean().item() or 1)
    return torch.cholesky_solve(places, torch.linalg.cholesky(gram))


def _widest_spread(rows: Tensor) -> Tensor:
    """Each row's place along about the first principal component, by power iteration."""
    places = torch.linspace(-1, 1, len(rows), dtype=rows.dtype)
    for _ in range(_POWER_STEPS):
        places = _unit(rows @ (places @ rows))
    return places


def _leading_components(rows: Tensor) -> Tensor:
    first = _widest_spread(rows)
    return torch.stack([first, _widest_spread(rows - first.outer(first @ rows))], dim=1)


def _round_a_circle(points: Tensor) -> Tensor:
    """Evenly spaced, in the order of the points' own angles, so that neighbours stay so."""
    angles = torch.atan2(points[:, 1], points[:, 0])
    even = angles.argsort().argsort().double() * 2 * math.pi / len(points)
    even += torch.atan2((angles - even).sin().sum(), (angles - even).cos().sum())
    return torch.stack([even.cos(), even.sin()], dim=1)
