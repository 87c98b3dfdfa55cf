"""Groups and copies stay on one side, and the shares still come out as asked."""

import numpy as np
import pytest
from pydantic import ValidationError

from mlplab.data.group_splitting import split_groups
from mlplab.data.table_rows import load_table
from mlplab.errors import BadInputError
from tests.support.tables import as_csv, upload_data

SEEDS = pytest.mark.parametrize("seed", range(4))


def are_apart(groups, parts):
    return sum(len(set(groups[part])) for part in parts) == len(set(groups))


def class_counts(classes, parts):
    return np.array([np.bincount(classes[part], minlength=classes.max() + 1) for part in parts])


@SEEDS
def test_each_class_has_its_shares_among_many_copies(seed):
    sizes = [300, 90, *[3] * 30, *[1] * 420, 8, 2, *[1] * 90]
    copies, classes = np.repeat(range(len(sizes)), sizes), np.repeat([0, 1], [900, 100])
    parts = split_groups(classes, [0.1, 0.1], seed, np.arange(1000), copies)
    assert class_counts(classes, parts).tolist() == [[720, 80], [90, 10], [90, 10]]
    assert are_apart(copies, parts)
    assert sorted(np.concatenate(parts)) == [*range(1000)]
    assert {0, 1} <= set(copies[parts[0]])


@SEEDS
def test_groups_of_several_classes_come_near_their_shares(seed):
    rng = np.random.default_rng(seed)
    groups, classes = rng.integers(200, size=2000), rng.choice(3, 2000, p=[0.6, 0.3, 0.1])
    parts = split_groups(classes, [0.15, 0.15], seed, groups, np.arange(2000))
    assert are_apart(groups, parts)
    shares = class_counts(classes, parts)[1:] / np.bincount(classes)
    assert shares == pytest.approx(0.15, abs=0.02)


def test_copies_in_different_groups_stay_together():
    groups, copies = np.arange(400) // 4, (np.arange(400) % 200)
    parts = split_groups(np.zeros(400, int), [0.2, 0.2], 0, groups, copies)
    assert are_apart(groups, parts) and are_apart(copies, parts)
    assert [*map(len, parts)] == [240, 80, 80]


def test_a_row_that_is_most_of_its_table_repeats_by_nature():
    copies = np.maximum(np.arange(1000), 899)
    parts = split_groups(np.zeros(1000, int), [0.15, 0.15], 0, np.arange(1000), copies)
    assert [*map(len, parts)] == [700, 150, 150]


@SEEDS
def test_no_part_is_left_empty_and_no_class_untrained(seed):
    groups, classes = np.repeat(range(4), [70, 10, 10, 10]), np.repeat([0, 1], [90, 10])
    parts = split_groups(classes, [0.02, 0.02], seed, groups, np.arange(100))
    assert are_apart(groups, parts)
    assert class_counts(classes, parts).tolist() == [[70, 10], [10, 0], [10, 0]]


@pytest.fixture
def visits(upload):
    rng = np.random.default_rng(0)
    rows = [
        [
            f"P{n // 6:03}",
            "" if n < 120 else f"ward {n % 20}",
            "ab"[n % 2],
            rng.normal(),
            n // 6 % 2,
        ]
        for n in range(600)
    ]
    return upload(as_csv([["patient_id", "ward", "arm", "x", "y"], *rows])).id


def test_a_repeating_identifier_is_chosen_by_default(visits):
    data, patients = upload_data(name=visits, target="y"), np.arange(600) // 6
    assert data.model_dump()["split"] == "patient_id"
    parts = load_table(data).parts
    assert are_apart(patients, parts)
    assert [*map(len, parts)] == pytest.approx([420, 90, 90], abs=12)
    overruled = upload_data(name=visits, target="y", split="random")
    assert ["patient_id" in each.problem.columns for each in (data, overruled)] == [False, True]
    assert not are_apart(patients, load_table(overruled).parts)


def test_any_column_can_keep_its_rows_together(visits):
    parts = load_table(upload_data(name=visits, target="y", split="ward")).parts
    rows = np.arange(600)
    assert are_apart(np.where(rows < 120, 20 + rows, rows % 20), parts)
    assert all((part < 120).any() for part in parts)
    with pytest.raises(BadInputError, match='too few different values in "arm"'):
        load_table(upload_data(name=visits, target="y", split="arm"))
    for name in ("y", "wart"):
        with pytest.raises(ValidationError, match=f'cannot be split by "{name}"'):
            upload_data(name=visits, target="y", split=name)
