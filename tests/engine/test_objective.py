"""The losses that a spec can choose, and what a run's scores then mean."""

import pytest
import torch
from torch.nn import functional

from mlplab.engine.objective import Objective
from mlplab.spec.experiment import Spec
from mlplab.views.simple_models import measure
from tests.support.specs import small
from tests.support.tables import upload_data
from tests.support.training import trained, trainer_for

CHOICES = [
    ("xor", {"label_smoothing": 0.3}),
    ("iris", {"label_smoothing": 0.3}),
    ("sine", {"loss": "l1"}),
    ("sine", {"loss": "huber"}),
]


def objective_of(document):
    return Objective.of(Spec.model_validate(document))


def test_two_classes_are_smoothed_towards_one_half():
    logits, labels = torch.linspace(-9, 9, 6)[:, None], torch.tensor([[0.0], [1]] * 3)
    expected = functional.binary_cross_entropy_with_logits(logits, 0.05 + 0.9 * labels)
    found = objective_of(small(label_smoothing=0.1)).loss(logits, labels)
    torch.testing.assert_close(found, expected)


@pytest.mark.parametrize(("data", "train"), CHOICES)
def test_scores_are_by_the_chosen_loss_with_the_tasks_own_beside_it(data, train, datasets):
    trainer, curve, test = trained(small(data, **train), datasets)

    def loss(document, rows):
        outputs = trainer.model.network.eval()(trainer.data.inputs(rows))
        found = objective_of(document).loss(outputs, trainer.data.targets[rows])
        return pytest.approx(found.item(), rel=1e-5)

    assert curve[-1]["val_loss"] == loss(small(data, **train), trainer.data.val)
    assert test.loss == loss(small(data, **train), trainer.data.test)
    assert trainer.validation.own_loss == loss(small(data), trainer.data.val)


@pytest.mark.parametrize(("data", "train"), CHOICES)
def test_the_doctors_constant_guess_is_on_the_curves_scale(data, train, datasets):
    """A network of zeros can learn nothing but a constant."""
    spec = small(data, **train, epochs=300, batch_size=None, schedule="cosine", lr=0.03)
    trainer, curve, _ = trained({**spec, "init": {"scheme": "zeros"}}, datasets)
    _, constant_loss = measure(trainer.model, trainer.data)
    assert constant_loss == pytest.approx(curve[-1]["train_loss"], rel=0.01)


def test_all_rows_are_one_batch_even_where_the_split_leaves_more(upload, datasets):
    rows = "".join(f"2024-01-1{n % 7},{n % 53},{n % 31}\n" for n in range(700))
    data = upload_data(name=upload(f"day,x,y\n{rows}".encode()).id, target="y", split="day")
    spec = Spec.model_validate({"data": data, "train": {"batch_size": None}})
    trainer = trainer_for(spec, datasets)
    assert len(trainer.data.train) > data.problem.training_rows
    assert trainer.loop._epoch.sizes == [len(trainer.data.train)]
