"""What a network has made of its task."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.data.table_rows import places_in_table
from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.scene import Confusion, Examples, Fit, Question, Result, Scatter, Surface
from mlplab.spec.data import CurveData, PointData, UploadData
from mlplab.tables.row_names import row_names
from mlplab.views import packing
from mlplab.views.cells import as_cells
from mlplab.views.importance import importance, leading_columns
from mlplab.views.probing import line, plane

_SURFACE_SIDE = 64
_FIT_POINTS = 200
_EXAMPLES = 30
_EXAMPLE_COLUMNS = 6
_SCATTER_POINTS = 1000
_MOST_ROWS_JUDGED = 10_000
_MOST_CLASSES_CONFUSED = 20


def result(
    model: Model, dataset: Callable[[], Dataset], question: Question
) -> Sliced[Result | None]:
    data, show = model.spec.data, question.show
    if show == "nothing":
        return None
    if show == "importance":
        return (yield from importance(model, dataset()))
    if show == "picture" and isinstance(data, CurveData):
        x = line(data.name, _FIT_POINTS)
        return Fit(x=x[:, 0].tolist(), y=(yield from _answer(model, x))[:, 0].tolist())
    if show == "picture" and isinstance(data, PointData):
        side = _SURFACE_SIDE // 2 if question.coarse else _SURFACE_SIDE
        return (yield from surface(model, side))

    loaded, is_cell = dataset(), question.actual is not None and question.predicted is not None
    wanted = {"scatter": _SCATTER_POINTS, "mistakes": _MOST_ROWS_JUDGED}.get(show, _EXAMPLES)
    rows = loaded.val[: _MOST_ROWS_JUDGED if is_cell or show == "confusion" else wanted]
    raw, targets = loaded.raw[rows].cpu(), loaded.targets[rows]
    answers = yield from _answer(model, raw)
    if model.problem.labels:
        actual, predicted = targets.flatten().long().cpu(), model.classes(answers)
    else:
        actual, predicted = loaded.target_scale.undo(targets)[:, 0].cpu(), answers[:, 0]

    if show == "confusion":
        return _confusion(model, actual, predicted)
    if show == "scatter":
        return Scatter(actual=actual.tolist(), predicted=predicted.tolist())
    chosen = torch.arange(len(rows))
    if show == "mistakes":
        chosen = _worst_first(model, answers, actual, predicted)
    elif is_cell:
        chosen = chosen[(actual == question.actual) & (predicted == question.predicted)]
    chosen = chosen[:_EXAMPLES]
    columns = list(range(min(_EXAMPLE_COLUMNS, raw.shape[1])))
    if (show == "mistakes" or is_cell) and not model.problem.picture:
        columns = yield from leading_columns(model, loaded, _EXAMPLE_COLUMNS)
    return _examples(model, loaded, chosen, answers[chosen], actual[chosen], columns)


def _answer(model: Model, raw: Tensor) -> Sliced[Tensor]:
    return (yield from model.answer(raw)).nan_to_num()


def surface(model: Model, side: int) -> Sliced[Surface]:
    answers = yield from _answer(model, plane(side))
    task = model.problem.task_record
    if not task.has_classes:
        answers = (answers + 1) / 2
    elif task.has_one_output:
        answers = answers[:, 1:]
    if model.threshold is not None:  # The page draws the boundary at the middle of the scale.
        answers = torch.tensor(np.interp(answers.numpy(), [0, model.threshold, 1], [0, 0.5, 1]))
    return Surface(side=side, channels=answers.shape[1], cells=packing.shades(answers))


def _confusion(model: Model, actual: Tensor, predicted: Tensor) -> Confusion:
    labels = model.problem.labels or ()
    size = len(labels)
    if not 0 < size <= _MOST_CLASSES_CONFUSED:
        raise BadInputError(Message("confusion-classes", most=_MOST_CLASSES_CONFUSED))
    counts = torch.bincount(actual * size + predicted, minlength=size * size)
    return Confusion(
        labels=labels, counts=counts.view(size, size).tolist(), threshold=model.threshold
    )


def _worst_first(model: Model, answers: Tensor, actual: Tensor, predicted: Tensor) -> Tensor:
    """Wrong rows by the probability left for their true class, or all rows by their error."""
    if not model.problem.labels:
        return (predicted - actual).abs().argsort(descending=True)
    order = answers.gather(1, actual[:, None])[:, 0].argsort()
    return order[(actual != predicted)[order]]


def _examples(
    model: Model,
    dataset: Dataset,
    rows: Tensor,
    answers: Tensor,
    actual: Tensor,
    columns: list[int],
) -> Examples:
    """`rows` are places among the validation rows, and `columns` among the model's."""
    problem, data, in_data = model.problem, model.spec.data, dataset.val.cpu()[rows]
    labels, picture, raw = problem.labels, problem.picture, dataset.raw[in_data].cpu()
    sources = tuple(problem.sources[at] for at in columns) if problem.sources else ()
    chosen = answers.gather(1, model.classes(answers)[:, None])
    identifier, names = None, None
    if isinstance(data, UploadData):
        identifier, names = row_names(data, places_in_table(data)[in_data.numpy()])
    return Examples(
        rows=rows.tolist(),
        actual=[labels[index] for index in actual.tolist()] if labels else actual.tolist(),
        predicted=model.name(answers),
        confidence=chosen[:, 0].tolist() if labels else None,
        columns=None if picture else [problem.columns[at] for at in columns],
        inputs=None if picture else as_cells(raw[:, columns], sources),
        identifier=identifier,
        names=names,
        pictures=packing.shades(raw / picture.white) if picture else None,
    )
