"""The data as a network's layers see it."""

from typing import Annotated, TypeAlias

from pydantic import Field

from mlplab.schemas.alterations import Alterations
from mlplab.spec.base import Answer
from mlplab.spec.problem import Label

Pair: TypeAlias = Annotated[list[float], Field(min_length=2, max_length=2)]


class LayerSpace(Answer):
    layer: str
    """`input`, `output`, or a place in the spec's layers, such as `2.1`."""
    units: int
    points: list[Pair]
    """For each row, the outputs of two units, or a projection of more. With one unit, the second
    number only spreads the points."""
    scores: list[list[float]] | None
    """Where the picture holds all that decides a class: `[a, b, c]` for each class. The one with
    the largest a x + b y + c is predicted."""
    grid: str | None
    """For the plane, where its grid's lines go: x and y of each step, as float32 in base64."""


class Grid(Answer):
    """Lines across the plane and then up it, all with the same number of steps."""

    steps: int
    predicted: list[float]
    """At each step, the place of the predicted class among `classes`, or the predicted value."""


class ShownRows(Answer):
    """Up to 1,000 validation rows."""

    epoch: int
    labels: list[Label]
    """Each row's class, or its target."""
    predicted: list[Label]
    classes: tuple[Label, ...] | None
    lines: Grid | None
    pictures: str | None
    """If they were asked for: grey pixels from 0 to 255, one picture after another, in base64."""
    seconds: float


class Space(LayerSpace, ShownRows):
    """The rows at one layer."""


class Spaces(ShownRows):
    """The rows at each layer, from the input to the output."""

    layers: list[LayerSpace]
    """Without dropout, which does nothing in use. Of a very deep network, a selection."""


class SpacesQuestion(Alterations):
    epoch: int | None = Field(None, ge=0)
    pictures: bool = False
