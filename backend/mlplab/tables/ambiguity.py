"""How to read 1,234 or 01/02/2024 where its own column does not tell. Exports hold this file too.

Each function weighs the ways that the file's other columns show, the training table's usual way,
and a hint. It gives the likelier way, and whether that is sure, which it is only if all agree.
"""

from collections.abc import Collection
from typing import Literal, TypeVar

Decimal = Literal[".", ","]
DateOrder = Literal["dmy", "mdy", "ymd"]
Way = TypeVar("Way", Decimal, DateOrder)

MARK_OF_SEPARATOR: dict[str | None, Decimal] = {";": ",", ",": "."}


def decimal_mark(
    cell: str, shown: Collection[Decimal], usual: Decimal | None, separator: str | None
) -> tuple[Decimal, bool]:
    """A workbook has `None` for a separator."""
    own: Decimal = "," if "," in cell else "."
    # Programs write workbooks and comma-separated files with points, whatever was trained on.
    if own == "." and separator in (None, ","):
        return ".", "," not in shown
    if not (shown or usual):
        return own if separator == ";" else ".", False
    return _weigh([*shown, usual, MARK_OF_SEPARATOR.get(separator)], own)


def date_order(
    cell: str, shown: Collection[DateOrder], usual: DateOrder | None
) -> tuple[DateOrder, bool]:
    guess: DateOrder = "mdy" if "/" in cell else "dmy"
    if not (shown or usual):
        return guess, False
    hint: DateOrder | None = "dmy" if "." in cell[:3] else None
    return _weigh([*shown, usual, hint], hint or (min(shown) if len(shown) == 1 else guess))


def _weigh(evidence: list[Way | None], in_a_tie: Way) -> tuple[Way, bool]:
    ways: list[Way] = [way for way in evidence if way]
    likeliest = max(ways, key=lambda way: (ways.count(way), way == in_a_tie))
    return likeliest, len(set(ways)) == 1
