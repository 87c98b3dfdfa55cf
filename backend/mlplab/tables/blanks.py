"""What people write in a cell that has no value."""

import re
from collections.abc import Collection

_EXCEL_ERRORS = [
    *("#N/A", "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#SPILL!", "#CALC!"),
    *("#GETTING_DATA", "#FIELD!", "#BLOCKED!", "#CONNECT!", "#BUSY!", "#UNKNOWN!", "#PYTHON!"),
    *("#ERROR!", "#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#NOM?", "#NOMBRE!", "#N/D"),
]
ANYWHERE = ["NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?", "<NA>", "NaT", "\\N"]
ANYWHERE += _EXCEL_ERRORS
# Among words, these may be meant: "None" can be a category.
AMONG_VALUES = [
    *("na", "n.a.", "N.A.", "none", "None", "NONE", "Null", "NAN", "nil", "missing", "无", "缺失"),
    *("-", "--", "–", "—", ".", "/"),
]


def among_words(levels: Collection[object]) -> list[str]:
    """What a column has as a level is no blank there."""
    return [mark for mark in ANYWHERE if mark not in levels]


def is_na_a_code(others: Collection[str]) -> bool:
    """As it is beside EU and APAC, and is not beside YES and NO."""
    codes = [each for each in others if re.fullmatch("[A-Z]{2,5}", each)]
    is_short = any(len(each) <= 4 for each in codes) and len(codes) >= 0.8 * len(others)
    return is_short and not {"YES", "TRUE", "MALE", "LOW", "PASS", "POS"} & {*codes}
