"""The `data` part of a spec: one model for each family of data sets."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Discriminator, Field, Tag, ValidationInfo, WithJsonSchema, model_validator

from mlplab.errors import PlainError
from mlplab.messages import Message
from mlplab.spec import limits, table_problem
from mlplab.spec.base import FieldError, Strict
from mlplab.spec.data_sets import DATA_SETS, names_in
from mlplab.spec.problem import Problem, share
from mlplab.spec.table_folder import (
    ID_PREFIX,
    TableFolder,
    missing_table,
)
from mlplab.spec.tables import Column, Kind, Table

Feature: TypeAlias = Literal["x1", "x2", "x1^2", "x2^2", "x1*x2", "sin(x1)", "sin(x2)"]
_PlaneName: TypeAlias = Literal[*names_in("plane")]  # type: ignore[valid-type]
_CurveName: TypeAlias = Literal[*names_in("curve")]  # type: ignore[valid-type]
_BundledName: TypeAlias = Literal[*names_in("bundled")]  # type: ignore[valid-type]
ImageSetName: TypeAlias = Literal[*names_in("images")]  # type: ignore[valid-type]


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
                raise FieldError(("features", index), Message("feature-twice", feature=feature))
        return self

    def _problem(self, rows: int, labels: Iterable[int] = ()) -> Problem:
        record = DATA_SETS[self.name]
        return Problem(
            labels=tuple(labels) or record.labels,
            columns=record.columns,
            inputs=len(self.features),
            training_rows=rows,
        )


class PlaneData(_Featured, _Generated):
    """Points on the square from -6 to 6."""

    name: _PlaneName

    @property
    def problem(self) -> Problem:
        return self._problem(self.samples)


class BlobsData(_Featured, _Generated):
    """One round cloud for each class, on a ring."""

    name: Literal["blobs"]
    classes: int = Field(3, ge=2, le=20)

    @property
    def problem(self) -> Problem:
        return self._problem(self.samples, range(self.classes))


class CurveData(_Featured, _Generated):
    """A curve to fit from one input."""

    name: _CurveName
    features: tuple[Literal["x1", "x1^2", "sin(x1)"], ...] = Field(("x1",), min_length=1)

    @property
    def problem(self) -> Problem:
        return self._problem(self.samples)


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
    version: int = Field(
        2, ge=1, le=2, description="Under 1, unpainted classes below the highest have outputs too."
    )

    @model_validator(mode="after")
    def _has_two_classes(self) -> Self:
        if len(self.labels) < 2:
            raise FieldError(("points",), Message("one-class-painted"))
        return self

    @property
    def labels(self) -> list[int]:
        """In the order of the outputs."""
        painted = {label for _, _, label in self.points}
        return sorted(painted) if self.version > 1 else [*range(max(1, *painted) + 1)]

    @property
    def problem(self) -> Problem:
        rows = len(self.points)
        held_out = share(rows, self.val_fraction) + share(rows, self.test_fraction)
        return self._problem(rows - held_out, self.labels)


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
            message = Message("too-many-samples", samples=str(self.samples), most=str(most))
            raise FieldError(("samples",), message)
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

    name: _BundledName
    val_fraction: float = Field(0.2, gt=0, le=0.45)
    test_fraction: float = Field(0.2, gt=0, le=0.45)

    @property
    def problem(self) -> Problem:
        return DATA_SETS[self.name].problem(self.val_fraction, self.test_fraction)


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
        return DATA_SETS[self.name].problem(self.val_fraction)


class UploadData(_Data):
    """A table of your own. Its `text` and `id` columns are left out."""

    name: str = Field(description="The id that the upload returned.")
    target: str = Field(description="The column to predict. Rows where it is blank are not used.")
    task: Literal["classification", "regression"] | None = Field(
        None, description="`null`: classification for a target of text or of two values."
    )
    drop: tuple[str, ...] = Field((), description="More columns to leave out.")
    kinds: dict[str, Kind] = Field({}, description="Columns to read as another kind.")
    val_fraction: float = Field(0.15, gt=0, le=0.45)
    test_fraction: float = Field(0.15, gt=0, le=0.45)
    split: str | None = Field(
        None,
        description="`random`; a date column, whose latest rows are held out; or another column, "
        "whose equal values stay on one side. `null` becomes a repeating identifier, or `random`.",
    )
    version: int = Field(
        2, ge=1, le=2, description="Of the rules that split and prepare. A run keeps its own."
    )

    _tables: TableFolder

    def __hash__(self) -> int:
        return hash((self.name, self.target, self.seed))  # `kinds` has no hash.

    @model_validator(mode="after")
    def _fits_the_table(self, info: ValidationInfo) -> Self:
        try:
            if not (tables := getattr(self, "_tables", info.context)):
                raise missing_table(self.name)
            self._tables = tables
            table = self.table
        except PlainError as error:
            raise FieldError(("name",), error.message) from None
        for index, name in enumerate(self.drop):
            table_problem.column_named(table, name, ("drop", index))
        # It is frozen, but no one has it yet.
        vars(self)["split"] = table_problem.split_of(table, self.target, self.split)
        _upload_problem(self)
        return self

    @property
    def tables(self) -> TableFolder:
        return self._tables

    @property
    def table(self) -> Table:
        return self._tables.get(self.name)

    @property
    def target_column(self) -> Column:
        column = table_problem.column_named(self.table, self.target, ("target",))
        return column.read_as(self.kinds.get(column.name))

    @property
    def split_column(self) -> Column | None:
        if self.split in (None, "random"):
            return None
        column = table_problem.column_named(self.table, str(self.split), ("split",))
        return column.read_as(self.kinds.get(column.name))

    @property
    def group_column(self) -> Column | None:
        """The split's column, unless the split is by date."""
        column = self.split_column
        is_by_date = column and table_problem.holds_dates(column) and not column.groups_rows
        return None if is_by_date else column

    @property
    def fine_categories(self) -> list[Column]:
        """The inputs with many small levels, each of which may be one patient or customer."""
        names = {each.name for each in self.problem.sources if each.kind == "category"}
        columns = (each for each in self.table.columns if each.name in names)
        return list(filter(table_problem.has_many_small_levels, columns))

    @property
    def precision(self) -> Literal["float32", "float64"]:
        """Of the raw rows: the wider only where the narrower would merge a column's values."""
        kinds = {each.name: each.kind for each in self.problem.sources if each.kind != "category"}
        columns = (
            each.read_as(kinds[each.name]) for each in self.table.columns if each.name in kinds
        )
        is_fine = self.version > 1 and any(map(table_problem.needs_float64, columns))
        return "float64" if is_fine else "float32"

    @property
    def usable_rows(self) -> int:
        return table_problem.rows_with(self.target_column, self.problem.labels)

    @property
    def problem(self) -> Problem:
        return _upload_problem(self)


@lru_cache(maxsize=64)
def _upload_problem(data: UploadData) -> Problem:
    table, target = data.table, data.target_column
    kinds = table_problem.kinds_of(table, data.kinds)
    labels = table_problem.labels_of(target, kinds[target.name], data.task)
    sources = [
        table_problem.source_of(column, kinds[column.name], table.rows)
        for column in table.columns
        if kinds[column.name] not in ("text", "id") and column.name not in (data.target, *data.drop)
    ]
    groups = data.split_column
    if groups and groups.groups_rows and groups.name not in data.kinds and data.version > 1:
        # No held-out row has an identifier that was trained on, so it could only be memorised.
        sources = [each for each in sources if each.name != groups.name] or sources
    if not sources:
        raise FieldError(("drop",), Message("no-column-left"))
    rows = table_problem.rows_with(target, labels)
    return table_problem.problem_of(sources, labels, rows, [data.val_fraction, data.test_fraction])


PointData: TypeAlias = PlaneData | BlobsData | DrawnData | CurveData
"""The sets that can be drawn whole, having one or two inputs."""

_BuiltIn: TypeAlias = Annotated[
    PointData | RandomData | BundledData | ImageData, Field(discriminator="name")
]


def _origin(data: Any) -> str:
    name = data.get("name") if isinstance(data, dict) else getattr(data, "name", None)
    return "<uploaded>" if str(name).startswith(ID_PREFIX) else "<built-in>"


Data: TypeAlias = Annotated[
    Annotated[_BuiltIn, Tag("<built-in>")] | Annotated[UploadData, Tag("<uploaded>")],
    Discriminator(_origin),
]


def is_standardised(data: Data) -> bool:
    """Whether its inputs are given mean 0 and deviation 1. An upload has a scaling of its own."""
    if isinstance(data, ImageData):
        return data.standardize
    return isinstance(data, BundledData) and not data.problem.picture
