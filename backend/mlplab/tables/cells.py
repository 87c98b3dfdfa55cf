"""The numbers and dates in text. Each function gives None for a text that holds none.

The PyTorch export holds this file, so it uses the standard library alone. Polars takes the public
patterns too: the server cuts whole columns with them, and reads only the different parts here.
"""

import re
import unicodedata
from datetime import date
from typing import NamedTuple

QUOTES = "'‘’“”\""
NUMBER = (
    r"^(?P<before>[^0-9]*Rs\. ?|[^0-9]*?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’ ]*[0-9])?[.,]?(?:[eE][+-]?[0-9]+)?)(?P<after>.*)$"
)
DURATION = r"^-?[0-9]+:[0-5][0-9](?::[0-5][0-9])?(?:[.,][0-9]+)?$"
LAP_TIME = "m:ss.s"
DURATION_UNITS = ("h:mm", "m:ss", LAP_TIME)
"""What a duration of two parts means. Lap times are read in seconds, and the others in hours."""
MOMENT = (
    r"^(?P<day>.*?)(?:(?:^|[ t])(?P<clock>(?:上午|下午)? ?"
    r"[0-9]+[:时][0-5][0-9](?:[:分][0-5][0-9])?)[分秒]?"
    r"(?:[.,][0-9]+)?\s*(?P<half>[ap]m)?\s*(?:z|utc|[+-][0-9]{2}:?[0-9]{2})?)?$"
)
LAST_YEAR = 2069
"""The latest that two digits stand for, where nothing else is known."""

_SYMBOL = r"[A-Z]{0,2}[$¢-¥֏؋৳฿៛₠-⃀]|CHF"
_SYMBOLS = {
    **{"EUR": "€", "USD": "$", "US$": "$", "GBP": "£", "CNY": "¥", "RMB": "¥", "元": "¥"},
    **{"INR": "₹", "Rs.": "₹", "Rs": "₹"},
}
_CURRENCY = f"(?:{_SYMBOL}|{'|'.join(map(re.escape, _SYMBOLS))})"
_BEFORE = re.compile(rf"(?P<sign>[+-]?) ?(?P<currency>{_CURRENCY})? ?(?P<late_sign>[+-]?)")
_AFTER = re.compile(
    r"(?P<minus>-?)(?P<times>(?:[kKMB]|bn)\b| ?[千万亿]+(?![克米瓦卡帕焦]))? ?"
    rf"(?:(?P<percent>%)|(?P<currency>{_CURRENCY})|(?P<unit>(?:[^\W\d_]|[°/])[^\W\d_°/]*"
    r"[23]?(?:(?:[°/·⋅ ]|\. ?|/100 ?)[^\W\d_]+[23]?){0,2})\.?)?"
)
_TIMES = {"k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "b": 1e9, "千": 1e3, "万": 1e4, "亿": 1e8}
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
_D, _M, _Y = r"(?P<d>\d\d?)", r"(?P<m>\d\d?)", r"(?P<y>[12]\d{3})"
_NAME, _ANY_Y = r"(?P<m>[a-z]{3,})", r"(?P<y>[12]\d{3}|\d\d)"
_DAY_FORMS = [
    *(f"{_Y}-{_M}-{_D}", f"{_D}-?{_NAME}-?{_ANY_Y}", f"{_NAME}-{_D}-{_ANY_Y}"),
    *(f"{_Y}-{_NAME}-{_D}", r"(?P<y>(?:19|20)\d\d)(?P<m>\d\d)(?P<d>\d\d)"),
    *(f"{_Y}-{_M}", f"{_M}-{_Y}", f"{_NAME}-?{_ANY_Y}", f"{_Y}-{_NAME}"),
    *(f"{_Y}-?q(?P<q>[1-4])", f"q(?P<q>[1-4])-{_Y}"),
    *(f"{_Y}-?m{_M}", rf"{_Y}-?w(?P<w>\d\d?)"),
]
_DAY_PATTERNS = {
    order: [re.compile(form, re.ASCII) for form in (own, *_DAY_FORMS)]
    for order, own in (
        ("dmy", f"{_D}-{_M}-{_ANY_Y}"),
        ("mdy", f"{_M}-{_D}-{_ANY_Y}"),
        ("ymd", f"{_ANY_Y}-{_M}-{_D}"),
    )
}
_DAY_0 = date(1970, 1, 1).toordinal()
_SERIAL_OF_DAY_0 = 25569


class Affixes(NamedTuple):
    """What the text round a number's digits means."""

    times: float
    per: float
    unit: str
    currency: str

    def fits(self, unit: str) -> bool:
        """A column that has no currency takes any."""
        currency = currency_of(unit)
        is_same_money = not currency or self.currency in ("", currency)
        return is_same_money and self.unit in ("", unit.removeprefix(currency))


def currency_of(unit: str) -> str:
    return found[0] if (found := re.match(_SYMBOL, unit)) else ""


def digits_pattern(decimal: str) -> str:
    mark = thousands_marks(decimal)
    grouped = rf"[1-9][0-9]{{0,2}}(?:(?:{mark}[0-9]{{2}})*|(?:{mark}[0-9]{{3}})*){mark}[0-9]{{3}}"
    return rf"^(?:[0-9]*|{grouped})(?:[{decimal}][0-9]*)?(?:[eE][+-]?[0-9]+)?$"


def thousands_marks(decimal: str) -> str:
    return "[, '’]" if decimal == "." else "[. '’]"


def affixes(before: str, after: str) -> Affixes | None:
    """Takes signs, losses in brackets, currencies, percentages, 5k, 350万 and units."""
    before, after = (re.sub("[−–]", "-", each) for each in (before, after))
    if before.startswith("(") and after.endswith(")"):
        before, after = f"-{before[1:]}", after[:-1]
    left, right = _BEFORE.fullmatch(before), _AFTER.fullmatch(after)
    if not (left and right):
        return None
    sign = left["sign"] + left["late_sign"] + right["minus"]
    unit, letters = right["unit"] or "", (right["times"] or "").strip().removesuffix("n")
    if len(sign) > 1 or (left["currency"] and (right["percent"] or right["currency"])):
        return None
    if right["minus"] and unit:  # Such as 3-door.
        sign = ""
    currency = left["currency"] or right["currency"] or ""
    if letters == "B" and not currency:  # Such as the seat 12B.
        unit, letters = letters + unit, ""
    if currency and after in ("m", "mn"):  # Of money these are millions, not metres.
        unit, letters = "", "M"
    times = -1.0 if sign == "-" else 1.0
    for letter in letters:
        times *= _TIMES[letter]
    # One unit for kg and KG, or year and years, but not for mW and MW.
    unit = re.sub(r"(?<=\w{3})s$", "", re.sub("[^M]", lambda each: each[0].lower(), unit))
    unit = re.sub(r"\. ?", " ", unit)
    return Affixes(times, 100 if right["percent"] else 1, unit, _SYMBOLS.get(currency, currency))


def as_number(cell: str, decimal: str, unit: str = "") -> float | None:
    """The cell may have the `unit`, and no other."""
    text = unicodedata.normalize("NFKC", cell).strip(QUOTES)
    if unit in DURATION_UNITS and re.match(DURATION, text):
        return _as_duration(text, unit)
    parts = re.match(NUMBER, text)
    if not (parts and re.match(digits_pattern(decimal), parts["digits"])):
        return None
    meant = affixes(parts["before"], parts["after"])
    if not meant or not meant.fits(unit):
        return None
    digits = re.sub(thousands_marks(decimal), "", parts["digits"]).replace(",", ".")
    return float(digits) * meant.times / meant.per


def _as_duration(text: str, unit: str) -> float:
    parts = [float(each) for each in text.removeprefix("-").replace(",", ".").split(":")]
    if len(parts) == 2 and unit != "h:mm":
        parts.insert(0, 0)
    if unit == LAP_TIME:
        length = 3600 * parts[0] + 60 * parts[1] + parts[2]
    else:
        length = sum(each / 60**at for at, each in enumerate(parts))
    return -length if text.startswith("-") else length


def as_days(cell: str, order: str, last_year: int = LAST_YEAR) -> float | None:
    """Since 1970, by the clock on the wall. A time alone is a fraction of day 0."""
    parts = re.match(MOMENT, cell.lower().strip(QUOTES))
    if not parts:
        return None
    day = day_of(parts["day"], order, last_year)
    if not parts["clock"]:
        return day
    time = time_of(parts["clock"] + (parts["half"] or ""))
    if is_no_day(parts["day"]):
        return time
    return None if day is None or time >= 1 else day + time


def is_no_day(text: str) -> bool:
    """Or the day on which a spreadsheet puts a time that has none."""
    return _dashed(text) in ("", "1899-12-30", "1899-12-31")


def time_of(clock: str) -> float:
    hour, minute, second = [*map(int, re.findall("[0-9]+", clock)), 0][:3]
    if half := re.search("[ap]m|[上下]午", clock):
        hour = hour % 12 + 12 * (half[0] in ("pm", "下午"))
    return (3600 * hour + 60 * minute + second) / 86400


def day_of(text: str, order: str, last_year: int) -> float | None:
    """A week, a month or a quarter stands for its first day."""
    if re.fullmatch(r"[a-z]+\.? +\d\d", text):  # Jan 04 is a day that lacks its year.
        return None
    if re.match(r"\d\d[年년]", text):
        order = "ymd"
    text = _dashed(text)
    found = next(filter(None, (each.fullmatch(text) for each in _DAY_PATTERNS[order])), None)
    if not found:
        return None
    parts = found.groupdict()
    year, month = int(parts["y"]), parts.get("m") or str(3 * int(parts.get("q", 1)) - 2)
    if len(parts["y"]) == 2:
        year = last_year - (last_year - year) % 100
    if month.isalpha():
        # With no day beside it, the word must be a month's: Market 12 is no date.
        start = month[:3] if "d" in parts else month
        month = next((str(at) for at, name in enumerate(_MONTHS, 1) if name.startswith(start)), "0")
    try:
        if "w" in parts:
            return float(date.fromisocalendar(year, int(parts["w"]), 1).toordinal() - _DAY_0)
        return float(date(year, int(month), int(parts.get("d", 1))).toordinal() - _DAY_0)
    except ValueError:
        return None


def _dashed(day: str) -> str:
    day = re.sub(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)", "", day)
    return re.sub(r"[年月日号년월일./,'’\s-]+", "-", day).strip("-")


def days_of_number(cell: str, is_serial: bool = False) -> float | None:
    """A bare number where a date belongs: a year, a spreadsheet's serial number, or Unix time."""
    if not is_serial and re.fullmatch("(1[89]|2[01])[0-9]{2}", cell):
        return day_of(f"{cell}-1", "dmy", LAST_YEAR)
    if re.fullmatch("[1-7][0-9]{4}([.,][0-9]+)?", cell):
        return float(cell.replace(",", ".")) - _SERIAL_OF_DAY_0
    if re.fullmatch("[12][0-9]{9}([0-9]{3})?", cell):
        return int(cell[:10]) / 86400
    return None
