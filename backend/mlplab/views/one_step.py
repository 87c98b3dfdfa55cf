"""One step of the run's own optimizer, on one example."""

import torch
from torch import Tensor

from mlplab.engine.checkpoint import State
from mlplab.engine.network import linears
from mlplab.engine.slicing import Sliced
from mlplab.engine.step import Descent
from mlplab.schemas.backprop import OneStep, Update
from mlplab.views.example import read_output, require_finite
from mlplab.views.moment import Moment
from mlplab.views.passes import gradient_of
from mlplab.views.unit_sum import Weight

_CLIPPING_EPS = 1e-6
"""That of `clip_grad_norm_`."""


def take_step(
    moment: Moment, raw: Tensor, targets: Tensor, watched: list[Weight]
) -> Sliced[tuple[OneStep, list[Update]]]:
    """Changes the moment's model. Also gives what happened to each of the `watched`.

    Raises `BadInputError` if the step overflows.
    """
    model, train = moment.model, moment.model.spec.train
    network, inputs = model.network, model.prepare(raw)
    descent = Descent(train, network)
    descent.optimizer.rate.fill_(moment.rate)
    if moment.optimizer_state:
        descent.restore(moment.optimizer_state)
    states = dict[Tensor, State](zip(network.parameters(), descent.optimizer.moments, strict=True))
    yield

    def state_of(weight: Weight) -> dict[str, float]:
        tensor, at = weight
        kept = states[tensor].items()
        return {name: (each[at] if each.ndim else each).item() for name, each in kept}

    length = descent.find_gradients(model.objective.loss(network(inputs), targets))
    penalised = {linear.weight for linear in linears(network)}
    updates = [
        Update(
            penalty=train.l1 * tensor[at].sign().item() if tensor in penalised else 0,
            gradient=gradient_of(tensor)[at].item(),
            state_before=state_of((tensor, at)),
            state_after={},
            weight=0,
        )
        for tensor, at in watched
    ]
    yield
    descent.optimizer.step()
    for update, (tensor, at) in zip(updates, watched, strict=True):
        update.state_after, update.weight = state_of((tensor, at)), tensor[at].item()
    yield

    with torch.no_grad():
        outputs = network(inputs)
        loss = model.objective.loss(outputs, targets)
    opened = {tensor for tensor, _ in watched}
    require_finite(loss, *opened, *(each for tensor in opened for each in states[tensor].values()))
    norm, factor = None, 1.0
    if length is not None and train.clip_norm:
        require_finite(length)
        norm = length.item()
        factor = min(1, train.clip_norm / (norm + _CLIPPING_EPS))
    step = OneStep(
        **dict(read_output(outputs, model)),
        loss=loss.item(),
        optimizer=train.optimizer,
        settings=train.optimizer_record.options | train.optimizer_options | {"lr": moment.rate},
        has_own_state=bool(moment.optimizer_state) or not (moment.epoch and any(states.values())),
        gradient_norm=norm,
        clip_factor=factor,
    )
    return step, updates
