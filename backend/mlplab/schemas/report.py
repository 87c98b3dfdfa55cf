"""A model's test score, with its uncertainty, beside simple rivals on the same rows."""

from typing import Literal

from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.spec.base import Answer
from mlplab.spec.problem import Label


class Estimate(Answer):
    """With its 95% interval."""

    value: float
    low: float
    high: float


class Baseline(Answer):
    name: Literal["constant", "linear", "trees"]
    score: Estimate
    verdict: Literal["better", "tied", "worse"]
    """How the network fares against it, row by row, at the 5% level."""


class TwoClasses(Answer):
    positive: Label
    """The rarer class, which precision and recall are about."""
    roc_auc: float | None
    precision: float | None
    recall: float | None
    """Each is null where the test rows leave it undefined."""


class Report(Answer, WithMessages):
    measure: Literal["accuracy", "rmse"]
    test_rows: int
    score: Estimate
    baselines: list[Baseline]
    baseline_rows: int
    """That they were fitted on: the training and validation rows, or a sample of very many."""
    two_classes: TwoClasses | None
    summary: list[Message]
    """The same in plain words."""
