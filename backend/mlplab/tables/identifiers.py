"""Telling identifiers and codes from amounts. Size alone proves nothing: revenues are large."""

import re

import polars as pl

_ROW_NUMBER = re.compile(r"序号|^(?i:index|idx|row|no\.?|nr\.?|#|serial|unnamed: 0)$")
_PERSON = (
    r"patient|subject|subj|participant|respondent|customer|cust|client|user|person|individual"
    r"|speaker|student|pupil|employee|member|donor|player|athlete|household|animal"
    r"|患者|病人|受试者|被试|受访者|客户|顾客|用户|会员|学生|员工|说话人"
)
_TAG = r"[\W_]?(id|no\.?|nr|nbr|num|number|key|code|name|#|号|名|名称|姓名)"
_NAME = re.compile(
    r"(^|[\W_])(id|Id|ID|uuid|UUID)$|^(id|ID)[\W_]|[a-z](Id|ID)$|编号|学号|工号|单号"
    rf"|^(?i:({_PERSON})({_TAG})?|account{_TAG}|mrn|full[\W_]?name|姓名|病历号|住院号)$"
)
# These name an identifier only where no two rows share a value: education-num is an amount.
_POSSIBLE_NAME = re.compile(
    r"(^|[\W_]|(?<=[a-z])(?=[A-Z]))"
    r"(?i:key|code|no|nr|nbr|number|ref|reference|phone|mobile|account|card|ssn|isbn|ean|upc|sku"
    r"|barcode|imei|ticket|invoice)\W*$|(号|号码|编码|代码|电话|手机)$"
)


def is_named(name: str) -> bool:
    return bool(_NAME.search(name) or is_row_number(name))


def is_row_number(name: str) -> bool:
    """It may start again in each part of a table, and then its equal values share nothing."""
    return bool(_ROW_NUMBER.search(name))


def are_codes(cells: pl.Series, numbers: pl.Series) -> bool:
    """Such as 00123, or digits too many for a number to keep, all as long or told apart by them."""
    if cells.str.contains(r"^['\"]?0\d\d+['\"]?$").any():
        return True
    is_long = cells.str.contains(r"^['\"]?\d{16,}['\"]?$").fill_null(False)
    if not is_long.any():
        return False
    is_one_length = cells.drop_nulls().str.len_chars().n_unique() == 1
    return is_one_length or numbers.filter(is_long).n_unique() < cells.filter(is_long).n_unique()


def numbers_the_rows(name: str, numbers: pl.Series, columns: int) -> bool:
    """Of whole numbers that are all different."""
    low, high = numbers.sort()[[0, -1]]
    # Beside the target alone, a count is more likely the x of a curve.
    is_count = low in (0, 1) and high - low + 1 == len(numbers) and columns > 2
    is_unix_time = any(0.9 * unit < low < 2.2 * unit for unit in (1e9, 1e12))
    is_in_order = numbers.is_sorted() or numbers.is_sorted(descending=True)
    is_serial = is_in_order and low >= 1e6 and high < 1.01 * low and not is_unix_time
    return bool(is_count or is_serial or _POSSIBLE_NAME.search(name))
