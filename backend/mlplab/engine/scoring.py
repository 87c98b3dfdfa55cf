"""The score on the test rows."""

import math

from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.engine.model import Model
from mlplab.engine.objective import Objective
from mlplab.schemas.results import ClassScore, Score, ValueScore


def score_test(model: Model, outputs: Tensor, data: Dataset) -> Score | None:
    """`None` if the outputs have diverged."""
    objective, targets = model.objective, data.targets[data.test]
    loss = mean_loss(objective, outputs, targets)
    if not math.isfinite(loss):
        return None
    if objective.task.has_classes:
        hits = objective.hits(outputs, targets).sum().item()
        return ClassScore(loss=loss, accuracy=hits / len(targets))
    predicted = model.target_scale.undo(outputs.double())
    return _value_score(loss, predicted, data.target_scale.undo(targets))


def mean_loss(objective: Objective, outputs: Tensor, targets: Tensor) -> float:
    return objective.loss(outputs, targets, reduction="none").double().mean().item()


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
