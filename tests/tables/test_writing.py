import csv
import io
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlplab.spec.tables import Reading
from mlplab.tables.formulas import guarded, unguarded
from mlplab.tables.rows import PredictedRows
from mlplab.tables.to_predict import read_file_rows
from mlplab.tables.with_predictions import with_predictions
from mlplab.tables.writing import write_csv
from tests.support.tables import as_csv, upload_data

texts = st.text("a=+-@＝;,\t\r\n \"'\xa0\x00", max_size=6).map(lambda text: f"{text}f()")


def formulas(content):
    """The cells that a spreadsheet would run, whichever separator it splits on."""
    text = content.decode("utf-8-sig")
    return [
        cell
        for separator in ",;\t"
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        for cell in row
        if re.match(r"[\s\0]*[=+\-@＝]", cell)
    ]


@settings(max_examples=300)
@given(cells=st.lists(texts, min_size=1, max_size=3), separator=st.sampled_from(",;\t"))
def test_no_text_becomes_a_formula(cells, separator):
    assert formulas(write_csv([cells], Reading(separator=separator))) == []
    assert [unguarded(guarded(cell)) for cell in cells] == list(map(unguarded, cells))


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("\n=1+1", "\n'=1+1"),
        ("a;=1+1", "a;'=1+1"),
        ("-1+1", "'-1+1"),
        ("-$E5", "'-$E5"),
        ("-5\n=1", "'-5\n'=1"),
        *((same, same) for same in ("-$525.19", "-1.234,5 €", "+5%", "-1e-3", "a-b", "a@b.c")),
    ],
)
def test_formulas_are_guarded_and_amounts_are_not(text, written):
    assert guarded(text) == written


@pytest.mark.parametrize("separator", ",;\t")
def test_a_download_runs_nothing_and_reads_as_its_original(upload, separator):
    amounts = ["-$525.19", "-5 USD", "-US$7.5", "--", "12.5", "－3"]
    kinds = ["=f()", "a;=f()", "-a", "-A", "'@f()", "a,\n+f()"]
    rows = [[f"x{n % 2}", amounts[n % 6], kinds[n // 6], n % 4] for n in range(36)]
    original = as_csv([["x", "+/-", "b;=c", "y"], *rows], separator).encode()
    data = upload_data(name=upload(original).id, target="y", task="classification")
    labels = ("\n=f()", "a;=f()")
    answer = PredictedRows(
        predictions=list(labels * 18), probabilities=[[0.5, 0.5]] * 36, labels=labels, notes=[]
    )
    download, suffix = with_predictions(original, data, Reading(), answer)
    assert suffix == ("tsv" if separator == "\t" else "csv")
    assert {cell[:8] for cell in formulas(download)} == {"-$525.19"}

    before, after = (read_file_rows(each, data, Reading()).values for each in (original, download))
    np.testing.assert_array_equal(after, before)
    assert (after[0, 1], len(set(after[:, 2]))) == (np.float32(-525.19), 6)
