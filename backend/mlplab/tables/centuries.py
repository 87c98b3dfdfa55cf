"""Which hundred years a column's two-digit years stand for, named by the last of them."""

import re
from collections.abc import Collection
from datetime import date

_LOOKS_AHEAD = re.compile(
    r"(^|[\W_])due|expir|matur|deadline|until|到期|截止|有效期", re.IGNORECASE
)
_YEARS_AHEAD_BY_NAME = 50
_YEARS_AHEAD_BY_CELLS = 15
_RECENT_YEARS = 3


def guess_last_year(name: str, years: Collection[int]) -> int:
    """No year is in the future, unless the name says so, or the years run on from recent ones."""
    now = date.today().year
    if _LOOKS_AHEAD.search(name):
        return now + _YEARS_AHEAD_BY_NAME
    offsets = [now // 100 * 100 + year % 100 - now for year in years]
    is_current = any(-_RECENT_YEARS <= each <= 0 for each in offsets)
    return now + _YEARS_AHEAD_BY_CELLS * (is_current and max(offsets) <= _YEARS_AHEAD_BY_CELLS)


def last_year_around(first: int, last: int) -> int:
    """For rows to come, which may be earlier or later than the years that a column has."""
    return last + max(0, 100 - (last - first)) // 2
