import copy
import io
import json
import pickle

import numpy as np
import polars as pl
import pytest
import yaml
from pydantic import ValidationError
from rich.console import Console

from mlplab.errors import BadInputError
from mlplab.messages import Coded, Message, about, lines, sentences
from mlplab.spec.base import offer
from mlplab.spec.reading import Refusal, show


@pytest.fixture
def nested():
    return about("train.rate", Message("unknown-key", offer=offer("rate", ["lr", "p"])))


def depth(coded):
    inner = [depth(each) for each in coded.values.values() if isinstance(each, Coded)]
    return 1 + max(inner, default=0)


def test_a_message_is_its_english_with_a_code_and_values(nested):
    assert nested == 'train.rate: unknown key. Did you mean "p"? The choices are lr, p.'
    assert (nested.code, nested.values["place"]) == ("about", "train.rate")
    assert nested.values["message"].code == "unknown-key"


@pytest.mark.parametrize(
    "text",
    [
        "{ $choices }",
        "{",
        '}"\\',
        "$1 %s {0}",
        "a\n  b\r\n",
        " ",
        "",
        "2024",
        "价格\u2068😀",
        pytest.param("long " * 100000, id="long"),
    ],
)
def test_a_users_text_comes_through_unchanged(text):
    message = about(text, Message("choices", choices=text))
    assert message == f"{text}: The choices are {text}."
    stored = Refusal.model_validate_json(Refusal(detail=message).model_dump_json()).detail
    assert stored.values["place"] == stored.values["message"].values["choices"] == text


def test_half_a_surrogate_pair_is_shown_as_json_spells_it():
    assert show("a\ud800") == '"a\\ud800"'
    for message in (Message("choices", choices="a\ud800"), Message.of("a\ud800")):
        assert "a\\ud800" in json.loads(Refusal(detail=message).model_dump_json())["detail"]


@pytest.mark.parametrize(
    ("value", "written", "sent"),
    [
        (12345, "12,345", 12345),
        (np.int64(12345), "12,345", 12345),
        ("8000", "8000", "8000"),
        (10**30 + 1, "1" + ",000" * 9 + ",001", "1" + ",000" * 9 + ",001"),
    ],
)
def test_only_amounts_have_separators_and_none_loses_a_digit(value, written, sent):
    message = Message("choices", choices=value)
    assert message == f"The choices are {written}."
    assert json.loads(message.coded.model_dump_json())["values"] == {"choices": sent}


@pytest.mark.parametrize(("join", "between"), [(sentences, " "), (lines, "\n")])
def test_a_long_list_stays_shallow_and_small(join, between):
    parts = [Message("choices", choices=str(at)) for at in range(2000)]
    joined = join(parts)
    assert joined == between.join(parts)
    assert depth(joined.coded) == 12
    assert len(Refusal(detail=joined).model_dump_json()) < 25 * len(joined)
    assert (join([]), join(parts[:1]).coded) == ("", parts[0].coded)


@pytest.mark.parametrize(
    "carry",
    [
        copy.copy,
        copy.deepcopy,
        lambda message: pickle.loads(pickle.dumps(message)),
        lambda message: pickle.loads(pickle.dumps(BadInputError(message))).message,
        lambda message: Refusal.model_validate(Refusal(detail=message).model_dump()).detail,
        lambda message: (
            Refusal.model_validate_json(Refusal(detail=message).model_dump_json()).detail
        ),
    ],
)
def test_a_message_keeps_its_code_wherever_it_is_carried(nested, carry):
    assert (carry(nested), carry(nested).coded) == (nested, nested.coded)


def test_english_that_was_stored_without_a_code_is_shown_as_it_is():
    detail = Refusal.model_validate_json('{"detail": "Old { words }."}').detail
    assert detail.coded == Coded(code="verbatim", values={}, text="Old { words }.")


@pytest.mark.parametrize("damaged", [7, None, [], {"code": "about"}])
def test_a_damaged_message_is_invalid_and_no_crash(damaged):
    with pytest.raises(ValidationError):
        Refusal.model_validate({"detail": "Words.", "detail_coded": damaged})


def test_other_libraries_take_a_message_as_text(nested):
    text = "".join(nested)
    assert json.dumps({nested: nested}) == json.dumps({text: text})
    assert pl.DataFrame({"note": [nested]}).equals(pl.DataFrame({"note": [text]}))
    assert pl.DataFrame([{"note": nested}]).equals(pl.DataFrame({"note": [text]}))
    assert yaml.safe_load(yaml.safe_dump(Refusal(detail=nested).model_dump()))["detail"] == text
    assert (repr(nested), f"{nested}", type(str(nested))) == (repr(text), text, str)
    Console(file=(printed := io.StringIO()), width=200).print(nested)
    assert printed.getvalue() == f"{text}\n"
