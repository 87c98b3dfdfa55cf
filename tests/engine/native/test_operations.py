import math
from random import Random

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from mlplab.engine.native import primitives, recording
from mlplab.engine.native.kernels.table import ADDRESSES
from mlplab.engine.native.program import Program
from mlplab.engine.native.rules import RULES
from mlplab.engine.native.stages import in_stages
from mlplab.engine.routine import Part
from tests.engine.native.cases import CASES, FUNCTIONS
from tests.engine.native.comparing import SPECIAL, Tensors, have_same_bits


@pytest.mark.parametrize("name", CASES)
@settings(max_examples=12)
@given(random=st.randoms(use_true_random=True))
def test_an_operation_does_what_it_does_in_pytorch(name, random):
    draw, tolerance = CASES[name]
    tensors = Tensors(random)
    tensors.compare(draw(tensors), tolerance)


def test_the_cases_reach_every_rule_and_kernel(monkeypatch, fresh_lowering):
    rules, kernels, by_rule = set(), set(), recording._by_rule

    def noting(op, *arguments):
        lowered, name = by_rule(op, *arguments), recording._name(op)
        rules.add(name if name in RULES else name.removesuffix("_"))
        return lowered

    monkeypatch.setattr(recording, "_by_rule", noting)
    monkeypatch.setattr(primitives, "LEAST_PRODUCTS_FOR_THE_LIBRARY", 1000)
    for seed in range(6, 30):
        for draw, _ in CASES.values():
            tensors = Tensors(Random(seed))
            stages = in_stages(recording.record(tensors.keeping(draw(tensors))))
            kernels |= {each.action.name for stage in stages for each in stage.code}
        if not (missed := (set(RULES) - rules) | (set(ADDRESSES) - kernels)):
            break
    assert not missed


def natively(function, x):
    out = torch.empty_like(x)
    program = Program([Part(lambda: out.copy_(function(x)))])
    assert program.is_all_native
    program.cycle(1, 1)
    return out


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_is_about_as_exact_as_a_float(name):
    is_wave = name in ("sin", "cos")
    sizes = torch.logspace(-37, 8 if is_wave else 38.5, 100_000, dtype=torch.float64).float()
    special = torch.tensor([x for x in SPECIAL if not (is_wave and 1e8 < abs(x) < math.inf)])
    x = torch.cat([sizes, -sizes, torch.linspace(-100, 100, 200_001), special])
    function = getattr(torch, name)
    rtol, atol = (0, 3e-7) if is_wave else (0, 6e-7) if name == "erf" else (4e-7, 2e-38)
    found, expected = natively(function, x), function(x.double()).float()
    torch.testing.assert_close(found, expected, rtol=rtol, atol=atol, equal_nan=True)


@pytest.mark.parametrize(
    "function",
    [
        torch.neg,
        torch.abs,
        torch.sqrt,
        torch.floor,
        torch.reciprocal,
        lambda x: x * 0.0,
        lambda x: x * -0.0,
        lambda x: torch.full_like(x, 0.0) - torch.full_like(x, -0.0).reciprocal() * x.exp(),
    ],
)
def test_zeros_keep_their_signs(function):
    x = torch.tensor([0.0, -0.0] * 9)
    assert have_same_bits([natively(function, x)], [function(x)])
