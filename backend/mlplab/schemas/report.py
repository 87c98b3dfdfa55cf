"""A model's test score, with its uncertainty, beside simple rivals on the same rows."""

from typing import Literal, TypeAlias

from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.spec.base import Answer
from mlplab.spec.problem import Label

Verdict: TypeAlias = Literal["better", "tied", "worse"]
Measure: TypeAlias = Literal["accuracy", "average_precision", "rmse"]


class Estimate(Answer):
    """With its 95% interval."""

    value: float
    low: float
    high: float


class Baseline(Answer):
    name: Literal["constant", "linear", "trees"]
    score: Estimate
    verdict: Verdict
    """How the network fares against it, on the same rows, at the 5% level."""


class CalibrationBin(Answer):
    """The rows whose probability of the positive class lies in one tenth of the scale."""

    rows: int
    predicted: float
    actual: float
    """The share of them that are positive."""


class Curves(Answer):
    positives: int
    negatives: int
    found: list[int]
    false_alarms: list[int]
    """The positive and the negative rows that are called positive, at each of `thresholds`."""
    calibration: list[CalibrationBin]


class TwoClasses(Answer):
    labels: tuple[Label, ...]
    positive: Label
    """The rarer class, which precision and recall are about."""
    roc_auc: float | None
    precision: float | None
    recall: float | None
    """Each is null where the test rows leave it undefined. These two are at `threshold`."""
    threshold: float
    """The run's: the probability from which the second label is predicted."""
    thresholds: list[float]
    """Rising from 0 to 1, with the run's own and its chosen one among them."""
    validation: Curves
    test: Curves


class OneClass(Answer):
    """How a class fares on the test rows. A figure that they leave undefined is null."""

    label: Label
    is_rare: bool
    rows: int
    precision: float | None
    recall: float | None
    average_precision: float | None


class Report(Answer, WithMessages):
    measure: Measure
    """Average precision where a class is rare. No measure depends on the threshold."""
    test_rows: int
    test_groups: int | None
    """After a split by groups: how many the test rows form. Intervals and verdicts count these."""
    score: Estimate
    baselines: list[Baseline]
    baseline_rows: int
    """That they were fitted on: the training and validation rows, or a sample of very many."""
    two_classes: TwoClasses | None
    classes: list[OneClass]
    """Empty for regression."""
    leaks: list[Message]
    """The suspected leaks that are among the inputs."""
    about_groups: list[Message]
    """What a split by groups means for the score, or which inputs seem to mark groups."""
    summary: list[Message]
    """The verdict on each baseline in plain words, then `about_groups`, and then `leaks`."""
