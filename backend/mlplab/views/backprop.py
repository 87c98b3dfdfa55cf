"""One example forward to its loss and back, and the step that it would make."""

from typing import Any

from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from mlplab.engine.model import Model
from mlplab.engine.objective import as_two_classes
from mlplab.engine.slicing import Sliced
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.backprop import Backprop, BackpropQuestion, LossParts, TargetScale
from mlplab.spec import limits
from mlplab.tables.rows import RawRows
from mlplab.views.altering import make_changes
from mlplab.views.example import describe, find_example, read_output, require_finite
from mlplab.views.moment import moment_of
from mlplab.views.one_step import take_step
from mlplab.views.passes import gradient_of, list_passes, run_forward
from mlplab.views.subject import Subject
from mlplab.views.unit_sum import open_unit


def backprop(
    subject: Subject, question: BackpropQuestion, read: RawRows | None = None
) -> Sliced[tuple[Backprop, dict[str, NDArray[Any]]]]:
    """The gradients come apart from the answer, since as lists they may take much memory."""
    if (values := subject.timeline.model.spec.activations_per_row) > limits.LISTED_VALUES:
        raise BadInputError(Message("backprop-too-wide", count=values, most=limits.LISTED_VALUES))
    moment = yield from moment_of(subject, question.epoch)
    make_changes(moment.model, question.changes)
    yield
    model = moment.model
    example = find_example(question, read, model, subject.datasets)
    assert example.targets is not None

    passes = run_forward(model, example.raw)
    outputs = passes[-1].output
    loss = model.objective.loss(outputs, example.targets)
    loss.backward()
    gradients = {name: gradient_of(each) for name, each in model.network.named_parameters()}
    yield
    values_seen = [each.output for each in passes]
    require_finite(loss, *gradients.values(), *values_seen, *map(gradient_of, values_seen))

    layers = []
    for layer in list_passes(passes, model):
        layers.append(layer)
        yield
    unit, terms = open_unit(question.unit, passes) if question.unit else (None, [])
    answer = Backprop(
        **dict(read_output(outputs, model)),
        **describe(example, model),
        epoch=moment.epoch,
        loss=loss.item(),
        loss_parts=_loss_parts(model, outputs.detach(), example.targets),
        layers=layers,
        pixel_order=None if model.prepare.order is None else model.prepare.order.tolist(),
        unit=unit,
        step=None,
    )
    if question.step:
        watched = [weight for _, weight in terms]
        try:
            answer.step, updates = yield from take_step(
                moment, example.raw, example.targets, watched
            )
        except BadInputError:  # The example itself is sound, so the rest is still worth seeing.
            answer.notes.append(Message("step-overflows"))
        else:
            for (term, _), update in zip(terms, updates, strict=True):
                term.update = update
    return answer, {name: each.numpy() for name, each in gradients.items()}


def _loss_parts(model: Model, outputs: Tensor, targets: Tensor) -> LossParts:
    name, task, scale = model.spec.loss.module, model.objective.task, model.target_scale
    if not task.has_classes:
        return LossParts(
            name=name,
            target=targets[0].tolist(),
            predicted=outputs[0].tolist(),
            terms=[model.objective.loss(outputs, targets).item()],
            scale=TargetScale(
                centre=scale.centre.item(), spread=scale.spread.item(), is_bent=scale.is_bent
            ),
        )
    logits, classes = (
        as_two_classes(outputs, targets) if task.has_one_output else (outputs, targets)
    )
    count, smoothing = logits.shape[1], model.spec.train.label_smoothing
    wanted = functional.one_hot(classes[0], count).double() * (1 - smoothing) + smoothing / count
    logs = logits[0].double().log_softmax(dim=0)
    own = slice(count - outputs.shape[1], None)  # One logit stands for the second label.
    return LossParts(
        name=name,
        target=wanted[own].tolist(),
        predicted=logs[own].exp().tolist(),
        terms=(wanted * logs).abs().tolist(),
        scale=None,
    )
