import math
from random import Random

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from mlplab.engine.native import primitives, program, threads
from mlplab.engine.native.kernels.interpreter import ROW_BY_ROW, ROWS_AS_COLUMNS, ROWS_AS_LINES
from mlplab.engine.native.kernels.memory import FRAME_BYTES
from mlplab.engine.native.recording import record
from mlplab.engine.routine import Part
from tests.engine.native.comparing import Tensors

TOLERANCE = {"rtol": 1e-4, "atol": 5e-4}
randoms = st.randoms(use_true_random=True)


@pytest.fixture(params=["product", "library_product"])
def kernel(request, monkeypatch, fresh_lowering):
    least = math.inf if request.param == "product" else 0
    monkeypatch.setattr(primitives, "LEAST_PRODUCTS_FOR_THE_LIBRARY", least)
    return request.param


@pytest.mark.parametrize(
    ("batch", "lines", "depth", "columns", "layout"),
    [
        ([], 301, 70, 45, ROWS_AS_LINES),
        ([], 19, 130, 517, ROWS_AS_COLUMNS),
        ([], 5, 300, 129, ROWS_AS_COLUMNS),
        ([], 35, 257, 70, ROWS_AS_LINES),
        ([], 14, 1031, 17, ROWS_AS_LINES),
        ([3], 33, 65, 131, ROW_BY_ROW),
    ],
)
@settings(max_examples=6)
@given(random=randoms)
def test_large_products(kernel, batch, lines, depth, columns, layout, random):
    t = Tensors(random)
    a, b = t.new([*batch, lines, depth]), t.new([*batch, depth, columns])
    bias, multiply = t.new([columns]), torch.baddbmm if batch else torch.addmm
    action = record(lambda: multiply(bias, a, b))[-1].action
    assert action.layout == layout
    if a.is_contiguous() and b.is_contiguous():
        assert action.name == kernel
    t.compare(lambda: multiply(bias, a, b), TOLERANCE)


@pytest.mark.parametrize("special", [None, math.nan, math.inf])
@settings(max_examples=25)
@given(random=randoms)
def test_zeros_on_the_left_hide_nothing_on_the_right(special, random):
    t = Tensors(random)
    lines, depth = random.choice([7, 8, 9, 33, 128, 129]), random.choice([1, 63, 64, 65, 200])
    columns = random.choice([127, 128, 129, 200, 257])
    a, b, bias = t.new([lines, depth]), t.new([depth, columns]), t.new([columns])
    a[:, : random.choice([64, depth])].sub_(random.choice([0, 1, 9])).relu_()
    if special:
        b[random.randrange(depth), random.randrange(columns)] = special
        a[random.randrange(lines), random.randrange(depth)] = special
    t.compare(lambda: torch.addmm(bias, a, b), TOLERANCE)


@pytest.mark.parametrize("share_of_zeros", [0, 0.41])
def test_the_largest_panels_fit_in_the_frame(share_of_zeros, monkeypatch, fresh_lowering):
    monkeypatch.setattr(primitives, "LEAST_PRODUCTS_FOR_THE_LIBRARY", math.inf)
    monkeypatch.setattr(program, "THREADS", own := threads.Threads())
    own._scratch = torch.full((1, 2 * FRAME_BYTES), 255, dtype=torch.uint8)
    t = Tensors(Random(0))
    a, b = t.new([1, 128, 512], plain=True), t.new([1, 256, 512], plain=True).mT
    a[..., torch.arange(512) % 64 < 64 * share_of_zeros] = 0
    out = torch.zeros(1, 128, 256)
    program.Program([Part(lambda: out.baddbmm_(a, b))]).cycle(1, 1)
    torch.testing.assert_close(out, a @ b, **TOLERANCE)
    assert own._scratch[0, :FRAME_BYTES].ne(255).any()
    assert own._scratch[0, FRAME_BYTES:].eq(255).all()
