"""The reader that an export holds gives what the server's gives, or refuses."""

import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlplab.data.scaling import Prepare, Scale
from mlplab.engine.model import Model
from mlplab.errors import BadInputError
from mlplab.exporters.archives import description
from mlplab.exporters.shipped import rows as reader
from mlplab.spec.experiment import Spec
from mlplab.spec.tables import Reading
from mlplab.tables.to_predict import read_file_rows, read_json_rows
from tests.support.specs import small
from tests.support.tables import TABLES, as_csv

HEADER = ["living  area", "sold", "town"]
# A number and a date as the training table writes them, and its separator.
STYLES = [("1.5", "2021-03-{}", ","), ("1,5", "{}.03.2021", ";"), ("2", "3/{}/2021", "\t")]
NUMBERS = [
    *("55.5", "55,5", "7", "-7", "1.234", "1,234", "1,234.5", "1.234,5", "1 234", "1,234,567"),
    *("0,123", ".5", "5.", "1e3", "1,5E-2", "12%", "12,5 %", "-$525.19", "5 €", "(12)", "1,23,456"),
    *("1\xa0978.8", "1_000", "inf", "1e39", "١٢", "5 kg", "$5%", "1 2", "", "NA", "-", "0x10"),
]
DATES = [
    *("2021-03-04", "2021/3/4", "2021年3月4日", "20210304", "2021-03", "2021034", "04.03.2021"),
    *("3/4/21", "31/01/2021", "1/31/2021", "1/31/68", "1/31/69", "1/31/70", "4 March 2021"),
    *("Mar 4, 2021", "2021-03-04T05:06:07.8Z", "2021-03-04 12:30 AM", "2021-03-04 05:06+02:00"),
    *("13:08", "1899-12-31 13:08:00", "2021-02-30", "0021-03-04", "44259", "", "NaT"),
]
TOWNS = ["west", "WEST ", "ｗｅｓｔ", "north.", "Aa", "aa", "east", "-south", "'-south", "", "None"]


def exported(data):
    """The spec's data, and its `columns.json`."""
    spec = Spec.model_validate(small(data), context=TABLES)
    model = Model(spec, Prepare(spec.data), Scale(1))
    if table := model.prepare.table:
        table.slot_of_level.copy_(table.slot_of_level.cumsum(0))  # As if every level were learnt.
    return spec.data, json.loads(description(model))


@pytest.fixture(params=STYLES)
def model(request, upload):
    number, date, separator = request.param
    towns = ["west", "north", "Aa", "-south"]
    rows = [[f"{n}{number}", date.format(n), towns[n % 4], n % 5] for n in range(13, 29)]
    return exported({"name": upload(as_csv([[*HEADER, "y"], *rows], separator)).id, "target": "y"})


def read(folder, text, about, name="rows.csv"):
    (folder / name).write_bytes(text.encode())
    return np.array(reader.raw_values(reader.read(folder / name, about), about), np.float32)


def assert_read_as_served(folder, model, rows, separator):
    data, about = model
    if separator:
        text = as_csv([HEADER, *rows], separator)
        ours = read(folder, text, about)
        served = read_file_rows(text.encode(), data, Reading())
    else:
        text = json.dumps({"rows": [dict(zip(data.problem.columns, r, strict=True)) for r in rows]})
        ours = read(folder, text, about, "rows.json")
        served = read_json_rows(text.encode(), data)
    np.testing.assert_array_equal(ours, served.values)


@settings(max_examples=60)
@given(
    rows=st.lists(
        st.tuples(*map(st.sampled_from, (NUMBERS, DATES, TOWNS))), min_size=1, max_size=2
    ),
    separator=st.sampled_from([",", ";", "\t", None]),
)
def test_cells_are_read_as_the_server_reads_them_or_refused(model, tmp_path, rows, separator):
    with suppress(ValueError):
        assert_read_as_served(tmp_path, model, rows, separator)


@pytest.mark.parametrize("model", STYLES[:1], indirect=True)
def test_each_cell_is_read_as_the_server_reads_it_or_refused(model, tmp_path):
    refused = set()
    for number, date in [*((each, "") for each in NUMBERS), *(("", each) for each in DATES)]:
        try:
            assert_read_as_served(tmp_path, model, [(number, date, "west")], "\t")
        except ValueError:
            refused.add(number or date)
    assert refused == {
        *("1_000", "inf", "1e39", "١٢", "5 kg", "$5%", "1 2", "0x10"),
        *("2021034", "04.03.2021", "3/4/21", "2021-02-30", "0021-03-04"),
    }


@pytest.mark.parametrize(
    ("trained", "cell", "value"),
    [
        ("{}.5 kg", "85KG", 85),
        ("{}.5㎡", "88.5 m²", 88.5),
        ("{}万", "1.5亿", 150_000_000),
        ("${}k", "$1.5M", 1_500_000),
        ("1:{}.5", "2:01.25", 121.25),
        ("21-01-{}", "21-02-03", 18661),
        ("21-01-{}", "2021-02-03", 18661),
        ("{}M", "14M", 1),
        ("{}:30", "100:15", 100.25),
        ("'2015-01-{}'", "'1970-01-02 18:00:00'", 1.75),
        ("Jan-19{}", "Feb 1970", 31),
        ("1/{}/64", "1/2/68", -730),
        ("2023年5月{}号", "1970年1月3号", 2),
        ("2023-05-{}", "45322.5", 19753.5),
        ("2023-05-{}", "1970Q2", 90),
        ("12345678901234567{}", "1234567890123456714", 1),
        ("{}.5", "#NAME?", np.nan),
    ],
)
def test_each_form_of_cell_is_read_as_in_training(upload, tmp_path, trained, cell, value):
    rows = [[trained.format(13 + n % 12 * (1 + (":" in trained))), n % 5] for n in range(60)]
    data, about = exported({"name": upload(as_csv([["x", "y"], *rows])).id, "target": "y"})
    text = as_csv([["X", "y"], [cell, 1]])
    np.testing.assert_array_equal(read(tmp_path, text, about), [[value]])
    np.testing.assert_array_equal(read_file_rows(text.encode(), data, Reading()).values, [[value]])


@pytest.mark.parametrize(("trained", "cell"), [("${}", "€15"), ("453{}", "2024")])
def test_another_currency_and_a_year_among_serials_are_refused(upload, tmp_path, trained, cell):
    rows = [[trained.format(n), n % 5] for n in range(10, 40)]
    data, about = exported({"name": upload(as_csv([["date", "y"], *rows])).id, "target": "y"})
    with pytest.raises(ValueError, match="Cannot read"):
        read(tmp_path, f"date,y\n{cell},1\n", about)
    with pytest.raises(BadInputError, match="not a usable"):
        read_file_rows(f"date,y\n{cell},1\n".encode(), data, Reading())


@pytest.mark.parametrize(("na", "code"), [(None, 2), ("missing", np.nan)])
def test_na_is_read_as_in_training(upload, tmp_path, na, code):
    rows = [[["EU", "AS", "NA"][n % 3], n % 5] for n in range(30)]
    data, about = exported({"name": upload(as_csv([["x", "y"], *rows]), na=na).id, "target": "y"})
    np.testing.assert_array_equal(read(tmp_path, "x,y\nNA,1\n", about), [[code]])
    np.testing.assert_array_equal(read_file_rows(b"x,y\nNA,1\n", data, Reading()).values, [[code]])


def test_tidy_rows_are_read_whatever_the_training_table_looked_like(model, tmp_path):
    rows = [(1.234, "2021-03-04", "WEST"), (None, "2021-03-04 05:06", "new"), (-1e-7, None, None)]
    for separator in (",", None):
        assert_read_as_served(tmp_path, model, rows[:1], separator)
        assert_read_as_served(tmp_path, model, rows, separator)


@pytest.mark.parametrize(
    ("trained", "text", "value", "is_sure"),
    [
        ("3,27;1.5", "1,25;1.5", 1.25, True),
        ("3,27;1.5", "1,250;1.5", 1.25, True),
        ("3,27;1.5", "1,234;-$5.10", 1.234, True),
        ("3.27;1,5", "1.250;1,5", 1.25, True),
        ("3,27;1.5", "1,250;1,5", 1.25, True),
        ("3,27;1,5", "1,250;1.5", 1.25, False),
        ("3,27;1.5", "1,250;2", 1.25, True),
        ("3,27;1,5", "1,250;1,5", 1.25, True),
        ("3,27;1,5", "1.250;1,5", 1250, True),
        ("3,27;1,5", "1,250\t1.5", 1.25, False),
        ("3,27;1,5", "1.250,1.5", 1.25, True),
        ("3,27;1,5", '"1,250",1.5', 1250, False),
        ("3.27,1.5", '"1,250",1.5', 1250, True),
        ("3.27,1.5", "1,250;2", 1.25, False),
        ("3.27,1.5", "1.250;2", 1.25, False),
        ("3.27,1.5", '1.250,"1,5"', 1.25, False),
        ("31/01/1970,31/01/1970", "01/02/1970,31/01/1970", 31, True),
        ("31/01/1970,31/01/1970", "01/02/1970,01/31/1970", 1, False),
        ("01/31/1970,01/31/1970", "01/02/1970,1970-01-31", 1, True),
        ("01/31/1970,01/31/1970", "01.02.1970,1970-01-31", 31, False),
    ],
)
def test_conflicting_evidence_is_noted_or_refused(upload, tmp_path, trained, text, value, is_sure):
    def separator(row):
        return next(each for each in ";\t," if each in row)

    mark = separator(trained)
    lines = [mark.join("aby"), *(f"{trained}{mark}{n % 3}" for n in range(30))]
    lines[1] = lines[1].replace("3", "2")  # So that the column varies.
    data, about = exported({"name": upload("\n".join(lines)).id, "target": "y"})
    text = f"a{separator(text)}b\n{text}\n"
    served = read_file_rows(text.encode(), data, Reading())
    assert served.values[0, 0] == pytest.approx(value)
    assert any('in "a" is ambiguous' in note for note in served.notes) != is_sure
    if is_sure:
        np.testing.assert_array_equal(read(tmp_path, text, about), served.values)
    else:
        with pytest.raises(ValueError, match="in 'a', at line 2: it can be read in two ways"):
            read(tmp_path, text, about)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('x1,x2\n"1,234",2\n', "'1,234' in 'x1', at line 2: it can be read in two ways"),
        ("x1;x2\n1,5;2\n1.5;2\n", "written in two ways"),
        ("x1,x2\n\n1,2\n3 kg,4\n", "'3 kg' in 'x1', at line 4: write it as 1234.5"),
        ("x1,x2\n1,\n", "takes no blanks"),
        ("x1,x2\n1e39,2\n", "too large"),
        ("x1,x2\n1,2,3\n", "Line 2 has 3 cells"),
        ("x1,x2,x1\n1,2,3\n", "'x1' more than once"),
        ("x1,x2\n1,2\nx1,x2\n", "Line 3 repeats the header"),
        ("id,x1,x2\na,1,2\nTotal,1,2\n", "Line 3 looks like a total"),
        ('x1,x2,note\n1,2,"a\n3,4,b\n', "Line 2 has a stray quote"),
        ("x1\n1\n", "lacks 'x2'"),
        ("", "needs a header"),
    ],
)
def test_a_refusal_names_the_place(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, text, exported("xor")[1])


@pytest.mark.parametrize("pixels", [[0] * 63, [255] * 64, [-1] * 64, [None] * 64])
def test_pixels_that_the_server_refuses_are_refused(tmp_path, pixels):
    with pytest.raises(ValueError, match="64 numbers from 0 to 16"):
        read(tmp_path, json.dumps([{"pixels": pixels}]), exported("digits")[1], "rows.json")
