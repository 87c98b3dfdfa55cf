"""Writing a document with large arrays as JSON, a part at a time."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray
from pydantic import BaseModel
from pydantic_core import to_json

from mlplab.engine.slicing import Sliced
from mlplab.workers.payload import Payload

_NUMBERS_AT_ONCE = 50_000


def write_with(
    to: Payload, document: BaseModel, key: str, value: NDArray[Any] | Mapping[str, NDArray[Any]]
) -> Sliced[Payload]:
    """The document, with `value` in place of its field `key`."""
    to.add(to_json(document, exclude={key})[:-1] + b"," + to_json(key) + b":")
    yield from _write_arrays(to, value) if isinstance(value, Mapping) else _write_array(to, value)
    to.add(b"}")
    return to


def _write_arrays(to: Payload, arrays: Mapping[str, NDArray[Any]]) -> Sliced[None]:
    to.add(b"{")
    for number, (name, array) in enumerate(arrays.items()):
        to.add(b"," * bool(number) + to_json(name) + b":")
        yield from _write_array(to, array)
    to.add(b"}")


def _write_array(to: Payload, array: NDArray[Any]) -> Sliced[None]:
    rows = max(1, _NUMBERS_AT_ONCE // array[0].size)
    to.add(b"[")
    for start in range(0, len(array), rows):
        to.add(b"," * bool(start) + to_json(array[start : start + rows].tolist())[1:-1])
        yield
    to.add(b"]")
