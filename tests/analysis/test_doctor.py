import numpy as np
import pytest

from benchmarks import doctor
from benchmarks.product import Product
from mlplab.content.presets import PRESETS
from mlplab.content.starters import STARTERS
from tests.support.specs import small
from tests.support.tables import as_csv

SPECS = {str(preset.name): preset.spec.model_dump(mode="json") for preset in PRESETS}


def findings_of(server, run):
    return server.get(f"/runs/{run['id']}/diagnosis")["findings"]


def test_it_meets_its_targets_on_cases_that_set_no_threshold(server):
    product = Product(server.process.pid, f"{server.url}/", server.home)
    named, flagged, cured = doctor.rates(doctor.examine_all(product, doctor.HELD_OUT_SEED, each=7))
    assert named >= 0.9
    assert flagged <= 0.05
    assert cured >= 0.85


@pytest.mark.parametrize(
    ("preset", "codes", "path"),
    [
        ("init_zeros", ["symmetric_units"], ["layers", 0]),
        ("vanishing", ["vanishing_gradients"], ["layers", 0]),
        ("exploding", ["exploding_gradients", "diverged"], None),
        ("overfitting", ["overfitting"], None),
        ("underfitting", ["underfitting"], None),
    ],
)
def test_the_root_cause_comes_first_and_its_fix_is_healthy(server, preset, codes, path):
    findings = findings_of(server, server.train(SPECS[preset]))
    assert [each["code"] for each in findings] == codes
    assert all(each["path"] or each["epochs"] for each in findings)
    assert path in (None, findings[0]["path"])
    assert any(letter.isdigit() for letter in findings[0]["message"])
    assert findings_of(server, server.train(findings[0]["fix"])) == []


def test_no_starter_is_flagged(server):
    offline = [spec for spec in STARTERS if not spec.data.name.endswith("mnist")]
    started = [server.start(spec.model_dump(mode="json")) for spec in offline]
    assert [findings_of(server, server.wait(run_id)) for run_id in started] == [[]] * len(offline)


def test_a_live_run_is_told_of_its_faults_but_not_of_being_young(server):
    for spec, codes in [
        (SPECS["vanishing"], ["vanishing_gradients"]),
        (SPECS["cure_capacity"], []),
    ]:
        run = server.post("/runs", spec, paused=True)
        assert findings_of(server, run) == []
        for epoch in range(1, 13):
            server.post(f"/runs/{run['id']}/step")
            server.wait(run["id"], "paused", epoch=epoch)
        assert [each["code"] for each in findings_of(server, run)] == codes


def test_a_run_that_diverges_at_once_has_a_fix(server):
    (finding,) = findings_of(server, server.train(small("plane", optimizer="sgd", lr=1e6)))
    assert finding["code"] == "diverged"
    assert server.train(finding["fix"])["status"] == "finished"


def test_the_collapsed_linear_is_what_the_stack_computes(server):
    run = server.train(
        small("plane", [{"type": "linear"}, {"type": "batchnorm"}, {"type": "linear"}])
    )
    w1, w2, bias = server.get(f"/runs/{run['id']}/view")["collapsed"]
    answer = server.post(f"/runs/{run['id']}/predict", {"rows": [{"x1": 3, "x2": -5}]})
    assert answer["predictions"][0] == pytest.approx(3 * w1 - 5 * w2 + bias, abs=1e-5)
    assert server.get(f"/runs/{server.train(small())['id']}/view")["collapsed"] is None


def test_data_with_nothing_to_learn_gets_a_remark(server):
    noise = np.random.default_rng(0).normal(size=(1500, 3)).round(4).tolist()
    table = server.upload(as_csv([["a", "b", "y"], *noise])).json()["id"]
    run = server.train(small({"name": table, "target": "y"}))
    assert "may say nothing" in server.get(f"/runs/{run['id']}/diagnosis")["remark"]
    assert server.get(f"/runs/{server.train(small())['id']}/diagnosis")["remark"] is None
