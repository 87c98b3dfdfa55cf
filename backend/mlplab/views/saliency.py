"""Which pixels an answer depends on, and nudges against it by the fast gradient sign method."""

import torch
from torch import Tensor

from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.saliency import Nudge, NudgedPicture, Saliency, SaliencyQuestion
from mlplab.views.altering import make_changes
from mlplab.views.example import describe, find_example, read_output, require_finite
from mlplab.views.moment import moment_of
from mlplab.views.subject import Subject

_RUNGS = 100


def saliency(subject: Subject, question: SaliencyQuestion) -> Sliced[Saliency]:
    data = subject.timeline.model.spec.data
    if (picture := data.problem.picture) is None:
        raise BadInputError(Message("trace-needs-pictures", name=data.name))
    moment = yield from moment_of(subject, question.epoch)
    make_changes(moment.model, question.changes)
    yield
    model = moment.model
    example = find_example(question, None, model, subject.datasets)
    pixels = example.raw.clone().requires_grad_()
    outputs = model.network(model.prepare(pixels))
    found = read_output(outputs, model)
    (gradient,) = torch.autograd.grad(_log_odds(outputs, model), pixels)
    require_finite(gradient)
    yield

    def nudged(sizes: list[float]) -> Tensor:
        moves = torch.tensor(sizes)[:, None] * picture.white * gradient.sign()
        return (example.raw - moves).clamp(0, picture.white)

    def ladder_of(sizes: list[float]) -> Sliced[list[Nudge]]:
        answers = yield from model.answer(nudged(sizes))
        require_finite(answers)
        rungs = zip(sizes, answers.tolist(), model.name(answers), strict=True)
        return [Nudge(size=size, probabilities=row, prediction=name) for size, row, name in rungs]

    def first_fooling(rungs: list[Nudge]) -> Nudge | None:
        return next((each for each in rungs if each.prediction != found.prediction), None)

    def with_picture(nudge: Nudge) -> NudgedPicture:
        return NudgedPicture(**dict(nudge), pixels=nudged([nudge.size])[0].tolist())

    ladder = yield from ladder_of([rung / _RUNGS for rung in range(_RUNGS + 1)])
    if (least := first_fooling(ladder)) and least.size:
        top = round(least.size * _RUNGS**2)
        finer = yield from ladder_of([rung / _RUNGS**2 for rung in range(top - _RUNGS + 1, top)])
        least = first_fooling(finer) or least
    asked = None if question.nudge is None else (yield from ladder_of([question.nudge]))
    return Saliency(
        **dict(found),
        **describe(example, model),
        epoch=moment.epoch,
        gradient=gradient[0].tolist(),
        ladder=ladder,
        fooling=with_picture(least) if least else None,
        nudged=with_picture(*asked) if asked else None,
    )


def _log_odds(outputs: Tensor, model: Model) -> Tensor:
    """Of the predicted class. Its probability points the same way, but rounds to 1 when sure."""
    chosen = int(model.classes(model.decode(outputs.detach())))
    logits = outputs[0]
    if model.objective.task.has_one_output:
        return logits[0] if chosen else -logits[0]
    others = torch.cat([logits[:chosen], logits[chosen + 1 :]])
    return logits[chosen] - others.logsumexp(dim=0)
