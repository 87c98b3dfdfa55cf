"""The loss over a plane of weights, and the ways that training takes across it."""

from typing import Literal, TypeAlias

from pydantic import Field

from mlplab.schemas.space import Pair
from mlplab.spec.base import Answer, Strict
from mlplab.spec.parameters import Parameter

LANDSCAPE_ROWS = 512

RivalName: TypeAlias = Literal["sgd", "momentum", "adam"]


class PlaneQuestion(Strict):
    x: str | None = Field(None, max_length=200)
    """With `y`, a weight such as `0.weight[3,1]`. Without them: the plane that holds the path."""
    y: str | None = Field(None, max_length=200)
    side: int = Field(41, ge=3, le=101)
    """The grid's points along each side. A large network gets fewer."""


class Trail(Answer):
    path: list[Pair]
    """The weights of each snapshot, projected on the plane."""
    epochs: list[int]
    losses: list[float]
    """The loss of those weights themselves, which may lie off the plane."""
    held: float | None
    """The share of the path's variance that its projection keeps. `null` if nothing has moved."""


class Terrain(Answer):
    loss: list[list[float]]
    """`loss[row][column]` is at `xs[column]` and `ys[row]`. One that overflows is 3.4e38."""
    xs: list[float]
    ys: list[float]
    rows: int
    """The loss is the mean over so many training rows, as one batch and with dropout off."""
    training_rows: int
    tensors: list[Parameter]
    most_moved: list[str]
    """The two weights that have moved the most, named as for `x` and `y`."""
    seconds: float = 0


class Landscape(Terrain, Trail):
    """With the run's own path."""

    epoch: int
    """Of the weights that the run has now, or has kept."""


class Rival(Trail):
    name: RivalName
    lr: float
    momentum: float
    diverged: bool


class Race(Terrain):
    """With the paths of three optimizers from the run's first weights."""

    rivals: list[Rival]
