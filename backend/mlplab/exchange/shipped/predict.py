"""python predict.py ROWS.csv, or ROWS.json: prints a prediction for each row, as CSV."""

import csv
import json
import math
import re
import sys
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import torch
from model import MLP
from prepare import HERE, Prepare

ABOUT = json.loads((HERE / "columns.json").read_text(encoding="utf-8"))
DATE = re.compile(
    r"(?:(\d+)\D(\d+)\D(\d+)日?)?[ T]?(?:(\d+):(\d+)(?::(\d+))?\S*? ?([AaPp][Mm])?Z?)?"
)


def as_number(cell: Any) -> float:
    if not isinstance(cell, str):
        return float(cell)
    digits = re.sub(r"[\s$€£¥%]|" + ("," if ABOUT["decimal"] == "." else r"\."), "", cell)
    return float(digits.replace(",", ".")) / (100 if cell.endswith("%") else 1)


def as_days(cell: str) -> float:
    """Since 1970."""
    for form in ("%d-%b-%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%Y%m%d", "%Y-%m"):
        with suppress(ValueError):
            cell = datetime.strptime(cell, form).isoformat()
    if not (found := DATE.fullmatch(re.sub(r"(:\d\d) ?[+-]\d\d:?\d\d$", r"\1", cell))):
        raise ValueError("write it as 2024-12-31 or 2024-12-31 23:59")
    year, month, day = int(found[1] or 1970), int(found[2] or 1), int(found[3] or 1)
    if year < 100:
        first, second, year = year, month, day if day > 99 else day + (2000 if day < 69 else 1900)
        day, month = (first, second) if ABOUT["date_order"] == "dmy" else (second, first)
    hour, minute, second = (int(each or 0) for each in found.group(4, 5, 6))
    if found[7]:
        hour = hour % 12 + 12 * (found[7].lower() == "pm")
    return (datetime(year, month, day, hour, minute, second) - datetime(1970, 1, 1)) / timedelta(1)


def as_key(level: Any) -> float | str:
    with suppress(ValueError):
        return float(str(level))
    folded = " ".join(str(level).casefold().removesuffix(".").split())
    return folded if len(folded) > 2 or folded == "no" else str(level)  # Aa is not aa.


def encode(cell: Any, column: dict[str, Any]) -> float:
    """One float for a cell: NaN for a blank, and -1 for a category that was never seen."""
    cell = cell.strip() if isinstance(cell, str) else cell
    levels = column["levels"]
    is_text = bool(levels) and isinstance(levels[0], str)
    if cell in (None, "", *ABOUT["blanks"], *(() if is_text else ABOUT["blanks_among_numbers"])):
        if not ABOUT["takes_blanks"]:
            raise ValueError("it is blank")
        return math.nan
    if column["kind"] == "date":
        return as_days(str(cell))
    if not is_text:
        cell = as_number(cell)
    if column["kind"] == "number":
        return float(cell)
    if cell in levels:
        return float(levels.index(cell))
    return next((at for at, level in enumerate(levels) if as_key(level) == as_key(cell)), -1)


def raw_values(row: dict[str, Any]) -> list[float]:
    if ABOUT["picture"]:
        return list(torch.tensor(row["pixels"]).flatten().tolist())
    values = []
    for column in ABOUT["columns"]:
        name = column["name"]
        try:
            values.append(encode(row[name], column))
        except ValueError as error:
            raise ValueError(f"Cannot read {row[name]!r} in {name!r}: {error}") from None
    return values


@torch.no_grad()
def predict(rows: list[dict[str, Any]]) -> tuple[list[Any], list[list[float]] | None]:
    """The predictions, and for classes the probability of each label."""
    model, prepare, labels = MLP().eval(), Prepare(), ABOUT["labels"]
    model.load_state_dict(torch.load(HERE / "weights.pt"))
    outputs = model(prepare(torch.tensor([raw_values(row) for row in rows], dtype=torch.float32)))
    if labels is None:
        return prepare.in_units(outputs)[:, 0].tolist(), None
    chances = (
        torch.cat([-outputs, outputs], 1).sigmoid() if len(labels) == 2 else outputs.softmax(1)
    )
    return [labels[index] for index in chances.argmax(1)], chances.tolist()


def read(path: Path) -> list[dict[str, Any]]:
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix == ".json":
        document = json.loads(text)
        return list(document["rows"] if isinstance(document, dict) else document)
    separator = max(",;\t|", key=text.partition("\n")[0].count)
    header, *rows = filter(any, csv.reader(text.splitlines(True), delimiter=separator))
    names = [name.strip() or f"column {number}" for number, name in enumerate(header, start=1)]
    return [dict(zip(names, row, strict=True)) for row in rows]


def as_text(value: Any) -> Any:
    """So that a spreadsheet does not take a label for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        predictions, probabilities = predict(read(Path(sys.argv[1])))
    except KeyError as error:
        sys.exit(f"The rows lack the column {error}.")
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["prediction", *(f"p({label})" for label in ABOUT["labels"] or ())])
    for at, prediction in enumerate(predictions):
        writer.writerow([as_text(prediction), *(probabilities[at] if probabilities else ())])
