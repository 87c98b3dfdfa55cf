"""How well a network fits, against what simple methods make of the same rows."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import torch
from torch import Tensor
from torch.nn import functional

from mlplab.data.dataset import Dataset
from mlplab.engine.model import Model
from mlplab.schemas.diagnosis import Errors
from mlplab.spec.problem import Problem

_ROWS_SCORED = 500
_ROWS_KNOWN = 2000
_MOST_VALUES_KNOWN = 1_600_000
_MOST_INPUTS_FOR_A_LINE = 1000
_NEIGHBOURS = (1, 3, 10, 30)


@dataclass(frozen=True)
class _Rivals:
    targets: Tensor
    """Of the training rows that they know, one-hot for classes."""
    constant_error: float
    constant_errors: Tensor
    simple_errors: Tensor
    """Both for each validation row that is scored."""


_known: WeakKeyDictionary[Dataset, _Rivals] = WeakKeyDictionary()


@torch.no_grad()
def measure(model: Model, dataset: Dataset) -> tuple[Errors, float]:
    """With the loss of a constant guess."""
    problem = model.problem
    if dataset not in _known:
        _known[dataset] = _fit_rivals(dataset, problem)
    rivals, most = _known[dataset], min(_ROWS_SCORED, model.rows_at_once)
    train, val = (_errors(model, dataset, rows[:most]) for rows in (dataset.train, dataset.val))
    simple = rivals.simple_errors[:most]
    doubt = (val - simple).std(correction=0) / len(val) ** 0.5
    means = [each.mean() for each in (train, val, simple, rivals.constant_errors[:most])]
    figures = torch.stack([*means, doubt]) / rivals.constant_error
    return Errors(*figures.nan_to_num(1e30, 1e30).tolist()), _constant_loss(model, rivals.targets)


def _constant_loss(model: Model, targets: Tensor) -> float:
    if model.problem.labels:
        shares, smoothing = targets.mean(dim=0), model.spec.train.label_smoothing
        losses = [torch.special.entr((1 - smoothing) * shares + smoothing / len(shares)).sum()]
    else:  # The mean is best for squared errors, and the median for absolute ones.
        guesses = (targets.mean(), targets.median())
        losses = [model.objective.loss(each.expand_as(targets), targets) for each in guesses]
    return min(map(float, losses)) or 1


def _errors(model: Model, dataset: Dataset, rows: Tensor) -> Tensor:
    objective, device = model.objective, model.target_scale.centre.device
    outputs = model.network.eval()(dataset.inputs(rows).to(device)).cpu().double()
    answers = objective.probabilities(outputs) if objective.task.has_classes else outputs
    return (answers - _wanted(dataset, rows, model.problem)).square().sum(dim=1)


def _wanted(dataset: Dataset, rows: Tensor, problem: Problem) -> Tensor:
    targets = dataset.targets[rows].cpu()
    if problem.labels:
        targets = functional.one_hot(targets.flatten().long(), len(problem.labels))
    return targets.double()


def _fit_rivals(dataset: Dataset, problem: Problem) -> _Rivals:
    known = dataset.train[: min(_ROWS_KNOWN, _MOST_VALUES_KNOWN // problem.inputs)]
    asked = dataset.val[:_ROWS_SCORED]
    x, new_x = (dataset.inputs(rows).cpu() for rows in (known, asked))
    y, new_y = (_wanted(dataset, rows, problem) for rows in (known, asked))
    mean = y.mean(dim=0)
    nearest = torch.cdist(new_x, x).topk(min(_NEIGHBOURS[-1], len(x)), largest=False).indices
    guesses = [mean.expand_as(new_y), *(y[nearest[:, :k]].mean(dim=1) for k in _NEIGHBOURS)]
    if problem.inputs <= _MOST_INPUTS_FOR_A_LINE:
        x, new_x = (x - x.mean(dim=0)).double(), (new_x - x.mean(dim=0)).double()
        weights = torch.linalg.solve(x.T @ x + torch.eye(problem.inputs), x.T @ (y - mean))
        guesses.append(new_x @ weights + mean)
    errors = [(guess - new_y).square().sum(dim=1) for guess in guesses]
    variance = y.var(dim=0, correction=0).sum().item()
    best = min(errors, key=lambda each: each.mean().item())
    return _Rivals(y, variance or 1, errors[0], best)
