"""python predict.py ROWS.csv, or ROWS.json: prints a prediction for each row, as CSV."""

import csv
import json
import sys
from pathlib import Path
from typing import Any

import torch
from model import MLP
from prepare import HERE, Prepare

from mlplab.exporters.shipped.rows import Rows, listed, raw_values, read
from mlplab.tables.formulas import guarded

ABOUT = json.loads((HERE / "columns.json").read_text(encoding="utf-8"))


@torch.no_grad()
def predict(rows: Rows | list[dict[str, Any]]) -> tuple[list[Any], list[list[float]] | None]:
    """The predictions, and for classes the probability of each label."""
    model, prepare, labels = MLP().eval(), Prepare(), ABOUT["labels"]
    model.load_state_dict(torch.load(HERE / "weights.pt"))
    raw = raw_values(rows if isinstance(rows, Rows) else listed(rows), ABOUT)
    outputs = model(prepare(torch.tensor(raw, dtype=getattr(torch, ABOUT["precision"]))))
    if labels is None:
        outputs = prepare.in_units(outputs)
    if not outputs.isfinite().all():
        raise ValueError("The network's output overflows. Give values nearer to the usual ones.")
    if labels is None:
        return outputs[:, 0].tolist(), None
    chances = (
        torch.cat([-outputs, outputs], 1).sigmoid() if len(labels) == 2 else outputs.softmax(1)
    )
    chosen = chances.argmax(1)
    if ABOUT["threshold"] not in (None, 0.5):
        chosen = (chances[:, 1].double() >= ABOUT["threshold"]).long()
    return [labels[index] for index in chosen], chances.tolist()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        predictions, probabilities = predict(read(Path(sys.argv[1]), ABOUT))
    except OSError as error:
        sys.exit(str(error))
    except ValueError as error:
        sys.exit(f"{error}\nThis script takes tidy rows. `mlplab predict` reads messy files too.")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["prediction", *(guarded(f"p({label})") for label in ABOUT["labels"] or ())])
    for at, prediction in enumerate(predictions):
        writer.writerow([guarded(str(prediction)), *(probabilities[at] if probabilities else ())])
