"""The score on the test rows."""

import math

from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.engine import objective
from mlplab.schemas.results import ClassScore, Score, ValueScore
from mlplab.spec.problem import Task


def score_test(task: Task, outputs: Tensor, data: Dataset) -> Score | None:
    """`None` if the outputs have diverged."""
    targets = data.targets[data.test]
    loss = objective.loss(task, outputs, targets, reduction="none").double().mean().item()
    if not math.isfinite(loss):
        return None
    if task != "regression":
        hits = objective.hits(task, outputs, targets).sum().item()
        return ClassScore(loss=loss, accuracy=hits / len(targets))
    in_units = data.target_scale.undo
    return _value_score(loss, in_units(outputs.double()), in_units(targets))


def _value_score(loss: float, predicted: Tensor, actual: Tensor) -> ValueScore:
    errors = predicted - actual
    mean_square = errors.square().mean().item()
    variance = actual.double().var(correction=0).item()
    return ValueScore(
        loss=loss,
        rmse=math.sqrt(mean_square),
        mae=errors.abs().mean().item(),
        r2=1 - mean_square / variance if variance else None,
    )
