import numpy as np
import pytest

from mlplab.analysis.inspection import data_warnings
from tests.support.tables import as_csv, contents, houses, kinds, upload_data


def table_of(upload, **columns):
    return upload(as_csv([list(columns), *zip(*columns.values(), strict=True)]))


def warnings(table, target, **data):
    found = data_warnings(upload_data(name=table.id, target=target, **data))
    return {each.code: each.message for each in found}


def test_identifiers_and_free_text_are_left_out_with_a_note(upload):
    numbers = range(1, 101)
    table = table_of(
        upload,
        id=numbers,
        counter=numbers,
        code=[f"A{n * 7}" for n in numbers],
        remark=[f"remark number {n}" for n in numbers],
        shop_id=[n % 4 for n in numbers],
        year=[1900 + n for n in numbers],
        zip=[f"0{1000 + n % 3}" for n in numbers],
        label=[int(n > 50) for n in numbers],
    )
    assert upload_data(name=table.id, target="label").problem.columns == ("shop_id", "year", "zip")
    assert (kinds(table)["shop_id"], contents(table)["zip"][0]) == ("category", "01001")
    assert 'Left out as identifiers: "id", "counter", "code".' in table.notes
    assert 'Left out as free text: "remark".' in table.notes
    wanted = upload_data(name=table.id, target="label", kinds={"counter": "number"})
    assert "counter" in wanted.problem.columns


def test_cells_that_do_not_fit_their_column_are_named(upload):
    table = table_of(upload, mass=["12 kg", *range(29)], children=["0", "1", "3+"] * 10)
    assert (kinds(table), table.columns[0].missing) == (
        {"mass": "number", "children": "category"},
        1,
    )
    assert '"12 kg" on line 2. They count as missing' in table.notes[0]
    assert '"3+" on line 4. So it is read as categories' in table.notes[1]


def test_none_can_be_a_class(upload):
    assert contents(upload("x,illness\n1,None\nNone,Flu\n")) == {
        "x": [1, None],
        "illness": ["None", "Flu"],
    }


def test_leaks_name_their_columns(upload):
    casual, registered, other = np.random.default_rng(0).integers(500, size=(3, 200))
    total = casual + registered
    table = table_of(
        upload, casual=casual, other=other, registered=registered, total=total, busy=other > 300
    )
    assert '"casual", "registered", "total" follows' in " ".join(table.notes)
    assert '"total" follows from "casual", "registered"' in warnings(table, "total")["leak"]
    assert warnings(table, "total", drop=["casual"]) == {}
    assert '"busy" follows from "other"' in warnings(table, "busy")["leak"]


def test_a_target_that_is_merely_predictable_is_no_leak(upload):
    table = upload(as_csv(houses()))
    assert warnings(table, "price") == warnings(table, "dear") == {}


def test_a_class_of_one_row_and_blank_targets_are_named(upload):
    table = table_of(upload, x=np.arange(22) / 7, y=["a", "b"] * 10 + ["odd", ""])
    assert (table.rows, 'Only one row has "odd" in "y".' in table.notes) == (22, True)
    found = warnings(table, "y")
    assert ('"odd"' in found["rare_class"], found["blank_target"][-2:]) == (True, "1.")


@pytest.mark.parametrize(
    ("cells", "task", "labels"),
    [
        (["yes", "no"], None, "('no', 'yes')"),
        (["10", "20.0"], None, "(10, 20)"),
        (["30", "100", "20"], None, "None"),
        (["30", "100", "2.5"], "classification", "(2.5, 30, 100)"),
        (["0", "1"], "regression", "None"),
    ],
)
def test_the_task_and_the_labels(upload, cells, task, labels):
    table = table_of(upload, x=[0.5] * 3 * len(cells), y=cells * 3)
    assert repr(upload_data(name=table.id, target="y", task=task).problem.labels) == labels
