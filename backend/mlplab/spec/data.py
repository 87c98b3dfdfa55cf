"""The `data` part of a spec: one model for each family of data sets."""

import math
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, WithJsonSchema, model_validator

from mlplab.spec import limits
from mlplab.spec.base import FieldError, Strict
from mlplab.spec.catalog import REAL_SETS, share
from mlplab.spec.problem import Problem

Feature: TypeAlias = Literal["x1", "x2", "x1^2", "x2^2", "x1*x2", "sin(x1)", "sin(x2)"]
ImageSetName: TypeAlias = Literal["mnist", "fashion_mnist"]


class _Data(Strict):
    name: str
    seed: int = Field(0, ge=0, le=limits.SEED, description="Fixes the points and the split.")


class _Generated(_Data):
    samples: int = Field(
        250,
        ge=1,
        le=limits.SAMPLES,
        description="Training points. As many validation and test points are drawn apart.",
    )
    noise: float = Field(0, ge=0, le=1)


class _Featured(_Data):
    features: tuple[Feature, ...] = Field(("x1", "x2"), min_length=1)

    @model_validator(mode="after")
    def _features_differ(self) -> Self:
        for index, feature in enumerate(self.features):
            if feature in self.features[:index]:
                raise FieldError(("features", index), f'"{feature}" is listed twice. Keep one.')
        return self

    def _problem(self, columns: tuple[str, ...], classes: int | None, rows: int) -> Problem:
        return Problem(
            labels=tuple(range(classes)) if classes else None,
            columns=columns,
            inputs=len(self.features),
            training_rows=rows,
        )


class PlaneData(_Featured, _Generated):
    """Points on the square from -6 to 6. `plane` and `cones` are regression."""

    name: Literal["circle", "xor", "gauss", "spiral", "moons", "plane", "cones"]

    @property
    def problem(self) -> Problem:
        return self._problem(
            ("x1", "x2"), None if self.name in ("plane", "cones") else 2, self.samples
        )


class BlobsData(_Featured, _Generated):
    """One round cloud for each class, on a ring."""

    name: Literal["blobs"]
    classes: int = Field(3, ge=2, le=20)

    @property
    def problem(self) -> Problem:
        return self._problem(("x1", "x2"), self.classes, self.samples)


class CurveData(_Featured, _Generated):
    """A curve to fit from one input."""

    name: Literal["parabola", "sine"]
    features: tuple[Literal["x1", "x1^2", "sin(x1)"], ...] = Field(("x1",), min_length=1)

    @property
    def problem(self) -> Problem:
        return self._problem(("x1",), None, self.samples)


_Coordinate: TypeAlias = Annotated[float, Field(ge=-6, le=6)]
DrawnPoint: TypeAlias = Annotated[
    tuple[_Coordinate, _Coordinate, Annotated[int, Field(ge=0, le=9)]],
    # The page's client turns tuple types into arrays, which its own types then would not match.
    WithJsonSchema({"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3}),
]


def _face() -> tuple[DrawnPoint, ...]:
    """Something to paint over: an outline, two eyes and a smile, as arcs of circles."""
    arcs = [
        (0, 0, 5, 2, 60, 0),
        (-1.8, 1.6, 0.5, 2, 15, 1),
        (1.8, 1.6, 0.5, 2, 15, 1),
        (0, 0, 2.8, 0.6, 30, 2),
    ]
    return tuple(
        (round(x + radius * math.sin(angle), 2), round(y - radius * math.cos(angle), 2), label)
        for x, y, radius, half_turns, points, label in arcs
        for angle in (half_turns * math.pi * ((n + 0.5) / points - 0.5) for n in range(points))
    )


class DrawnData(_Featured):
    """Points of your own on the square from -6 to 6, each `[x1, x2, class]`."""

    name: Literal["drawn"]
    points: tuple[DrawnPoint, ...] = Field(
        default_factory=_face, min_length=5, max_length=limits.DRAWN_POINTS
    )
    val_fraction: float = Field(0.15, gt=0, le=0.3)
    test_fraction: float = Field(0.1, gt=0, le=0.3)

    @property
    def problem(self) -> Problem:
        classes, rows = max(1, *(label for _, _, label in self.points)) + 1, len(self.points)
        held_out = share(rows, self.val_fraction) + share(rows, self.test_fraction)
        return self._problem(("x1", "x2"), classes, rows - held_out)


class RandomData(_Generated):
    """A learnable set of any shape."""

    name: Literal["random"]
    inputs: int = Field(10, ge=1, le=limits.UNITS)
    task: Literal["classification", "regression"] = "classification"
    classes: int = Field(2, ge=2, le=limits.CLASSES, description="Used by `classification`.")

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        most = limits.DATA_VALUES // max(self.inputs, self.problem.outputs)
        if self.samples > most:
            raise FieldError(
                ("samples",), f"{self.samples} is too many for this shape. Use at most {most}."
            )
        return self

    @property
    def problem(self) -> Problem:
        return Problem(
            labels=tuple(range(self.classes)) if self.task == "classification" else None,
            columns=tuple(f"x{number}" for number in range(1, self.inputs + 1)),
            inputs=self.inputs,
            training_rows=self.samples,
        )


class BundledData(_Data):
    """A small real set that comes with scikit-learn."""

    name: Literal["iris", "wine", "breast_cancer", "diabetes", "digits"]
    val_fraction: float = Field(0.2, gt=0, le=0.45)
    test_fraction: float = Field(0.2, gt=0, le=0.45)

    @property
    def problem(self) -> Problem:
        return REAL_SETS[self.name].problem(self.val_fraction, self.test_fraction)


class ImageData(_Data):
    """MNIST or Fashion-MNIST, with its official test set."""

    name: ImageSetName
    val_fraction: float = Field(0.1, gt=0, le=0.999, description="Taken from the training set.")
    standardize: bool = Field(True, description="Otherwise the pixels run from 0 to 1.")
    rotate: float = Field(
        0, ge=0, le=180, description="Turn each training image by up to this many degrees."
    )
    shuffle_pixels: bool = Field(False, description="One fixed shuffle, the same for each image.")

    @property
    def problem(self) -> Problem:
        return REAL_SETS[self.name].problem(self.val_fraction)


PointData: TypeAlias = PlaneData | BlobsData | DrawnData | CurveData
"""The sets that can be drawn whole, having one or two inputs."""

Data: TypeAlias = Annotated[
    PointData | RandomData | BundledData | ImageData, Field(discriminator="name")
]
