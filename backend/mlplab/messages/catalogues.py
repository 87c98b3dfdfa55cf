"""Reading the Fluent files, and wording a code in English."""

import re
import sys
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fluent.runtime import FluentBundle

# In Fluent, an entry starts in the first column and goes on over the indented lines below.
_ENTRY = re.compile(r"^(-?[a-z][\w-]*) *=.*(?:\n(?:[ }].*)?$)*", re.MULTILINE)
_REFERENCE = re.compile(r"\{\s*(-?[a-z][\w-]*)")


def catalogue(language: str) -> str:
    parts = sorted(files(__package__).joinpath(language).iterdir(), key=lambda part: part.name)
    return "\n".join(part.read_text(encoding="utf-8") for part in parts)


def in_english(code: str, values: Mapping[str, int | str]) -> str:
    bundle = _bundle(code)
    pattern = bundle.get_message(code).value
    assert pattern
    text, faults = bundle.format_pattern(pattern, dict(values))
    assert not faults, faults
    return str(text)


@cache
def _bundle(code: str) -> "FluentBundle":
    """Holds one entry, since parsing them all would hold up the first answer."""
    # Imported here, since most commands never say a message.
    from fluent.runtime import FluentBundle, FluentResource, resolver

    # This limit is a guard against hostile catalogues, and would refuse a user's long text.
    resolver.MAX_PART_LENGTH = sys.maxsize
    bundle = FluentBundle(["en"], use_isolating=False)
    bundle.add_resource(FluentResource(_source(code)))
    return bundle


def _source(code: str) -> str:
    """An entry, with those that it refers to."""
    entry = _english_entries()[code]
    return "\n".join([entry, *map(_source, _REFERENCE.findall(entry))])


@cache
def _english_entries() -> dict[str, str]:
    return {entry[1]: entry[0] for entry in _ENTRY.finditer(catalogue("en"))}
