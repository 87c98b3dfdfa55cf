"""How many test rows the 90% intervals cover, on real tables with short trainings.

python -m benchmarks.intervals FOLDER_OF_TABLES FOLDER_OF_MORE_TABLES
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch

from mlplab.data.loading import Datasets
from mlplab.engine.slicing import complete
from mlplab.engine.trainer import Trainer
from mlplab.spec.experiment import Spec
from mlplab.spec.table_folder import TableFolder, new_table_id
from mlplab.spec.tables import Reading
from mlplab.tables import stored
from mlplab.tables.ingest import ingest
from mlplab.views.intervals import intervals
from mlplab.views.reference import reference

Case = tuple[str, str | None, dict[str, Any]]
"""A file, its target unless that is the last column, and more keys of `data`."""

_BIKES = {"drop": ["casual", "registered"]}
CHOSEN_ON: list[Case] = [
    ("insurance.csv", "charges", {}),
    ("auto_imports.csv", None, {}),
    ("bike_hour.csv", "cnt", _BIKES),
    ("bike_hour.csv", "cnt", _BIKES | {"split": "dteday"}),
    ("winequality-red.csv", None, {}),
]
APART: list[Case] = [
    ("california_housing.csv", "median_house_value", {}),
    ("winequality-white.csv", "quality", {}),
    ("penguins.csv", "body_mass_g", {}),
    ("titanic.csv", "Fare", {}),
    ("global_super_store_orders.tsv", "Profit", {}),
    ("global_super_store_orders.tsv", "Profit", {"split": "Order Date"}),
    ("taxis.csv", "fare", {"drop": ["total"]}),
    ("taxis.csv", "fare", {"drop": ["total"], "split": "pickup"}),
    ("taxis.csv", "fare", {"drop": ["total"], "split": "pickup_zone"}),
    ("pollution.csv", "pm2.5", {}),
]


def coverage(spec: Spec, datasets: Datasets) -> list[float]:
    """Of all the test rows, then of each third by the size of the prediction."""
    data = datasets.get(spec.data)
    trainer = Trainer(spec, data)
    trainer.advance()
    complete(trainer.conclude())
    known = complete(reference(trainer.model, data))
    predicted = trainer.model.answer_at_once(data.raw[data.test])[:, 0].double().numpy()
    actual = data.target_scale.undo(data.targets[data.test].double())[:, 0].numpy()
    low, high = intervals(known["errors"].numpy(), known["floor"].item(), predicted).T
    inside = ((low - 1e-4 <= actual) & (actual <= high))[predicted.argsort()]  # 0 is inexact.
    return [each.mean() for each in (inside, *np.array_split(inside, 3))]


def measure(case: Case, folders: list[Path], tables: TableFolder) -> str:
    file, target, more = case
    folder = tables.folder_of(name := new_table_id())
    folder.mkdir()
    shutil.copy(next(p for each in folders for p in each.glob(file)), folder / stored.ORIGINAL)
    ingest(folder, name, file, Reading())
    table, datasets = tables.get(name), Datasets(folder, torch.device("cpu"))
    data = {"name": name, "target": target or table.columns[-1].name, "task": "regression", **more}
    is_small, found = table.rows < 5000, []
    for seed in range(8 if is_small else 3):
        hidden = [{"type": "linear", "units": 64}, {"type": "relu"}]
        train = {"epochs": 60 if is_small else 10, "patience": 8, "batch_size": 64, "seed": seed}
        document = {
            "data": data | {"seed": seed},
            "layers": [*hidden, *hidden],
            "train": train | {"optimizer": "adam", "lr": 0.003},
        }
        spec = Spec.model_validate(document, context=tables)
        found.append(coverage(spec, datasets))
    whole, *thirds = np.array(found).T
    cells = [file, f"{table.rows:,}", getattr(spec.data, "split", ""), f"{whole.mean():.1%}"]
    cells += [f"{whole.min():.0%} to {whole.max():.0%}"]
    return f"| {' | '.join(cells)} | {', '.join(f'{each.mean():.0%}' for each in thirds)} |"


if __name__ == "__main__":
    torch.set_num_threads(1)
    with TemporaryDirectory() as home:
        for cases in (CHOSEN_ON, APART):
            print("\n| Table | Rows | Split | Covered | Over the seeds | Low, middle, high |")
            for case in cases:
                line = measure(case, list(map(Path, sys.argv[1:])), TableFolder(Path(home)))
                print(line, flush=True)
