"""Keeping a spreadsheet from running the text in a CSV file.

The PyTorch export holds this file, so it uses the standard library alone.
"""

import re

# A spreadsheet may split on another separator than the file's, and then quotes do not hold a cell
# together. So a formula can start after any separator or line break, and after unseen padding.
_START = '((?:^|[,;\t\r\n])[ "\x00-\x08\x0b\x0c\x0e-\x1f\xa0\u2000-\u200b\u202f\u3000\ufeff]*)'
_SIGN = r"([=+\-@＝＋－＠])"

# Polars takes these patterns too.
FORMULA = f"{_START}{_SIGN}"
GUARDED = f"{_START}'{_SIGN}"
AMOUNT = r"^[+-][0-9.,'’ $¢-¥₠-₿]*([0-9][eE][+-]?[0-9]+)?%?$"
"""Such as -$525.19, which can run nothing and should stay a number."""


def guarded(text: str) -> str:
    return text if re.fullmatch(AMOUNT, text) else re.sub(FORMULA, r"\1'\2", text)


def unguarded(text: str) -> str:
    return re.sub(GUARDED, r"\1\2", text)
