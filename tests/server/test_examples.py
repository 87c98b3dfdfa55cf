"""Weights by hand and single examples, through a real server, the client and the commands."""

import io
import json
import re
import subprocess
import sys
from base64 import b64encode
from zipfile import ZipFile

import httpx
import pytest
import torch
from PIL import Image, ImageDraw
from pytest import approx
from torch import nn

from mlplab.client import Client
from tests.client.test_command_line import run as command
from tests.client.test_guide import blocks, execute
from tests.spec.test_weights import XOR
from tests.support import by_hand
from tests.support.server import Server, eventually
from tests.support.specs import layer, linear, small
from tests.support.tables import as_csv, houses

POINT = {"row": {"x1": 1, "x2": -2}, "target": 1}
FIRST = {"split": "val", "index": 0}


def backprop(server, run_id, question=POINT, **more):
    return server.post(f"/runs/{run_id}/backprop", question | more)


def drawing():
    image = Image.new("L", (60, 60))
    ImageDraw.Draw(image).line([(10, 10), (50, 10), (25, 55)], fill=255, width=6)
    image.save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def test_live_stored_and_left_behind_runs_give_the_same_numbers(server):
    spec = small(layers=[linear(8), layer("batchnorm"), layer("relu")], epochs=50)
    run_id = server.start(spec, paused=True, draft=True, client="tab")
    seen = [backprop(server, run_id)]
    for epoch in (1, 2):
        server.post(f"/runs/{run_id}/step")
        server.wait(run_id, "paused", epoch=epoch)
        seen.append(backprop(server, run_id))
    server.post(f"/runs/{run_id}/rate", {"lr": 0.5})
    step = backprop(server, run_id)["step"]
    assert (step["settings"]["lr"], step["has_own_state"]) == (0.5, True)

    problem = type("Problem", (), {"inputs": 2, "outputs": 1})
    model = by_hand.model_of(spec, problem).eval()
    output = model(torch.tensor([[1.0, -2.0]]))
    (loss := nn.BCEWithLogitsLoss()(output, torch.ones(1, 1))).backward()
    assert (seen[0]["output"], seen[0]["loss"]) == (approx(output[0].tolist()), approx(loss.item()))
    for name, parameter in model.named_parameters():
        torch.testing.assert_close(torch.tensor(seen[0]["gradients"][name]), parameter.grad)

    for end in (lambda: None, lambda: server.post(f"/runs/{run_id}/leave", client="tab")):
        end()
        for epoch, expected in enumerate(seen):
            found = backprop(server, run_id, epoch=epoch)
            assert found | {"step": None} == expected | {"step": None}
    assert not backprop(server, run_id)["step"]["has_own_state"]
    run = server.get(f"/runs/{run_id}")
    assert (run["status"], run["kept"]) == ("stopped", False)
    assert server.get(f"/runs/{run_id}/metrics") == server.get(
        f"/runs/{server.train(spec)['id']}/metrics", limit=2
    )


@pytest.mark.parametrize("samples", [250, 1500])
def test_a_point_is_named_by_its_place_among_the_points(server, samples):
    spec = small({"name": "blobs", "samples": samples}, epochs=1)
    run_id = server.train(spec)["id"]
    for split in ("train", "val"):
        cloud = server.post("/datasets/points", {"data": spec["data"]})[split]
        index = cloud["rows"][200]
        answer = backprop(server, run_id, {"split": split, "index": index})
        assert list(answer["cells"].values()) == approx(cloud["inputs"][200], abs=1e-4)
        assert answer["target"] == cloud["targets"][200]


@pytest.mark.parametrize(("target", "drop"), [("price", "dear"), ("dear", "price")])
def test_a_tables_row_by_its_place_or_by_its_cells(server, target, drop):
    header, *rows = houses()
    table = server.upload(as_csv([header, *rows])).json()["id"]
    run_id = server.train(small({"name": table, "target": target, "drop": [drop]}))["id"]
    named = backprop(server, run_id, FIRST)
    cells = named["cells"]
    (row,) = (
        each for each in rows if each[1] == approx(cells["area"]) and each[3] == cells["door"]
    )
    assert (cells["town"], cells["sold"]) == (row[2], str(row[4]))
    assert named["target"] == approx(row[header.index(target)])

    given = backprop(server, run_id, {"row": cells, "target": row[header.index(target)]})
    assert given["loss_parts"]["target"] == approx(named["loss_parts"]["target"], abs=1e-6)
    assert (given["output"], given["loss"]) == (named["output"], approx(named["loss"], rel=1e-3))
    predicted = server.post(f"/runs/{run_id}/predict", {"rows": [cells]})["predictions"]
    assert [given["prediction"]] == approx(predicted)

    blank = backprop(server, run_id, {"row": cells | {"area": None}, "target": named["target"]})
    assert blank["cells"]["area"] is None and None in blank["layers"][0]["input"]
    assert "median" in blank["notes"][0]


def test_pictures_and_their_many_gradients(server, tmp_path):
    run_id = server.start(small("mnist", [linear(400), layer("relu")]), paused=True, draft=True)
    (file := tmp_path / "seven.png").write_bytes(drawing())
    with Client(server.link) as lab:
        answer = lab.backprop(run_id, png=file, target=7)
        same = lab.backprop(run_id, {"pixels": answer.pixels}, 7, gradients=False)
        pixels = lab.saliency(run_id, png=file, nudge=0.1)
        assert not lab.get(run_id).kept
        fooled = lab.predict(run_id, [{"pixels": pixels.fooling.pixels}]).probabilities
    assert (same.loss, same.gradients) == (answer.loss, None)
    first = answer.layers[1]
    expected = torch.outer(torch.tensor(first.gradient), torch.tensor(first.input))
    torch.testing.assert_close(torch.tensor(answer.gradients["0.weight"]), expected)
    assert (pixels.pixels, pixels.output) == (answer.pixels, answer.output)
    assert fooled[0] == approx(pixels.fooling.probabilities, abs=1e-5)
    eventually(lambda: not list((server.home / "scratch").iterdir()))

    code, out, _ = command(server.home, "saliency", run_id, "--png", file)
    assert code == 0 and f"fooled from {pixels.fooling.size:g}" in out


def test_bad_questions_get_plain_answers(server):
    points, values, digits = (
        server.train(small(name, epochs=2))["id"] for name in ("xor", "plane", "digits")
    )
    png = b64encode(drawing()).decode()
    too_wide = server.start(small(layers=[linear(16384), *[layer("relu")] * 12]), paused=True)
    for run_id, call, question, words in [
        (points, "backprop", {"target": 1}, "name one example"),
        (points, "backprop", POINT | FIRST, "name one example"),
        (points, "backprop", {"split": "val"}, "index: is missing"),
        (points, "backprop", {"row": POINT["row"]}, "target: is missing"),
        (points, "backprop", FIRST | {"split": "test"}, "split: "),
        (points, "backprop", FIRST | {"index": 250}, "Give 0 to 249"),
        (points, "backprop", POINT | {"row": {"x1": 1}}, 'lacks "x2"'),
        (points, "backprop", POINT | {"row": {"x1": 1, "x2": "a"}}, "not a usable number"),
        (points, "backprop", POINT | {"target": 2}, "2 is not one of the labels"),
        (points, "backprop", POINT | {"target": [1]}, "is not one of the labels"),
        (points, "backprop", POINT | {"epoch": 3}, "has not reached epoch 3"),
        (points, "backprop", POINT | {"unit": {"layer": "1", "index": 0}}, "no enabled Linear"),
        (points, "backprop", POINT | {"unit": {"layer": 0, "index": 8}}, "Give 0 to 7"),
        (points, "backprop", POINT | {"unit": {"layer": 0, "index": 0, "source": 2}}, "0 to 1"),
        (points, "backprop", {"png": png, "target": 1}, "not a set of pictures"),
        (points, "saliency", FIRST, "not a set of pictures"),
        (values, "backprop", POINT | {"target": "much"}, "not a usable number"),
        (values, "backprop", POINT | {"target": float("nan")}, "not a usable number"),
        (values, "backprop", POINT | {"target": 1e30}, "too large to hold"),
        (digits, "backprop", {"row": {"pixels": [1]}, "target": 1}, "give 64 numbers"),
        (digits, "saliency", {"png": "AAAA"}, "damaged"),
        (digits, "saliency", FIRST | {"nudge": 2}, "nudge: "),
        (too_wide, "backprop", FIRST, "at most 200,000"),
    ]:
        answer = server.http.post(f"/api/runs/{run_id}/{call}", content=json.dumps(question))
        assert answer.status_code == 422 and words in answer.json()["detail"], answer.text


def test_xor_by_hand_is_stored_compared_and_exported(server, tmp_path):
    spec = XOR | {"train": {"epochs": 3}}
    run, plain = server.train(spec), server.train(spec | {"weights": None})
    assert run["spec"]["weights"] == XOR["weights"] and "weights" not in plain["spec"]
    assert run["test"]["accuracy"] == 1
    assert backprop(server, run["id"], epoch=0)["output"] == [-2]
    differences = server.get("/differences", run=[run["id"], plain["id"]])
    assert differences == [{"weights": XOR["weights"]}, {"weights": None}]
    sweep = server.sweep({"spec": spec, "vary": {"activation": ["relu", "none"]}, "seeds": 2})
    assert [group["accuracy"] > 0.9 for group in sweep["groups"]] == [True, False]

    with Client(server.link) as lab, ZipFile(io.BytesIO(lab.export(run["id"], "pytorch"))) as files:
        files.extractall(tmp_path)
    out = subprocess.check_output([sys.executable, "train.py"], cwd=tmp_path, text=True)
    curve = [point["val_loss"] for point in server.get(f"/runs/{run['id']}/metrics")]
    assert list(map(float, re.findall(r"val_loss (\S+)", out))) == approx(curve, rel=1e-4)


@pytest.mark.parametrize(
    ("weights", "code"),
    [
        ({"0.weight": [[1, 1]] * 8, "0.bias": [0] * 8, "2.weight": [[1] * 8]}, "symmetric_units"),
        ({"0.bias": [-100] * 8}, "dead_units"),
    ],
)
def test_the_doctor_cures_a_bad_start_by_hand(server, weights, code):
    run = server.train(small(epochs=30) | {"weights": weights})
    finding = server.get(f"/runs/{run['id']}/diagnosis")["findings"][0]
    assert finding["code"] == code and "set by hand" in finding["cure"]
    assert server.train(finding["fix"])["test"]["accuracy"] > 0.9 > run["test"]["accuracy"]


def test_the_manuals_example_and_the_command(server, tmp_path):
    example = blocks("docs/backpropagation.md", "python")
    *printed, last = execute([sys.executable, "-c", example], server, tmp_path).splitlines()
    assert printed == re.findall(r"  # (.*)", example) and last.startswith("fooled from 0.")

    run_id = server.train(XOR | {"train": {"epochs": 1}})["id"]
    asked = ("backprop", run_id, "--row", '{"x1": 1, "x2": -2}', "--target", 1, "--epoch", 0)
    code, out, _ = command(server.home, *asked, "--unit", 0)
    assert code == 0 and "[32, 2] → [32, 4]" in out and "Unit 0 of output: sum -2," in out
    assert json.loads(command(server.home, *asked, "--json")[1]) == backprop(
        server, run_id, epoch=0
    )


def test_a_member_looks_only_into_their_own_runs_and_rows_that_are_still_there(tmp_path):
    with Server(tmp_path, "--token", "owner") as school:
        link = eventually(lambda: re.findall(r"http://\S+", school.output())[1:])[0]
        one, other = (
            httpx.Client(base_url=f"{school.url}/api", trust_env=False, timeout=120) for _ in "ab"
        )
        with one, other:
            one.get(link), other.get(link)
            table = one.post("/datasets", files={"file": as_csv(houses()).encode()}).json()["id"]
            for data, call in (
                ("digits", "saliency"),
                ({"name": table, "target": "price"}, "backprop"),
            ):
                run = one.post("/runs", json=small(data), params={"paused": True}).json()
                path = f"/runs/{run['id']}/{call}"
                assert other.post(path, json=FIRST).status_code == 404
                answer = one.post(path, json=FIRST).raise_for_status().json()
            one.delete(f"/datasets/{table}").raise_for_status()
            assert one.post(path, json=FIRST).status_code == 409
            assert one.post(path, json={"row": answer["cells"], "target": 1}).status_code == 200
