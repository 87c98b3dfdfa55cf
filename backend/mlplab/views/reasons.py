"""Each column's share in a prediction: its Shapley value, against some typical rows.

A typical row is turned into the row to explain one column at a time. A column's share is the
change that it makes to the answer, on average over the typical rows and the orders of the columns.
"""

import math
from collections.abc import Callable

import torch
from torch import Tensor

from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.tables.rows import Reasons

MOST_ROWS = 10_000
MOST_COLUMNS = 500
MOST_COLUMNS_EXACTLY = 6

_LEAST_MIXTURES = 2048
_MOST_PRODUCTS = 500_000_000_000
_PRODUCTS_TO_PREPARE_A_CELL = 1000


def reasons(model: Model, typical: Tensor, raw: Tensor, answers: Tensor) -> Sliced[Reasons]:
    """`answers` are the model's for `raw`. A row's reasons do not depend on the other rows."""
    count, columns = raw.shape
    if columns > MOST_COLUMNS:
        raise BadInputError(Message("too-wide-to-explain", count=columns, most=MOST_COLUMNS))
    plan = (_EverySet if columns <= MOST_COLUMNS_EXACTLY else _SomeOrders)(len(typical), columns)
    products = len(plan.taken) * (model.spec.parameters + columns * _PRODUCTS_TO_PREPARE_A_CELL)
    if count > (most := min(MOST_ROWS, max(1, _MOST_PRODUCTS // products))):
        raise BadInputError(Message("too-many-to-explain", count=count, most=most))

    baselines = (yield from model.answer(typical)).double().mean(dim=0)
    outputs = explained_outputs(answers)
    shares = torch.empty(count, columns, dtype=torch.float64)
    for at, (row, output) in enumerate(zip(raw, outputs.tolist(), strict=True)):
        mixed = []
        for part in torch.arange(len(plan.taken)).split(model.rows_at_once):
            mixtures = torch.where(plan.taken[part], row, typical[plan.others[part]])
            mixed.append(model.answer_at_once(mixtures)[:, output].double())
            yield
        shares[at] = plan.shares(torch.cat(mixed))
        if not shares[at].isfinite().all():
            raise BadInputError(Message("output-overflows", row=str(at)))
    # A float32 answer differs in its last digit from batch to batch. The largest share takes that.
    rest = answers.gather(1, outputs[:, None]) - (baselines[outputs] + shares.sum(dim=1))[:, None]
    shares.scatter_add_(1, shares.abs().argmax(dim=1, keepdim=True), rest)
    return Reasons(model.problem.columns, baselines[outputs].numpy(), shares.numpy())


def explained_outputs(answers: Tensor) -> Tensor:
    """For each row: its value, the second of two classes, or the likeliest of more."""
    count, outputs = answers.shape
    return answers.argmax(dim=1) if outputs > 2 else torch.full((count,), outputs - 1)


class _Plan:
    """Mixtures of a row with typical rows, and how its shares follow from their answers."""

    taken: Tensor
    """`[mixtures, columns]`: whether the cell is the row's own."""
    others: Tensor
    """`[mixtures]`: the typical row that gives the other cells."""
    shares: Callable[[Tensor], Tensor]


class _EverySet(_Plan):
    """Exact, from every set of columns with every typical row."""

    def __init__(self, typical: int, columns: int) -> None:
        sets = (torch.arange(2**columns)[:, None] >> torch.arange(columns)) & 1
        # The chance that a given set of each size is what comes before a column.
        chances = [1 / (columns * math.comb(columns - 1, size)) for size in range(columns)]
        before = sets.sum(dim=1, keepdim=True) - sets
        weights = torch.tensor(chances, dtype=torch.float64)[before] * (2 * sets - 1)
        self.taken = sets.bool().repeat(typical, 1)
        self.others = torch.arange(typical).repeat_interleave(len(sets))
        self.shares = lambda answers: answers.view(typical, -1).mean(dim=0) @ weights


class _SomeOrders(_Plan):
    """Each order comes with its reverse, which is exact for columns that act alone or in pairs."""

    def __init__(self, typical: int, columns: int) -> None:
        pairs = typical * math.ceil(_LEAST_MIXTURES / (2 * typical * (columns + 1)))
        draws = torch.rand(pairs, columns, generator=torch.Generator().manual_seed(0))
        turns = torch.cat([draws, -draws]).argsort(dim=1).argsort(dim=1)
        self.taken = (turns[:, None] < torch.arange(columns + 1)[:, None]).flatten(0, 1)
        self.others = (torch.arange(len(turns)) % typical).repeat_interleave(columns + 1)
        self.shares = lambda answers: answers.view(len(turns), -1).diff().gather(1, turns).mean(0)
