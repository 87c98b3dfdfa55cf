"""Which classes are rare, how many of their rows a model finds, and the threshold for two."""

import torch
from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced
from mlplab.schemas.diagnosis import RareClass
from mlplab.spec.problem import Problem

_TIMES_RARER = 5
_MOST_ROWS_EXAMINED = 50_000


def classes_of(dataset: Dataset, rows: Tensor) -> Tensor:
    return dataset.targets[rows].flatten().long().cpu()


def rare_shares(dataset: Dataset, problem: Problem) -> dict[int, float]:
    """The share of the training rows that each rare class has, by its place among the labels."""
    if not problem.labels:
        return {}
    counts = classes_of(dataset, dataset.train).bincount().tolist()
    limit, rows = max(counts) / _TIMES_RARER, len(dataset.train)
    return {at: count / rows for at, count in enumerate(counts) if 0 < count < limit}


def choose_threshold(model: Model, dataset: Dataset) -> Sliced[float | None]:
    """On the validation rows. `None` unless one of two classes is rare, and they can tell."""
    rare = rare_shares(dataset, model.problem)
    if model.problem.task != "binary" or not rare:
        return None
    answers = yield from model.answer(dataset.raw[dataset.val])
    return best_threshold(answers[:, 1], classes_of(dataset, dataset.val), *rare)


def best_threshold(chances: Tensor, actual: Tensor, rare: int) -> float | None:
    """The one with the best F1 for the class `rare`, midway between two rows' probabilities.

    It calls at least as many rows rare as there are, or a few lucky rows at the top could win.
    `chances` are those of the second class, whichever is rare.
    """
    chances, order = chances.double().sort(descending=bool(rare))
    found = (actual[order] == rare).cumsum(dim=0)
    called, members = torch.arange(1, len(found) + 1), found[-1]
    f1 = 2 * found / (called + members) * (called >= members)
    # No threshold can part two rows of the same probability.
    f1 = f1[:-1] * (chances[:-1] != chances[1:])
    if not f1.any():
        return None
    last = int(f1.argmax())
    return chances[last : last + 2].mean().item()


def examine(model: Model, dataset: Dataset) -> Sliced[list[RareClass]]:
    labels, shares = model.problem.labels, rare_shares(dataset, model.problem)
    if not labels or not shares:
        return []
    rows = dataset.val[:_MOST_ROWS_EXAMINED]
    answers = yield from model.answer(dataset.raw[rows])
    actual, called = classes_of(dataset, rows), model.classes(answers)
    return [
        RareClass(
            label=labels[at],
            share=share,
            rows=int((actual == at).sum()),
            found=int((called[actual == at] == at).sum()),
            false_alarms=int((called[actual != at] == at).sum()),
            stands_out=_stands_out(answers[:, at], actual == at),
        )
        for at, share in shares.items()
    ]


def _stands_out(chances: Tensor, is_member: Tensor) -> bool:
    """Whether the members rank above the others, by a Mann-Whitney test at two standard errors."""
    members, others = chances[is_member], chances[~is_member].sort().values
    wins = sum(torch.searchsorted(others, members, right=tied).sum() for tied in (False, True)) / 2
    pairs = len(members) * len(others)
    return bool(wins - pairs / 2 > 2 * (pairs * (len(chances) + 1) / 12) ** 0.5)
