"""Many operations over views of a few tensors, which tries stages and the reuse of scratch."""

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from mlplab.engine.native import assembly, program, threads
from mlplab.engine.routine import Part
from tests.engine.native.comparing import Tensors, have_same_bits

# Whole numbers below 7 keep every sum exact, so any difference is a fault.
STEPS = [
    lambda x, y: x + y,
    lambda x, y: (x * y).relu() - y,
    lambda x, y: x - y.sum(0),
    lambda x, y: x + y.amax(1, keepdim=True),
    lambda x, y: x + y.sum(),
    lambda x, y: torch.where(x > y, x, y[:1]),
    lambda x, y: x[:, :9] @ y[:9],
    lambda x, y: x + (x.T @ y)[0],
    lambda x, y: torch.cat([x[:, 3:], y[:, :3]], 1),
    lambda x, y: torch.cat([x[len(x) // 2 :], y[: len(x) // 2]]),
    lambda x, y: x.index_select(0, y[:, 0].abs().long()),
    lambda x, y: x.gather(1, y.abs().long()),
    lambda x, y: x * torch.empty(y.shape).bernoulli_(0.7),
    lambda x, y: x.add_(y.clone()).remainder_(7),
    lambda x, y: x[1:].copy_(y[:-1] + 0).sum(0) + x,
    lambda x, y: x[:, ::2].zero_().sum(1, keepdim=True) + y,
]


def chain(t, steps):
    random = t.random
    rows, columns = random.choice([(9, 9), (40, 40), (150, 150), (700, 33), (67, 260)])
    side = max(rows, columns) + 2
    wholes = [t.new([side, side], plain=True).mul_(3).floor_().remainder_(7) for _ in range(2)]
    views = [
        random.choice([whole, whole, whole.T])[random.randrange(3) :, random.randrange(3) :]
        for whole in wholes * 2
    ]
    plan = [
        (random.choice(steps), random.randrange(4 + n), random.randrange(n, 4 + n))
        for n in range(random.randint(2, 14))
    ]

    def function():
        values = [view[:rows, :columns] for view in views]
        for step, one, other in plan:
            values.append(step(values[one], values[other]) % 7)
        return values[-1], values[len(values) // 2 + 1]

    return function


@settings(max_examples=80)
@given(random=st.randoms(use_true_random=True))
def test_a_chain_does_what_it_does_in_pytorch(random):
    t = Tensors(random)
    t.compare(chain(t, STEPS))


@settings(max_examples=30)
@given(random=st.randoms(use_true_random=True))
def test_a_chain_may_have_operations_with_no_kernel(random):
    t = Tensors(random)
    others = [lambda x, y: x.cumsum(0) + y, lambda x, y: x + torch.randn_like(y).sign()]
    t.compare(chain(t, STEPS + others * 3), native=None)


@pytest.fixture
def eight_threads(monkeypatch):
    """However few the cores, and however busy."""
    monkeypatch.setattr(assembly, "CORES", 8)
    monkeypatch.setattr(threads, "CORES", 8)
    monkeypatch.setattr(threads.Threads, "_judge", lambda *_: None)
    monkeypatch.setattr(program, "THREADS", own := threads.Threads())
    yield
    own._pool.shutdown()


@settings(max_examples=15)
@given(random=st.randoms(use_true_random=True))
def test_threads_change_no_bit(eight_threads, random):
    t = Tensors(random)
    rounding = [lambda x, y: x.tanh() @ (y.T @ y.sigmoid()) / 99, lambda x, y: x.softmax(0) + y]
    native = program.Program([Part(t.keeping(chain(t, STEPS + rounding * 4)))])
    alone, *others = (t.effect(lambda n=n: native.cycle(4, n)) for n in (1, 2, 3, 8))
    assert all(have_same_bits(alone, each) for each in others)
