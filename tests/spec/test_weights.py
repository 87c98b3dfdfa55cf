"""First weights that are set by hand."""

import json
import math
import re

import pytest
import torch
from hypothesis import given, settings
from pydantic import ValidationError

from mlplab.analysis import cures
from mlplab.errors import BadInputError
from mlplab.exporters.model_code import model_code
from mlplab.importers.importing import import_text
from mlplab.spec import limits
from mlplab.spec.experiment import Spec
from mlplab.spec.plan import Plan
from mlplab.spec.reading import refuse
from mlplab.spec.variation import differences, vary
from scripts.environment import ROOT
from tests.support import by_hand
from tests.support.specs import layer, linear, small, specs
from tests.support.training import trainer_for

XOR = json.loads(
    re.findall(r"```json(.*?)```", (ROOT / "docs/spec.md").read_text("utf-8"), re.S)[1]
)


def with_some_weights(document):
    """Every other small tensor is set."""
    tensors = [
        each for each in Spec.model_validate(document).tensors if math.prod(each.shape) < 500
    ]
    generator = torch.Generator().manual_seed(1)
    values = {each.name: torch.randn(each.shape, generator=generator) / 2 for each in tensors[::2]}
    return document | {"weights": {name: each.tolist() for name, each in values.items()}}


def refusal(model, document):
    with pytest.raises(ValidationError) as refused:
        model.model_validate(document)
    return refuse(refused.value.errors(), document).detail


def test_xor_by_hand_is_right_before_any_training(datasets):
    trainer = trainer_for(XOR, datasets)
    predicted = trainer.model.answer_at_once(trainer.data.raw).argmax(dim=1)
    assert predicted.tolist() == trainer.data.targets.flatten().tolist()


@settings(max_examples=25)
@given(spec=specs)
def test_the_engine_and_the_code_set_them_and_draw_the_rest_as_usual(spec, datasets):
    spec = with_some_weights(spec)
    trainer = trainer_for(spec, datasets, eager=True)
    usual = by_hand.model_of(spec, trainer.spec.data.problem)
    torch.manual_seed(spec["train"].get("seed", 0))
    exec(model_code(trainer.spec), code := {})
    found = (trainer.model.network.named_parameters(), code["MLP"]().parameters())
    for (name, ours), exported, drawn in zip(*found, usual.parameters(), strict=True):
        expected = torch.tensor(spec["weights"][name]) if name in spec["weights"] else drawn
        assert torch.equal(ours, expected) and torch.equal(exported, expected)


def test_the_native_engine_trains_on_from_them(datasets):
    spec = XOR | {"train": {"epochs": 3, "optimizer": "sgd"}}
    trainer = trainer_for(spec, datasets)
    model = by_hand.model_of(spec, trainer.spec.data.problem)
    model.load_state_dict({name: torch.tensor(each) for name, each in XOR["weights"].items()})
    expected = by_hand.train(model, spec["train"], trainer.data, "binary")
    torch.testing.assert_close(trainer.advance(), expected, rtol=1e-4, atol=0)
    assert type(trainer.loop.routine).__name__ == "Program"


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        (
            {"0.weights": []},
            'weights.0.weights: the network has no such tensor. Did you mean "0.we',
        ),
        ({"1.weight": []}, "weights.1.weight: the network has no such tensor"),
        (
            {"2.weight": [1, 1, 1, 1]},
            "weights.2.weight: has a length of 4. This tensor has the sha",
        ),
        ({"0.weight": [[1, 1], [1], [1, 1], [1, 1]]}, "weights.0.weight[1]: has a length of 1"),
        ({"0.weight": [1, 1, 1, 1]}, "weights.0.weight[0]: 1 is not a list"),
        ({"2.bias": 0}, "weights.2.bias: 0 is not a list. This tensor has the shape [1]"),
        ({"2.bias": [[0]]}, "weights.2.bias[0]: a list is not allowed"),
        *(
            ({"2.bias": [value]}, "is not allowed. Give a number from -1e+12 to 1e+12.")
            for value in (math.nan, -math.inf, 1e13, 10**400, "1", True, None)
        ),
        ([1], "weights: should be an object"),
    ],
)
def test_what_does_not_fit_is_refused_with_its_place(weights, words):
    assert words in refusal(Spec, XOR | {"weights": weights})


def test_the_limit_is_checked_before_any_number_is_looked_at():
    wide = small(layers=[linear(limits.WEIGHTS // 2)])
    largest = wide | {"weights": {"0.weight": [[-0.123456789012345] * 2] * (limits.WEIGHTS // 2)}}
    spec = Spec.model_validate(largest)
    assert import_text(spec.model_dump_json(indent=2)).spec == spec
    too_many = wide | {"weights": {"0.weight": "not looked at", "1.bias": [0]}}
    assert "10,001 numbers, and at most 10,000" in refusal(Spec, too_many)
    assert "seeds: each run keeps" in refusal(Plan, {"spec": largest, "seeds": 51})


def test_a_spec_without_them_is_what_it_was():
    plain = Spec.model_validate(small())
    assert list(plain.model_dump()) == ["version", "data", "layers", "output", "init", "train"]
    assert {plain} == {Spec.model_validate(small() | {"weights": none}) for none in (None, {})}
    xor = Spec.model_validate(XOR)
    assert len({xor, Spec.model_validate_json(xor.model_dump_json())}) == 1
    assert xor != Spec.model_validate(XOR | {"weights": None})


def test_in_a_sweep_they_stay_with_their_layers():
    base = Spec.model_validate(XOR)
    for values, output in (({"activation": "none"}, 1), ({"depth": 2}, 4), ({"width": 4}, 2)):
        weights = Spec.model_validate(vary(base, values)).weights
        assert list(weights) == ["0.weight", "0.bias", f"{output}.weight", f"{output}.bias"]
        assert list(weights.values()) == list(XOR["weights"].values())
    for values in ({"width": [4, 8]}, {"depth": [1, 0]}, {"layers[0].bias": [True, False]}):
        assert "and it is set by hand" in refusal(Plan, {"spec": XOR, "vary": values})


def test_they_are_varied_and_compared_by_their_paths():
    base, plain = (Spec.model_validate(XOR | more) for more in ({}, {"weights": None}))
    moved = Spec.model_validate(vary(base, {"weights.0.bias[1]": 0.5}))
    assert differences([base, moved])[1] == {"weights.0.bias": [0, 0.5, 0, 0]}
    assert differences([base, plain]) == [{"weights": XOR["weights"]}, {"weights": None}]
    plan = Plan(spec=plain, vary={"weights": [None, XOR["weights"]]})
    assert [variant.spec for variant in plan.variants()] == [plain, base]


@pytest.mark.parametrize(
    ("cure", "keeps"),
    [
        (cures.usual_start, False),
        (cures.keep_the_signal, False),
        (cures.add_activations, False),
        (cures.fit_more, False),
        (cures.lower_rate_and_clip, True),
        (cures.stop_early, True),
    ],
)
def test_a_cure_of_the_layers_or_the_start_drops_them_and_says_so(cure, keeps):
    spec = Spec.model_validate(with_some_weights(small(layers=[linear(2), linear(2)])))
    fix, words = cures.apply(cure, spec)
    assert fix != spec and fix.weights == (spec.weights if keeps else None)
    assert ("set by hand" in words) != keeps


def test_the_importer_reads_them_back_from_our_code():
    block = layer("residual", layers=[linear(3), layer("layernorm"), layer("tanh")])
    document = small("iris", [linear(2), layer("batchnorm"), layer("relu"), block])
    tensors = Spec.model_validate(document).tensors
    weights = {each.name: torch.randn(each.shape).tolist() for each in tensors}
    spec = Spec.model_validate(document | {"init": {"scheme": "he"}, "weights": weights})
    read = import_text(model_code(spec), spec.data).spec
    assert (read.layers, read.init, read.weights) == (spec.layers, spec.init, weights)
    overwritten = model_code(spec) + "\nnn.init.zeros_(MLP().layers[0].weight)"
    with pytest.raises(BadInputError, match=r"zeros_\(weight\)"):
        import_text(overwritten, spec.data)
