"""What is exported is run apart from mlplab, and compared with what the server says."""

import csv
import io
import json
import re
import runpy
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch
from zipfile import ZipFile

import numpy as np
import onnxruntime
import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from mlplab.exporters.shipped import rows as reader
from tests.support.specs import ACTIVATIONS, layer, linear, small
from tests.support.tables import as_csv, houses

NASTY = '"""\'; import os; os._exit(3) # {x} 价格'
EVERY_LAYER = [
    layer("periodic", columns=1),
    linear(12, init={"scheme": "he"}),
    *map(layer, ["batchnorm", "dropout", "layernorm"]),
    *(layer("residual", layers=[linear(10), layer(name)]) for name in ACTIVATIONS),
    layer("tanh", enabled=False),
]
POINTS = [{"x1": x, "x2": 1 - x} for x in (-3, 0.5, 2)]


def table_case(server, target, **train):
    rows = houses()
    rows[0][2] = NASTY
    for row in rows[1:]:
        row[6] = {"Yes": "=1+1", "No": NASTY}[row[6]]
    rows[3][1] = rows[5][2] = rows[7][4] = ""
    data = {
        "name": server.upload(as_csv(rows)).json()["id"],
        "target": target,
        "drop": ["price"] * (target != "price"),
    }
    asked = [dict(zip(rows[0], map(str, row), strict=True)) for row in rows[1:9]]
    asked[0] |= {NASTY: "unseen", "door": "NA"}
    return small(data, [layer("periodic", columns=2), linear(8), layer("relu")], **train), asked


@pytest.fixture(
    params=["every layer", "table of classes", "table of values", "images", "smoothed", "huber"]
)
def case(request, server):
    """A run that has finished, and some raw rows."""
    if request.param == "every layer":
        data = {"name": "blobs", "samples": 65, "features": ["x1", "x2^2", "x1*x2", "sin(x1)"]}
        changes = [{"epoch": 2, "lr": 0.02}, {"epoch": 4, "lr": 0.005}]
        spec = small(
            data,
            EVERY_LAYER,
            optimizer="sgd",
            momentum=0.9,
            l1=1e-4,
            clip_norm=1,
            schedule="cosine",
            lr_changes=changes,
        )
        spec, rows = spec | {"init": {"scheme": "xavier"}}, POINTS
    elif request.param == "table of classes":
        spec, rows = table_case(server, "dear", epochs=30, patience=3, monitor="accuracy")
    elif request.param == "table of values":
        spec, rows = table_case(server, "price", optimizer="adamw", schedule="step")
    elif request.param == "smoothed":
        layers = [linear(8), layer("leaky_relu", slope=0.3)]
        train = {"optimizer": "adagrad", "lr": 0.1, "label_smoothing": 0.2, "batch_size": None}
        spec, rows = small("xor", layers, **train), POINTS
    elif request.param == "huber":
        train = {"optimizer": "rmsprop", "lr": 0.001, "momentum": 0.5, "loss": "huber"}
        spec, rows = small("cones", **train), POINTS
    else:
        spec = small({"name": "mnist", "rotate": 10, "shuffle_pixels": True}, batch_size=256)
        rows = [
            {"pixels": each.tolist()}
            for each in np.random.default_rng(0).integers(0, 256, (3, 784))
        ]
        rows.append({"pixels": [each / 255 for each in rows[0]["pixels"]]})
    return server.train(spec), rows


def unpack(server, run, format, folder, **query):
    answer = server.http.get(f"/api/runs/{run['id']}/export/{format}", params=query, timeout=200)
    with ZipFile(io.BytesIO(answer.raise_for_status().content)) as archive:
        archive.extractall(folder)
        for name in archive.namelist():
            for private in (sys.prefix, str(server.home), str(Path(__file__).parents[2])):
                assert private.encode() not in archive.read(name), name


def served(server, run, rows):
    answer = server.post(f"/runs/{run['id']}/predict", {"rows": rows})
    return answer["predictions"], np.array(
        answer["probabilities"] or [[x] for x in answer["predictions"]]
    )


def test_the_pytorch_code_predicts_the_same_and_trains_the_same(server, case, tmp_path):
    run, rows = case
    unpack(server, run, "pytorch", tmp_path, rows="target" in run["spec"]["data"])
    for code in (file.read_text("utf-8") for file in tmp_path.glob("*.py")):
        assert not re.search("(from|import) mlplab", code) and "os._exit" not in code
    asked = tmp_path / ("rows.json" if "pixels" in rows[0] else "rows.csv")
    asked.write_text(
        json.dumps(rows)
        if "pixels" in rows[0]
        else as_csv([rows[0], *(row.values() for row in rows)])
    )
    # One process for both, since importing PyTorch is most of the time.
    both = "import runpy; runpy.run_path('predict.py', run_name='__main__'); import train"
    lines = subprocess.check_output(
        [sys.executable, "-c", both, asked], cwd=tmp_path, text=True
    ).splitlines()

    labels, figures = served(server, run, rows)
    predicted = list(csv.reader(lines[1 : len(rows) + 1]))
    assert np.array([row[1:] or row for row in predicted], float) == pytest.approx(
        figures, rel=1e-4, abs=1e-6
    )
    if figures.shape[1] > 1:
        assert [row[0] for row in predicted] == [str(each).replace("=", "'=") for each in labels]
    *epochs, test = (line.split() for line in lines[len(rows) + 1 :])
    curve = [
        [point["train_loss"], point["val_loss"]]
        for point in server.get(f"/runs/{run['id']}/metrics")
    ]
    assert np.array([[line[3], line[5]] for line in epochs], float) == pytest.approx(
        np.array(curve), rel=1e-3
    )
    assert float(test[3]) == pytest.approx(
        run["test"].get("accuracy") or run["test"]["rmse"], rel=1e-2
    )


def as_float(cell, column):
    if cell in ("", "NA"):
        return np.nan
    if column["kind"] == "category":
        return column["levels"].index(cell) if cell in column["levels"] else -1
    return np.datetime64(cell).astype(float) if column["kind"] == "date" else float(cell)


def test_onnx_predicts_the_same_for_any_batch_size(server, case, tmp_path):
    run, rows = case
    rows = rows[:3] if "pixels" in rows[0] else rows  # The graph takes pixels up to `white` only.
    unpack(server, run, "onnx", tmp_path)
    about = json.loads((tmp_path / "columns.json").read_text("utf-8"))
    columns = about["columns"]
    raw = [
        row.get("pixels") or [as_float(row[each["name"]], each) for each in columns] for row in rows
    ]
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    for size in (1, len(rows)):
        (answers,) = session.run(None, {"raw": np.array(raw[:size], about["precision"])})
        assert answers == pytest.approx(served(server, run, rows)[1][:size], rel=1e-4, abs=1e-5)


def test_tensorboard_and_csv_hold_the_curve(server, tmp_path):
    run = server.train(small(layers=EVERY_LAYER))
    curve = server.get(f"/runs/{run['id']}/metrics")
    unpack(server, run, "tensorboard", tmp_path)
    events = EventAccumulator(str(tmp_path), {"histograms": 0}).Reload()
    assert [each.value for each in events.Scalars("loss/val")] == pytest.approx(
        [p["val_loss"] for p in curve]
    )
    assert [each.step for each in events.Scalars("accuracy/train")] == [1, 2, 3, 4, 5]
    assert [each.step for each in events.Histograms("1.weight")] == [0, 1, 2, 3, 4, 5]
    assert any("Linear" in node.name for node in events.Graph().node)

    table = csv.DictReader(io.StringIO(server.http.get(f"/api/runs/{run['id']}/export/csv").text))
    assert [{key: float(cell) for key, cell in row.items()} for row in table] == curve


def test_what_has_no_model_says_why(server):
    paused, diverged = (
        server.start(small(), paused=True),
        server.train(small("plane", optimizer="sgd", lr=10))["id"],
    )
    for run_id, cause in ((paused, "stop it"), (diverged, "diverged")):
        answer = server.http.get(f"/api/runs/{run_id}/export/onnx")
        assert (answer.status_code, cause in answer.json()["detail"]) == (409, True)
        assert server.http.get(f"/api/runs/{run_id}/export/csv").text.startswith("epoch,")


def test_a_deleted_table_does_not_come_back_in_an_export(server, tmp_path):
    run = server.train(table_case(server, "price")[0])
    server.http.delete(f"/api/datasets/{run['spec']['data']['name']}")
    unpack(server, run, "pytorch", tmp_path)
    assert (tmp_path / "weights.pt").exists() and not (tmp_path / "data.pt").exists()
    answer = server.http.get(f"/api/runs/{run['id']}/export/pytorch?rows=true")
    assert (answer.status_code, "have been deleted" in answer.json()["detail"]) == (409, True)


def run_script(folder, name, *arguments):
    """What it prints. In this process, which has PyTorch loaded already."""
    printed = io.StringIO()
    try:
        with (
            patch.object(sys, "path", [str(folder), *sys.path]),
            patch.object(sys, "argv", [name, *map(str, arguments)]),
            redirect_stdout(printed),
        ):
            runpy.run_path(str(folder / name), run_name="__main__")
    finally:
        for file in folder.glob("*.py"):
            sys.modules.pop(file.stem, None)
    return printed.getvalue()


def predicted_by_script(folder, file):
    _, *lines = csv.reader(io.StringIO(run_script(folder, "predict.py", file)))
    return np.array([line[1:] or line for line in lines], float)


def test_no_export_holds_a_tables_rows_unless_they_are_asked_for(server, tmp_path):
    rows = [["note", "shop", "amount", "y"]]
    for n in range(200):
        shop = f"Rare{n}" if n < 30 else f"Shop{n % 2}"
        rows.append([f"Secret note {n}", shop, 731_000.25 + n, n % 3])
    run = server.train(small({"name": server.upload(as_csv(rows)).json()["id"], "target": "y"}))
    for format in ("pytorch", "onnx", "tensorboard"):
        unpack(server, run, format, tmp_path)
    held = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    amounts = [row[2] for row in rows[1:] if np.float32(row[2]).tobytes() in held]
    assert len(amounts) <= 1  # The median may be a row's own value.
    assert (b"Secret" in held, b"Rare" in held, b"731000" in held) == (False, False, False)
    assert b"Shop1" in held
    with pytest.raises(SystemExit, match="mlplab export RUN --rows"):
        run_script(tmp_path, "train.py")

    asked = [{"shop": name, "amount": 731_050} for name in ("Rare3", "Shop0", "Shop1", "New")]
    (file := tmp_path / "rows.json").write_text(json.dumps(asked))
    assert predicted_by_script(tmp_path, file) == pytest.approx(served(server, run, asked)[1])


def test_decimal_commas_do_not_make_a_point_a_thousands_mark(server, tmp_path):
    rows = [["living  area", "price"], *([f"{40 + n},5", 10 * n] for n in range(60))]
    data = {"name": server.upload(as_csv(rows, ";")).json()["id"], "target": "price"}
    run = server.train(small(data))
    unpack(server, run, "pytorch", tmp_path)
    file, expected = tmp_path / "rows.csv", served(server, run, [{"living area": 55.5}])[1]
    for text in ("living  area\n55.5\n", "living area;x\n55,5;1\n"):
        file.write_text(text, "utf-8")
        assert predicted_by_script(tmp_path, file) == pytest.approx(expected, rel=1e-4)
    file.write_text("living area\n55 m2\n")
    with pytest.raises(
        SystemExit, match=r"(?s)'55 m2' in 'living area', at line 2.*mlplab predict"
    ):
        run_script(tmp_path, "predict.py", file)


@pytest.mark.parametrize(
    ("name", "target", "is_tidy"),
    [
        ("adult-train.csv", "column 15", False),
        ("bike_hour.csv", "cnt", True),
        ("california_housing.csv", "median_house_value", True),
        ("global_super_store_orders.tsv", "Profit", True),
        ("insurance.csv", "charges", True),
        ("letter.csv", "letter", True),
        ("penguins.csv", "species", True),
        ("supermarket_sales.xlsx", "Total", False),
        ("titanic.csv", "Survived", True),
        ("water_quality_gbk.csv", "类别", False),
        ("winequality-white.csv", "quality", True),
    ],
)
def test_both_exports_match_the_server_on_real_tables(
    server, real_tables, tmp_path, name, target, is_tidy
):
    content = (real_tables / name).read_bytes()
    if not name.endswith(".xlsx"):
        content = b"".join(content.splitlines(True)[:2000])
    (file := tmp_path / name).write_bytes(content)
    data = {"name": server.upload(content).json()["id"], "target": target}
    run = server.train(small(data, epochs=1, batch_size=256))
    path = f"/api/runs/{run['id']}/predict"
    answer = server.http.post(path, files={"file": content}).json()
    figures = np.array(answer["probabilities"] or [[x] for x in answer["predictions"]])
    expected = pytest.approx(figures, rel=1e-4, abs=1e-5 * np.abs(figures).max())

    unpack(server, run, "pytorch", tmp_path)
    if not is_tidy:
        with pytest.raises(SystemExit, match="mlplab predict"):
            run_script(tmp_path, "predict.py", file)
        # The same cells, in UTF-8 and under a header.
        file.write_bytes(server.http.post(f"{path}?format=csv", files={"file": content}).content)
    assert predicted_by_script(tmp_path, file) == expected

    unpack(server, run, "onnx", tmp_path)
    about = json.loads((tmp_path / "columns.json").read_text(encoding="utf-8"))
    raw = np.array(reader.raw_values(reader.read(file, about), about), about["precision"])
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    assert session.run(None, {"raw": raw})[0] == expected
