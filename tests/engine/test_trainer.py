import gc
import weakref

import numpy as np
import pytest
import torch
from sklearn import metrics
from sklearn.datasets import load_diabetes

from mlplab.engine import files
from mlplab.engine.model import Model
from mlplab.engine.objective import Objective
from mlplab.engine.slicing import complete
from mlplab.schemas.scene import Question
from mlplab.spec.experiment import Spec
from mlplab.tables.rows import RawRows
from mlplab.views.subject import Subject
from tests.support.specs import layer, linear, small
from tests.support.training import trained, trainer_for

NOISY = small(layers=[linear(8), layer("batchnorm"), layer("relu"), layer("dropout", p=0.3)])


def test_slices_other_runs_and_pictures_leave_the_curve_alone(datasets):
    _, alone, score = trained(NOISY, datasets)
    ours, other = trainer_for(NOISY, datasets), trainer_for(small(seed=1, epochs=None), datasets)
    curve = []
    while not ours.outcome:
        curve += ours.advance(seconds=0)
        other.advance(seconds=0)
        subject = Subject(ours.timeline, ours.epoch, datasets)
        for question in (Question(), Question(epoch=0, show="confusion")):
            complete(subject.scene(question))
        complete(subject.health(after=ours.epoch))
        ours.batch_scores()
        torch.rand(3)
    assert curve == alone
    assert complete(ours.conclude()) == score


@pytest.mark.parametrize("threads", [2, 3])
def test_threads_leave_the_bits_alone(threads, datasets):
    layers = [linear(300), layer("batchnorm"), layer("relu"), layer("dropout"), linear(260)]
    spec = small("digits", [layer("periodic"), *layers], batch_size=100, clip_norm=1, epochs=3)
    alone, curve, score = trained(spec, datasets)
    shared = trainer_for(spec, datasets)
    assert shared.advance(threads=threads) == curve
    assert complete(shared.conclude(threads)) == score
    assert torch.equal(shared.timeline.now(), alone.timeline.now())


def test_once_recorded_no_python_of_the_step_runs(datasets, monkeypatch):
    trainer = trainer_for(NOISY, datasets)
    monkeypatch.setattr(torch.nn.Module, "__call__", None)
    monkeypatch.setattr("mlplab.engine.objective.Objective.loss", None)
    assert len(trainer.advance()) == 5


@pytest.mark.parametrize("epochs", [0, 2])
def test_a_stop_within_an_epoch_keeps_the_last_whole_one(epochs, datasets):
    trainer, untouched = trainer_for(NOISY, datasets), trainer_for(NOISY, datasets)
    curve = trainer.advance(until_epoch=epochs) if epochs else []
    while trainer.epochs_done < epochs + 0.5:
        trainer.advance(seconds=0)
    assert trainer.epoch == epochs
    if epochs:
        untouched.advance(until_epoch=epochs)
    assert complete(trainer.conclude()) == complete(untouched.conclude())
    assert torch.equal(trainer.timeline.now(), untouched.timeline.now())
    assert trainer.validation == untouched.validation
    assert [trainer.validation.loss][:epochs] == [point["val_loss"] for point in curve[-1:]]


def test_a_rate_is_fixed_as_soon_as_its_epoch_counts_as_begun(datasets):
    trainer = trainer_for(small(), datasets)
    trainer.advance(seconds=0)
    assert 0 < trainer.epochs_done < 1


def test_a_glimpse_is_of_the_batches_since_the_last(datasets):
    trainer, glimpses = trainer_for(small(batch_size=50), datasets), []
    while not (curve := trainer.advance(seconds=0)):
        glimpses += filter(None, [trainer.batch_scores()])
    assert len(glimpses) == 5
    assert np.mean([each.loss for each in glimpses]) == pytest.approx(curve[0]["train_loss"])


def test_loaded_weights_do_not_hold_on_to_their_file(datasets, tmp_path):
    trained(NOISY, datasets)[0].timeline.save(path := tmp_path / "timeline")
    loaded = files.load(path)
    with path.open("r+b") as file:
        file.write(bytes(path.stat().st_size))
    assert all(each.any() for each in loaded.values())


def test_the_two_seeds_each_change_the_curve(datasets):
    specs = [small(), small(seed=1), small({"name": "xor", "seed": 1})]
    assert len({trained(spec, datasets)[1][-1]["val_loss"] for spec in specs}) == 3


def test_a_loss_that_stops_being_finite_ends_the_curve(datasets):
    trainer = trainer_for(small("plane", [], optimizer="sgd", lr=0.2, epochs=500), datasets)
    curve = trainer.advance()
    assert trainer.outcome == "diverged"
    assert [point["epoch"] for point in curve] == list(range(1, trainer.epoch + 1))
    assert curve[0]["train_loss"] < curve[-1]["train_loss"] < float("inf")


def test_early_stopping_keeps_the_best_epochs_weights(datasets):
    noisy = {"name": "circle", "samples": 60, "noise": 0.5}
    layers = [linear(64), layer("batchnorm"), layer("relu")]
    trainer, curve, score = trained(small(noisy, layers, patience=6, epochs=500), datasets)
    best = min(curve, key=lambda point: point["val_loss"])["epoch"]
    assert (trainer.best_epoch, len(curve)) == (best, best + 6)
    assert score == trained(small(noisy, layers, epochs=best), datasets)[2]


def test_batch_norm_never_gets_a_batch_of_one_row(datasets):
    spec = small({"name": "xor", "samples": 3}, [linear(4), layer("batchnorm")], batch_size=2)
    assert trained(spec, datasets)[0].outcome == "finished"


def test_a_single_row_trains_validates_and_is_scored(datasets):
    trainer, curve, score = trained(small({"name": "plane", "samples": 1}), datasets)
    assert (len(curve), score.r2) == (5, None)
    assert len(complete(trainer.model.predict(RawRows(np.zeros((1, 2)), []))).predictions) == 1


@pytest.mark.parametrize("name", ["plane", "diabetes", "xor"])
def test_one_outputs_targets_have_its_shape_so_that_nothing_broadcasts(name, datasets):
    trainer = trainer_for(small(name), datasets)
    outputs = trainer.model.network(trainer.data.inputs(trainer.data.val))
    assert outputs.shape == trainer.data.targets[trainer.data.val].shape


def test_the_loss_gets_raw_logits():
    confident = 30 * torch.eye(10)[:1]
    assert (
        Objective.of(Spec.model_validate(small("digits"))).loss(confident, torch.tensor([0])) < 1e-6
    )


def test_regression_is_scored_in_the_targets_units(datasets):
    trainer, _, score = trained(small("diabetes", epochs=20), datasets)
    columns, targets = load_diabetes(return_X_y=True, scaled=False)
    rows = trainer.data.test
    predicted = complete(trainer.model.predict(RawRows(columns[rows], []))).predictions
    assert score.rmse == pytest.approx(metrics.root_mean_squared_error(targets[rows], predicted))
    assert score.mae == pytest.approx(metrics.mean_absolute_error(targets[rows], predicted))
    assert score.r2 == pytest.approx(metrics.r2_score(targets[rows], predicted), abs=1e-5)
    assert 40 < score.rmse < 70


@pytest.mark.parametrize(
    "data",
    [
        {"name": "diabetes"},
        {"name": "circle", "features": ["x1^2", "sin(x2)"]},
        {"name": "mnist", "shuffle_pixels": True},
    ],
)
def test_a_saved_model_predicts_the_same_without_its_data(data, datasets, tmp_path):
    trainer, _, _ = trained({**NOISY, "data": data}, datasets)
    trainer.model.save(tmp_path / "weights")
    raw = trainer.data.raw[:20]
    loaded = Model.load(trainer.spec, tmp_path / "weights")
    assert torch.equal(complete(loaded.answer(raw)), complete(trainer.model.answer(raw)))


def test_a_dropped_trainer_frees_its_memory_without_waiting_for_the_collector(datasets):
    trained(NOISY, datasets)  # PyTorch's first optimizer leaves garbage of its own.
    gc.disable()
    try:
        trainer = trainer_for(NOISY, datasets)
        trainer.advance(until_epoch=4)
        memory = weakref.ref(trainer.model.network[0].weight.untyped_storage())
        del trainer
        assert memory() is None
    finally:
        gc.enable()
