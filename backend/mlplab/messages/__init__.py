"""What the server says to a user: a code and values, which each language's catalogue words.

The catalogues are the Fluent files in the folders beside this one. The server words a message in
English, and the page words it in the reader's language.
"""

from collections.abc import Callable, Iterable
from operator import index
from typing import Any, Self

from pydantic import BaseModel
from pydantic_core import CoreSchema, core_schema

from mlplab.messages.catalogues import in_english

_VERBATIM = "verbatim"
_LARGEST_EXACT = 2**53  # In the page, which reads every number as a float.


class Coded(BaseModel):
    """A message, for a reader who words it in another language or acts on its code."""

    code: str
    """`verbatim` marks a text that is only known in English."""
    values: dict[str, "Coded | int | str"]
    text: str
    """In English."""


class Message(str):
    """The English of a message, which still knows its code and values.

    A whole number is written with thousands separators. Give any other number as text, and also
    one that is no amount, such as a port or a line.
    """

    coded: Coded

    def __new__(cls, code: str, /, **values: int | str) -> Self:
        parts = {name: _carried(value) for name, value in values.items()}
        words = {name: _restored(part) for name, part in parts.items()}
        return cls.restored(Coded(code=code, values=parts, text=in_english(code, words)))

    @property
    def code(self) -> str:
        return self.coded.code

    @property
    def values(self) -> dict[str, int | str]:
        """A value may itself be a message."""
        return {name: _restored(part) for name, part in self.coded.values.items()}

    @classmethod
    def restored(cls, coded: Coded) -> Self:
        message = str.__new__(cls, coded.text)
        message.coded = coded
        return message

    @classmethod
    def of(cls, text: str) -> "Message":
        """A message as it is. Other text, such as a library's, is shown as it is everywhere."""
        if isinstance(text, Message):
            return text
        return cls.restored(Coded(code=_VERBATIM, values={}, text=encodable(text)))

    def __reduce__(self) -> tuple[Any, ...]:
        return self.restored, (self.coded,)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: type, __: object) -> CoreSchema:
        """A document is given it as a `Coded` or as text, and writes it as text."""
        return core_schema.no_info_wrap_validator_function(
            lambda given, _: (
                cls.of(given)
                if isinstance(given, str)
                else cls.restored(Coded.model_validate(given))
            ),
            core_schema.str_schema(),
            serialization=core_schema.plain_serializer_function_ser_schema(
                str, return_schema=core_schema.str_schema()
            ),
        )


def about(place: str, message: Message) -> Message:
    """With the field that it is about in front, as in `train.lr: is missing.`"""
    return Message("about", place=place, message=message)


def sentences(messages: Iterable[Message]) -> Message:
    """One after the other, in one paragraph."""
    return _joined(list(messages), lambda a, b: Message("sentences", first=a, then=b))


def lines(messages: Iterable[Message]) -> Message:
    return _joined(list(messages), lambda a, b: Message("lines", first=a, then=b))


def _joined(messages: list[Message], pair: Callable[[Message, Message], Message]) -> Message:
    """By halves, since each level of nesting repeats the text below it."""
    if half := len(messages) // 2:
        return pair(_joined(messages[:half], pair), _joined(messages[half:], pair))
    return Message.of(messages[0] if messages else "")


def encodable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot. It keeps JSON's spelling."""
    return text.encode(errors="backslashreplace").decode()


def _carried(value: int | str) -> Coded | int | str:
    if isinstance(value, Message):
        return value.coded
    if isinstance(value, str):
        return encodable(value)
    return index(value) if abs(value) <= _LARGEST_EXACT else f"{value:,}"


def _restored(part: Coded | int | str) -> int | str:
    return Message.restored(part) if isinstance(part, Coded) else part
