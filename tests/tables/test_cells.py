"""What the cells of one column mean."""

from datetime import date, datetime, time, timedelta

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlplab.spec.tables import Reading
from mlplab.tables import cells, stored, values
from mlplab.tables.formats import read_grid
from mlplab.tables.layout import find_body
from mlplab.tables.parsing import Parser
from mlplab.tables.spelling import level_finder
from tests.support.tables import as_csv, contents, kinds, upload_data, xlsx

NOW = date.today().year


def column_of(upload, written, name="x", **reading):
    rows = [[cell, at % 3 / 7, at % 5] for at, cell in enumerate(written)]
    return upload(as_csv([[name, "z", "y"], *rows]), **reading)


def days(*texts):
    return [(datetime.fromisoformat(each) - datetime(1970, 1, 1)) / timedelta(1) for each in texts]


def years(table):
    return [
        (date(1970, 1, 1) + timedelta(day)).year for day in next(iter(contents(table).values()))
    ]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["30°C", "-2.5 ℃", "7"], [30, -2.5, 7]),
        (["85 kg", "90KG", "1,200.5 kg"], [85, 90, 1200.5]),
        (["88.5㎡", "70 m²"], [88.5, 70]),
        (["1 year", "3 years"], [1, 3]),
        (["50 km/h", "7,5 km/h"], [50, 7.5]),
        (["350万", "1.5亿", "9000元", "2万元"], [3_500_000, 150_000_000, 9000, 20_000]),
        (["5千克", "7千克"], [5, 7]),
        (["52000元/㎡", "6万元/㎡"], [52_000, 60_000]),
        (["$5k", "$1.5M", "$2B", "$900"], [5000, 1_500_000, 2e9, 900]),
        (["$328k", "$1.5m", "5 USD"], [328_000, 1_500_000, 5]),
        (["1742 sq. ft.", "900 sq ft"], [1742, 900]),
        (["Rs. 602", "Rs.75", "₹1,200.5"], [602, 75, 1200.5]),
        (["7 L/100km", "8.5 l/100km"], [7, 8.5]),
        (["1:26.5", "59.25", "1:02:03.5"], [86.5, 59.25, 3723.5]),
        (["'1'", "'-1.5'"], [1, -1.5]),
        (["2:00", "25:30", "100:15"], [2, 25.5, 100.25]),
        (["45:00", "1:30:00"], [0.75, 1.5]),
        (["1", "#NULL!", "#NAME?", "#SPILL!", "#DIV/0!"], [1, None, None, None, None]),
    ],
)
def test_numbers(upload, written, meant):
    table = column_of(upload, written)
    assert (kinds(table)["x"], contents(table)["x"]) == ("number", meant)


@pytest.mark.parametrize(
    "written",
    [
        ["5 kg", "7 lb", "6 kg", "9 lb"],
        ["5 mW", "7 MW"],
        ["12A", "12B", "14A", "14B"],
        ["1M", "3M", "6M", "12M"],
        ["1A", "2A", "3A"],
        ["2G", "3G", "4G", "5G"],
        [*(f"{n}A" for n in range(1, 13)), "1B", "2B"],
        ["$100", "¥100", "€100"],
        ["Jan 01", "Jan 04", "Feb 11"],
        [f"Jan-{n:02}" for n in range(1, 32, 3)],
        ["Market 12", "Junior 15"],
        ["1234567890123456781", "1234567890123456782"],
    ],
)
def test_what_only_looks_like_amounts_keeps_its_levels(upload, written):
    table = column_of(upload, written * 3)
    assert (kinds(table)["x"], contents(table)["x"]) == ("category", written * 3)


def test_an_excel_error_is_a_blank_among_words_too(upload):
    assert contents(column_of(upload, ["red", "#REF!", "blue"]))["x"] == ["red", None, "blue"]


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        ("Jan-15", "2015-01-01"),
        ("Sept 2015", "2015-09-01"),
        ("2015-01", "2015-01-01"),
        ("2015 Q3", "2015-07-01"),
        ("2023年5月3号", "2023-05-03"),
        ("2019년 01월 02일", "2019-01-02"),
        ("2019年01月02日 06时30分", "2019-01-02 06:30"),
        ("21年01月04日", "2021-01-04"),
        ("2019M02", "2019-02-01"),
        ("2019-W01", "2018-12-31"),
        ("2023年5月", "2023-05-01"),
        ("03MAY2023", "2023-05-03"),
        ("'2015-01-05 18:00:00'", "2015-01-05 18:00"),
        ("Tuesday, 3rd January 2023 6:00 pm", "2023-01-03 18:00"),
    ],
)
def test_dates(upload, cell, meant):
    table = column_of(upload, [cell] * 2)
    assert (kinds(table)["x"], contents(table)["x"]) == ("date", days(meant) * 2)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("opened", [1962, 1964, 1970, 1988, 2006]),
        ("born", [NOW - 99, NOW - 70, NOW - 30, NOW - 1]),
        ("paid", [NOW - 1, NOW, NOW + 1, NOW + 4]),
        ("expiry", [NOW + 5, NOW + 30]),
    ],
)
def test_two_digits_are_no_year_to_come_unless_the_column_says_so(upload, name, meant):
    table = column_of(upload, [f"7/21/{year % 100:02}" for year in meant], name)
    assert (years(table), table.doubts) == (meant, ["century"])
    assert f"read as {meant[0]} to {meant[-1]}" in table.notes[0]


def test_serial_numbers_are_dates_under_a_name_that_says_so(upload):
    table = column_of(upload, ["45322", "45323"], "Order date")
    assert contents(table)["Order date"] == days("2024-01-31", "2024-02-01")
    assert table.columns[0].kinds[:2] == ["date", "number"]
    assert '"45322" was read as 2024-01-31' in table.notes[0]


@pytest.mark.parametrize(
    ("name", "last"),
    [
        ("miles_since_service", 45323),
        ("salesToDate", 45323),
        ("date_count", 45323),
        ("date", 69999),
    ],
)
def test_amounts_are_no_serial_numbers(upload, name, last):
    assert kinds(column_of(upload, [10000, last], name))[name] == "number"


def test_multipliers_and_other_currencies_are_named(upload):
    table = column_of(upload, [f"{n}K" for n in range(299, 320)])
    assert '"299K" was read as 299000' in table.notes[0]
    table = column_of(upload, ["€7", *(f"${n}" for n in range(20))])
    assert (contents(table)["x"][:2], "currency is $" in table.notes[0]) == ([None, 0], True)
    table = column_of(upload, [f"{sign}{n}" for sign in "$¥€" for n in range(20)])
    assert "currency is $" in table.notes[0]


def test_the_year_may_come_first(upload):
    meant = [str(date(2021, 1, 1) + timedelta(3 * n)) for n in range(60)]
    written = [each[2:] for each in meant]
    for chosen, doubts in [(None, ["date_order"]), ("ymd", [])]:
        table = column_of(upload, written, date_order=chosen)
        assert (contents(table)["x"], table.doubts) == (days(*meant), doubts)
        assert table.reading.date_order == "ymd"
    assert years(column_of(upload, written, date_order="dmy"))[:2] == [2001, 2004]
    slip = column_of(upload, [f"{day}-02-21" for day in (*range(13, 29), 31)])
    assert contents(slip)["x"][0] == days("2021-02-13")[0]
    assert years(column_of(upload, ["98-01-04", "99-12-31"])) == [1998, 1999]
    monthly = [f"01-{month:02}-{year}" for year in range(10, 24) for month in range(1, 13)]
    assert years(column_of(upload, monthly))[-1] == 2023


@pytest.mark.parametrize(
    "name", ["patient_num", "mrn", "Customer", "Patient Name", "speaker", "患者"]
)
def test_people_group_rows(upload, name):
    assert column_of(upload, [f"P{n}" for n in range(20)] * 8, name).columns[0].groups_rows


def test_the_century_can_be_chosen(upload):
    for century in (1900, 2000):
        table = column_of(upload, ["7/21/62", "7/21/06"], century=str(century))
        assert (years(table), table.doubts) == ([century + 62, century + 6], [])


@pytest.mark.parametrize(
    ("others", "na", "is_value", "doubts"),
    [
        (["EU", "APAC"], None, True, ["na"]),
        (["EU", "APAC"], "missing", False, []),
        (["YES", "NO"], None, False, []),
        (["M", "F"], None, False, []),
        (["Europe", "Asia"], None, False, []),
        (["Europe", "Asia"], "value", True, []),
    ],
)
def test_na_is_a_value_among_codes(upload, others, na, is_value, doubts):
    table = column_of(upload, [*others, "NA"], na=na)
    assert (contents(table)["x"], table.doubts) == ([*others, "NA" if is_value else None], doubts)


@pytest.mark.parametrize(
    ("name", "number", "kind"),
    [
        ("revenue", lambda n: 20_000_000_000 + n * 7919 % 31 * 3_000_000_001, "number"),
        ("Unique Key", lambda n: n * 7919 % 31 * 100, "id"),
        ("phone", lambda n: 13_800_000_000 + n * 7919 % 31 * 1001, "id"),
        ("complaint", lambda n: 63_585_773 + n * n, "id"),
        ("stamp", lambda n: 1_700_000_000_000 + n * n, "number"),
        ("page number", lambda n: n % 20, "number"),
    ],
)
def test_identifiers_and_amounts(upload, name, number, kind):
    assert kinds(column_of(upload, map(number, range(30)), name))[name] == kind


@pytest.mark.parametrize("patients", [20, 1500])
@pytest.mark.parametrize("form", ["{}", "P{}"])
def test_an_identifier_that_repeats_tells_all_its_values_apart(upload, patients, form):
    table = column_of(upload, [form.format(n) for n in range(patients)] * 2, "patient_id")
    assert [column.groups_rows for column in table.columns] == [True, False, False]
    codes = stored.load(upload_data(name=table.id, target="y"), "patient_id", "codes").tolist()
    assert (len(set(codes)), codes[:patients]) == (patients, codes[patients:])


@pytest.mark.parametrize(
    ("written", "usual", "chosen", "meant"),
    [
        (["20240131", "20240201"], "date", "number", [20240131, 20240201]),
        (["45322", "45323.5"], "number", "date", days("2024-01-31", "2024-02-01 12:00")),
        (["1999", "2024"], "number", "date", days("1999-01-01", "2024-01-01")),
        (["1", "low", "high"], "category", "number", [1]),
        (["2024-01-31", "soon", "never"], "category", "date", days("2024-01-31")),
    ],
)
def test_number_and_date_can_be_chosen(upload, written, usual, chosen, meant):
    table = column_of(upload, written * 10)
    data = upload_data(name=table.id, target="y", kinds={"x": chosen})
    assert kinds(table)["x"] == usual
    assert stored.load(data, "x", "values").tolist()[: len(meant)] == meant
    assert data.problem.sources[0].kind == chosen


def test_each_column_to_predict_is_read_as_it_was_written(upload):
    table = upload("a;b;born;on\n1,5 kg;1.5;21.7.62;31.1.2024\n2,5 kg;2.5;22.7.64;31.1.2025\n")
    grid = read_grid(b"a;b;born;on\n1,250 kg;1.250;1.2.68;45322\n", Reading())
    parser = Parser(find_body(grid), table.reading, table.columns)
    read = [parser.read(name, parser.amounts(name), kind)[0] for name, kind in kinds(table).items()]
    assert (read, parser.doubts) == ([1.25, 1.25, *days("1968-02-01", "2024-01-31")], {})


def test_a_workbook_gives_times_as_it_shows_them(upload):
    rows = [
        ["at", "on", "when", "worked"],
        [time(12, 30), date(2024, 1, 31), datetime(2024, 1, 31), timedelta(hours=25)],
        [time(6), date(2024, 2, 1), datetime(2024, 1, 31, 8, 0, 5), timedelta(hours=1)],
        [time(0, 5), date(2024, 2, 2), datetime(2024, 1, 31, 9), timedelta(hours=2000.5)],
    ]
    assert read_grid(xlsx(one=rows), Reading()).cells.rows()[1:3] == [
        ("12:30", "2024-01-31", "2024-01-31 00:00:00", "25:00"),
        ("06:00", "2024-02-01", "2024-01-31 08:00:05", "01:00"),
    ]
    assert contents(upload(xlsx(one=rows)))["worked"] == [25, 1, 2000.5]


def test_a_stored_model_reads_a_workbook_as_when_times_were_days_in_1899(upload):
    table = upload("worked,y\n1899-12-31 06:00:00,1\n1900-01-01 06:00:00,2\n")
    rows = [["worked", "y"], [timedelta(hours=6), 1], [timedelta(hours=30), 2]]
    parser = Parser(find_body(read_grid(xlsx(one=rows), Reading())), table.reading, table.columns)
    read = parser.read("worked", parser.amounts("worked"), "date")
    assert read.to_list() == contents(table)["worked"]
    find = level_finder(["1899-12-31 12:30:00", "2024-01-31 00:00:00"])
    assert (find("12:30"), find("2024-01-31")) == (0, 1)


_PIECES = [*"0125,.- :/'$%()eT", "12", "234", "2021", "kg", "万", "M", "mar", "pm", "18:30", "５"]


@settings(max_examples=30)
@given(
    st.lists(st.lists(st.sampled_from(_PIECES), min_size=1, max_size=6).map("".join), min_size=50)
)
def test_a_whole_column_is_read_as_its_cells_are(texts):
    texts = [text.strip() or "0" for text in texts]
    column = pl.Series(texts)
    for mark, unit in [(".", "kg"), (",", ""), (".", "h:mm")]:
        singly = [cells.as_number(text, mark, unit) for text in texts]
        finite = [None if each is None or abs(each) > 1e308 else each for each in singly]
        assert values.numbers(column, mark, unit).to_list() == finite
    assert values.dates(column, "dmy").to_list() == [cells.as_days(text, "dmy") for text in texts]
