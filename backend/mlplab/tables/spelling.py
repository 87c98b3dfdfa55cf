"""Which texts name the same column, or the same level of a category.

The PyTorch export holds this file, so it uses the standard library alone.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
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


def loose_name(name: str) -> str:
    """The same for living_area and Living Area."""
    plain = unicodedata.normalize("NFKC", _shortest_moment(unguarded(name))).casefold()
    return re.sub(r"[\s_]", "", plain)


def trained_names(written: Collection[str], trained: Collection[str]) -> dict[str, str]:
    """For each name in a file: itself, or the one trained name that is only spelt otherwise."""
    spellings: defaultdict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    in_file = set(written)
    for name in in_file ^ set(trained):
        spellings[loose_name(name)][name not in in_file].append(name)
    pairs = (pair for pair in spellings.values() if len(pair[0]) == len(pair[1]) == 1)
    return {name: name for name in written} | {ours: theirs for (ours,), (theirs,) in pairs}


def _shortest_moment(text: str) -> str:
    """A workbook's date or time may be spelt out in full: 12:30 as 1899-12-31 12:30:00."""
    if not re.fullmatch(r"(\d{4}-\d\d-\d\d )?\d\d:\d\d(:00)?", text):
        return text
    return re.sub(r"(?<=:\d\d):00$", "", text).removeprefix("1899-12-31 ").removesuffix(" 00:00")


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
    return loosely(_shortest_moment(text))
