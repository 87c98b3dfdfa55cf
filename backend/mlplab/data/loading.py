"""From the `data` part of a spec to tensors on a device."""

from collections import deque
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
import torch
from torch import Tensor

from mlplab.data import image_files
from mlplab.data.dataset import Dataset, ImageDataset
from mlplab.data.generated import generate
from mlplab.data.scaling import Prepare, Scale
from mlplab.data.splitting import split
from mlplab.data.table_rows import TableRows, load_table
from mlplab.spec.data import (
    BundledData,
    Data,
    ImageData,
    ImageSetName,
    PointData,
    RandomData,
    UploadData,
)
from mlplab.spec.data_sets import DATA_SETS
from mlplab.spec.problem import Problem

_MOST_BYTES_AT_HAND = 180_000_000


class Datasets:
    """Loads each data set once, however many runs use it, and keeps the last few at hand."""

    def __init__(self, data_dir: Path, device: torch.device) -> None:
        self._data_dir = data_dir
        self._device = device
        self._loaded: WeakValueDictionary[Data, Dataset] = WeakValueDictionary()
        self._recent: deque[Dataset] = deque(maxlen=4)
        self._images: dict[ImageSetName, tuple[Tensor, Tensor, int]] = {}

    def get(self, data: Data) -> Dataset:
        dataset = self._loaded.get(data)
        if dataset is None:
            dataset = self._loaded[data] = self._load(data)
            self._recent.append(dataset)
            while sum(each.raw.nbytes for each in list(self._recent)[:-1]) > _MOST_BYTES_AT_HAND:
                self._recent.popleft()
        return dataset

    def _load(self, data: Data) -> Dataset:
        match data:
            case ImageData():
                return self._load_images(data)
            case BundledData():
                return self._from_table(data, _load_bundled(data))
            case UploadData():
                return self._from_table(data, load_table(data))
            case _:
                return self._load_generated(data)

    def _load_generated(self, data: PointData | RandomData) -> Dataset:
        inputs, answers = zip(*generate(data), strict=True)
        raw, targets = self._tensor(np.concatenate(inputs)), self._tensor(np.concatenate(answers))
        train, val, test = torch.arange(len(raw), device=self._device).split([*map(len, inputs)])
        targets = _as_targets(targets, data.problem)
        return Dataset(raw.float(), targets, train, val, test, *self._scalers(data))

    def _from_table(self, data: BundledData | UploadData, table: TableRows) -> Dataset:
        train, val, test = map(self._tensor, table.parts)
        raw, targets = self._tensor(table.raw), self._tensor(table.answers)
        prepare, target_scale = self._scalers(data)
        if prepare.scale:
            prepare.scale.fit(raw[train])
        if prepare.table:
            prepare.table.fit(raw, train)
        if not data.problem.task_record.has_classes:
            if isinstance(data, UploadData) and data.version > 1:
                # Of all the rows, since the floor must not move a held-out answer.
                target_scale.fit_tail(targets[train], can_be_negative=bool(targets.min() < 0))
            target_scale.fit(targets[train, None])
            targets = target_scale(targets)
        targets = _as_targets(targets, data.problem)
        return Dataset(raw, targets, train, val, test, prepare, target_scale, groups=table.groups)

    def _load_images(self, data: ImageData) -> Dataset:
        if data.name not in self._images:
            self._images[data.name] = self._read_images(data.name)
        pixels, labels, first_test_row = self._images[data.name]
        parts = split(labels[:first_test_row].cpu().numpy(), [data.val_fraction], data.seed)
        train, val = map(self._tensor, parts)
        test = torch.arange(first_test_row, len(labels), device=self._device)

        prepare, target_scale = self._scalers(data)
        if prepare.scale:
            centre, spread = _mean_and_deviation(pixels, train)
            prepare.scale.centre.fill_(centre)
            prepare.scale.spread.fill_(spread or 1)
        return ImageDataset(pixels, labels, train, val, test, prepare, target_scale, data.rotate)

    def _read_images(self, name: ImageSetName) -> tuple[Tensor, Tensor, int]:
        image_files.require(name, self._data_dir)
        reader = image_files.torchvision_class(name)
        train, test = reader(self._data_dir, train=True), reader(self._data_dir, train=False)
        pixels = torch.cat([train.data, test.data]).flatten(1)
        labels = torch.cat([train.targets, test.targets])
        return pixels.to(self._device), labels.to(self._device), len(train)

    def _scalers(self, data: Data) -> tuple[Prepare, Scale]:
        return Prepare(data).to(self._device), Scale(1).to(self._device)

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self._device)


def _load_bundled(data: BundledData) -> TableRows:
    from sklearn import datasets  # Here, so that the engine can do without it.

    record = DATA_SETS[data.name]
    columns, answers = getattr(datasets, record.makers[0])(return_X_y=True, **record.maker_options)
    classes = answers if data.problem.labels else np.zeros(len(answers), dtype=int)
    parts = split(classes, [data.val_fraction, data.test_fraction], data.seed)
    return TableRows(columns.astype(np.float32), answers, parts)


def _as_targets(answers: Tensor, problem: Problem) -> Tensor:
    """One output is compared with a column of the same shape, so that nothing broadcasts."""
    return answers.float().unsqueeze(1) if problem.task_record.has_one_output else answers.long()


def _mean_and_deviation(pixels: Tensor, rows: Tensor) -> tuple[float, float]:
    """Counted by grey level: exact, and with no float copy of the whole set."""
    counts = [pixels[part].flatten().bincount(minlength=256) for part in rows.split(4096)]
    shares = torch.stack(counts).sum(dim=0).double() / (len(rows) * pixels.shape[1])
    levels = torch.arange(256, device=pixels.device)
    mean = (shares * levels).sum()
    return mean.item(), (shares * (levels - mean) ** 2).sum().sqrt().item()
