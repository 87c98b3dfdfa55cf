"""How the answer follows one column: its mean over some rows, as that column is set in all."""

import torch
from torch import Tensor

from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced
from mlplab.schemas.scene import ColumnEffect
from mlplab.spec.problem import Source
from mlplab.views.cells import as_cell

POINTS = 16
_LEVELS = 8
_ENDS_LEFT_OUT = 0.02


def effect(model: Model, raw: Tensor, seen: Tensor, at: int) -> Sliced[ColumnEffect | None]:
    """Of column `at` in the rows `raw`, over the values that it has in `seen`."""
    problem = model.problem
    source = problem.sources[at] if problem.sources else Source(name=problem.columns[at])
    values = _commonest(seen) if source.kind == "category" else _spread_over(seen)
    if len(values) < 2:
        return None
    rows = raw.repeat(len(values), 1)
    rows[:, at] = values.repeat_interleave(len(raw))
    answers = (yield from model.answer(rows)).nan_to_num()
    means = answers.double().view(len(values), len(raw), -1).mean(dim=1)
    outputs = means.shape[1]
    output = int((means.amax(dim=0) - means.amin(dim=0)).argmax()) if outputs > 2 else outputs - 1
    return ColumnEffect(
        values=[as_cell(value, source) for value in values.tolist()],
        places=None if source.kind == "category" else values.tolist(),
        answers=means[:, output].tolist(),
        label=problem.labels[output] if problem.labels else None,
    )


def _commonest(codes: Tensor) -> Tensor:
    """With a blank, which is a level like any other."""
    levels, counts = codes.nan_to_num(torch.inf, torch.inf).unique(return_counts=True)
    chosen: Tensor = levels[counts.argsort(descending=True, stable=True)[:_LEVELS]].sort().values
    return chosen.where(chosen.isfinite(), torch.nan)


def _spread_over(seen: Tensor) -> Tensor:
    """Only values that occur, so that a count stays whole, and most where most rows are."""
    known = seen[~seen.isnan()]
    values: Tensor = known.unique()
    if len(values) > POINTS:
        shares = torch.linspace(_ENDS_LEFT_OUT, 1 - _ENDS_LEFT_OUT, POINTS, dtype=known.dtype)
        usual: Tensor = known.quantile(shares, interpolation="nearest").unique()
        return usual if len(usual) > 1 else values[[0, -1]]
    return values
