"""The base classes of every JSON document that comes in or goes out."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, TypeAlias

from pydantic import BaseModel, ConfigDict, model_validator

from mlplab.messages import Message, sentences

SpecPath: TypeAlias = tuple[str | int, ...]
"""Where a value stands in a document, such as `("layers", 2, "units")`."""


class FieldError(ValueError):
    """A refusal that points at a field below the model that raises it."""

    def __init__(self, path: SpecPath, message: Message) -> None:
        super().__init__(message)
        self.message = message
        self.path = path


class Answer(BaseModel):
    """A document that goes out. Its defaults are always written, so readers can count on them."""

    model_config = ConfigDict(
        json_schema_serialization_defaults_required=True, use_attribute_docstrings=True
    )


class Strict(Answer):
    """A document that users write: immutable, finite, and with no room for a silent typo."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_typos(cls, given: Any) -> Any:
        if isinstance(given, dict):
            fields = cls.model_fields
            for key, value in given.items():
                if key not in fields:
                    raise FieldError((key,), Message("unknown-key", offer=offer(key, fields)))
                # Pydantic would read `"units": true` as 1.
                if isinstance(value, bool) and fields[key].annotation is not bool:
                    raise FieldError((key,), Message("not-a-switch", value=str(value).lower()))
        return given


def offer(word: object, known: Iterable[str]) -> Message:
    """A sentence that names the nearest known word, then all of them."""
    choices = list(known)
    typed = str(word).lower()[:50]
    lowered = {choice.lower(): choice for choice in choices}
    nearest = get_close_matches(_OTHER_NAMES.get(typed, typed), lowered, n=1, cutoff=0.5)
    guesses = [Message("did-you-mean", word=lowered[each]) for each in nearest]
    listed = ", ".join(choices[:_MOST_CHOICES]) + ", …" * (len(choices) > _MOST_CHOICES)
    return sentences([*guesses, Message("choices", choices=listed)])


_MOST_CHOICES = 40
# Names from PyTorch and Keras that are too far from ours for a match by spelling.
_OTHER_NAMES = {
    "learning_rate": "lr",
    "out_features": "units",
    "neurons": "units",
    "rate": "p",
    "dense": "linear",
    "kaiming": "he",
    "glorot": "xavier",
    "l2": "weight_decay",
}
