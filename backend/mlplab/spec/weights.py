"""First weights that are set by hand."""

import math
from typing import Annotated, Any, TypeAlias

from pydantic import AfterValidator, WithJsonSchema

from mlplab.messages import Message
from mlplab.spec import limits
from mlplab.spec.base import FieldError, SpecPath, offer
from mlplab.spec.parameters import Parameter
from mlplab.spec.reading import show


def _list_of(item: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": item}


_VECTOR = _list_of({"type": "number"})
NestedList: TypeAlias = Annotated[
    Any, WithJsonSchema({"anyOf": [_VECTOR, _list_of(_VECTOR), _list_of(_list_of(_VECTOR))]})
]
"""A tensor's values. Pydantic would complain of each wrong one, however many there are."""

Weights: TypeAlias = Annotated[
    dict[str, NestedList] | None, AfterValidator(lambda weights: weights or None)
]


def as_tuples(values: list[Any]) -> tuple[Any, ...]:
    return tuple(map(as_tuples, values) if isinstance(values[0], list) else values)


def count_set(weights: dict[str, Any], tensors: list[Parameter]) -> int:
    return sum(math.prod(tensor.shape) for tensor in tensors if tensor.name in weights)


def check_weights(weights: dict[str, Any], tensors: list[Parameter]) -> None:
    """The shapes say how many numbers there should be, so no more than the limit are looked at."""
    shapes = {tensor.name: tensor.shape for tensor in tensors}
    for name in weights:
        if name not in shapes:
            message = Message("weights-unknown", offer=offer(name, shapes))
            raise FieldError(("weights", name), message)
    if (count := count_set(weights, tensors)) > limits.WEIGHTS:
        message = Message("weights-too-many", count=count, most=limits.WEIGHTS)
        raise FieldError(("weights",), message)
    for name, values in weights.items():
        _check_list(values, shapes[name], 0, ("weights", name))
        if name.endswith(".running_var") and min(values) < 0:
            raise FieldError(("weights", name), Message("weights-negative-variance"))


def _check_list(values: Any, shape: list[int], depth: int, path: SpecPath) -> None:
    length = shape[depth]
    if not isinstance(values, list):
        message = Message("weights-no-list", value=show(values), length=length, shape=str(shape))
        raise FieldError(path, message)
    if len(values) != length:
        message = Message(
            "weights-wrong-length", count=len(values), length=length, shape=str(shape)
        )
        raise FieldError(path, message)
    for index, value in enumerate(values):
        if depth + 1 < len(shape):
            _check_list(value, shape, depth + 1, (*path, index))
        elif type(value) not in (int, float) or not abs(value) <= limits.MAGNITUDE:
            message = Message("weights-no-number", value=show(value), most=f"{limits.MAGNITUDE:g}")
            raise FieldError((*path, index), message)
