"""The numbers and dates in text. Each function gives None for a form that it is not sure of."""

import re
from datetime import datetime, timedelta

LARGEST = 3.4028234663852886e38  # Of a float32.

_CLOCK = re.compile(
    r"(?:^|[ t])([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?"
    r" ?([ap]m)? ?(?:z|utc|[+-]\d\d:?\d\d)?$",
    re.ASCII,
)
_TWO, _MONTH, _YEAR = r"\d\d?", "[a-z]{3}", r"[12]\d{3}"


def as_number(cell: str, decimal: str) -> float | None:
    marks = ("," if decimal == "." else ".") + " \xa0\u202f"
    digits = rf"(?:\d*|[1-9]\d{{0,2}}(?:[{marks}]\d{{3}})+)(?:[{decimal}]\d*)?(?:[eE][+-]?\d+)?"
    found = re.fullmatch(rf"([+-]?)([$€£¥] ?)?(?=[.,]?\d)({digits}) ?([$€£¥%]?)", cell, re.ASCII)
    if not found or (found[2] and found[4]):
        return None
    sign, _, text, unit = found.groups()
    value = float(sign + re.sub(f"[{marks}]", "", text).replace(",", "."))
    return value / 100 if unit == "%" else value


def as_days(cell: str, order: str) -> float | None:
    """Since 1970, by the clock on the wall."""
    text, seconds = cell.lower(), 0
    if clock := _CLOCK.search(text):
        hour, minute, second = (int(each or 0) for each in clock.groups()[:3])
        if clock[4]:
            hour = hour % 12 + 12 * (clock[4] == "pm")
        text, seconds = text[: clock.start()], 3600 * hour + 60 * minute + second
        if text in ("", "1899-12-30", "1899-12-31"):  # Where a spreadsheet puts a time alone.
            return seconds / 86400
    text = re.sub(f"({_MONTH})[a-z]*", r"\1", re.sub("[年月日./, -]+", "-", text).strip("-"))
    both = "%d-%m" if order == "dmy" else "%m-%d"
    forms = {
        f"{_YEAR}-{_TWO}-{_TWO}": "%Y-%m-%d",
        f"{_TWO}-{_TWO}-{_YEAR}": f"{both}-%Y",
        rf"{_TWO}-{_TWO}-[0-47-9]\d": f"{both}-%y",  # The 50s and 60s may be of either century.
        f"{_TWO}-{_MONTH}-{_YEAR}": "%d-%b-%Y",
        f"{_MONTH}-{_TWO}-{_YEAR}": "%b-%d-%Y",
        r"(19|20)\d{6}": "%Y%m%d",
        f"{_YEAR}-{_TWO}": "%Y-%m",
    }
    try:
        form = next(form for shape, form in forms.items() if re.fullmatch(shape, text, re.ASCII))
        day = datetime.strptime(text, form)
    except (StopIteration, ValueError):
        return None
    return (day - datetime(1970, 1, 1)) / timedelta(1) + seconds / 86400
