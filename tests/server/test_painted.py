"""Painted points have an output for each class that was painted, and for no other."""

import io
import json
import zipfile

import pytest

from tests.support.specs import small

ROWS = {"rows": [{"x1": x1, "x2": 0} for x1 in (-4, 0, 4)]}


def stripes(labels, points=60):
    dots = [[4 * (n % 3 - 1), round(10 * n / points - 5, 3), labels[n % 3]] for n in range(points)]
    return {"name": "drawn", "points": dots}


@pytest.mark.parametrize(("painted", "outputs"), [([5, 0, 2], 3), ([4, 4, 2], 1)])
def test_the_painted_classes_are_the_labels_everywhere(server, painted, outputs):
    spec, labels = small(stripes(painted), epochs=60, lr=0.05), sorted(set(painted))
    assert server.post("/inspect", spec)["layers"][-1]["outputs"] == outputs
    path = f"/runs/{server.train(spec)['id']}"

    answer = server.post(f"{path}/predict", ROWS)
    assert (answer["predictions"], answer["labels"]) == (painted, labels)
    assert server.get(f"{path}/view", show="confusion")["result"]["labels"] == labels
    assert set(server.get(f"{path}/view", show="examples")["result"]["actual"]) == set(labels)
    export = zipfile.ZipFile(io.BytesIO(server.http.get(f"/api{path}/export/pytorch").content))
    assert json.loads(export.read("columns.json"))["labels"] == labels


@pytest.mark.parametrize("label", [0, 3])
def test_one_class_is_refused_with_the_way_out(server, label):
    answer = server.http.post("/api/runs", json=small(stripes([label] * 3)))
    assert answer.status_code == 422
    assert "second colour" in answer.json()["detail"]


def test_every_painted_point_comes_back_with_its_class(server):
    data = stripes([5, 0, 2], points=1200) | {"val_fraction": 0.05}
    points = server.post("/datasets/points", {"data": data})
    clouds = [points[split] for split in ("train", "val", "test")]
    assert [len(cloud["targets"]) for cloud in clouds] == [1020, 60, 120]
    dots = [
        [*inputs, label]
        for cloud in clouds
        for inputs, label in zip(cloud["inputs"], cloud["targets"], strict=True)
    ]
    assert (sorted(dots), points["labels"]) == (sorted(data["points"]), [0, 2, 5])
