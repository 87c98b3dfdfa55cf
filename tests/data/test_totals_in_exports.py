"""The factor that corrects a skewed target's total is in all that a run gives out."""

import subprocess
import sys

import numpy as np
import onnxruntime
import pytest

from tests.exporters.test_exports import unpack
from tests.support.rare import spec_for


def test_predictions_scores_and_exports_agree(server, tmp_path):
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, 900).round(3)
    y = np.exp(5 + 2 * x + rng.normal(0, 1.2, 900)).round(2)
    run = server.train(spec_for(server, [["x", "y"], *zip(x, y, strict=True)]))
    path, rows = f"/runs/{run['id']}", [{"x": each} for each in x.tolist()]
    served = server.post(f"{path}/predict", {"rows": rows})["predictions"]
    assert sum(served) == pytest.approx(y.sum(), rel=0.15)
    rmse = run["test"]["rmse"]
    assert server.get(f"{path}/report")["score"]["value"] == pytest.approx(rmse, rel=1e-4)

    unpack(server, run, "pytorch", tmp_path, rows=True)
    (tmp_path / "rows.csv").write_text(f"x\n{x[0]}\n")
    both = "import runpy; runpy.run_path('predict.py', run_name='__main__'); import train"
    said = subprocess.check_output([sys.executable, "-c", both, "rows.csv"], cwd=tmp_path).split()
    assert [float(said[1]), float(said[-1])] == pytest.approx([served[0], rmse], rel=1e-3)

    unpack(server, run, "onnx", tmp_path)
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    (values,) = session.run(None, {session.get_inputs()[0].name: np.float32(x[:, None])})
    assert values[:, 0] == pytest.approx(served, rel=1e-4)
