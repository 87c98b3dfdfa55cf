"""Telling a header, and rows that describe the columns, from rows of data."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from mlplab.tables import blanks
from mlplab.tables.cells import QUOTES, as_days, as_number

Row = tuple[str | None, ...]

COMMENT = re.compile(r"(#|%|//)(\s|$|#)|#[^\W\d]\w*[ :]")

_VALUE = re.compile(r"[^\w]{0,3}\d[\d\WeET年月日号元万亿]*([AaPp][Mm]|Z)?|\d\d?\W\w{3}\W\d+")
_NO_VALUE = {mark.lower() for mark in blanks.ANYWHERE + blanks.AMONG_VALUES}
_NO_UNIT = re.compile(r"\W*|[(\[].*|units?|text|string|name|id|none|单位", re.IGNORECASE)
_PLAIN_UNIT = re.compile(
    r".*[$¢-¥€%°²³].*|[(\[].*[)\]]|\w{1,4}/\w{1,4}|[kcmµ]?[mg][23]?|m?[ls]|k?wh?|k?pa|mpa|k?hz"
    r"|lbs?|ft|min|h|(year|month|day|hour)s?|eur|usd|gbp|chf|cny|万?元|[千厘毫]?[米克]|[岁年天]",
    re.IGNORECASE,
)
_ORANGE_TYPE = re.compile(r"continuous|discrete|string|time|[cdst]")
_ORANGE_ROLE = re.compile(r"class|meta|ignore|weight|[cmiw]|\w+=.*")


def is_value(cell: str | None) -> bool:
    return bool(cell and _VALUE.fullmatch(cell))


def holds_values(column: Row) -> bool:
    cells = _meant(column)
    return sum(map(is_value, cells)) > len(cells) / 2


def _meant(cells: Row) -> list[str]:
    return [cell for cell in cells if cell and cell.lower() not in _NO_VALUE]


def _over_columns(row: Row, below: list[Row]) -> list[tuple[str, Row]]:
    pairs = zip(row, zip(*below, strict=True), strict=False)
    return [(cell, column) for cell, column in pairs if cell and _meant((cell,))]


def first_row(head: list[Row]) -> int:
    """Below any comments, and any titles and remarks, which are narrower than the table."""
    fills = [0 if COMMENT.match(row[0] or "") else sum(map(bool, row)) for row in head]
    usual = Counter(fill for fill in fills if fill)
    if not usual:
        return 0
    width = max(usual, key=lambda fill: (usual[fill] * fill, fill))
    # A header may lack its first name, as when a data frame's index is saved.
    fills = [
        fill + (fill == width - 1 and not row[0] and any(row[1:2]))
        for fill, row in zip(fills, head, strict=True)
    ]
    first = next(at for at, fill in enumerate(fills) if fill > width / 2)
    for at in range(first, min(first + 5, len(head) - 1)):
        if fills[at] >= width:
            has_values = any(map(holds_values, zip(*head[at + 1 :], strict=True)))
            first = at if has_values and not any(map(is_value, head[at])) else first
            break
    # The last comment may hold the names, as NumPy writes them.
    is_named_above = first and sum(map(bool, head[first - 1])) == width
    return first - 1 if is_named_above and not is_header(head[first], head[first + 1 :]) else first


def is_header(row: Row, below: list[Row]) -> bool:
    if not below:
        return not any(map(is_value, row))
    pairs = _over_columns(row, below)
    over_values = [(cell, column) for cell, column in pairs if holds_values(column)]
    if not over_values:
        if any(_shares_unit(cell, column) for cell, column in pairs):
            return False
        return sum(cell in column for cell, column in pairs) <= len(pairs) / 2
    if not all(is_value(cell) for cell, _ in over_values):
        return True
    # A corner that is empty, or a word that its column's few levels do not have, is a name.
    corner, under = row[0], [each[0] for each in below]
    has_name = all(under) and not is_value(corner) and corner not in under
    return _are_steps(over_values, has_name and (not corner or 2 * len(set(under)) <= len(under)))


def _shares_unit(cell: str, column: Row) -> bool:
    found = re.fullmatch(r"-?\d[\d.,]*(\D+)", cell)
    if not found:
        return False
    alike = [each for each in _meant(column) if each.lstrip("-0123456789.,") == found[1]]
    return len(alike) > len(column) / 2


def _are_steps(pairs: list[tuple[str, Row]], has_name: bool) -> bool:
    """Numbers or dates that name columns, such as years or wavelengths, go in order."""
    if all(as_number(cell, ".") is None for cell, _ in pairs):
        days = [as_days(cell, "mdy") for cell, _ in pairs]
        return None not in days and all(_numbers(column) for _, column in pairs)
    numbers = _numbers(tuple(cell for cell, _ in pairs))
    steps = {round(b - a, 6) for a, b in pairwise(numbers)}
    if len(numbers) < len(pairs) or not steps:
        return False
    are_years = _are_years(numbers)
    if min(steps) <= 0 <= max(steps):
        # The same years may stand under each of several headings.
        run = list(dict.fromkeys(numbers))
        repeats = 1 < len(run) < len(numbers) and numbers == run * (len(numbers) // len(run))
        return repeats and are_years and not any(_are_years(_numbers(c)) for _, c in pairs)
    # Years, or the 0, 1, 2 that a data frame calls its columns by default.
    if steps == {1} and ((numbers[0] == 0 and len(numbers) > 2) or 1900 <= numbers[0] <= 2100):
        return True
    below = [median(_numbers(column) or [0]) for _, column in pairs]
    if are_years and len(numbers) > 2 and not any(1900 <= x <= 2100 for x in below):
        return True
    if len(steps) == 1 and len(numbers) >= (3 if has_name else 8):
        return True
    is_far = map(_is_far, numbers, (_numbers(column) for _, column in pairs))
    return len(numbers) + has_name > 2 and all(is_far)


def _are_years(numbers: list[float]) -> bool:
    return all(each.is_integer() and 1900 <= each <= 2100 for each in numbers)


def _numbers(cells: Row) -> list[float]:
    found = (as_number(cell.strip(QUOTES), ".") for cell in cells if cell)
    return [each for each in found if each is not None]


def _is_far(number: float, others: list[float]) -> bool:
    return len(others) > 3 and abs(number - median(others)) > 3 * (max(others) - min(others))


def joined(upper: Row, lower: Row, below: list[Row]) -> Row | None:
    """The names from two rows, if the upper one has headings that span several columns."""
    pairs = list(zip(upper, lower, strict=True))
    spans = (
        any(a and b and d and c in (None, a) for (a, b), (c, d) in pairwise(pairs))
        and len(set(filter(None, upper))) > 1
    )
    names = [cell for cell in lower if cell]
    needs_upper = len(set(names)) < len(names) or any(a and b in (None, a) for a, b in pairs)
    over_values = [cell for cell, column in _over_columns(lower, below) if holds_values(column)]
    if not (spans and needs_upper and len(over_values) > 1 and is_header(lower, below)):
        return None
    whole, heading = [], None
    for above, name in pairs:
        heading = above or (heading if name else None)
        whole.append(" ".join(dict.fromkeys(filter(None, (heading, name)))) or None)
        heading = heading if name and name != above else None
    return tuple(whole)


def describing_rows(rows: list[Row], keeps_all_rows: bool) -> int:
    """How many of the rows below a header give units, or types and roles as Orange writes them."""
    if len(rows) > 2:
        types, roles = ([cell for cell in row if cell] for row in rows[:2])
        is_typed = len(roles) < len(types) and any(map(_ORANGE_TYPE.fullmatch, types))
        if (
            is_typed
            and not any(is_value(each) and " " not in each for each in types)
            and all(map(_ORANGE_ROLE.fullmatch, roles))
        ):
            is_plain = any(len(role) > 1 for role in roles) or all(
                map(_ORANGE_TYPE.fullmatch, types)
            )
            if is_plain:
                return 2
    return int(len(rows) > 1 and _is_units(rows[0], rows[1:], keeps_all_rows))


def _is_units(row: Row, below: list[Row], keeps_all_rows: bool) -> bool:
    """Words and no value above columns of values, and nothing like data above the others."""
    if any(row) and all(cell in (None, "-", "–", "—") for cell in row):
        return not keeps_all_rows
    pairs = [(cell, column) for cell, column in _over_columns(row, below) if _meant(column)]
    units = [cell for cell, column in pairs if holds_values(column)]
    others = [(cell, column) for cell, column in pairs if not holds_values(column)]
    if not units or any(re.search(r"^\W*\d", cell) and cell[:2] != "1/" for cell in units):
        return False
    # Any other word may be a remark, such as "tbd", in a row that is to be predicted.
    if keeps_all_rows and not any(map(_PLAIN_UNIT.fullmatch, units)):
        return False
    if any(map(is_value, row)) or any(cell in column for cell, column in others):
        return False
    if all(_NO_UNIT.fullmatch(cell) for cell, _ in others):
        return len(units) > 1 or len(units[0]) <= 5 or not units[0].isalpha()
    return len(units) > 1 and len(below) > 2 and not keeps_all_rows
