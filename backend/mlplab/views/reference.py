"""What reasons and intervals need to know of a model's data. It holds none of the rows."""

import math
from contextlib import suppress

import torch
from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.data.table_rows import moments_of
from mlplab.engine.model import Model, Reference
from mlplab.engine.slicing import Sliced
from mlplab.errors import WrongStateError
from mlplab.spec.data import UploadData
from mlplab.views import intervals

_TYPICAL_ROWS = 32
_LEAST_ROWS_FOR_EACH = 5
_MOST_ROWS = 5000
_MOST_CELLS = 200_000


def keep_reference(model: Model, dataset: Dataset) -> Sliced[None]:
    """For a model whose training has ended. Only an upload can be deleted from under it."""
    if isinstance(model.spec.data, UploadData):
        with suppress(WrongStateError):  # It has been deleted already.
            model.reference = yield from reference(model, dataset)


def reference(model: Model, dataset: Dataset) -> Sliced[Reference]:
    most = min(_MOST_ROWS, max(200, _MOST_CELLS // dataset.raw.shape[1]))
    found = {"typical_rows": typical_rows(dataset.raw[_some(dataset.train, most)].cpu())}
    yield
    if not model.problem.labels:
        found |= yield from _errors(model, dataset)
    return found


def typical_rows(raw: Tensor) -> Tensor:
    """Made-up rows, whose columns are spread as those of `raw` are, and rise and fall together."""
    count = min(max(len(raw) // _LEAST_ROWS_FOR_EACH, 1), _TYPICAL_ROWS)
    generator = torch.Generator().manual_seed(0)
    ordered, order = raw.sort(dim=0, stable=True)
    quantiles = ordered[((torch.arange(count) + 0.5) * len(raw) / count).long()]
    # A random blend of all the rows' ranks has their correlations, and is like no one of them.
    ranks = order.argsort(dim=0) - (len(raw) - 1) / 2
    blends = torch.randn(count, len(raw), generator=generator) @ ranks
    return quantiles.gather(0, blends.argsort(dim=0).argsort(dim=0))


def _errors(model: Model, dataset: Dataset) -> Sliced[Reference]:
    data, val = model.spec.data, _some(dataset.val, _MOST_ROWS)
    moments = moments_of(data) if isinstance(data, UploadData) else None
    if moments is not None:
        val = val[torch.from_numpy(moments)[val.cpu()].argsort(stable=True)]
    learnt = yield from _outcomes(model, dataset, _some(dataset.train, _MOST_ROWS))
    unseen = yield from _outcomes(model, dataset, val)
    shape = intervals.stretched(intervals.shape_of(*learnt), *unseen, over_time=moments is not None)
    # Scaling and undoing it leaves a true 0 a hair to either side.
    lowest = min(learnt[1].min(), unseen[1].min()) + 1e-6 * abs(learnt[1]).mean()
    return {
        "errors": torch.from_numpy(shape).contiguous(),
        "floor": torch.tensor(0 if lowest >= 0 else -math.inf),
        "validation_rows": torch.tensor(len(val)),
    }


def _outcomes(
    model: Model, dataset: Dataset, rows: Tensor
) -> Sliced[tuple[intervals.Values, intervals.Values]]:
    """The predicted values, and the true ones."""
    predicted = (yield from model.answer(dataset.raw[rows])).nan_to_num()
    actual = dataset.target_scale.undo(dataset.targets[rows].double()).cpu()
    return predicted[:, 0].double().numpy(), actual[:, 0].numpy()


def _some(rows: Tensor, most: int) -> Tensor:
    """In a random order, since a split may list its rows by class or by group."""
    return rows[torch.randperm(len(rows), generator=torch.Generator().manual_seed(0))[:most]]
