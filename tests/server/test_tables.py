"""An analyst's job over REST: upload, train, judge, predict, delete."""

import asyncio
import csv
import io
import math
import os
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from mlplab.errors import BadInputError
from mlplab.spec import limits
from mlplab.workers.helpers import Helpers
from tests.support.server import Server
from tests.support.specs import layer, linear, small
from tests.support.tables import as_csv, houses

HOUSE = {"area": 100, "town": "west", "door": 3, "sold": "2021-06-01"}


def uploaded(server, rows):
    return server.upload(as_csv(rows)).raise_for_status().json()["id"]


def suggested(server, name, target, **choices):
    run = server.train(
        server.post("/suggest", {"data": {"name": name, "target": target, **choices}})
    )
    assert (run["status"], run["warning"]) == ("finished", None)
    return run


def predict(server, run, *rows):
    return server.post(f"/runs/{run['id']}/predict", {"rows": rows})


def send(server, run, text, **query):
    return server.http.post(
        f"/api/runs/{run['id']}/predict", files={"file": text.encode()}, params=query
    )


@pytest.fixture(scope="module")
def table(shared_server):
    return uploaded(shared_server, houses(400))


@pytest.fixture(scope="module")
def price(shared_server, table):
    return suggested(shared_server, table, "price", drop=["dear"])


@pytest.fixture(scope="module")
def dear(shared_server, table):
    return suggested(shared_server, table, "dear", drop=["price"])


def test_an_upload_is_described_and_listed(server):
    response = server.upload("\ufeffx,y\n1.5,a\n,b\n", "C:\\data\\mine.csv")
    table = response.json()
    assert (response.status_code, table["rows"], table["file"]) == (201, 2, "mine.csv")
    columns = [(each["name"], each["kind"], each["missing"]) for each in table["columns"]]
    assert columns == [("x", "number", 1), ("y", "category", 0)]
    assert table["id"] in [each["name"] for each in server.get("/datasets")]
    again = server.post(f"/datasets/{table['id']}/reread", {"header": "no"})
    assert (again["rows"], server.get(f"/datasets/{table['id']}")) == (3, table)


def test_a_failed_upload_leaves_nothing_to_train_on(server):
    before = set((server.home / "uploads").iterdir())
    assert server.upload("a,b\n1,2\n1,2,3\n").status_code == 422
    assert "decimal" in server.upload("a,b\n1,2\n", decimal="!").json()["detail"]
    assert "file: is missing" in server.http.post("/api/datasets", json={}).json()["detail"]
    assert set((server.home / "uploads").iterdir()) == before
    for name in ("table-0123456789ab", "table-../../x"):
        response = server.http.post("/api/runs", json={"data": {"name": name, "target": "b"}})
        assert "data.name: There is no uploaded table" in response.json()["detail"]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({}, "data.target: is missing"),
        ({"target": "Prise"}, 'Did you mean "price"?'),
        ({"target": "sold"}, "holds dates"),
        ({"target": "town", "task": "regression"}, 'data.task: "town" holds no numbers'),
        ({"target": "price", "drop": ["aera"]}, 'data.drop[0]: there is no column "aera"'),
        ({"target": "price", "split": "twon"}, 'Did you mean "town"?'),
        ({"target": "price", "kinds": {"town": "date"}}, "cannot be read as a date"),
        ({"target": "price", "drop": [*HOUSE, "dear"]}, "no column is left"),
    ],
)
def test_bad_choices(server, table, choices, message):
    response = server.http.post("/api/suggest", json={"data": {"name": table, **choices}})
    assert (response.status_code, message in response.json()["detail"]) == (422, True)


def test_prices_come_in_their_own_units(server, price):
    assert 1500 < price["test"]["rmse"] < 6000
    assert predict(server, price, HOUSE)["predictions"] == [pytest.approx(240_000, abs=8000)]


def test_new_categories_and_blanks_are_predicted_with_a_note(server, dear):
    answer = predict(server, dear, HOUSE | {"area": 150}, HOUSE | {"town": "east", "area": None})
    assert (answer["predictions"][0], len(answer["predictions"])) == ("Yes", 2)
    assert answer["notes"] == [
        'Blanks in "area" (1) were filled in with its median.',
        'Not seen in "town" before: "east".',
    ]


def test_a_messy_file_predicts_as_json_does(server, price):
    messy = "\ufeffsold;Door no;door;town;area\n30.06.2021;x;3;WEST ;100,5\n"
    expected = predict(server, price, HOUSE | {"area": 100.5, "sold": "2021-06-30"})
    assert send(server, price, messy).json()["predictions"] == expected["predictions"]
    assert 'lacks "sold"' in send(server, price, "area,town,door\n1,a,2\n").json()["detail"]
    bad = "area,town,door,sold\nbig,west,1,2021-01-01\n"
    assert '"big" in "area" on line 2' in send(server, price, bad).json()["detail"]


def test_a_file_comes_back_with_its_text_still_text(server, dear):
    rows = [[*HOUSE, "=name"], [150, "west", -3, "2021-06-01", "=1+1"], [45, "北", 3, "", "@x"]]
    response = send(server, dear, as_csv(rows), format="csv")
    header, first, second = csv.reader(io.StringIO(response.content.decode("utf-8-sig")))
    assert header[4:] == ["'=name", "predicted dear", "probability of No", "probability of Yes"]
    assert first[:6] == ["150", "west", "-3", "2021-06-01", "'=1+1", "Yes"]
    assert second[:6] == ["45", "北", "3", "", "'@x", "No"]


@pytest.mark.parametrize(("separator", "suffix"), [(",", "csv"), (";", "csv"), ("\t", "tsv")])
def test_a_download_is_named_for_its_format(server, price, separator, suffix):
    response = send(server, price, as_csv([HOUSE, HOUSE.values()], separator), format="csv")
    assert response.headers["content-disposition"].endswith(f'"predictions.{suffix}"')
    assert f"sold{separator}predicted price" in response.text


def test_how_a_file_is_read_and_a_value_out_of_range(server, price):
    text = "AREA;Town;door;sold\n1000,5;WEST;;44259\n"
    understood = send(server, price, text, format="reading").json()
    assert understood["first_row"] == {
        "area": 1000.5,
        "town": "west",
        "door": None,
        "sold": "2021-03-04",
    }
    assert (understood["reading"]["separator"], understood["reading"]["decimal"]) == (";", ",")
    assert (
        '"area" has values outside its training range'
        in send(server, price, text).json()["notes"][-1]
    )


def test_a_table_without_names_matches_by_place(server):
    name = uploaded(server, [[10 * (1 + n % 3), n % 3 + n / 1000, "k"] for n in range(90)])
    run = suggested(server, name, "column 1", task="classification")
    for text in ("2.01,k\n", ",2.01,k\n", "column 3,column 2\nk,2.01\n"):
        assert repr(send(server, run, text).json()["predictions"]) == "[30]"


def test_batch_norm_on_three_training_rows(server):
    name = uploaded(server, [["x", "y"], *([n / 2, n] for n in range(5))])
    spec = small({"name": name, "target": "y"}, [linear(4), layer("batchnorm")], batch_size=2)
    assert server.train(spec)["status"] == "finished"


def test_the_report(server, price, dear):
    report = server.get(f"/runs/{price['id']}/report")
    score, (constant, line, _) = report["score"], report["baselines"]
    assert score["low"] < score["value"] == pytest.approx(price["test"]["rmse"], rel=1e-4)
    assert (constant["verdict"], report["test_rows"], report["two_classes"]) == ("better", 60, None)
    # The prices were made by a linear rule, with noise of 2,000.
    assert line["score"]["low"] < 2500 and line["verdict"] != "better"

    report = server.get(f"/runs/{dear['id']}/report")
    assert report["score"]["value"] == pytest.approx(dear["test"]["accuracy"])
    assert (report["two_classes"]["positive"], report["two_classes"]["roc_auc"] > 0.9) == (
        "Yes",
        True,
    )


def test_the_report_says_so_when_the_trees_win(server):
    steps = np.random.default_rng(0).uniform(0, 6, 600)
    name = uploaded(server, [["x", "y"], *([x, int(x) % 2] for x in steps)])
    run = server.train(small({"name": name, "target": "y"}, []))
    summary = server.get(f"/runs/{run['id']}/report")["summary"]
    assert summary[2] == "The network does worse than boosted trees."


def test_importance_finds_the_columns_that_matter(server, price):
    result = server.get(f"/runs/{price['id']}/view", show="importance")["result"]
    assert result["columns"][:2] == ["area", "town"]
    assert result["rises"][2] < result["rises"][1] / 10


def test_a_model_outlives_a_restart_and_its_table(tmp_path):
    with Server(tmp_path) as server:
        name = uploaded(server, [[*row, f"secret {n}"] for n, row in enumerate(houses(60))])
        run = suggested(server, name, "price", drop=["dear"])
        before = predict(server, run, HOUSE)
        assert server.http.delete(f"/api/datasets/{name}").status_code == 204
        assert server.http.post("/api/runs", json=run["spec"]).status_code == 409
        (left,) = (tmp_path / "uploads" / name).iterdir()
        assert "secret 1" not in left.read_text("utf-8")
    with Server(tmp_path) as server:
        assert predict(server, run, HOUSE) == before
        assert name not in [each["name"] for each in server.get("/datasets")]
        server.http.delete(f"/api/runs/{run['id']}")
        assert list((tmp_path / "uploads").iterdir()) == []


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ((time.sleep, 60), "over 2 seconds"),
        ((os.urandom, 10**9), "200 MB"),
        ((os.abort,), "damaged"),
    ],
)
def test_a_helper_that_overruns_is_ended_and_replaced(tmp_path, task, message):
    async def overrun():
        helpers = Helpers(seconds=2 if time.sleep in task else 60, memory=200 << 20)
        with pytest.raises(BadInputError, match=message):
            await helpers.run("", *task)
        assert await helpers.run("", math.sqrt, 4) == 2
        helpers.close()

    asyncio.run(overrun())


def test_the_real_titanic(server, real_tables):
    name = server.upload((real_tables / "titanic.csv").read_bytes()).json()["id"]
    run = suggested(server, name, "Survived")
    answer = send(server, run, (real_tables / "titanic_test.csv").read_text("utf-8")).json()
    assert (len(answer["predictions"]), run["test"]["accuracy"] > 0.75) == (418, True)
    assert any("Fare" in note for note in answer["notes"])


def test_predict_reads_its_own_download(server):
    rows = [["+/-", "kind", "y"]]
    rows += [[f"-${500 + n}.19", ["a;=1+1", "@b", "c"][n % 3], n + 9 * (n % 3)] for n in range(60)]
    run = server.train(small({"name": uploaded(server, rows), "target": "y"}))
    download = send(server, run, as_csv(rows), format="csv").text
    assert "'+/-,kind,y,predicted y\r\n-$500.19,a;'=1+1,0," in download
    again = send(server, run, download).json()
    assert again["predictions"] == send(server, run, as_csv(rows)).json()["predictions"]


def test_a_table_of_the_most_columns_allowed(server):
    values = np.random.default_rng(0).normal(size=(30, limits.TABLE_COLUMNS)).round(2).tolist()
    names = [f"c{at}" for at in range(limits.TABLE_COLUMNS)]
    table = server.upload(as_csv([names, *values, values[0]])).raise_for_status().json()
    assert any("repeat an earlier one: 1." in note for note in table["notes"])
    spec = server.post("/suggest", {"data": {"name": table["id"], "target": "c0"}})
    spec["train"]["epochs"] = 2
    assert server.post("/inspect", spec)["problem"]["inputs"] == limits.TABLE_COLUMNS - 1
    run = server.train(spec)
    assert len(set(server.get(f"/runs/{run['id']}/view")["layers"][0]["units"])) == 16
    last = server.get(f"/runs/{run['id']}/units", layer="input", start=len(names) - 2)
    assert len(last["units"]) == 1
    score = server.get(f"/runs/{run['id']}/report")["score"]["value"]
    assert score == pytest.approx(run["test"]["rmse"], rel=1e-4)
    from_file = send(server, run, as_csv([names, values[0]])).json()["predictions"]
    assert (
        from_file == predict(server, run, dict(zip(names, values[0], strict=True)))["predictions"]
    )
    too_wide = server.upload(as_csv([[*names, "more"], [*values[0], 1]]))
    assert (too_wide.status_code, "at most 2,000" in too_wide.json()["detail"]) == (422, True)


def test_no_run_starts_on_a_table_while_it_is_being_deleted(server):
    table = server.upload(as_csv(houses(20_000))).json()["id"]
    spec = small({"name": table, "target": "price"}, [linear(1024)] * 2, epochs=None, lr=1e-5)
    started = [server.wait(server.start(spec), "running")["id"] for _ in range(4)]
    with ThreadPoolExecutor() as background:
        deleting = background.submit(server.http.delete, f"/api/datasets/{table}")
        while (answer := server.http.post("/api/runs?paused=true", json=spec)).is_success:
            started.append(answer.json()["id"])
    assert (deleting.result().status_code, answer.status_code) == (204, 409)
    assert {server.get(f"/runs/{run_id}")["status"] for run_id in started} == {"stopped"}
