import io
import json

import numpy as np
import pytest
from typer.main import get_command
from xlsxwriter import Workbook

from mlplab.cli import app
from mlplab.client import Client
from mlplab.errors import BadInputError
from mlplab.spec.tables import Reading
from tests.client.test_command_line import run, spec_file
from tests.support.rare import screening, spec_for
from tests.support.specs import small
from tests.support.tables import as_csv


def test_train_tells_of_a_rare_class_and_its_threshold_can_be_moved(server, tmp_path):
    code, out, _ = run(server.home, "train", spec_file(tmp_path, spec_for(server, screening())))
    assert code == 0
    for words in ("test average precision: 0.", "chosen on the validation", "rare class ill"):
        assert words in out
    run_id = out.split()[1].removesuffix(":")
    assert run(server.home, "threshold", run_id, "0")[:2] == (0, "0.0\n")
    (tmp_path / "rows.json").write_text(json.dumps([{"a": -2, "b": 0}]))
    assert run(server.home, "predict", run_id, tmp_path / "rows.json")[1].split() == ["ill"]
    with Client(home=server.home) as lab:
        assert lab.report(run_id).two_classes.recall == 1
        assert lab.set_threshold(run_id, 0.5).threshold == 0.5
        with pytest.raises(BadInputError, match="threshold"):
            lab.set_threshold(run_id, 2)


def test_train_names_a_leak_beside_the_score(server, tmp_path):
    numbers = np.random.default_rng(0).normal(size=(200, 2)).round(3).tolist()
    table = tmp_path / "table.csv"
    table.write_text(as_csv([["a", "twice", "y"], *([a, 2 * y, y] for a, y in numbers)]))
    code, out, _ = run(server.home, "train", "--data", table, "--target", "y")
    *_, score, leak = out.splitlines()
    assert (code, score.startswith("test r2"), '"twice"' in leak) == (0, True, True)


@pytest.mark.parametrize("command", ["train", "predict"])
def test_every_reading_option_is_offered(command):
    assert set(Reading.model_fields) <= {
        each.name for each in get_command(app).commands[command].params
    }


def test_predict_takes_the_reading_options(server, tmp_path):
    trained, book = server.train(small()), tmp_path / "book.xlsx"
    with Workbook(book) as workbook:
        for name, rows in [("old", 2), ("new", 3)]:
            sheet = workbook.add_worksheet(name)
            for at, row in enumerate([["x1", "x2"], *([n, -n] for n in range(rows))]):
                sheet.write_row(at, 0, row)
    code, out, _ = run(server.home, "predict", trained["id"], book, "--sheet", "new")
    assert (code, len(io.StringIO(out).readlines())) == (0, 4)
    with Client(home=server.home) as lab:
        assert len(lab.predict(trained["id"], book, sheet="new").predictions) == 3
        with pytest.raises(BadInputError, match="sheet"):
            lab.predict(trained["id"], [{"x1": 0, "x2": 0}], sheet="new")
