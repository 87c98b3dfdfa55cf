"""Predictions for rows of columns, with their intervals and their reasons."""

import numpy as np
import torch

from mlplab.engine.model import Model, Reference
from mlplab.engine.slicing import Sliced
from mlplab.errors import WrongStateError
from mlplab.messages import Message
from mlplab.tables.rows import PredictedRows, RawRows
from mlplab.views import intervals
from mlplab.views.reasons import reasons
from mlplab.views.reference import reference
from mlplab.views.subject import Subject


def predict(subject: Subject, rows: RawRows, explain: bool) -> Sliced[PredictedRows]:
    timeline = subject.timeline
    model = timeline.model
    if model.problem.labels and not explain:
        return (yield from model.predict(rows))
    if subject.trainer:  # It trains on between the slices, and all must be of the same weights.
        model = timeline.restored(timeline.now())
    answer = yield from model.predict(rows)
    try:
        known = yield from _reference(subject, model)
    except WrongStateError as error:
        if explain:
            raise WrongStateError(Message("no-reasons", cause=error.message)) from None
        return _noted(answer, Message("no-intervals", cause=error.message))

    answers = answer.probabilities
    if answers is None:
        values = np.array(answer.predictions, np.float64)
        found = intervals.intervals(known["errors"].numpy(), known["floor"].item(), values)
        answer, answers = answer._replace(intervals=found), values[:, None].astype(np.float32)
        if (count := int(known["validation_rows"])) < intervals.LEAST_ROWS:
            answer = _noted(answer, Message("intervals-rough", count=count))
    if explain:
        raw, typical = torch.from_numpy(rows.values), known["typical_rows"]
        why = yield from reasons(model, typical, raw, torch.from_numpy(answers))
        answer = answer._replace(reasons=why)
    return answer


def _reference(subject: Subject, model: Model) -> Sliced[Reference]:
    """Only an ended run on an upload is stored with one. Any other works it out from its data."""
    if not model.reference:
        model.reference = yield from reference(model, subject.dataset())
    return model.reference


def _noted(answer: PredictedRows, note: Message) -> PredictedRows:
    return answer._replace(notes=[*answer.notes, note])
