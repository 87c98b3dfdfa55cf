"""Splitting and preparing an upload."""

import math

import numpy as np
import pytest
import torch

from mlplab.data.splitting import split
from mlplab.errors import BadInputError
from mlplab.tables import stored
from tests.support.tables import as_csv, houses, upload_data


@pytest.fixture
def load(upload, datasets):
    def loaded(rows, target="y", **choices):
        data = upload_data(name=upload(as_csv(rows)).id, target=target, **choices)
        return datasets.get(data), data

    return loaded


def parts(dataset):
    return dataset.train, dataset.val, dataset.test


def test_rows_sorted_by_class_are_shuffled_and_stratified(load):
    rows = [["x", "y"], *([n / 7, "abc"[n // 100]] for n in range(300)), [0.1, "odd"]]
    dataset, _ = load(rows)
    counts = [dataset.targets[part].bincount(minlength=4).tolist() for part in parts(dataset)]
    assert counts == [[70, 70, 70, 1], [15, 15, 15, 0], [15, 15, 15, 0]]


@pytest.mark.parametrize("version", [1, 2])
def test_copies_of_a_row_stay_on_one_side(load, version):
    originals = np.random.default_rng(0).normal(size=(40, 3)).round(2).tolist()
    rows = [["id", "a", "b", "y"], *([n, *row] for n, row in enumerate(originals * 4))]
    dataset, _ = load(rows, version=version)
    train, val, test = ({*map(tuple, dataset.raw[part].tolist())} for part in parts(dataset))
    assert (len(train), len(val), len(test), len(train | val | test)) == (28, 6, 6, 40)


def test_rows_that_repeat_by_nature_are_split_like_any_others(load):
    dataset, _ = load([["a", "b", "y"], *([n % 3, n % 5, n % 2] for n in range(600))])
    assert len(dataset.raw[dataset.train].unique(dim=0)) == 15


@pytest.mark.parametrize("seed", range(5))
def test_no_part_is_left_empty_by_a_large_group(seed):
    groups = np.array([0] * 97 + [1, 2, 3])
    assert all(map(len, split(np.zeros(100, int), [0.15, 0.15], seed, groups)))


def test_a_split_by_time_holds_out_the_latest_rows(load):
    dataset, data = load(houses(), "price", split="sold")
    train, val, test = (stored.load(data, "sold", "values")[part] for part in parts(dataset))
    assert train.max() < val.min() <= val.max() < test.min()
    with pytest.raises(BadInputError, match="too few different dates"):
        load([["on", "y"], *([f"2024-01-0{1 + n % 2}", n] for n in range(9))], split="on")


def test_held_out_rows_do_not_shape_the_preparation(load):
    rows = houses()
    before, _ = load(rows, "price")
    for at in [*before.val, *before.test]:
        rows[at + 1][1:3] = [rows[at + 1][1] * 100, "west"]
        rows[at + 1][5] *= 100
    after, _ = load(rows, "price")
    torch.testing.assert_close(after.prepare.state_dict(), before.prepare.state_dict())
    torch.testing.assert_close(after.target_scale.state_dict(), before.target_scale.state_dict())


@pytest.mark.parametrize(
    ("version", "near", "far"), [(1, 1 / math.sqrt(1 + 1 / 9), 3), (2, 1, None)]
)
def test_numbers_are_scaled_clipped_and_filled_in(load, version, near, far):
    rows = [["x", "flat", "y"], *(["" if n % 9 == 0 else n / 2, 20, n % 2] for n in range(99))]
    dataset, _ = load(rows, version=version)
    far = far or dataset.inputs(dataset.train)[:, 0].abs().max().item() + 2
    known = dataset.raw[dataset.train, 0].numpy()
    first, median, third = np.nanquantile(known, [0.25, 0.5, 0.75])
    raw = torch.tensor([[median + third - first, 20], [3e38, 25], [math.nan, math.nan]]).float()
    expected = [[near, 0, 0], [far, 0, 0], [0, 0, 1.0]]
    torch.testing.assert_close(dataset.prepare(raw), torch.tensor(expected))


def test_rare_and_unseen_categories_share_an_input(load):
    cells = ["a", "b", ""] * 30 + [f"rare {n}" for n in range(15)]
    dataset, data = load([["kind", "y"], *([cell, n / 3] for n, cell in enumerate(cells))])
    assert data.problem.sources[0].levels[:2] == ("a", "b")
    inputs = dataset.prepare(torch.tensor([[math.nan], [0], [1], [5], [-1]]))
    assert inputs.tolist() == [*torch.eye(4).tolist(), [0, 0, 0, 1]]


def test_a_date_is_taken_apart(load):
    rows = [["on", "y"], *([np.datetime64("2020-01-01T00") + 1001 * n, n] for n in range(60))]
    dataset, _ = load([rows[0], *([f"{on}:00", y] for on, y in rows[1:])])
    leap_day = (np.datetime64("2024-02-29") - np.datetime64("1970-01-01")).astype(float) + 0.75
    numbers = dataset.prepare.table._numbers(torch.tensor([[leap_day], [math.nan]]).float())
    assert numbers[0].tolist() == [leap_day, 2, 29, 3, 18]
    assert numbers[1].isnan().all()


def test_numbers_that_are_chosen_as_dates_are_prepared_and_split_as_dates(load):
    rows = [["serial", "y"], *([45000.25 + n * 37 % 200 * 1.5, n % 2] for n in range(200))]
    dataset, data = load(rows, kinds={"serial": "date"}, split="serial")
    assert (data.problem.sources[0].kind, data.precision) == ("date", "float64")
    assert dataset.raw.min() == 45000.25 - 25569
    assert dataset.raw[dataset.train].max() < dataset.raw[dataset.val].min()
