"""Shares against Shapley's own definition, and the made-up rows that they are measured from."""

from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from mlplab.engine.slicing import complete
from mlplab.errors import BadInputError
from mlplab.schemas.scene import Question
from mlplab.tables.rows import RawRows
from mlplab.views.predicting import predict
from mlplab.views.reasons import MOST_COLUMNS, MOST_ROWS, reasons
from mlplab.views.reference import reference, typical_rows
from mlplab.views.subject import Subject
from tests.support.looking import subject_of
from tests.support.specs import small
from tests.support.training import trainer_for


def black_box(function, columns, parameters=1):
    """Raw columns in and answers out, and nothing of a network's inside."""

    def answer(raw):
        yield
        return function(raw)

    return SimpleNamespace(
        answer=answer,
        answer_at_once=function,
        rows_at_once=300,
        spec=SimpleNamespace(parameters=parameters),
        problem=SimpleNamespace(columns=tuple(map(str, range(columns)))),
    )


def explained(function, typical, raw):
    return complete(reasons(black_box(function, raw.shape[1]), typical, raw, function(raw)))


def shapley(function, typical, row, output=0):
    """The mean gain of each column over every order of the columns."""
    worths, shares = {}, np.zeros(len(row))

    def worth(columns):
        if (key := frozenset(columns)) not in worths:
            mixed = typical.clone()
            mixed[:, list(key)] = row[list(key)]
            worths[key] = function(mixed)[:, output].double().mean().item()
        return worths[key]

    orders = list(permutations(range(len(row))))
    for order in orders:
        for turn, column in enumerate(order):
            shares[column] += worth(order[: turn + 1]) - worth(order[:turn])
    return shares / len(orders)


def noise(rows, columns, seed=0):
    return torch.randn(rows, columns, generator=torch.Generator().manual_seed(seed)).double()


def network(columns, outputs=1):
    first, second = noise(columns, 16, 5) / 2, noise(16, outputs, 6)
    return lambda x: (x @ first).relu() @ second


@pytest.mark.parametrize("columns", [1, 2, 4, 6])
def test_few_columns_get_their_exact_shapley_values(columns):
    function, typical, raw = network(columns), noise(7, columns), noise(2, columns, 1)
    found = explained(function, typical, raw)
    assert found.baselines == pytest.approx([function(typical).mean().item()] * 2)
    assert found.shares == pytest.approx(np.stack([shapley(function, typical, x) for x in raw]))


def test_more_columns_are_exact_in_pairs_and_an_idle_one_gets_nothing():
    def function(x):
        return (x[:, 0] * x[:, 1] + x[:, 2].sin() * x[:, 5] + x[:, 3] ** 2 - x[:, 4])[:, None]

    typical, raw = noise(32, 7), noise(1, 7, 1)
    (shares,) = explained(function, typical, raw).shares
    assert shares == pytest.approx(shapley(function, typical, raw[0]))
    assert shares[6] == 0


def test_more_columns_of_a_network_come_close_and_add_up():
    function, typical, raw = network(7), noise(32, 7), noise(3, 7, 1)
    found = explained(function, typical, raw)
    exact = np.stack([shapley(function, typical, row) for row in raw])
    assert abs(found.shares - exact).sum() < 0.05 * abs(exact).sum()
    assert found.baselines + found.shares.sum(axis=1) == pytest.approx(function(raw)[:, 0].numpy())
    assert explained(function, typical, raw[2:]).shares[0] == pytest.approx(found.shares[2])


@pytest.mark.parametrize("classes", [2, 4])
def test_the_second_of_two_classes_is_explained_and_the_likeliest_of_more(classes):
    def function(x):
        return network(3, classes)(x).softmax(dim=1)

    typical, raw = noise(5, 3), 3 * noise(12, 3, 1)
    likeliest = function(raw).argmax(dim=1).tolist()
    assert len(set(likeliest)) > 1
    for row, shares, best in zip(
        raw, explained(function, typical, raw).shares, likeliest, strict=True
    ):
        assert shares == pytest.approx(shapley(function, typical, row, 1 if classes == 2 else best))


@pytest.mark.parametrize(
    ("rows", "columns", "parameters", "words"),
    [
        (MOST_ROWS + 1, 2, 1, "up to 10,?000 rows"),
        (100, 6, 10**7, "up to 24 rows"),
        (1, MOST_COLUMNS + 1, 1, "up to 500 columns"),
    ],
)
def test_too_much_is_refused_before_any_work(rows, columns, parameters, words):
    work = reasons(
        black_box(None, columns, parameters), noise(32, columns), noise(rows, columns), None
    )
    with pytest.raises(BadInputError, match=words):
        next(work)


def test_typical_rows_are_like_the_table_and_are_none_of_its_rows():
    raw = noise(1000, 5)
    raw[:, 1] += 2 * raw[:, 0]
    raw[:250, 4] = torch.nan
    typical = typical_rows(raw)
    assert (typical[:, None] == raw).sum(dim=2).max() <= 2
    assert typical[:, :4].mean(dim=0) == pytest.approx(raw[:, :4].mean(dim=0), abs=0.05)
    assert typical[:, :2].T.corrcoef()[0, 1] > 0.7  # It is 0.89 in the table.
    assert typical[:, 4].isnan().double().mean() == 0.25


def test_reasons_add_up_while_the_run_trains_between_the_slices(datasets):
    trainer = trainer_for(small({"name": "diabetes"}, epochs=50), datasets)
    subject = Subject(trainer.timeline, 0, datasets, trainer)
    raw, before = trainer.data.raw[:3], trainer.timeline.restored(trainer.timeline.now())
    work = predict(subject, RawRows(raw.numpy(), []), explain=True)
    with pytest.raises(StopIteration) as end:
        while True:
            next(work)
            trainer.advance(until_epoch=trainer.epoch + 1)
    typical = complete(reference(before, trainer.data))["typical_rows"]
    still = complete(reasons(before, typical, raw, before.answer_at_once(raw)))
    assert trainer.epoch > 3
    assert end.value.value.reasons.shares.tolist() == still.shares.tolist()


def test_a_columns_effect_is_the_mean_answer_with_that_column_set(datasets):
    subject = subject_of(small({"name": "iris"}, epochs=30), datasets)
    model, data = subject.timeline.model, subject.dataset()
    result = complete(subject.scene(Question(show="importance"))).result
    effect, rows = result.effects[0], data.raw[data.val]
    for value, answer in zip(effect.values, effect.answers, strict=True):
        rows[:, model.problem.columns.index(result.columns[0])] = value
        means = model.answer_at_once(rows).mean(dim=0).tolist()
        assert answer == pytest.approx(means[model.problem.labels.index(effect.label)], abs=1e-6)
