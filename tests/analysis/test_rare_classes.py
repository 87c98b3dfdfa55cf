"""The threshold, the report and the doctor where a class is rare, and what they say of leaks."""

import csv
import io
import json
import subprocess
import sys
from zipfile import ZipFile

import numpy as np
import onnxruntime
import pytest
import torch

from mlplab.engine.model import is_second
from mlplab.schemas.run import Run
from mlplab.views.rare_classes import best_threshold
from tests.support.rare import screening, spec_for
from tests.support.specs import linear, small
from tests.support.tables import as_csv

ROWS = [{"a": a / 4, "b": 0} for a in range(-8, 20)]


def patch(server, run, **changes):
    return server.http.patch(f"/api/runs/{run['id']}", json=changes)


def ask(server, run, what, **query):
    return server.get(f"/runs/{run['id']}/{what}", **query)


def predict(server, run):
    return server.post(f"/runs/{run['id']}/predict", {"rows": ROWS})


def at(threshold, answer):
    return [answer["labels"][second >= threshold] for _, second in answer["probabilities"]]


def test_the_best_threshold_is_the_same_cut_whichever_label_is_rare():
    chances = torch.tensor([0.01, 0.02, 0.05, 0.1, 0.2, 0.2, 0.3, 0.4], dtype=torch.float64)
    actual = torch.tensor([0, 0, 0, 0, 1, 0, 1, 1])
    assert best_threshold(chances, actual, 1) == pytest.approx(0.15)
    assert best_threshold(1 - chances, 1 - actual, 0) == pytest.approx(0.85)
    assert best_threshold(chances, 0 * actual, 1) is None
    assert best_threshold(0 * chances, actual, 1) is None


def test_one_lucky_row_at_the_top_does_not_set_the_threshold():
    actual = torch.tensor([1, 0, 0, 0, 0, 1, 0, 0])
    assert best_threshold(torch.arange(8, 0, -1) / 10, actual, 1) == pytest.approx(0.65)


def test_the_threshold_itself_is_enough_but_an_even_tie_goes_to_the_first_class():
    answers = np.array([[0.75, 0.25], [0.5, 0.5]])
    assert is_second(answers, 0.25).tolist() == [True, True]
    assert is_second(answers, 0.5).tolist() == [False, False]


def test_a_run_that_was_stored_without_a_threshold_has_the_even_one():
    for data, threshold in [("xor", 0.5), ("blobs", None), ("plane", None)]:
        assert Run.model_validate({"spec": small(data), "parameters": 1}).threshold == threshold


@pytest.mark.parametrize("labels", [("clear", "ill"), ("normal", "faulty")])
def test_a_rare_class_gets_a_threshold_a_fitting_score_and_a_word(server, labels):
    run = server.train(spec_for(server, screening(labels)))
    threshold, rare = run["threshold"], labels[1]
    assert (run["rare_labels"], run["chosen_threshold"]) == ([rare], threshold)
    assert threshold < 0.45 if rare == "ill" else threshold > 0.55

    report = ask(server, run, "report")
    score, constant, two = report["score"], report["baselines"][0], report["two_classes"]
    assert (report["measure"], constant["verdict"]) == ("average_precision", "better")
    assert constant["score"]["value"] == pytest.approx(0.05, abs=0.01)
    assert 0.1 < score["low"] < score["value"] < score["high"] < 0.9
    step, val, test = two["thresholds"].index(threshold), two["validation"], two["test"]
    assert (two["positive"], two["recall"]) == (rare, test["found"][step] / test["positives"])
    assert two["recall"] > test["found"][two["thresholds"].index(0.5)] / test["positives"]
    called = np.add(val["found"], val["false_alarms"])
    f1 = 2 * np.array(val["found"]) / (called + val["positives"])
    assert f1[step] == f1[called >= val["positives"]].max()
    assert sum(each["rows"] for each in test["calibration"]) == report["test_rows"]

    confusion = ask(server, run, "view", show="confusion")["result"]
    place = confusion["labels"].index(rare)
    assert confusion["counts"][place][place] == val["found"][step]
    assert confusion["counts"][1 - place][place] == val["false_alarms"][step]
    remark = ask(server, run, "diagnosis")["remark"]
    assert f'"{rare}"' in remark and f"{val['found'][step]} of the {val['positives']}" in remark
    assert "say nothing" not in remark


def test_most_calcifications_are_found_in_real_mammograms(server, more_tables):
    content = (more_tables / "mammography.csv").read_bytes()
    table = server.upload(content).json()
    data = {"name": table["id"], "target": table["columns"][-1]["name"]}
    report = ask(server, server.train(server.post("/suggest", {"data": data})), "report")
    assert (report["test_rows"], report["baselines"][0]["verdict"]) == (1118, "better")
    assert min(report["two_classes"]["precision"], report["two_classes"]["recall"]) > 0.5


def test_predictions_and_exports_follow_the_threshold(server, tmp_path):
    run = server.train(spec_for(server, screening()))
    chosen = predict(server, run)
    assert chosen["predictions"] == at(run["threshold"], chosen) != at(0.5, chosen)
    assert patch(server, run, threshold=0.03).json()["test"] == run["test"]
    expected = at(0.03, chosen)
    assert predict(server, run)["predictions"] == expected != chosen["predictions"]
    assert ask(server, run, "report")["two_classes"]["threshold"] == 0.03

    path, table = f"/api/runs/{run['id']}", as_csv([["a", "b"], *map(dict.values, ROWS)])
    sent = server.http.post(f"{path}/predict?format=csv", files={"file": ("new.csv", table)})
    assert [row["predicted y"] for row in csv.DictReader(io.StringIO(sent.text))] == expected

    for format in ("pytorch", "onnx"):
        content = server.http.get(f"{path}/export/{format}").content
        ZipFile(io.BytesIO(content)).extractall(tmp_path / format)
        assert json.loads((tmp_path / format / "columns.json").read_bytes())["threshold"] == 0.03
    (tmp_path / "new.csv").write_text(table)
    command = [sys.executable, tmp_path / "pytorch/predict.py", tmp_path / "new.csv"]
    printed = subprocess.check_output(command, text=True)
    assert [row["prediction"] for row in csv.DictReader(io.StringIO(printed))] == expected
    session = onnxruntime.InferenceSession(tmp_path / "onnx/model.onnx")
    assert session.get_modelmeta().custom_metadata_map == {"threshold": "0.03"}


def test_a_patch_changes_only_what_it_names(server):
    run = server.train(small())
    assert (run["threshold"], run["chosen_threshold"], run["rare_labels"]) == (0.5, None, [])
    assert ask(server, run, "report")["measure"] == "accuracy"
    boundary = ask(server, run, "view")["result"]
    for changes, expected in [
        ({"name": "mine"}, ("mine", 0.5)),
        ({"threshold": 0.2}, ("mine", 0.2)),
        ({"name": None}, (None, 0.2)),
    ]:
        patch(server, run, **changes).raise_for_status()
        stored = server.get(f"/runs/{run['id']}")
        assert (stored["name"], stored["threshold"]) == expected
    assert ask(server, run, "view")["result"] != boundary
    for bad in (-0.1, 1.5, None, "high"):
        assert patch(server, run, threshold=bad).status_code == 422
    refused = patch(server, server.train(small("blobs")), threshold=0.3)
    assert refused.json()["detail_coded"]["code"] == "threshold-needs-two-classes"


def test_a_threshold_set_in_training_holds_and_a_copy_does_not_take_it(server):
    spec = spec_for(server, screening(), batch_size=2, epochs=4, lr=0.003)
    first, second = (server.post("/runs", spec, pace=1) for _ in range(2))
    patch(server, first, threshold=0.02).raise_for_status()
    answer = predict(server, first)
    assert answer["predictions"] == at(0.02, answer)
    first, second = server.wait(first["id"]), server.wait(second["id"])
    assert second["seconds"] == first["seconds"], "it took no copy"
    assert (first["threshold"], second["threshold"]) == (0.02, first["chosen_threshold"])
    assert second["rare_labels"] == ["ill"]


def test_a_rare_class_among_several(server):
    run = server.train(spec_for(server, screening("abc", (0.5, 0.47, 0.03))))
    assert (run["threshold"], run["rare_labels"]) == (None, ["c"])
    report = ask(server, run, "report")
    classes = report["classes"]
    assert report["measure"] == "average_precision"
    assert report["baselines"][0]["verdict"] == "better"
    mean = np.mean([each["average_precision"] for each in classes])
    assert report["score"]["value"] == pytest.approx(mean)
    assert [each["is_rare"] for each in classes] == [False, False, True]
    assert 'mostly misses: "c"' in ask(server, run, "diagnosis")["remark"]


def test_a_class_of_one_row_leaves_nothing_to_choose_or_to_rank(server):
    rows = screening(shares=(1, 0), rows=100)
    rows[1][2] = "ill"
    run = server.train(spec_for(server, rows))
    assert (run["threshold"], ask(server, run, "report")["measure"]) == (0.5, "accuracy")
    assert "no threshold can be chosen" in ask(server, run, "diagnosis")["remark"]


def test_a_leak_is_named_for_as_long_as_it_stays(server):
    numbers = np.random.default_rng(0).normal(size=(300, 2)).round(3).tolist()
    rows = [["a", "twice", "y"], *([a, 2 * y, y] for a, y in numbers)]
    spec = spec_for(server, rows) | {"layers": [linear(4)]}
    for drop, is_named in [([], True), (["twice"], False)]:
        run = server.train(spec | {"data": spec["data"] | {"drop": drop}})
        report, remark = ask(server, run, "report"), ask(server, run, "diagnosis")["remark"]
        said = [report["leaks"], report["summary"], remark]
        assert ['"twice"' in str(each) for each in said] == [is_named] * 3
