import base64
import io
import json

import numpy as np
import pytest
from PIL import Image
from sklearn.datasets import load_digits, load_iris

from tests.support.specs import layer, linear, small

CORNERS = [{"x1": 3, "x2": 3}, {"x2": 3, "x1": -3}]


@pytest.fixture(scope="module")
def xor(shared_server):
    return shared_server.train(small(layers=[linear(16), layer("relu")], epochs=60))["id"]


@pytest.fixture(scope="module")
def digits(shared_server):
    return shared_server.train(small("digits", [linear(32), layer("relu")], epochs=15))["id"]


def predict(server, run_id, rows):
    return server.post(f"/runs/{run_id}/predict", {"rows": rows})


def send(server, run_id, content):
    return server.http.post(f"/api/runs/{run_id}/predict", files={"file": content})


def test_columns_match_by_name_and_labels_are_as_written(server, xor):
    answer = predict(server, xor, [{**row, "note": "?"} for row in CORNERS])
    assert repr(answer["predictions"]) == "[1, 0]"
    assert np.array(answer["probabilities"]) == pytest.approx(np.array([[0, 1], [1, 0]]), abs=0.05)
    assert answer["notes"] == ['Not used by this model: "note".']


def test_a_real_table_takes_its_own_units_and_gives_its_own_labels(server):
    iris, run = load_iris(), server.train(small("iris", epochs=60))
    rows = [dict(zip(iris.feature_names, row, strict=True)) for row in iris.data[::50].tolist()]
    assert predict(server, run["id"], rows)["predictions"] == list(iris.target_names)


def test_features_are_derived_inside(server):
    run = server.train(small({"name": "parabola", "features": ["x1^2"]}, [], epochs=100, lr=0.05))
    answer = predict(server, run["id"], [{"x1": 1.5}])
    assert (answer["predictions"], answer["probabilities"]) == (
        [pytest.approx(2.25, abs=0.02)],
        None,
    )


def test_one_row_of_a_run_that_is_still_training(server):
    spec = small(layers=[linear(8), layer("batchnorm"), layer("relu")], epochs=None)
    run_id = server.start(spec, pace=15)  # Past epoch 200, this small network changes its mind.
    server.wait(run_id, "running", epoch=30)
    assert predict(server, run_id, CORNERS[:1])["predictions"] == [1]


def test_a_csv_file(server, xor):
    answer = send(server, xor, "\ufeffx2, x1\r\n3,3\r\n\r\n3, -3\r\n".encode())
    note = {"code": "skipped-empty-rows", "values": {"count": 1}}
    note["text"] = "Empty rows were skipped: 1."
    notes = {"notes": [note["text"]], "notes_coded": [note]}
    assert answer.json() == predict(server, xor, CORNERS) | notes
    assert '"x1" 2 times' in send(server, xor, b"x1,x2,x1\n1,2,3\n").json()["detail"]
    assert "line 2" in send(server, xor, b"x1,x2\n1,2,3\n").json()["detail"]


def test_pixels_flat_or_square_in_either_range_or_as_a_png(server, digits):
    picture = load_digits().images[3]
    forms = [picture.flatten(), picture, picture / 16]
    answer = predict(server, digits, [{"pixels": form.tolist()} for form in forms])
    assert (answer["predictions"], len(answer["notes"])) == ([3, 3, 3], 1)

    file = io.BytesIO()
    Image.fromarray(np.uint8(255 - picture * 15)).resize((160, 160)).save(file, "PNG")
    assert send(server, digits, file.getvalue()).json()["predictions"] == [3]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"row": []}, 'Did you mean "rows"?'),
        ({"rows": []}, "has 0 rows"),
        ({"rows": [[1, 2]]}, "rows[0]: should be an object"),
        ({"rows": [CORNERS[0], {"x1": 1}]}, 'rows[1]: lacks "x2"'),
        ({"rows": [{"x1": "a", "x2": 1}]}, 'rows[0].x1: "a" is not a usable number'),
        ({"rows": [{"x1": json.loads("[" * 600 + "]" * 600), "x2": 1}]}, "rows[0].x1: a list"),
        ({"rows": [{"x1": 1, "x2": None}]}, "rows[0].x2: null"),
        ({"rows": [{"x1": 1e300, "x2": 1}]}, "rows[0].x1: 1e+300"),
    ],
)
def test_bad_rows(server, xor, body, message):
    response = server.http.post(f"/api/runs/{xor}/predict", json=body)
    assert (response.status_code, message in response.json()["detail"]) == (422, True)


@pytest.mark.parametrize(("pixels", "message"), [([0] * 63, "64 numbers"), ([255] * 64, "to 16")])
def test_bad_pixels(server, digits, pixels, message):
    response = server.http.post(f"/api/runs/{digits}/predict", json={"rows": [{"pixels": pixels}]})
    assert (response.status_code, message in response.json()["detail"]) == (422, True)


def test_the_surface_is_the_prediction_with_x2_pointing_up(server):
    run_id = server.train(small("plane", [], epochs=30))["id"]
    view = server.get(f"/runs/{run_id}/view")["result"]
    cells = np.frombuffer(base64.b64decode(view["cells"]), np.uint8).reshape(view["side"], -1)
    steps = np.linspace(-6, 6, view["side"])
    (value,) = predict(server, run_id, [{"x1": steps[20], "x2": -steps[5]}])["predictions"]
    assert cells[5, 20] / 127.5 - 1 == pytest.approx(value, abs=0.005)
