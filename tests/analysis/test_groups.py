"""What `/inspect`, `/suggest`, the report and the doctor say of groups of rows."""

import numpy as np
import pytest

from tests.support.rare import spec_for


def patients(name, *, is_constant=True):
    """Sixty, with eight like rows each, and a label that is a coin toss."""
    rng, rows = np.random.default_rng(0), [[name, "a", "b", "y"]]
    for patient in range(60):
        own, labels = rng.normal(size=2), rng.choice(["ill", "well"], 8)
        for visit in range(8):
            values = (own + rng.normal(0, 0.01, 2)).round(4).tolist()
            rows.append([f"P{patient}", *values, labels[0 if is_constant else visit]])
    return rows


def said(server, spec):
    suggested = server.post("/suggest", {"data": spec["data"]})
    warnings = suggested.get("warnings", [])
    assert server.post("/inspect", suggested)["warnings"] == warnings
    assert all(each["path"] == ["data", "split"] for each in warnings)
    run = server.train(suggested)
    report, diagnosis = (server.get(f"/runs/{run['id']}/{end}") for end in ("report", "diagnosis"))
    return warnings, report, diagnosis["remark"] or ""


def test_a_split_by_groups_is_explained_and_its_groups_are_counted(server):
    (warning,), report, _ = said(server, spec_for(server, patients("patient_id")))
    assert warning["code"] == "split_by_groups"
    assert '"patient_id"' in warning["message"]
    assert "not an input" in warning["message"]
    assert warning["message"] in report["summary"]
    assert report["test_groups"] * 8 == report["test_rows"]
    assert f"{report['test_groups']} groups" in report["about_groups"][0]
    assert report["score"]["high"] - report["score"]["low"] > 0.4
    assert [each["verdict"] for each in report["baselines"]] == ["tied"] * 3


@pytest.mark.parametrize("is_constant", [True, False])
def test_groups_under_any_name_are_suspected(server, is_constant):
    spec = spec_for(server, patients("who", is_constant=is_constant))
    (warning,), report, remark = said(server, spec)
    assert (warning["code"], warning["column"]) == ("groups_suspected", "who")
    assert report["test_groups"] is None
    assert ['"who"' in str(each) for each in (report["summary"], remark)] == [is_constant] * 2


def test_splitting_by_the_suspect_ends_the_suspicion(server):
    spec = spec_for(server, patients("who"))
    (warning,), report, remark = said(server, {"data": spec["data"] | {"split": "who"}})
    assert warning["code"] == "split_by_groups"
    assert "memorise" not in str([report["summary"], remark])
