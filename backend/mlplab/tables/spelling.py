"""Which texts name the same column, or the same level of a category.

The PyTorch export holds this file, so it uses the standard library alone.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress

from mlplab.tables.formulas import unguarded

PADDING = " \t\r\n\x1a\x00\xa0\u202f\u200b\u3000\ufeff"
TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|合计|总计|小计)\W*", re.IGNORECASE)


def column_name(heading: str | None, place: int) -> str:
    return " ".join((heading or f"column {place}").split())


def unique_names(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        candidate, number = name, 1
        while candidate in taken or (number > 1 and candidate in names):
            number += 1
            candidate = f"{name} ({number})"
        taken[candidate] = None
    return list(taken)


def loosely(level: str) -> str:
    """The same for Yes, YES and yes. Short codes keep their case, as in the genotypes Aa and aa."""
    plain = unicodedata.normalize("NFKC", level)
    folded = " ".join(plain.casefold().removesuffix(".").split())
    return folded if len(folded) > 2 or folded == "no" else plain


def level_finder(levels: Sequence[float | str | None]) -> Callable[[float | str | None], int]:
    """Gives a value's place among the levels, or -1."""
    exact: dict[float | str | None, int] = {
        level: at for at, level in enumerate(levels) if level is not None
    }
    loose = {_key(level): at for level, at in exact.items()}
    return lambda value: exact.get(value, loose.get(_key(value), -1))


def _key(level: float | str | None) -> float | str:
    """So that JSON's `true` finds `TRUE`, and its `7` finds `007`."""
    text = unguarded(str(level))
    with suppress(ValueError):
        return int(text) if text.isdecimal() else float(text)  # A float merges long codes.
    return loosely(text)
