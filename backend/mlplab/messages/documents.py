"""How a JSON document carries a message: as English in `error`, and coded in `error_coded`."""

from functools import partial
from inspect import get_annotations
from typing import Any

from pydantic import BaseModel, computed_field, model_validator

from mlplab.messages import Coded, Message

_SUFFIX = "_coded"
_CODED_TYPES = {Message: Coded, Message | None: Coded | None, list[Message]: list[Coded]}


class WithMessages(BaseModel):
    """Writes each field that holds messages twice, and reads the coded form where it is given."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for name, kind in get_annotations(cls).items():
            if kind in _CODED_TYPES:
                declare = computed_field(return_type=_CODED_TYPES[kind], repr=False)
                setattr(cls, name + _SUFFIX, declare(property(partial(_coded, name), doc="")))

    @model_validator(mode="before")
    @classmethod
    def _prefer_coded(cls, given: Any) -> Any:
        """Format 1 stored only the English, which is then shown as it is."""
        if not isinstance(given, dict):
            return given
        coded = (name for name in given if name.endswith(_SUFFIX))
        return given | {name.removesuffix(_SUFFIX): given[name] for name in coded}


def _coded(field: str, document: BaseModel) -> Coded | list[Coded] | None:
    said = getattr(document, field)
    if isinstance(said, list):
        return [Message.of(each).coded for each in said]
    return None if said is None else Message.of(said).coded
