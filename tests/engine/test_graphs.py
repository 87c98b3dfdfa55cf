"""CUDA graphs, on a real card where there is one, and on the stand-in."""

import gc
import subprocess
import sys
import weakref
from contextlib import nullcontext

import pytest
import torch
from hypothesis import Phase, given, settings

from benchmarks import bare
from benchmarks.bare import check, check_turnover, covering_specs
from mlplab.data.loading import Datasets
from mlplab.engine.graphs import Graphs
from mlplab.engine.routine import Part
from mlplab.engine.slicing import complete
from mlplab.engine.step import Step
from mlplab.engine.trainer import Trainer
from mlplab.spec.experiment import Spec
from tests.support.card import CPU, CUDA, Card, Graph
from tests.support.specs import OPTIMIZERS, layer, linear, small, specs
from tests.support.training import trained, trainer_for

GPU = pytest.param("gpu", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU"))
NOISY = small(layers=[linear(8), layer("batchnorm"), layer("dropout")])
on_cards = pytest.mark.parametrize("place", ["stand-in", GPU], indirect=True)
on_the_stand_in = pytest.mark.parametrize("place", ["stand-in"], indirect=True)


@pytest.fixture
def card():
    return Card()


@pytest.fixture(params=["cpu", "stand-in", GPU])
def place(request, card, small_images):
    with card.plugged_in() if request.param == "stand-in" else nullcontext():
        yield Datasets(small_images, CPU if request.param == "cpu" else CUDA)


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@on_cards
@settings(max_examples=30, phases=[Phase.generate])
@given(spec=specs)
def test_no_generated_spec_falls_back_and_graphs_equal_eager_steps(spec, place):
    check(Spec.model_validate(spec), place)


@pytest.mark.parametrize("spec", covering_specs(), ids=lambda spec: spec.data.name)
def test_nor_does_any_layer_loss_optimizer_or_schedule(spec, place):
    check(spec, place)


@on_cards
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_a_graph_follows_each_optimizers_rate_and_steps(optimizer, place):
    train = {"optimizer": optimizer, "momentum": 0.5, "schedule": "cosine", "label_smoothing": 0.1}
    check(Spec.model_validate(small(**train)), place)


@pytest.mark.parametrize("place", ["cpu", GPU], indirect=True)
def test_runs_come_and_go_beside_one_that_goes_on(place):
    check_turnover(place)


def test_runs_that_are_never_freed_would_be_noticed(datasets, monkeypatch):
    kept = []

    def keep(*arguments):
        kept.append((Trainer(*arguments), torch.ones(10_000_000)))
        return kept[-1][0]

    monkeypatch.setattr(bare, "Trainer", keep)
    with pytest.raises(AssertionError, match="Memory has grown"):
        check_turnover(datasets, runs=8)


def test_once_made_they_run_no_python_of_the_step(place, monkeypatch):
    trainer = trainer_for(NOISY, place)
    monkeypatch.setattr(torch.nn.Module, "__call__", None)
    monkeypatch.setattr("mlplab.engine.objective.Objective.loss", None)
    assert len(trainer.advance()) == 5


def test_making_them_leaves_the_state_as_it_was(place):
    spec = Spec.model_validate(NOISY)
    states = []
    for eager in (True, False):
        trainer = Trainer(spec, place.get(spec.data), eager=eager)
        tensors = [*trainer.loop._epoch.written(), torch.get_rng_state()]
        states.append([each.tolist() for each in tensors])
    assert states[0] == states[1]


def test_a_dropped_trainer_frees_them_at_once(place, no_collector):
    trainer = trainer_for(NOISY, place)
    trainer.advance()
    complete(trainer.conclude())
    routine = weakref.ref(trainer.loop.routine)
    del trainer
    assert routine() is None


@on_the_stand_in
def test_each_is_captured_with_no_collector_and_a_workspace_of_its_own(place, card):
    graphs = len(trainer_for(NOISY, place).loop.routine.times) - 1  # The host shuffles.
    each = ["clear workspaces", "capture with the collector off", "clear workspaces"]
    assert card.events == each * graphs
    assert gc.isenabled()


@on_cards
def test_a_number_frozen_into_a_graph_is_caught(place):
    total, numbers = torch.zeros((), device=CUDA), iter(range(1, 7))
    with pytest.raises(ArithmeticError, match="other numbers"):
        Graphs([Part(lambda: total.add_(next(numbers)))], [total])
    assert total.item() == 0


@on_cards
def test_a_step_that_reads_a_value_costs_speed_and_nothing_else(place, monkeypatch):
    spec, learn = Spec.model_validate(NOISY), Step.learn
    expected = Trainer(spec, place.get(spec.data), eager=True).advance()
    monkeypatch.setattr(Step, "learn", lambda *given: [x for x in learn(*given) if x.item() >= 0])
    trainer, curve, _ = trained(NOISY, place)
    assert curve == expected
    assert "synchronizing" in trainer.loop.fault


@on_the_stand_in
def test_so_does_a_graph_that_goes_wrong(place, monkeypatch):
    _, *expected = trained(NOISY, place)
    replay = Graph.replay
    monkeypatch.setattr(Graph, "replay", lambda graph: (replay(graph), replay(graph)))
    trainer, *results = trained(NOISY, place)
    assert results == expected
    assert "other numbers" in trainer.loop.fault


@pytest.mark.parametrize("kind", ["stand-in", GPU])
def test_on_a_gpu_the_check_needs_little_besides_torch(kind):
    code = f"""
import sys
from contextlib import nullcontext
from benchmarks import bare
from tests.support.card import Card

pictures, labels, _ = bare._random_images()
bare._random_images = lambda: (pictures[:2100], labels[:2100], 2000)
sys.argv[1:] = ["--device=cuda:0"]
check_turnover, bare.race = bare.check_turnover, lambda *_, **__: None
bare.check_turnover = lambda datasets: check_turnover(datasets, runs=16)
with {"Card().plugged_in()" if kind == "stand-in" else "nullcontext()"}:
    bare.main()
print(*sys.modules)
"""
    modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "mlplab.engine.graphs" in modules
    assert not {"numba", "fastapi", "httpx", "pydantic_settings", "sklearn", "websockets"} & modules
