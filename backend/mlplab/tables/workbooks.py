"""A sheet's cells as text, the way that a spreadsheet shows them."""

import re
import zipfile
from io import BytesIO
from xml.etree import ElementTree

import fastexcel
import polars as pl

_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]+(\d{1,7})"')
_FILLED = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})\d+"[^>]*(?<!/)><(?!/)')
_MOMENT = r"^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d+)?$"
_SECONDS_AT_ZERO = -25568 * 86400  # 31 December 1899.


def load(book: fastexcel.ExcelReader, name: str, kind: fastexcel.DType) -> fastexcel.ExcelSheet:
    return book.load_sheet(name, header_row=None, skip_rows=0, dtypes=kind)


def cells_of(
    content: bytes, book: fastexcel.ExcelReader, sheet: fastexcel.ExcelSheet
) -> pl.DataFrame:
    texts, numbers = sheet.to_polars(), load(book, sheet.name, "float").to_polars()
    columns = [_with_times_as_shown(each) for each in map(_with_all_digits, texts, numbers)]
    if zipfile.is_zipfile(BytesIO(content)):
        columns = _with_merged_cells(columns, _sheet_xml(content, sheet.name))
    return pl.DataFrame(columns)


def _with_all_digits(text: pl.Series, number: pl.Series) -> pl.Series:
    """A number that is read as text comes rounded to nine places."""
    is_rounded = (text.cast(pl.Float64, strict=False) != number).fill_null(False)
    return text.zip_with(~is_rounded, number.cast(pl.String))


def _with_times_as_shown(text: pl.Series) -> pl.Series:
    """Dates, times and durations all come as moments, the last two counted from the end of 1899."""
    is_moment = text.str.contains(_MOMENT).fill_null(False)
    if not is_moment.any():
        return text
    moments = text.set(~is_moment, None).str.to_datetime("%Y-%m-%d %H:%M:%S%.f", strict=False)
    moments = moments.dt.round("1s")
    ending = ":%M:%S" if (moments.dt.second() > 0).any() else ":%M"
    if (moments.dt.year() <= 1900).all():
        hours = (moments.dt.epoch("s") - _SECONDS_AT_ZERO) // 3600
        # Spreadsheets count a 29 February 1900, which never was.
        hours += 24 * (moments.dt.month().is_between(3, 12) & (moments.dt.year() == 1900)).cast(
            pl.Int64
        )
        shown = hours.cast(pl.String).str.zfill(2) + moments.dt.to_string(ending)
    else:
        has_times = (moments != moments.dt.truncate("1d")).any()
        shown = moments.dt.to_string(f"%Y-%m-%d %H{ending}" if has_times else "%Y-%m-%d")
    return shown.fill_null(text).alias(text.name)


def _sheet_xml(content: bytes, name: str) -> bytes:
    """Nothing if the workbook is of another format than .xlsx."""
    with zipfile.ZipFile(BytesIO(content)) as book:
        try:
            sheets = ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet")
            sheet = next(each for each in sheets if each.get("name") == name)
            link = next(value for key, value in sheet.items() if key.endswith("}id"))
            links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
            path = next(each.attrib["Target"] for each in links if each.get("Id") == link)
            return book.read(path[1:] if path.startswith("/") else f"xl/{path}")
        except (KeyError, StopIteration, ElementTree.ParseError):
            return b""


def _with_merged_cells(columns: list[pl.Series], xml: bytes) -> list[pl.Series]:
    """A merged cell's value stands in each of its rows. Across, it is a title or a heading."""
    merged = _MERGED.findall(xml) if b"mergeCell" in xml else []
    if not merged:
        return columns
    # The columns before the first with a value are not loaded.
    first = min(map(_place, {each[1] for each in _FILLED.finditer(xml)}), default=0)
    sources: dict[int, list[int]] = {}
    for letters, top, bottom in merged:
        if 0 <= (at := _place(letters) - first) < len(columns):
            if at not in sources:
                sources[at] = list(range(len(columns[at])))
            for row in range(max(1, int(top)), min(int(bottom), len(columns[at]))):
                sources[at][row] = sources[at][row - 1]
    return [each.gather(sources[at]) if at in sources else each for at, each in enumerate(columns)]


def _place(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters)))
