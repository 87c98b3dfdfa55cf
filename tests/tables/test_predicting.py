"""Rows to predict are read as the training table was."""

import csv
import io
import json
from datetime import date, datetime, time

import numpy as np
import pytest

from mlplab.errors import BadInputError
from mlplab.spec.tables import Reading
from mlplab.tables.rows import PredictedRows
from mlplab.tables.to_predict import read_file_rows, read_json_rows
from mlplab.tables.understood import understand
from mlplab.tables.with_predictions import with_predictions
from tests.support.tables import as_csv, upload_data, xlsx

HEADER = ["name", "living area", "fee", "sold", "pool"]
HISTORY = [
    [*HEADER, "price"],
    *(
        [f"H{n}", 40.5 + n, 900 + 50 * n, date(2021, 3, n), ["Yes", "No"][n % 2], n * n]
        for n in range(1, 21)
    ),
]
NEW = ["H30", 50, 1000, "2021-03-04", "No"]
RAW = [50, 1000, 18690, 0]


@pytest.fixture
def model(upload):
    def train(content, **reading):
        return upload_data(name=upload(content, **reading).id, target="price")

    return train


@pytest.fixture
def data(model):
    return model(as_csv(HISTORY))


def read(content, data, **reading):
    content = content.encode() if isinstance(content, str) else content
    rows = read_file_rows(content, data, Reading(**reading))
    return rows.values.tolist(), list(map(str, rows.notes))


def typed(**fields):
    return json.dumps({"rows": [dict(zip(HEADER, NEW, strict=True)) | fields]}).encode()


def download(content, data):
    count = len(read(content, data)[0])
    answer = PredictedRows([1.5] * count, None, None, [])
    written, _ = with_predictions(content, data, Reading(), answer)
    return list(csv.reader(io.StringIO(written.decode("utf-8-sig"))))


def test_the_trained_sheet_is_read_unless_another_is_asked_for(model):
    book = xlsx(January=HISTORY[:9], February=HISTORY, New=[HEADER, NEW])
    data = model(book, sheet="February")
    values, notes = read(book, data)
    assert (len(values), 'The sheet "February" was read' in notes[0]) == (20, True)
    assert read(book, data, sheet="New")[0] == [RAW]


def test_without_the_trained_sheet_one_with_the_columns_is_found(data):
    book = xlsx(Cover=[["by", "me"], ["on", "Monday"]], Rows=[HEADER, NEW])
    assert read(book, data)[0] == [RAW]
    with pytest.raises(BadInputError, match='lacks "living area"'):
        read(book, data, sheet="Cover")
    assert understand(book, data, Reading(sheet="Cover")).sheets == ["Cover", "Rows"]


def test_a_separator_and_rows_to_skip_that_had_to_be_given_hold(model):
    above = "a:b:c:d:e:f\n" * 40
    data = model(above + as_csv(HISTORY, ":"), separator=":", skip_rows=40)
    assert read(as_csv([HEADER, NEW], ":"), data)[0] == [RAW]
    assert len(read(above + as_csv(HISTORY, ":"), data)[0]) == 20


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8"])
def test_a_few_letters_are_read_in_the_trained_encoding(model, encoding):
    rows = [["x", "pool", "price"], *([n, ["да", "нет"][n % 2], n * n] for n in range(20))]
    data = model(as_csv(rows).encode("cp1251"), encoding="cp1251")
    assert read("x,pool\n5,да\n".encode(encoding), data)[0][0][-1] == 0


@pytest.mark.parametrize("name", ["LIVING AREA", "Living_Area", "ｌｉｖｉｎｇ area"])
def test_a_name_matches_however_it_is_spelt_and_comes_back_so(data, name):
    content = as_csv([["name", name, "FEE", "Sold", "pool"], NEW]).encode()
    assert read(content, data) == ([RAW], ['Not used by this model: "name".'])
    assert download(content, data)[0][:3] == ["name", name, "FEE"]


def test_names_that_differ_in_case_alone_are_not_mixed_up(model):
    data = model(as_csv([["t", "T", "price"], *([n / 2, 300 - n, n * n] for n in range(20))]))
    assert read("T,t\n290,2.5\n", data)[0] == [[2.5, 290]]
    with pytest.raises(BadInputError, match='lacks "T"'):
        read("t,u\n2.5,1\n", data)


def test_serial_numbers_are_dates(data):
    assert read(xlsx(Rows=[HEADER, [*NEW[:3], 44259, "No"]]), data)[0] == [RAW]
    assert read_json_rows(typed(sold=44259), data).values.tolist() == [RAW]


@pytest.mark.parametrize("first", [["H1", "", "#N/A", "#N/A", "No"], ["H1", "#REF!", "?", "", ""]])
@pytest.mark.parametrize("last", [["H9"], ["Rose Cottage", "", "", "", ""]])
def test_no_row_is_dropped(data, first, last):
    rows = [first, NEW, NEW, NEW, last]
    back = download(as_csv([HEADER, *rows]).encode(), data)
    assert [row[0] for row in back[1:]] == [row[0] for row in rows]
    assert back[1] == [*first, "1.5"]


def test_a_row_of_units_is_not_predicted(data):
    assert read(as_csv([HEADER, ["-", "-", "$", "-", "-"], NEW]), data)[0] == [RAW]


def test_a_workbook_comes_back_as_it_is_shown(data):
    rows = [[*HEADER, "at", "code"], [*NEW[:3], datetime(2021, 3, 4), "No", time(12, 30), "007"]]
    assert download(xlsx(Rows=rows), data)[1] == [*map(str, NEW), "12:30", "007", "1.5"]


@pytest.mark.parametrize("other", ["50", "50,5", "50.5", "1.234,5"])
@pytest.mark.parametrize(("separator", "fee"), [(",", 1500), (";", 1.5)])
def test_a_field_is_read_alone(model, separator, fee, other):
    table = as_csv(HISTORY, separator)
    data = model(table.replace(".", ",") if separator == ";" else table)
    content = typed(**{"fee": "1,500", "living area": other})
    assert read_json_rows(content, data).values[0, 1] == fee
    assert understand(content, data, None).first_row["fee"] == fee


def test_a_doubt_in_a_field_says_what_to_write(model):
    data = model(as_csv([["x", "price"], *([n, n * n] for n in range(20))], "\t"))
    note = read_json_rows(b'{"rows": [{"x": "1,400"}]}', data).notes[0]
    assert ("as in 1400" in note, "choose" in note) == (True, False)


def test_what_was_understood(data):
    content = typed(**{"living area": "big", "fee": "", "sold": "4 March 2021", "pool": "NO"})
    assert understand(content, data, None).first_row == {
        "fee": None,
        "sold": "2021-03-04",
        "pool": "No",
    }
    assert "pool" not in understand(typed(pool="maybe"), data, None).first_row


def test_a_value_outside_the_training_range_is_named(data):
    edges = [["a", 41.5, 950, "2021-03-01", "No"], ["b", 60.5, "", "2021-03-20", "No"]]
    assert not any("range" in note for note in read(as_csv([HEADER, *edges]), data)[1])
    notes = read_json_rows(typed(**{"living area": 1000, "sold": "2021-02-01"}), data).notes
    area, sold = (str(note) for note in notes if "range" in str(note))
    assert all(part in area for part in ('"living area"', "41.5 to 60.5", "1000"))
    assert all(part in sold for part in ('"sold"', "2021-03-01 to 2021-03-20", "2021-02-01"))


def test_many_columns_out_of_range_make_few_notes(model):
    names = [f"c{at}" for at in range(30)]
    data = model(as_csv([[*names, "price"], *np.random.default_rng(0).random((20, 31)).tolist()]))
    notes = read(as_csv([names, range(10, 310, 10)]), data)[1]
    assert (len(notes), '"c0"' in notes[-1]) == (11, True)
