"""The suggested network against boosted trees and RealMLP, on real tables, as an analyst goes.

A fifth of each file is held out here. The rest is uploaded, and the model predicts the fifth.
"""

import io
import json
import logging
import time
import warnings
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import polars as pl
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from benchmarks.product import Product
from benchmarks.race import verdict


@dataclass(frozen=True)
class Case:
    file: str
    target: str
    task: str = "classification"
    splits: int = 1
    drop: tuple[str, ...] = ()
    separator: str = ","
    has_header: bool = True


CASES = [
    Case("titanic.csv", "Survived", splits=10),
    Case("insurance.csv", "charges", "regression", splits=10),
    Case("winequality-white.csv", "quality", splits=3, separator=";"),
    Case("bike_hour.csv", "cnt", "regression", drop=("casual", "registered")),
    Case("letter.csv", "letter"),
    Case("california_housing.csv", "median_house_value", "regression"),
    Case("adult-train.csv", "column_14", has_header=False),
]


def race(product: Product, folder: Path) -> None:
    print(
        "\n| Table | mlplab | Boosted trees | RealMLP-TD | mlplab s "
        "| RealMLP-TD s | Theirs over ours |"
    )
    print("|---|---|---|---|---|---|---|")
    ratios = []
    for case in CASES:
        options: dict[str, Any] = {"separator": case.separator, "has_header": case.has_header}
        content = (folder / case.file).read_bytes().replace(b", ", b",")
        frame = pl.read_csv(content, infer_schema_length=None, **options)
        if not case.has_header:
            frame.columns = [f"column_{at}" for at in range(frame.width)]
        frame = frame.drop(case.drop).drop_nulls(case.target)
        rounds, real = [], ["", "", ""]
        for seed in range(case.splits):
            shuffled = frame.sample(fraction=1, shuffle=True, seed=seed)
            test, train = shuffled[: len(frame) // 5], shuffled[len(frame) // 5 :]
            error, seconds, columns = _ours(product, case, train, test)
            rounds.append((error, seconds, _trees(case, train, test, columns)))
        ours, seconds, trees = np.mean(rounds, axis=0)
        if find_spec("pytabkit"):  # On one split only, since it takes minutes.
            error, theirs = _real_mlp(case, train, test, columns)
            real = [
                f"{error:.3f}" if case.splits == 1 else "",
                f"{theirs:.1f}",
                f"{theirs / seconds:.1f}× ({verdict(theirs / seconds, 5)})",
            ]
        cells = [case.file, f"{ours:.3f}", f"{trees:.3f}", real[0], f"{seconds:.1f}", *real[1:]]
        print(f"| {' | '.join(cells)} |", flush=True)
        ratios.append(ours / trees)
    print(
        f"\nOur error over the trees', geometric mean: "
        f"{np.exp(np.log(ratios).mean()):.3f} (target: at most 1)."
    )


def _ours(
    product: Product, case: Case, train: pl.DataFrame, test: pl.DataFrame
) -> tuple[float, float, list[str]]:
    """Also gives the columns that it used, so that the peers are spared the identifiers too."""
    with TemporaryDirectory() as folder:
        train.write_csv(file := Path(folder) / case.file)
        table = product.upload(file)
    data = {"name": table["id"], "target": case.target, "task": case.task}
    spec = product.post("/suggest", {"data": data})
    run, seconds = product.train(spec)
    test.drop(case.target).write_csv(unseen := io.BytesIO())
    answer = json.loads(product.send(f"/runs/{run['id']}/predict", unseen.getvalue()))
    columns = product.post("/inspect", spec)["problem"]["columns"]
    return _error(case, test, answer["predictions"]), seconds, columns


def _error(case: Case, test: pl.DataFrame, predicted: Any) -> float:
    actual = test[case.target].to_numpy()
    if case.task == "regression":
        return float(np.sqrt(np.mean((actual - predicted) ** 2)) / actual.std())
    return float(
        np.mean([str(a).strip() != str(b).strip() for a, b in zip(actual, predicted, strict=True)])
    )


def _coded(
    train: pl.DataFrame, test: pl.DataFrame, columns: list[str]
) -> tuple[Any, Any, list[bool]]:
    """Texts become their ranks. Those with few values are marked as categories; dates are not."""
    both = pl.concat([train, test]).select(columns)
    are_categories = [each.dtype == pl.String and each.n_unique() < 255 for each in both]
    matrix = both.with_columns(pl.col(pl.String).rank("dense")).cast(pl.Float64).to_numpy()
    return matrix[: len(train)], matrix[len(train) :], are_categories


def _trees(case: Case, train: pl.DataFrame, test: pl.DataFrame, columns: list[str]) -> float:
    known, unseen, are_categories = _coded(train, test, columns)
    kind = (
        HistGradientBoostingRegressor
        if case.task == "regression"
        else HistGradientBoostingClassifier
    )
    model = kind(categorical_features=are_categories, random_state=0)
    return _error(case, test, model.fit(known, train[case.target].to_numpy()).predict(unseen))


def _real_mlp(
    case: Case, train: pl.DataFrame, test: pl.DataFrame, columns: list[str]
) -> tuple[float, float]:
    from pytabkit import RealMLP_TD_Classifier, RealMLP_TD_Regressor

    logging.disable(logging.INFO)
    known, unseen, are_categories = _coded(train, test, columns)
    # It takes no blanks.
    fill = np.where(are_categories, 0, np.nanmedian(known, axis=0))
    known, unseen = (np.where(np.isnan(each), fill, each) for each in (known, unseen))
    kind = RealMLP_TD_Regressor if case.task == "regression" else RealMLP_TD_Classifier
    with warnings.catch_warnings(action="ignore"):
        start = time.perf_counter()
        model = kind(device="cpu", random_state=0)
        model.fit(known, train[case.target].to_numpy(), cat_indicator=are_categories)
        seconds = time.perf_counter() - start
        return _error(case, test, model.predict(unseen)), seconds
