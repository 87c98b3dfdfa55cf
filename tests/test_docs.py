"""The manual names everything that there is, and its examples are sound."""

import json
import re

import pytest
from typer.main import get_command

from mlplab.cli import app
from mlplab.content.starters import MNIST_CLASSIC
from mlplab.server.app import create_app
from mlplab.settings import Settings
from mlplab.spec.experiment import Spec
from scripts.environment import ROOT


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_every_option_is_a_setting_and_is_documented():
    options = get_command(app).commands["serve"].params
    assert {option.name for option in options} == set(Settings.model_fields)
    assert [
        each.opts for each in options if f"`{each.opts[0]}`" not in page("docs/running.md")
    ] == []


def test_every_route_is_documented():
    for path, methods in create_app().openapi()["paths"].items():
        for method in methods:
            call = f"`{method.upper()} {re.sub('[a-z]+_id', 'id', path.removeprefix('/api'))}`"
            assert call in page("docs/api.md")


@pytest.mark.parametrize(
    "model", Spec.model_json_schema()["$defs"].values(), ids=lambda m: m["title"]
)
def test_every_key_and_value_of_the_spec_is_documented(model):
    for key, field in model["properties"].items():
        for word in (key, *field.get("enum", ())):
            assert f"`{word}`" in page("docs/spec.md")


def test_the_examples_are_specs():
    Spec.model_validate_json(re.search(r"```json(.*?)```", page("docs/spec.md"), re.S)[1])
    posted = json.loads(re.search(r"-d '(.*?)'", page("README.md"), re.S)[1])
    assert Spec.model_validate(posted) == MNIST_CLASSIC
