"""From the way that a request names an example to its tensors, and from outputs to words."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from mlplab.data.drawing import read_png
from mlplab.data.loading import Datasets
from mlplab.data.picture_rows import read_picture_rows
from mlplab.engine.model import Model
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.example import ExampleQuestion, RowOutput
from mlplab.spec.base import offer
from mlplab.spec.problem import Label
from mlplab.spec.reading import show
from mlplab.tables.rows import RawRows
from mlplab.tables.spelling import level_finder
from mlplab.tables.stored import LARGEST
from mlplab.views.cells import as_cells


@dataclass(frozen=True)
class Example:
    raw: Tensor
    """`[1, columns]`, as a model takes it."""
    target: Label | None
    """As a user writes it."""
    targets: Tensor | None
    """The same as a batch of one, as the loss takes it."""
    notes: list[Message]


def find_example(
    question: ExampleQuestion, read: RawRows | None, model: Model, datasets: Datasets
) -> Example:
    """`read` is the question's row of a table, as a helper process has read it."""
    if question.split:
        example = _of_the_data(question, model, datasets)
    else:
        values, notes = read or _read_picture(question, model)
        example = Example(torch.from_numpy(values), None, None, notes)
    if question.target is None:
        return example
    return Example(example.raw, *_read_target(question.target, model), example.notes)


def _of_the_data(question: ExampleQuestion, model: Model, datasets: Datasets) -> Example:
    dataset, index = datasets.get(model.spec.data), question.index or 0
    rows = dataset.train if question.split == "train" else dataset.val
    if index >= len(rows):
        message = Message("example-no-row", index=str(index), last=str(len(rows) - 1))
        raise BadInputError(message)
    row, labels = rows[index : index + 1], model.problem.labels
    raw, targets = dataset.raw[row].to("cpu", model.prepare.precision), dataset.targets[row]
    target = labels[int(targets)] if labels else dataset.target_scale.undo(targets).item()
    return Example(raw, target, targets.cpu(), [])


def _read_picture(question: ExampleQuestion, model: Model) -> RawRows:
    data, picture = model.spec.data, model.problem.picture
    if picture is None:
        raise BadInputError(Message("trace-needs-pictures", name=data.name))
    if question.png is not None:
        return RawRows(*read_png(question.png, data.name, picture))
    return read_picture_rows(json.dumps({"rows": [question.row]}).encode(), data)


def _read_target(given: Any, model: Model) -> tuple[Label, Tensor]:
    labels = model.problem.labels
    if labels is None:
        value = math.nan
        with suppress(TypeError, ValueError, OverflowError):
            value = float(given)
        if not abs(value) <= LARGEST:
            raise BadInputError(Message("example-no-value", value=show(given)))
        return value, model.target_scale(torch.tensor([[value]], dtype=torch.float64)).float()
    place = level_finder(labels)(given) if isinstance(given, int | float | str) else -1
    if place < 0:
        choices = offer(given, map(str, labels))
        raise BadInputError(Message("example-no-label", value=show(given), offer=choices))
    is_column = model.objective.task.has_one_output
    return labels[place], torch.tensor([[float(place)]] if is_column else [place])


def describe(example: Example, model: Model) -> dict[str, Any]:
    """Its fields of an `ExampleAnswer`."""
    problem, shown = model.problem, None
    if not problem.picture:
        shown = dict(zip(problem.columns, *as_cells(example.raw, problem.sources), strict=True))
    return {
        "labels": problem.labels,
        "target": example.target,
        "cells": shown,
        "pixels": example.raw[0].tolist() if problem.picture else None,
        "notes": example.notes,
    }


def read_output(outputs: Tensor, model: Model) -> RowOutput:
    """`outputs` is the network's, `[1, outputs]`."""
    answers = model.decode(outputs.detach())
    require_finite(outputs, answers)
    return RowOutput(
        output=outputs[0].tolist(),
        probabilities=answers[0].tolist() if model.problem.labels else None,
        prediction=model.name(answers)[0],
    )


def require_finite(*tensors: Tensor) -> None:
    """JSON has no way to write the others."""
    # The largest size is NaN if any is, and is quicker to find than each value's own verdict.
    if not torch.stack([each.detach().abs().max().double() for each in tensors]).isfinite().all():
        raise BadInputError(Message("example-overflows"))
