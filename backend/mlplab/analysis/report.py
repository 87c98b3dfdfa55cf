"""Scores an ended run beside the baselines. It runs in a helper process."""

import warnings
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import stats
from sklearn import dummy, ensemble, linear_model, metrics
from threadpoolctl import threadpool_limits

from mlplab.data.dataset import Dataset
from mlplab.data.loading import Datasets
from mlplab.engine.model import Model
from mlplab.engine.slicing import complete
from mlplab.messages import Message
from mlplab.schemas.report import Baseline, Estimate, Report, TwoClasses
from mlplab.spec.data import Data
from mlplab.spec.experiment import Spec
from mlplab.spec.problem import Label

Values = NDArray[np.float64]
Name = Literal["constant", "linear", "trees"]

_MOST_VALUES_FITTED = 20_000_000


class _Fitted(NamedTuple):
    rows: int
    predictions: dict[Name, Values]


def report(spec: Spec, weights: Path, data_dir: Path) -> Report:
    torch.set_num_threads(1)
    dataset, labels = _dataset(spec.data, data_dir), spec.data.problem.labels
    answers = complete(Model.load(spec, weights).answer(dataset.raw[dataset.test])).double().numpy()
    actual = _targets(dataset, dataset.test)
    fitted = _baselines(spec.data, data_dir)

    def errors(predicted: Values) -> Values:
        return (predicted != actual).astype(float) if labels else (predicted - actual) ** 2

    ours = errors(answers.argmax(axis=1) if labels else answers[:, 0])
    score = _accuracy if labels else _rmse
    baselines = [
        Baseline(
            name=name, score=score(errors(each)), verdict=_verdict(ours, errors(each), bool(labels))
        )
        for name, each in fitted.predictions.items()
    ]
    return Report(
        measure=spec.data.problem.task_record.measure,
        test_rows=len(actual),
        score=score(ours),
        baselines=baselines,
        baseline_rows=fitted.rows,
        two_classes=_two_classes(dataset, labels, answers) if labels and len(labels) == 2 else None,
        summary=[
            Message(
                "report-verdict",
                verdict=each.verdict,
                rival=Message("report-rival", name=each.name),
            )
            for each in baselines
        ],
    )


@lru_cache(maxsize=1)
def _dataset(data: Data, data_dir: Path) -> Dataset:
    return Datasets(data_dir, torch.device("cpu")).get(data)


def _targets(dataset: Dataset, rows: torch.Tensor) -> Values:
    return np.asarray(dataset.target_scale.undo(dataset.targets[rows].double()).flatten().numpy())


@lru_cache(maxsize=8)
def _baselines(data: Data, data_dir: Path) -> _Fitted:
    """With scikit-learn's default settings, on the inputs that the network sees."""
    dataset, problem = _dataset(data, data_dir), data.problem
    rows = torch.cat([dataset.train, dataset.val])
    rows = rows[:: len(rows) * problem.inputs // _MOST_VALUES_FITTED + 1]
    inputs, targets = dataset.inputs(rows).numpy(), _targets(dataset, rows)
    if problem.labels:
        counts = np.unique(targets, return_counts=True)[1]
        # Its own validation split needs two rows of every class.
        stopping = "auto" if counts.min() > 1 else False
        models = [dummy.DummyClassifier()] * 3
        if len(counts) > 1:
            models[1] = linear_model.LogisticRegression(max_iter=300)
            models[2] = ensemble.HistGradientBoostingClassifier(
                early_stopping=stopping, random_state=0
            )
    else:
        trees = ensemble.HistGradientBoostingRegressor(random_state=0)
        models = [dummy.DummyRegressor(), linear_model.Ridge(), trees]
    unseen = dataset.inputs(dataset.test).numpy()
    names: list[Name] = ["constant", "linear", "trees"]
    # Beside a run that is training, more threads would only spin and wait for each other.
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        predictions = [model.fit(inputs, targets).predict(unseen) for model in models]
    return _Fitted(len(rows), dict(zip(names, predictions, strict=True)))


def _accuracy(errors: Values) -> Estimate:
    test = stats.binomtest(int(len(errors) - errors.sum()), len(errors))
    low, high = test.proportion_ci(method="wilson")
    return Estimate(value=test.statistic, low=low, high=high)


def _rmse(squares: Values) -> Estimate:
    """The interval is a t interval for the logarithm of the mean square, so it stays above 0."""
    mean, reach = squares.mean(), 1.0
    if mean and len(squares) > 1:
        reach = np.exp(stats.t.ppf(0.975, len(squares) - 1) * stats.sem(squares) / mean)
    return Estimate(value=mean**0.5, low=(mean / reach) ** 0.5, high=(mean * reach) ** 0.5)


def _verdict(ours: Values, theirs: Values, are_misses: bool) -> Literal["better", "tied", "worse"]:
    """McNemar's exact test for classes, and a paired t test on the squared errors for values."""
    differing = int((ours != theirs).sum())
    if differing < 2:
        return "tied"
    if are_misses:
        chance = stats.binomtest(int((ours < theirs).sum()), differing).pvalue
    else:
        chance = stats.ttest_rel(ours, theirs).pvalue
    if not chance < 0.05:
        return "tied"
    return "better" if ours.mean() < theirs.mean() else "worse"


def _two_classes(dataset: Dataset, labels: tuple[Label, ...], answers: Values) -> TwoClasses:
    positive = int(dataset.targets[dataset.train].mean() <= 0.5)
    actual = _targets(dataset, dataset.test) == positive
    called = answers.argmax(axis=1) == positive
    has_both = 0 < actual.sum() < len(actual)
    return TwoClasses(
        positive=labels[positive],
        roc_auc=metrics.roc_auc_score(actual, answers[:, positive]) if has_both else None,
        precision=actual[called].mean() if called.any() else None,
        recall=called[actual].mean() if actual.any() else None,
    )
