"""A table's preparation, from the upload to the exports."""

import json
from datetime import datetime, timedelta

import numpy as np
import onnxruntime
import pytest

from tests.exporters.test_exports import predicted_by_script, run_script, unpack
from tests.support.specs import layer, linear, small
from tests.support.tables import as_csv

START = datetime(2024, 3, 1, 23, 58)


@pytest.mark.parametrize(("version", "precision"), [(1, "float32"), (2, "float64")])
def test_exports_prepare_tails_and_times_as_the_server_does(server, tmp_path, version, precision):
    amounts = np.random.default_rng(0).lognormal(3, 2, 300).round(2).tolist()
    rows = [[START + timedelta(seconds=n), x, x * (1 + n)] for n, x in enumerate(amounts)]
    table = server.upload(as_csv([["at", "amount", "fee"], *rows])).json()["id"]
    data = {"name": table, "target": "fee", "version": version}
    run = server.train(small(data, [linear(8, bias=False), layer("batchnorm"), layer("relu")]))
    assert run["warning"] is None

    cases = [
        (START + timedelta(seconds=n), x) for n, x in [(10, 9), (15, 9), (119, 1e5), (9, None)]
    ]
    asked = [{"at": str(at), "amount": x} for at, x in cases]
    served = server.post(f"/runs/{run['id']}/predict", {"rows": asked})["predictions"]
    assert (served[0] != served[1]) == (version == 2)
    expected = pytest.approx(served, rel=1e-3)

    unpack(server, run, "onnx", tmp_path)
    assert json.loads((tmp_path / "columns.json").read_text("utf-8"))["precision"] == precision
    raw = np.array([[(at - datetime(1970, 1, 1)) / timedelta(1), x] for at, x in cases], precision)
    (values,) = onnxruntime.InferenceSession(tmp_path / "model.onnx").run(None, {"raw": raw})
    assert values[:, 0].tolist() == expected

    unpack(server, run, "pytorch", tmp_path, rows=True)
    (file := tmp_path / "rows.json").write_text(json.dumps(asked))
    assert predicted_by_script(tmp_path, file)[:, 0].tolist() == expected
    rmse = float(run_script(tmp_path, "train.py").split()[-1])
    assert rmse == pytest.approx(run["test"]["rmse"], rel=1e-3)


def test_the_task_of_whole_numbers_is_called_a_guess(server):
    rows = [["x", "grade", "count"], *([n / 7, n % 3 + 1, n * n % 997] for n in range(200))]
    table = server.upload(as_csv(rows)).json()["id"]

    def suggested(**choices):
        spec = server.post("/suggest", {"data": {"name": table, **choices}})
        warnings = server.post("/inspect", spec)["warnings"]
        return spec, [each for each in warnings if each["code"] == "task_guessed"]

    spec, guesses = suggested(target="grade")
    assert spec["warnings"] == guesses
    assert [each["path"] for each in guesses] == [["data", "task"]]
    assert "warnings" not in server.train(spec)["spec"]
    settled = [{"target": "grade", "task": task} for task in ("regression", "classification")]
    for choices in (*settled, {"target": "count"}, {"target": "x"}):
        spec, guesses = suggested(**choices)
        assert ("warnings" in spec, guesses) == (False, [])
