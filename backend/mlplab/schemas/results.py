"""What training gives back: the documents that workers make and the API serves."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.spec.base import Answer
from mlplab.spec.problem import Label
from mlplab.spec.tables import Reading

ExportFormat: TypeAlias = Literal["pytorch", "onnx", "tensorboard", "csv"]


class Point(TypedDict):
    """One epoch. The accuracies run from 0 to 1, and are null for regression."""

    epoch: int
    train_loss: float
    val_loss: float
    train_accuracy: float | None
    val_accuracy: float | None


class Batch(Answer):
    """The batch that the optimizer last stepped on."""

    epoch: int
    number: int
    """In its epoch, from 1."""
    batches: int
    """In an epoch."""
    size: int
    rows: list[int]
    """The first 1,000 of its rows, by their numbers in the data set, from 0."""
    epochs_done: float
    """With the share of the epoch under way."""


class BatchScores(Answer):
    """The training loss and accuracy of the last few batches. It is not stored."""

    epoch: float
    loss: float
    accuracy: float | None


class Validation(Answer):
    loss: float
    accuracy: float | None
    own_loss: float | None = None
    """The task's own loss, for comparing, if the run trained on another or on smoothed labels."""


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


class Prediction(Answer, WithMessages):
    predictions: list[Label | float]
    probabilities: list[list[float]] | None
    """For each row, one probability for each of `labels`. Null for regression."""
    labels: tuple[Label, ...] | None
    notes: list[Message]
    intervals: list[tuple[float, float]] | None = None
    """For regression: each row's low and high end, between which 90% of true values lie."""
    baseline: float | list[float] | None = None
    """With `explain`: the mean answer for typical rows. With three classes or more it is a list,
    since each row has that of its own predicted class."""
    reasons: list[dict[str, float]] | None = None
    """With `explain`: each column's share. A row's shares and the baseline add up to its value,
    or to the probability of its predicted class (of the second label, with two)."""


class Understood(Answer):
    """How rows to predict are read. It is given even where a prediction would be refused."""

    first_row: dict[str, Label | None]
    """By the model's columns, with null for a blank and a date as `2024-01-31 12:30:00`. A column
    is left out if it is lacking, cannot be read, or holds a category that the model never saw."""
    sheets: list[str]
    reading: Reading
    doubts: list[str]
    """The keys of `reading` that the file left open."""


def export_name(run_id: str, format: ExportFormat) -> str:
    return f"{run_id}-metrics.csv" if format == "csv" else f"{run_id}-{format}.zip"
