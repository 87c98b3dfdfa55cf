"""What training gives back: the documents that workers make and the API serves."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field
from typing_extensions import TypedDict

from mlplab.spec.base import Answer
from mlplab.spec.problem import Label


class Point(TypedDict):
    """One epoch. The accuracies run from 0 to 1, and are null for regression."""

    epoch: int
    train_loss: float
    val_loss: float
    train_accuracy: float | None
    val_accuracy: float | None


class ClassScore(Answer):
    loss: float
    accuracy: float


class ValueScore(Answer):
    """`loss` is on the scale that the network trains on; the rest are in the target's units."""

    loss: float
    rmse: float
    mae: float
    r2: float | None
    """Null when every test row has the same target."""


Score: TypeAlias = ClassScore | ValueScore


class Prediction(Answer):
    predictions: list[Label | float]
    probabilities: list[list[float]] | None
    """For each row, one probability for each of `labels`. Null for regression."""
    labels: tuple[Label, ...] | None
    notes: list[str]


class Surface(Answer):
    """The prediction over the plane from -6 to 6, row by row from the top left."""

    kind: Literal["surface"] = "surface"
    side: int
    channels: int
    cells: str
    """Base64 bytes, `channels` to a cell. 0 to 255 spans the probabilities from 0 to 1
    (of class 1 alone where there are two), or the values from -1 to 1."""


class Fit(Answer):
    """The prediction along the one input."""

    kind: Literal["fit"] = "fit"
    x: list[float]
    y: list[float]


class Examples(Answer):
    """Some validation rows, with what the network makes of them."""

    kind: Literal["examples"] = "examples"
    actual: list[Label | float]
    predicted: list[Label | float]
    pictures: str | None
    """Base64 grey pixels from 0 to 255, one picture after another."""


View: TypeAlias = Annotated[Surface | Fit | Examples, Field(discriminator="kind")]
