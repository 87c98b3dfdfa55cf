"""A file as people save it gives what a clean one gives, or says why not."""

import contextlib
import io
from datetime import date, datetime, time

import polars as pl
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from mlplab.errors import BadInputError
from mlplab.spec import limits
from tests.support.tables import as_csv, contents, kinds, xlsx

ROWS = [
    ["town", "rent", "since", "rooms"],
    ["Köln", 1250.5, date(2024, 1, 31), 3],
    ["Genève, GE", -980.25, date(2023, 12, 2), None],
    ["Köln", 20992.0, date(2024, 2, 1), 2],
    ["Besançon", 0.125, date(2024, 3, 15), 5],
]
CLEAN = as_csv(ROWS)
MEANT = {
    "town": ["Köln", "Genève, GE", "Köln", "Besançon"],
    "rent": [1250.5, -980.25, 20992, 0.125],
    "since": [19753, 19693, 19754, 19797],
    "rooms": [3, None, 2, 5],
}


def written(separator=",", number=str, day="%Y-%m-%d", blank=""):
    body = [[a, number(b), c.strftime(day), d or blank] for a, b, c, d in ROWS[1:]]
    return as_csv([ROWS[0], *body], separator)


def continental(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


def xls(rows):
    book, day = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YYYY")
    sheet = book.add_sheet("one")
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            sheet.write(down, across, cell, *[day] * isinstance(cell, date))
    book.save(file := io.BytesIO())
    return file.getvalue()


def parquet(frame):
    frame.write_parquet(file := io.BytesIO())
    return file.getvalue()


FORMS = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": written("\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "bars": written("|"),
    "decimal commas": written(";", lambda x: str(x).replace(".", ",")),
    "continental thousands": written(";", continental, "%d.%m.%Y"),
    "thousands": written(number="{:,}".format),
    "spaced thousands": written(";", lambda x: continental(x).replace(".", "\u202f")),
    "currency": written(number=lambda x: f"${x:,}" if x > 0 else f"(${-x:,})"),
    "american dates": written(day="%m/%d/%y"),
    "british dates": written(day="%d/%m/%Y"),
    "named months": written(day="%B %d, %Y"),
    "short months": written(day="%d-%b-%y"),
    "chinese dates": written(day="%Y年%m月%d日"),
    "compact dates": written(day="%Y%m%d"),
    "midnight": written(day="%m/%d/%Y 12:00 AM"),
    "NA": written(blank="NA"),
    "question mark": written(blank="?"),
    "dash": written(blank="-"),
    "stray spaces": written(";").replace(";", " ; "),
    "spaces before quotes": CLEAN.replace("\n", "\n ").replace("3,", "3, "),
    "title": f"Rents, by town\nExported:,today\n\n{CLEAN}",
    "padded title": f"Rents,,,\n,,,\n{CLEAN}",
    "units": CLEAN.replace("rooms\n", "rooms\n,EUR,day,\n"),
    "spellings": CLEAN.replace("Köln,20992", "ko\u0308ln.,20992"),
    "separator line": f"sep=;\n{written(';')}",
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "total": f"{CLEAN}Total,21262.4,,10\n\nSource: the survey\n",
    "two files joined": CLEAN.replace("Besançon", "town,rent,since,rooms\nBesançon"),
    "xlsx": xlsx(only=ROWS),
    "xlsx with a cover and a title": xlsx(cover=[["Read me"]], rents=[["Rents"], [], *ROWS]),
    "xls": xls(ROWS),
    "parquet": parquet(pl.DataFrame(ROWS[1:], schema=ROWS[0], orient="row")),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_means_the_same(upload, form):
    table = upload(FORMS[form])
    assert (contents(table), table.doubts) == (MEANT, [])
    assert list(kinds(table).values()) == ["category", "number", "date", "number"]
    assert [column.missing for column in table.columns] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("form", "note"),
    [
        ("title", 'Skipped above the table: "Rents", "Exported:"'),
        ("total", 'Skipped below the table, from line 6: "Total", "Source: the survey"'),
        ("empty rows", "Empty rows were skipped: 8"),
        ("two files joined", "repeats of the header: line 5"),
        ("NA", '"NA" count as missing'),
        ("xlsx with a cover and a title", 'The sheet "rents" was read'),
    ],
)
def test_nothing_is_skipped_in_silence(upload, form, note):
    assert note in " ".join(upload(FORMS[form]).notes)


def test_an_old_encoding_is_named_since_a_few_letters_cannot_prove_it(upload):
    content = CLEAN.encode("cp1252")
    assert upload(content).notes[0].startswith("The text was read as")
    assert contents(upload(content, encoding="cp1252")) == MEANT
    french = "été,prix\ndéjà payé à l'hôtel,1\ncafé crème,2\n"
    assert list(kinds(upload(french.encode("cp1252")))) == ["été", "prix"]


def test_a_gbk_header(upload):
    table = upload("类别,通道一阶矩,通道二阶矩\r\n1,0.5,0.25\r\n2,0.75,0.5\r\n".encode("gbk"))
    assert list(kinds(table)) == ["类别", "通道一阶矩", "通道二阶矩"]


def test_no_header_with_spaces_and_question_marks(upload):
    table = upload("39, Clerk, 40, <=50K\n50, ?, 13, >50K\n38, Clerk, ?, <=50K\n\n")
    assert contents(table) == {
        "column 1": [39, 50, 38],
        "column 2": ["Clerk", None, "Clerk"],
        "column 3": [40, 13, None],
        "column 4": ["<=50K", ">50K", "<=50K"],
    }
    assert table.doubts == ["header"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("land,2019,2020\na,5,7\nb,8,1\n", ["land", "2019", "2020"]),
        ("0,1,2\n5,7,1\n8,1,1\n", ["0", "1", "2"]),
        (",x\n0,7\n1,4\n", ["column 1", "x"]),
        ("x,x,x (2)\n1,2,3\n", ["x", "x (3)", "x (2)"]),
        ("red,big\nblue,big\nred,small\n", ["column 1", "column 2"]),
        ("^a.*$,*\n1,b\n2,c\n", ["^a.*$", "*"]),
    ],
)
def test_names(upload, text, names):
    assert list(kinds(upload(text))) == names


def test_another_column_settles_a_comma(upload):
    table = upload("sales\tdiscount\n20,992\t0,2\n45,125\t0\n")
    assert (contents(table)["sales"], table.doubts) == ([20.992, 45.125], [])


@pytest.mark.parametrize(
    ("content", "value", "doubts"),
    [
        ("a;b\n1,250;1,5\n", 1.25, []),
        ("a;b\n1,250;1.5\n", 1.25, ["decimal"]),
        ("a;b\n1.250;1.5\n", 1.25, ["decimal"]),
        ('a,b\n"1,250",1.5\n', 1250, []),
        ('a,b\n1.250,"1,5"\n', 1.25, ["decimal"]),
        (xlsx(only=[["a", "b"], [1.234, "1,5"]]), 1.234, ["decimal"]),
        ("a,b\n01/02/1970,01/31/1970\n", 1, []),
        ("a,b\n01.02.1970,01/31/1970\n", 31, ["date_order"]),
    ],
    ids=range(8),
)
def test_another_column_does_not_settle_what_the_file_contradicts(upload, content, value, doubts):
    table = upload(content)
    assert (contents(table)["a"], table.doubts) == ([value], doubts)


@pytest.mark.parametrize(
    ("cell", "key", "other", "guessed", "chosen"),
    [("20,992", "decimal", ",", 20992, 20.992), ("01/02/1970", "date_order", "dmy", 1, 31)],
)
def test_what_is_ambiguous_is_named_and_can_be_chosen(upload, cell, key, other, guessed, chosen):
    table = upload(f"a\tb\n{cell}\t1\n")
    assert (contents(table)["a"], table.doubts) == ([guessed], [key])
    assert f'"{cell}" in "a" is ambiguous' in table.notes[0]
    table = upload(f"a\tb\n{cell}\t1\n", **{key: other})
    assert (contents(table)["a"], table.doubts) == ([chosen], [])


def test_a_workbook_keeps_every_digit_and_offers_its_sheets(upload):
    second = [["x", "at", "on"], [1.25e-12, time(18), True], [1.234, time(6), False]]
    table = upload(xlsx(first=ROWS, second=second), sheet="second")
    assert table.sheets == ["first", "second"]
    assert contents(table) == {"x": [1.25e-12, 1.234], "at": [0.75, 0.25], "on": ["true", "false"]}


def test_moments_keep_their_hour(upload):
    frame = pl.DataFrame({"at": [datetime(1970, 1, 2, 18)], "y": [1]})
    assert contents(upload(parquet(frame)))["at"] == [1.75]
    assert contents(upload("at,y\n1970-01-02T18:00:00+08:00,1\n"))["at"] == [1.75]


def test_a_short_row_is_named(upload):
    table = upload("a,b,c\n1,2,3\n4,5\n6,7,8\n")
    assert (table.rows, "line 3" in table.notes[0]) == (3, True)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("a,b\n1,2\n3,4,5\n6,7\n", {}, "3 cells on line 3, but 2 in the header"),
        ('a,b\n1,"two\nlines"\n3,4,5\n6,7\n', {}, "line 4"),
        ('a,b\n1,2\n3,"open\n4,x\n5,y\n', {}, "A quote opens on line 3"),
        ("", {}, "empty"),
        (",,\n,,\n", {}, "empty"),
        ("a,b\n", {}, "no rows"),
        ("a\n1\n2\n", {}, "Only one column"),
        (bytes(range(256)) * 4, {}, "not a table"),
        ("<html><table>", {}, "web page"),
        (xlsx(a=ROWS)[:900], {}, "damaged"),
        (b"PAR1 and nothing", {}, "damaged"),
        (parquet(pl.DataFrame({"a": [[1]], "b": [1]})), {}, "lists"),
        (xlsx(rents=ROWS), {"sheet": "rent"}, 'Did you mean "rents"'),
        (CLEAN, {"encoding": "ascii"}, 'not "ascii" text'),
        (CLEAN, {"skip_rows": 9}, "only 5 rows"),
        ("a," * limits.TABLE_COLUMNS + "b\n", {}, "2,001 columns"),
    ],
    ids=range(16),
)
def test_refusals(upload, content, options, message):
    with pytest.raises(BadInputError, match=message):
        upload(content, **options)


_CELLS = st.sampled_from(["", "1", "2,5", "1.234", "a", '"', " ", "NA", "1/2/03", "1e999", "Total"])


@settings(max_examples=150)
@given(rows=st.lists(st.lists(_CELLS, max_size=4), max_size=6), separator=st.sampled_from(",;\t"))
def test_any_text_is_read_or_refused_plainly(upload, rows, separator):
    with contextlib.suppress(BadInputError):
        table = upload("\n".join(map(separator.join, rows)))
        assert 0 < table.rows <= len(rows)


@settings(max_examples=40)
@given(
    numbers=st.lists(st.integers(-(10**15), 10**15).map(lambda x: x / 100), min_size=1, max_size=8),
    is_continental=st.booleans(),
)
def test_numbers_come_back_whatever_their_marks(upload, numbers, is_continental):
    marks = str.maketrans(",.", ".," if is_continental else ",.")
    rows = [["x", "y"], *([f"{x:,.2f}".translate(marks), "a"] for x in numbers)]
    assert contents(upload(as_csv(rows, ";")))["x"] == numbers


def test_the_real_files(upload, real_tables):
    adult = upload((real_tables / "adult-train.csv").read_bytes())
    assert (adult.rows, list(kinds(adult).values()).count("number")) == (32_561, 6)
    orders = upload((real_tables / "global_super_store_orders.tsv").read_bytes())
    assert contents(orders)["Sales"][1] == 20.992
    assert "R通道一阶矩" in kinds(upload((real_tables / "water_quality_gbk.csv").read_bytes()))
    assert upload((real_tables / "supermarket_sales.xlsx").read_bytes(), sheet="March").rows == 345
