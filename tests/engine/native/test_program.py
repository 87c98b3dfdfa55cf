import gc
import weakref
from random import Random

import pytest
import torch
from torch.nn import functional

from mlplab.engine.native import recording
from mlplab.engine.native.assembly import Memory, assemble
from mlplab.engine.native.pointwise import apply_into
from mlplab.engine.native.program import Program
from mlplab.engine.native.stages import in_stages
from mlplab.engine.native.views import fixed
from mlplab.engine.routine import Part, Routine
from tests.engine.native.comparing import CLOSE, Tensors, have_same_bits


@pytest.fixture
def t():
    return Tensors(Random(0))


@pytest.mark.parametrize("times", [(2, 3, 1), (1, 0, 2), (0, 0, 0)])
@pytest.mark.parametrize("middle", [torch.neg, lambda x: x.cumsum(0), None])
def test_parts_run_as_often_as_they_say(t, times, middle):
    x = t.new([5], "l").float()
    t.wholes.append(x)
    functions = [lambda: x.add_(1), lambda: middle and x.copy_(middle(x)), lambda: x.mul_(2)]
    parts = [Part(*each) for each in zip(functions, times, strict=True)]

    def use(routine):
        routine.cycle(2, 1)
        routine.repeat(0, 3, 1)
        routine.repeat(2, 0, 1)
        list(routine.call_by_call(range(3), 1))

    assert have_same_bits(*(t.effect(lambda k=k: use(k(parts))) for k in (Program, Routine)))


def test_a_tensor_that_the_function_makes_starts_anew_in_each_call():
    total = torch.zeros(2)
    Program([Part(lambda: total.add_(torch.tensor([1.0, 2.0]).mul_(2)))]).cycle(3, 1)
    assert total.tolist() == [6, 12]


@pytest.mark.parametrize(
    "function",
    [
        lambda x, places: (x + 1).cumsum(1) * 2,
        lambda x, places: (x * 2).sort(0),
        lambda x, places: (x * 2).cumsum_(0) + 1,
        lambda x, places: torch.cumsum(x + 1, 0, out=torch.empty(6, 6)) + 1,
        lambda x, places: x[:, places] + x[places, places],
        lambda x, places: (places << 2) + places,
        lambda x, places: x.half().float(),
        lambda x, places: x.clone().uniform_() + torch.randn_like(x).sign() * x.bernoulli_(0.5),
    ],
)
def test_pytorch_does_what_has_no_kernel(t, function):
    x, places = t.new([6, 6]), t.indices([6], 0, 6)
    t.compare(lambda: function(x, places), native=False)


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x[0] @ x,
        lambda x: (x + 1).t_().unsqueeze_(0) * 2,
        lambda x: torch.add(x, 1, out=torch.empty(6, 6)),
        lambda x: (x[:0] + 1, x[:0].sum(0), x[:, :0] @ x[:0]),
        lambda x: (x.view(2, 3, 3, 2).permute(3, 1, 0, 2) + x.view(2, 3, 2, 3)).contiguous(),
        lambda x: (torch.rand_like(x), torch.bernoulli(x.sigmoid()), torch.rand(3)),
    ],
)
def test_unusual_forms(t, function):
    x = t.new([6, 6], plain=True)
    t.compare(lambda: function(x), CLOSE, native=None)


@pytest.mark.parametrize("drawn_before", [0, 1, 623, 624, 625])
@pytest.mark.parametrize("count", [1, 311, 312, 624, 2000])
def test_the_generator_ends_in_the_state_that_pytorch_leaves(drawn_before, count):
    x, states = torch.zeros(count), []
    for kind in (Routine, Program):
        torch.manual_seed(5)
        torch.empty(drawn_before).uniform_()
        kind([Part(lambda: x.bernoulli_(0.3).add_(1))]).cycle(1, 1)
        states.append([torch.get_rng_state(), x.clone()])
    assert have_same_bits(*states)


def test_recording_changes_nothing(t):
    x, own = t.new([4, 5]), torch.Generator()
    state = own.get_state()

    def function():
        x.add_(torch.randn_like(x)).cumsum_(0).bernoulli_(0.5).normal_(generator=own)

    assert have_same_bits(t.effect(lambda: Program([Part(function)])), t.effect(lambda: None))
    assert torch.equal(own.get_state(), state)


@pytest.mark.parametrize(
    "look",
    [float, bool, torch.nonzero, lambda x: x.item(), lambda x: x[x > 0], lambda x: x.equal(x)],
)
def test_looking_at_a_value_is_refused(look):
    x = torch.ones(1)
    with pytest.raises(ValueError, match="value"):
        Program([Part(lambda: look(x + 1))])


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x[:, :3] + x[:, :2],
        lambda x: x[:1].add_(x),
        lambda x: x @ x[:2],
        lambda x: x @ x.double(),
        lambda x: torch.addmm(x[0, :2], x, x),
        lambda x: torch.bmm(x.expand(3, 4, 4), x[None]),
        lambda x: torch.cat([x, x[:, :1]]),
        lambda x: x[:2].gather(1, x.long()),
        lambda x: x.gather(0, x[0].long()),
        lambda x: x.index_copy_(0, x[0].long(), x.double()),
        lambda x: x.bernoulli_(1.5),
    ],
)
def test_what_pytorch_refuses_is_refused(function):
    x = torch.zeros(4, 4)
    with pytest.raises((RuntimeError, IndexError)):
        function(x)
    with pytest.raises((RuntimeError, IndexError, ValueError, AssertionError)):
        Program([Part(lambda: function(x))])


@pytest.mark.parametrize("bad", [-6, 5, 2**40, -(2**63)])
@pytest.mark.parametrize(
    "function",
    [
        lambda x, places: x[:2].copy_(x.index_select(0, places)),
        lambda x, places: x[:2].copy_(x[places]),
        lambda x, places: x[:1, :2].copy_(x.gather(1, places[None])),
        lambda x, places: x.scatter_(1, places[None], 7.0),
        lambda x, places: x.index_copy_(0, places, x[:2] + 1),
    ],
)
def test_a_bad_index_is_an_error_and_touches_nothing_outside(function, bad):
    whole, places = torch.zeros(25, 25), torch.tensor([1, bad])
    x = whole[10:15, 10:15]
    program = Program([Part(lambda: function(x, places))])
    assert program.is_all_native
    with pytest.raises(IndexError):
        program.cycle(1, 1)
    x.zero_()
    assert not whole.any()
    places[1] = 4
    program.cycle(1, 1)


@pytest.mark.parametrize(
    ("shape", "strides", "skip"), [([4, 4], [4, 1], 1), ([4, 4], [5, 1], 0), ([4, 4], [4, 1], -1)]
)
def test_assembly_refuses_an_address_outside_the_storage(shape, strides, skip):
    code, good = [], fixed(torch.zeros(4, 4))
    apply_into(code, "neg", [good], [fixed(torch.zeros(16)).restride(shape, strides, skip)])
    with pytest.raises(IndexError, match="outside"):
        assemble(in_stages(code), Memory({}))


def test_nothing_of_a_program_outlives_it_or_waits_for_the_collector(fresh_lowering):
    def run():
        x = torch.randn(300, 300)
        program = Program([Part(lambda: x.copy_(functional.gelu(x @ x).cumsum(0).softmax(1)))])
        program.cycle(1, 2)
        memory = program._memory._storages
        temporary = [each for buffer, each in memory.items() if buffer.storage is None]
        assert temporary
        return [weakref.ref(each) for each in (program, x, x.untyped_storage(), *temporary)]

    run()  # PyTorch's imports on first use leave cycles that hold the callers' frames.
    recording._lower.cache_clear()
    gc.disable()
    try:
        assert not any(each() is not None for each in run())
    finally:
        gc.enable()


def test_a_uniform_draw_never_rounds_up_to_its_upper_end():
    x = torch.zeros(100)
    Program([Part(lambda: x.uniform_(1e7, 1e7 + 2))]).cycle(1, 1)
    assert set(x.tolist()) == {1e7, 1e7 + 1}
