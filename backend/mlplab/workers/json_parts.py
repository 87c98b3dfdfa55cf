"""Writing a document with large arrays as JSON, a part at a time."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray
from pydantic import BaseModel
from pydantic_core import to_json

from mlplab.engine.slicing import Sliced
from mlplab.schemas.results import Prediction
from mlplab.tables.rows import PredictedRows
from mlplab.workers.payload import Payload

_NUMBERS_AT_ONCE = 50_000


def write_with(
    to: Payload, document: BaseModel, key: str, value: NDArray[Any] | Mapping[str, NDArray[Any]]
) -> Sliced[Payload]:
    """The document, with `value` in place of its field `key`."""
    writer = _write_arrays(to, value) if isinstance(value, Mapping) else _write_array(to, value)
    return _write_fields(to, document, {key: writer})


def write_prediction(to: Payload, answer: PredictedRows) -> Sliced[Payload]:
    arrays = {"probabilities": answer.probabilities, "intervals": answer.intervals}
    writers = {key: _write_array(to, each) for key, each in arrays.items() if each is not None}
    baseline = None
    if why := answer.reasons:
        writers["reasons"] = _write_array(to, why.shares, why.columns)
        baselines = why.baselines.tolist()
        baseline = baselines if len(answer.labels or ()) > 2 else baselines[0]
    document = Prediction(
        predictions=answer.predictions,
        probabilities=None,
        labels=answer.labels,
        notes=answer.notes,
        baseline=baseline,
    )
    return _write_fields(to, document, writers)


def _write_fields(
    to: Payload, document: BaseModel, writers: Mapping[str, Sliced[None]]
) -> Sliced[Payload]:
    to.add(to_json(document, exclude=set(writers))[:-1])
    for key, writer in writers.items():
        to.add(b"," + to_json(key) + b":")
        yield from writer
    to.add(b"}")
    return to


def _write_arrays(to: Payload, arrays: Mapping[str, NDArray[Any]]) -> Sliced[None]:
    to.add(b"{")
    for number, (name, array) in enumerate(arrays.items()):
        to.add(b"," * bool(number) + to_json(name) + b":")
        yield from _write_array(to, array)
    to.add(b"}")


def _write_array(to: Payload, array: NDArray[Any], keys: tuple[str, ...] = ()) -> Sliced[None]:
    """With `keys`, each row is an object."""
    rows = max(1, _NUMBERS_AT_ONCE // array[0].size)
    to.add(b"[")
    for start in range(0, len(array), rows):
        part = array[start : start + rows].tolist()
        if keys:
            part = [dict(zip(keys, row, strict=True)) for row in part]
        to.add(b"," * bool(start) + to_json(part)[1:-1])
        yield
    to.add(b"]")
