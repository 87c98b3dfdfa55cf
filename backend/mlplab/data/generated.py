"""Data sets that are drawn from a seed. The plane's shapes follow TensorFlow Playground's."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from mlplab.data.splitting import split
from mlplab.spec.data import BlobsData, CurveData, DrawnData, PlaneData, PointData, RandomData
from mlplab.spec.data_sets import DATA_SETS

Array: TypeAlias = NDArray[Any]
Sample: TypeAlias = tuple[Array, Array]
"""Inputs `[rows, columns]` and targets `[rows]`. A class is its place in the problem's labels."""

PLANE_REACH = 6.0


def generate(data: PointData | RandomData) -> list[Sample]:
    """The training, validation and test samples."""
    rule, *splits = np.random.default_rng(data.seed).spawn(4)
    match data:
        case PlaneData():
            return [_PLANE_SETS[data.name](rng, data.samples, data.noise) for rng in splits]
        case BlobsData():
            return [_blobs(rng, data) for rng in splits]
        case DrawnData():
            painted = np.array(data.points)
            inputs, classes = painted[:, :2], np.searchsorted(data.labels, painted[:, 2])
            parts = split(classes, [data.val_fraction, data.test_fraction], data.seed)
            return [(inputs[rows], classes[rows]) for rows in parts]
        case CurveData():
            return [_curve(rng, data, evenly=rng is splits[0]) for rng in splits]
        case RandomData():
            teacher = _teacher(rule, data)
            return [_taught(rng, data, teacher) for rng in splits]


def _jitter(rng: Generator, points: Array, reach: float) -> Array:
    return points + rng.uniform(-reach, reach, points.shape)


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.stack([radius * np.sin(angle), radius * np.cos(angle)], axis=1)


def _circle(rng: Generator, rows: int, noise: float) -> Sample:
    inside = np.arange(rows) % 2 == 1
    radius = np.where(inside, rng.uniform(0, 2.5, rows), rng.uniform(3.5, 5, rows))
    points = _polar(radius, rng.uniform(0, 2 * np.pi, rows))
    return points, (np.linalg.norm(_jitter(rng, points, 5 * noise), axis=1) < 2.5).astype(int)


def _xor(rng: Generator, rows: int, noise: float) -> Sample:
    points = rng.uniform(-5, 5, (rows, 2))
    points += np.copysign(0.3, points)
    return points, (_jitter(rng, points, 5 * noise).prod(axis=1) >= 0).astype(int)


def _gauss(rng: Generator, rows: int, noise: float) -> Sample:
    labels = np.arange(rows) % 2
    centres = np.where(labels, 2, -2)[:, None]
    return rng.normal(centres, np.sqrt(0.5 + 7 * noise), (rows, 2)), labels


def _spiral(rng: Generator, rows: int, noise: float) -> Sample:
    labels = np.arange(rows) % 2
    # One point to each stretch of an arm, so that a small sample leaves no gaps.
    along = (np.arange(rows) // 2 + rng.uniform(size=rows)) / ((rows + 1) // 2)
    points = _polar(5 * along, 1.75 * 2 * np.pi * along + np.pi * (1 - labels))
    return _jitter(rng, points, noise), labels


def _moons(rng: Generator, rows: int, noise: float) -> Sample:
    labels = np.arange(rows) % 2
    upper = _polar(3.2, rng.uniform(-np.pi / 2, np.pi / 2, rows)) - (1.6, 0.8)
    points = np.where(labels[:, None], -upper, upper)
    return rng.normal(points, 0.2 + 1.5 * noise), labels


def _plane(rng: Generator, rows: int, noise: float) -> Sample:
    points = rng.uniform(-PLANE_REACH, PLANE_REACH, (rows, 2))
    return points, _jitter(rng, points, PLANE_REACH * noise).sum(axis=1) / 10


def _cones(rng: Generator, rows: int, noise: float) -> Sample:
    points = rng.uniform(-PLANE_REACH, PLANE_REACH, (rows, 2))
    seen = _jitter(rng, points, PLANE_REACH * noise)
    heights = np.zeros(rows)
    for x1, sign in ((-4, 1), (0, -1), (4, 1)):
        for side in (1, -1):
            distance = np.linalg.norm(seen - (x1, 2.5 * side), axis=1)
            heights += sign * side * np.clip(1 - distance / 2, 0, 1)
    return points, heights


_PLANE_SETS: dict[str, Callable[[Generator, int, float], Sample]] = {
    "circle": _circle,
    "xor": _xor,
    "gauss": _gauss,
    "spiral": _spiral,
    "moons": _moons,
    "plane": _plane,
    "cones": _cones,
}


def _blobs(rng: Generator, data: BlobsData) -> Sample:
    labels = np.arange(data.samples) % data.classes
    spread = min(0.75, 3.5 / data.classes) + 1.5 * data.noise
    return rng.normal(_polar(3.5, 2 * np.pi * labels / data.classes), spread), labels


_CURVES = {"parabola": np.square, "sine": np.sin}


def _curve(rng: Generator, data: CurveData, *, evenly: bool) -> Sample:
    reach, rows = DATA_SETS[data.name].reach, data.samples
    x = np.linspace(-reach, reach, rows) if evenly else rng.uniform(-reach, reach, rows)
    return x[:, None], rng.normal(_CURVES[data.name](x), data.noise)


def _teacher(rng: Generator, data: RandomData) -> tuple[Array, Array]:
    """A small hidden network that decides the targets, so that there is something to learn."""
    scores = data.classes if data.task == "classification" else 1
    first = rng.normal(size=(data.inputs, 8)) / np.sqrt(data.inputs)
    second = rng.normal(size=(8, scores))
    return first, 1.6 * second / np.linalg.norm(second, axis=0)


def _taught(rng: Generator, data: RandomData, teacher: tuple[Array, Array]) -> Sample:
    first, second = teacher
    inputs = rng.standard_normal((data.samples, data.inputs), dtype=np.float32)
    scores = rng.normal(np.tanh(inputs @ first) @ second, data.noise)
    return inputs, scores.argmax(axis=1) if data.task == "classification" else scores[:, 0]
