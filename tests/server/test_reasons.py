"""Reasons, intervals and effects through REST, the client and the command line."""

import csv
import io
import json
import shutil
from zipfile import ZipFile

import numpy as np
import pytest

from tests.client.test_command_line import run as command
from tests.server.test_stored_homes import HOMES
from tests.support.server import Server
from tests.support.specs import small
from tests.support.tables import as_csv, houses

HOUSE = {"area": 150, "town": "west", "door": 3, "sold": "2021-06-01"}
SHARES = ["baseline", *(f"share of {name}" for name in HOUSE)]
ENDS = ["90% interval low", "90% interval high"]


def trained(server, rows, target="price", **data):
    name = server.upload(as_csv(rows)).json()["id"]
    data = {"name": name, "target": target, "drop": list({"price", "dear"} - {target}), **data}
    return server.train(small(data, epochs=40))


def predict(server, run, *rows, **query):
    return server.post(f"/runs/{run['id']}/predict", {"rows": rows}, **query)


def download(server, run, rows, **query):
    path, files = f"/api/runs/{run['id']}/predict", {"file": ("new.csv", as_csv(rows).encode())}
    return server.http.post(path, params={"format": "csv", **query}, files=files)


def read(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.fixture(scope="module")
def price(shared_server):
    return trained(shared_server, houses(1500))


def test_a_price_is_its_baseline_and_its_shares(server, price):
    answer = predict(server, price, HOUSE, HOUSE | {"area": None, "town": "east"}, explain=True)
    for value, shares in zip(answer["predictions"], answer["reasons"], strict=True):
        assert answer["baseline"] + sum(shares.values()) == pytest.approx(value, rel=1e-12)
    true = {"area": 50_000, "town": 26_700, "door": 0, "sold": 0}
    assert answer["reasons"][0] == pytest.approx(true, abs=4000)
    assert predict(server, price, HOUSE)["reasons"] is None


@pytest.mark.parametrize("target", ["dear", "town"])
def test_a_probability_is_its_baseline_and_its_shares(server, target):
    run = trained(server, houses(), target, drop=[])
    rows = [HOUSE | {"price": price, "dear": "No"} for price in (150_000, 290_000)]
    answer = predict(server, run, *rows, explain=True)
    assert answer["intervals"] is None
    totals = np.add(answer["baseline"], [sum(each.values()) for each in answer["reasons"]])
    chances = np.array(answer["probabilities"])
    assert totals == pytest.approx(chances[:, 1] if target == "dear" else chances.max(axis=1))


@pytest.mark.parametrize("split", ["random", "sold", "door"])
def test_intervals_cover_nine_new_rows_in_ten(server, split):
    run, (header, *new) = trained(server, houses(3000), split=split), houses(1000, seed=1)
    rows = [dict(zip(header, map(str, row), strict=True)) for row in new]
    ends = predict(server, run, *rows)["intervals"]
    inside = [low <= row[5] <= high for row, (low, high) in zip(new, ends, strict=True)]
    assert 0.85 < np.mean(inside) < 0.95


def test_a_download_has_more_columns_only_when_asked(server, price):
    rows, plain = [list(HOUSE), list(HOUSE.values())], [*HOUSE, "predicted price"]
    assert read(download(server, price, rows).text)[0] == plain
    header, row = read(download(server, price, rows, intervals=True, explain=True).text)
    assert header == [*plain, *ENDS, *SHARES]
    value, low, high, *parts = map(float, row[4:])
    assert low < value < high and sum(parts) == pytest.approx(value)


def test_what_cannot_be_explained_is_refused(server, price):
    refused = download(server, price, [list(HOUSE), *[HOUSE.values()] * 10_001], explain=True)
    assert (refused.status_code, refused.json()["detail_coded"]["code"]) == (
        422,
        "too-many-to-explain",
    )
    digits = server.start(small({"name": "digits"}), paused=True)
    refused = server.http.post(f"/api/runs/{digits}/predict?explain=true", json={"rows": []})
    assert refused.json()["detail_coded"]["code"] == "reasons-are-for-columns"


def test_a_tiny_table_says_that_its_intervals_are_rough(server):
    answer = predict(server, trained(server, houses(30)), HOUSE)
    assert answer["intervals"] and answer["notes_coded"][-1]["code"] == "intervals-rough"


def test_reasons_outlive_the_table_and_stay_out_of_the_exports(tmp_path):
    with Server(tmp_path) as server:
        run = trained(server, houses())
        before = predict(server, run, HOUSE, explain=True)
        server.http.delete(f"/api/datasets/{run['spec']['data']['name']}").raise_for_status()
    with Server(tmp_path) as server:
        assert predict(server, run, HOUSE, explain=True) == before
        zipped = ZipFile(
            io.BytesIO(server.http.get(f"/api/runs/{run['id']}/export/pytorch").content)
        )
        assert not any(b"typical_rows" in zipped.read(name) for name in zipped.namelist())


def test_a_run_of_an_earlier_format_needs_its_table_for_reasons_but_not_to_predict(tmp_path):
    home = shutil.copytree(HOMES / "2", tmp_path / "home")
    rows = json.loads((home / "expected.json").read_text("utf-8"))["rows"]["rows"]
    with Server(home) as server:
        (run,) = (run for run in server.get("/runs") if "target" in run["spec"]["data"])
        before = predict(server, run, *rows, explain=True)
        assert before["intervals"] and before["reasons"]
        assert server.get(f"/runs/{run['id']}/view", show="mistakes")["result"]["names"]
        server.http.delete(f"/api/datasets/{run['spec']['data']['name']}").raise_for_status()
    with Server(home) as server:
        after = predict(server, run, *rows)
        assert (after["predictions"], after["intervals"]) == (before["predictions"], None)
        assert after["notes_coded"][-1]["code"] == "no-intervals"
        refused = server.http.post(f"/api/runs/{run['id']}/predict?explain=1", json={"rows": rows})
        assert (refused.status_code, refused.json()["detail_coded"]["code"]) == (409, "no-reasons")


def test_effects_are_in_the_users_units(server, price):
    result = server.get(f"/runs/{price['id']}/view", show="importance")["result"]
    effects = dict(zip(result["columns"], result["effects"], strict=True))
    area, town = effects["area"], effects["town"]
    assert np.polyfit(area["values"], area["answers"], 1)[0] == pytest.approx(1000, rel=0.1)
    assert (town["values"], town["places"]) == (["north", "south", "west"], None)
    assert town["answers"][2] - town["answers"][0] == pytest.approx(40_000, rel=0.1)
    assert effects["sold"]["values"][0].startswith("2021-0")


@pytest.mark.parametrize("identifier", ["id", None])
def test_mistakes_name_their_rows_and_show_what_matters(server, identifier):
    rng, (header, *body) = np.random.default_rng(0), houses(300)
    rows = [[*(f"noise {n}" for n in range(6)), *header[1:], "id"]]
    rows += [[*rng.normal(size=6).round(2), *row[1:], f"房-{row[0]}"] for row in body]
    for row in rows[1::7]:
        row[10] = ""  # These have no price, and are not used.
    lines = [["Houses sold"], *(row if identifier else row[:-1] for row in rows)]
    run = trained(server, lines)
    result = server.get(f"/runs/{run['id']}/view", show="mistakes")["result"]
    assert (result["identifier"], result["columns"][:2]) == (identifier, ["area", "town"])
    named = {row[-1] if identifier else str(line): row for line, row in enumerate(lines, 1)}
    found = [named[name] for name in result["names"]]
    assert [row[10] for row in found] == pytest.approx(result["actual"])
    assert [row[6] for row in found] == pytest.approx([cells[0] for cells in result["inputs"]])


def test_the_command_line_adds_intervals_and_reasons(server, price, tmp_path):
    (tmp_path / "new.csv").write_text(as_csv([HOUSE, HOUSE.values()]))
    (tmp_path / "new.json").write_text(json.dumps([HOUSE]))
    answer = predict(server, price, HOUSE, explain=True)
    figures = [*answer["predictions"], *answer["intervals"][0], answer["baseline"]]
    for file in ("new.csv", "new.json"):
        options = (tmp_path / file, "--intervals", "--explain")
        header, row = read(command(server.home, "predict", price["id"], *options)[1])
        assert header[-7:] == [*ENDS, *SHARES]
        assert list(map(float, row[-8:])) == pytest.approx(
            [*figures, *answer["reasons"][0].values()]
        )
