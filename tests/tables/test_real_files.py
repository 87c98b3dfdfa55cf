"""Public tables, each held against what a plain CSV reader finds in it."""

import csv
import json
from datetime import datetime, timedelta

import pytest

from tests.support.tables import contents, kinds, upload_data

# Rows, whether it has a header, and the kind of each column by its first letter.
FILES = {
    "auto_imports.csv": (201, False, "nncccccccnnnnnccncnnnnnnnn"),
    "glass.csv": (214, False, "n" * 10),
    "ionosphere.csv": (351, False, "n" * 34 + "c"),
    "mammography.csv": (11_183, False, "n" * 7),
    "oil-spill.csv": (937, False, "n" * 50),
    "pima-indians-diabetes.csv": (768, False, "n" * 9),
    "pollution.csv": (43_824, True, "innnnnnnncnnn"),
    "taxis.csv": (6433, True, "ddnnnnnncccccc"),
    "winequality-red.csv": (1599, False, "n" * 12),
    "wisc_bc_data.csv": (569, True, "ic" + "n" * 30),
}
MEANING = {
    "number": lambda cell: float(cell.strip("'")),
    "date": lambda cell: (datetime.fromisoformat(cell) - datetime(1970, 1, 1)) / timedelta(1),
    "category": str,
}


def manifest(folder):
    return {each["file"]: each for each in json.loads((folder / "manifest.json").read_bytes())}


def test_every_file_is_listed(more_tables):
    assert set(FILES) == set(manifest(more_tables))


@pytest.mark.parametrize("file", FILES)
def test_every_cell_and_the_task(upload, more_tables, file):
    count, has_header, letters = FILES[file]
    table = upload((more_tables / file).read_bytes())
    rows = list(filter(None, csv.reader((more_tables / file).read_text("utf-8").splitlines())))
    if has_header:
        assert list(kinds(table)) == rows.pop(0)
    assert (table.rows, "".join(kind[0] for kind in kinds(table).values())) == (count, letters)
    assert table.doubts == ([] if has_header else ["header"])

    read = contents(table)
    for column, cells in zip(table.columns, zip(*rows, strict=True), strict=True):
        if meaning := MEANING.get(column.kind):
            meant = [None if cell in ("", "?", "NA") else meaning(cell) for cell in cells]
            assert read[column.name] == pytest.approx(meant, abs=1e-9), column.name

    about = manifest(more_tables)[file]
    target = about["target"] if has_header else table.likely_target
    assert has_header or target == table.columns[-1].name
    task = "regression" if about["task"] == "regression" else "classification"
    labels = upload_data(name=table.id, target=target, task=task).problem.labels
    assert len(labels or ()) == {"regression": 0, "binary": 2, "multiclass": 6}[about["task"]]
