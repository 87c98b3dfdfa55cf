"""What the server says to a user: a code and values, which each language's catalogue words.

The catalogues are the Fluent files in the folders beside this one. The server words a message in
English, and the page words it in the reader's language.
"""

from collections.abc import Iterable
from functools import cache, reduce
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Self

from pydantic import BaseModel
from pydantic_core import CoreSchema, core_schema

if TYPE_CHECKING:
    from fluent.runtime import FluentBundle

_VERBATIM = "verbatim"


class Coded(BaseModel):
    """A message, for a reader who words it in another language or acts on its code."""

    code: str
    """`verbatim` marks a text that is only known in English."""
    values: dict[str, "Coded | int | str"]
    text: str
    """In English."""


class Message(str):
    """The English of a message, which still knows its code and values.

    A whole number is written with thousands separators. Any other number is given as text.
    """

    coded: Coded

    def __new__(cls, code: str, /, **values: int | str) -> Self:
        english = _english()
        pattern = english.get_message(code).value
        assert pattern
        text, faults = english.format_pattern(pattern, values)
        assert not faults, faults
        parts = {name: getattr(value, "coded", value) for name, value in values.items()}
        return cls.restored(Coded(code=code, values=parts, text=str(text)))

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
        return cls.restored(Coded(code=_VERBATIM, values={}, text=text))

    def __reduce__(self) -> tuple[Any, ...]:
        return self.restored, (self.coded,)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: type, __: object) -> CoreSchema:
        """A document is given it as a `Coded` or as text, and writes it as text."""
        return core_schema.no_info_wrap_validator_function(
            lambda given, _: (
                cls.of(given) if isinstance(given, str) else cls.restored(Coded(**given))
            ),
            core_schema.str_schema(),
        )


def sentences(messages: Iterable[Message]) -> Message:
    """One after the other, in one paragraph."""
    return reduce(lambda first, then: Message("sentences", first=first, then=then), messages)


def lines(messages: Iterable[Message]) -> Message:
    return reduce(lambda first, then: Message("lines", first=first, then=then), messages)


def catalogue(language: str) -> str:
    parts = sorted(files(__name__).joinpath(language).iterdir(), key=lambda part: part.name)
    return "\n".join(part.read_text(encoding="utf-8") for part in parts)


@cache
def _english() -> "FluentBundle":
    """Read when it is first needed, since most commands never say a message."""
    from fluent.runtime import FluentBundle, FluentResource

    bundle = FluentBundle(["en"], use_isolating=False)
    bundle.add_resource(FluentResource(catalogue("en")))
    return bundle
