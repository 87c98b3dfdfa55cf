"""One unit of a Linear, as the sum that it is."""

from torch import Tensor, nn

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.backprop import Rest, Term, Unit, UnitQuestion
from mlplab.spec.base import offer
from mlplab.spec.reading import show
from mlplab.views.passes import Pass, gradient_of

_MOST_TERMS = 32

Weight = tuple[Tensor, tuple[int, ...]]
"""One number: its tensor, and its place in that."""


def open_unit(question: UnitQuestion, passes: list[Pass]) -> tuple[Unit, list[tuple[Term, Weight]]]:
    """After the backward pass. Also gives the weight that each term has, the bias among them."""
    layer, linear = _find(question, passes)
    index, inputs = question.index, layer.input[0].detach().double()
    products = inputs * linear.weight[index].detach()
    sources = list(range(len(inputs)))
    if len(sources) > _MOST_TERMS:
        sources = products.abs().argsort(descending=True, stable=True)[:_MOST_TERMS].tolist()
    if question.source is not None and question.source not in sources:
        sources[-1] = question.source

    listed: list[tuple[Term, Weight]] = []

    def term(source: int | None, value: float, tensor: Tensor, *at: int) -> Term:
        weight, gradient = tensor[at].item(), gradient_of(tensor)[at].item()
        made = Term(
            source=source, input=value, weight=weight, product=value * weight, gradient=gradient
        )
        listed.append((made, (tensor, at)))
        return made

    products[sources] = 0
    unlisted = len(inputs) - len(sources)
    unit = Unit(
        layer=layer.place,
        index=index,
        terms=[term(each, inputs[each].item(), linear.weight, index, each) for each in sources],
        rest=Rest(count=unlisted, sum=products.sum().item()) if unlisted else None,
        bias=None if linear.bias is None else term(None, 1, linear.bias, index),
        sum=layer.output[0, index].item(),
        gradient=gradient_of(layer.output)[0, index].item(),
    )
    return unit, listed


def _find(question: UnitQuestion, passes: list[Pass]) -> tuple[Pass, nn.Linear]:
    linears = {each.place: each for each in passes if isinstance(each.module, nn.Linear)}
    if (layer := linears.get(question.layer)) is None:
        choices = offer(question.layer, linears)
        raise BadInputError(Message("unit-no-linear", layer=show(question.layer), offer=choices))
    linear = layer.module
    assert isinstance(linear, nn.Linear)
    for key, count in (("index", linear.out_features), ("source", linear.in_features)):
        if (given := getattr(question, key) or 0) >= count:
            message = Message("unit-out-of-range", key=key, value=str(given), last=str(count - 1))
            raise BadInputError(message)
    return layer, linear
