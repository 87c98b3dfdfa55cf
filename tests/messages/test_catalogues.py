"""The calls of `Message` in the package and the catalogues of every language agree."""

import ast
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from fluent.runtime import FluentBundle
from fluent.syntax import ast as fluent
from fluent.syntax import parse
from fluent.syntax.visitor import Visitor

import mlplab
from mlplab.messages import Message
from mlplab.messages.catalogues import catalogue

PACKAGE = Path(mlplab.__file__).parent
LANGUAGES = sorted({file.parent.name for file in PACKAGE.glob("messages/*/*.ftl")})
PLURALS = {"zero", "one", "two", "few", "many", "other"}


class Uses(Visitor):
    """What an entry takes, also through the entries that it refers to."""

    def __init__(self, language, code):
        self.language = language
        self.variables, self.references, self.variants = set(), set(), set()
        self.visit(entries(language)[code])

    def visit_VariableReference(self, node):
        self.variables.add(node.id.name)

    def visit_MessageReference(self, node):
        self.references.add(node.id.name)
        self.visit(entries(self.language)[node.id.name])

    def visit_TermReference(self, node):
        self.references.add(f"-{node.id.name}")

    def visit_Variant(self, node):
        if isinstance(node.key, fluent.Identifier) and node.key.name not in PLURALS:
            self.variants.add(node.key.name)
        self.visit(node.value)


@cache
def resource(language):
    return parse(catalogue(language), with_spans=False)


def named_entries(language):
    for entry in resource(language).body:
        if isinstance(entry, fluent.Message | fluent.Term):
            yield "-" * isinstance(entry, fluent.Term) + entry.id.name, entry


@cache
def entries(language):
    return dict(named_entries(language))


def codes(language):
    return [code for code in entries(language) if not code.startswith("-")]


@cache
def calls():
    """The place, the code and the names of the values of each."""
    return [
        (f"{file.relative_to(PACKAGE)}:{node.lineno}", code, {each.arg for each in node.keywords})
        for file in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Message"
        for code in [getattr(node.args[0], "value", None)]
    ]


def test_every_call_names_an_english_entry():
    assert calls()
    assert [(place, code) for place, code, _ in calls() if code not in codes("en")] == []


def test_every_call_gives_the_values_that_its_entry_takes():
    lacking = {
        place: missing
        for place, code, given in calls()
        if code in codes("en") and (missing := Uses("en", code).variables - given)
    }
    assert lacking == {}


def test_every_entry_is_used():
    called = {code for _, code, _ in calls()} & set(codes("en"))
    referred = {each for code in called for each in Uses("en", code).references}
    assert set(entries("en")) - called - referred == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_is_valid_fluent_with_each_code_once(language):
    assert [each.content for each in resource(language).body if isinstance(each, fluent.Junk)] == []
    counts = Counter(code for code, _ in named_entries(language))
    assert [code for code, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("language", sorted({"zh", *LANGUAGES} - {"en"}))
def test_a_translation_has_the_same_codes_and_variables(language):
    assert set(codes(language)) == set(codes("en"))
    for code in codes("en"):
        english, translated = Uses("en", code), Uses(language, code)
        assert translated.variables == english.variables, code
        # English may show a key of the API, such as a status, where others choose a word by it.
        assert translated.variants >= english.variants, code


def test_an_entry_read_alone_says_what_it_says_in_the_whole_catalogue():
    whole = FluentBundle(["en"], use_isolating=False)
    whole.add_resource(resource("en"))
    for code in codes("en"):
        uses = Uses("en", code)
        for value in (1, 2, *uses.variants):
            values = dict.fromkeys(uses.variables, value)
            text, faults = whole.format_pattern(whole.get_message(code).value, values)
            assert (Message(code, **values), faults) == (text, []), code
