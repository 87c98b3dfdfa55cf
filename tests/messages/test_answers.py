"""The server sends a code beside each of its messages, and the client keeps it."""

import json
from importlib import import_module
from typing import get_args

import pytest
from pydantic import BaseModel

from mlplab.client import Client
from mlplab.errors import BadInputError, NotFoundError
from mlplab.messages import Message
from mlplab.spec import limits
from mlplab.spec.reading import Refusal
from mlplab.spec.tables import Table
from tests.support.specs import small
from tests.support.tables import TABLES, as_csv, houses

TITLED = "Sales { $texts } 2024\n" + as_csv(houses())


def holds_messages(kind):
    return kind is Message or any(map(holds_messages, get_args(kind)))


def models(base=BaseModel):
    for model in base.__subclasses__():
        yield model
        yield from models(model)


def test_every_field_that_holds_a_message_has_its_coded_twin(server):
    import_module("mlplab.server.app")  # And with it the model of every answer.
    described = server.http.get("/openapi.json").json()["components"]["schemas"]
    fields = {
        (model.__name__, name)
        for model in models()
        if model.__module__.startswith("mlplab.") and model.__name__ in described
        for name, field in model.model_fields.items()
        if holds_messages(field.annotation)
    }
    twins = {
        (model, name.removesuffix("_coded"))
        for model, schema in described.items()
        for name in schema.get("required", ())
        if name.endswith("_coded")
    }
    assert fields == twins
    assert {(Refusal.__name__, "detail"), (Table.__name__, "notes"), ("Run", "error")} <= fields


def test_a_refusal_has_codes_down_to_the_users_value(server):
    answer = server.http.post("/api/runs", json=small(lr=-1)).json()
    rule = {"code": "must-be-above", "values": {"bound": "0"}, "text": "It must be greater than 0."}
    complaint = {
        "code": "value-not-allowed",
        "values": {"value": "-1", "rule": rule},
        "text": "-1 is not allowed. It must be greater than 0.",
    }
    assert answer["complaints"][0]["message_coded"] == complaint
    assert answer["detail_coded"] == {
        "code": "about",
        "values": {"place": "train.lr", "message": complaint},
        "text": answer["detail"],
    }


def test_a_very_long_complaint_is_still_a_refusal(server):
    name = "x { $x } " * 2000
    table = server.upload(f"{name}a,b\n" + "".join(f"{at % 7},{at}\n" for at in range(30))).json()
    data = {"name": table["id"], "target": "nothing"}
    answer = server.http.post("/api/suggest", json={"data": data})
    assert (answer.status_code, name in answer.json()["detail_coded"]["text"]) == (422, True)


def test_the_guards_refusal_has_a_code(server):
    answer = server.http.get("/api/runs", headers={"Origin": "http://127.0.0.1:9"})
    coded = answer.json()["detail_coded"]
    assert (answer.status_code, coded["code"]) == (403, "origin-not-allowed")
    assert coded["values"] == {"origin": '"http://127.0.0.1:9"'}


def test_a_tables_notes_have_codes_that_are_stored_with_it(server):
    table = server.upload(TITLED).json()
    assert table["notes"] == [each["text"] for each in table["notes_coded"]]
    assert table["notes_coded"][0] == {
        "code": "skipped-titles",
        "values": {"texts": '"Sales { $texts } 2024"'},
        "text": 'Skipped above the table: "Sales { $texts } 2024".',
    }
    assert server.get(f"/datasets/{table['id']}")["notes_coded"] == table["notes_coded"]


def test_notes_that_were_stored_in_english_alone_still_show(upload):
    table = upload(TITLED)
    file = TABLES.folder_of(table.id) / "table.json"
    stored = json.loads(file.read_bytes())
    del stored["notes_coded"]
    file.write_text(json.dumps(stored), encoding="utf-8")
    notes = TABLES.get(table.id).notes
    assert (notes, {note.code for note in notes}) == (table.notes, {"verbatim"})


def test_a_line_number_has_no_separator(server):
    rows = "".join(f"{at},{at % 7}\n" for at in range(1500))
    assert "on line 1502, but" in server.upload(f"a,b\n{rows}1,2,3\n").json()["detail"]


@pytest.mark.parametrize(
    "text",
    [
        "https://playground.tensorflow.org/#dataset=xor",
        "model = nn.Sequential(nn.Linear(784, 32), nn.ReLU(), nn.Linear(32, 10), nn.Softmax(1))",
    ],
)
def test_an_imports_notes_have_codes(server, text):
    answer = server.post("/import", {"text": text})
    assert answer["notes"] == [each["text"] for each in answer["notes_coded"]] != []
    assert "verbatim" not in [each["code"] for each in answer["notes_coded"]]


def test_the_client_keeps_the_servers_codes(server, tmp_path):
    (tmp_path / "empty.csv").write_bytes(b"")
    (tmp_path / "titled.csv").write_bytes(TITLED.encode())
    with Client(server.link) as lab:
        assert lab.upload(tmp_path / "titled.csv").notes[0].code == "skipped-titles"
        with pytest.raises(BadInputError) as refused:
            lab.upload(tmp_path / "empty.csv")
        assert (str(refused.value), refused.value.message.code) == (
            "The file is empty.",
            "file-empty",
        )
        with pytest.raises(BadInputError) as refused:
            lab.import_text("x" * 500_000)
        assert refused.value.message.values == {"most": limits.IMPORT_CHARACTERS}
        with pytest.raises(NotFoundError) as refused:
            lab.get("nothing")
        assert refused.value.message.code != "verbatim"
