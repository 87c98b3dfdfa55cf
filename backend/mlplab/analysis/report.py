"""Scores an ended run beside the baselines. It runs in a helper process."""

import warnings
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn import dummy, ensemble, linear_model, metrics
from threadpoolctl import threadpool_limits

from mlplab.analysis import thresholds, uncertainty
from mlplab.analysis.average_precision import average_precision, of_one_class
from mlplab.analysis.groups import about_suspects, about_the_split
from mlplab.analysis.leaks import suspected_leaks
from mlplab.data.dataset import Dataset
from mlplab.data.loading import Datasets
from mlplab.data.splitting import Rows
from mlplab.engine.model import Model
from mlplab.engine.slicing import complete
from mlplab.messages import Message
from mlplab.schemas.report import Baseline, Estimate, OneClass, Report, TwoClasses
from mlplab.schemas.run import Run
from mlplab.spec.data import Data
from mlplab.spec.problem import Label, Problem
from mlplab.views.groups import suspected_groups
from mlplab.views.rare_classes import rare_shares

Values = NDArray[np.float64]
Name = Literal["constant", "linear", "trees"]

_MOST_VALUES_FITTED = 20_000_000
_LEAST_ROWS_OF_A_RANKED_CLASS = 5


class _Fitted(NamedTuple):
    rows: int
    predictions: dict[Name, Values]
    """For the test rows: classes or values, or else the probabilities of all the classes."""


def report(run: Run, weights: Path, data_dir: Path) -> Report:
    torch.set_num_threads(1)
    data, problem = run.spec.data, run.spec.data.problem
    dataset, model = _dataset(data, data_dir), Model.load(run.spec, weights, run.threshold)
    answers, actual = _answers(model, dataset, dataset.test), _targets(dataset, dataset.test)
    rare = list(rare_shares(dataset, problem))
    ranked = _ranked_classes(problem, rare, actual)
    fitted = _baselines(data, data_dir, as_probabilities=bool(ranked))
    groups = _test_groups(dataset)
    if ranked:
        score, baselines = _by_ranking(answers, fitted, actual, groups, ranked)
    else:
        score, baselines = _by_errors(answers, fitted, actual, groups, bool(problem.labels))
    called = model.classes(torch.from_numpy(answers)).numpy()
    classes = [
        _one_class(label, at in rare, answers[:, at], actual == at, called == at)
        for at, label in enumerate(problem.labels or ())
    ]
    verdicts = [
        Message(
            "report-verdict", verdict=each.verdict, rival=Message("report-rival", name=each.name)
        )
        for each in baselines
    ]
    leaks = suspected_leaks(data)
    test_groups = None if dataset.groups is None else int(groups.max()) + 1
    about_groups = [*about_the_split(data), *about_suspects(suspected_groups(data, dataset))]
    if test_groups:
        about_groups.insert(0, Message("report-groups", groups=test_groups, rows=len(actual)))
    return Report(
        measure="average_precision" if ranked else problem.task_record.measure,
        test_rows=len(actual),
        test_groups=test_groups,
        about_groups=about_groups,
        score=score,
        baselines=baselines,
        baseline_rows=fitted.rows,
        two_classes=_two_classes(run, model, dataset, answers, classes),
        classes=classes,
        leaks=leaks,
        summary=[*verdicts, *about_groups, *leaks],
    )


def _test_groups(dataset: Dataset) -> Rows:
    if dataset.groups is None:
        return np.arange(len(dataset.test))
    return np.unique(dataset.groups[dataset.test.numpy()], return_inverse=True)[1]


def _ranked_classes(problem: Problem, rare: list[int], actual: Values) -> list[int]:
    """Those whose average precision is the score. None, unless the test rows have a rare class."""
    if problem.task == "binary":
        return [at for at in rare if at in actual]
    if not rare:
        return []
    counts = np.bincount(actual.astype(int))
    ranked: list[int] = np.flatnonzero(counts >= _LEAST_ROWS_OF_A_RANKED_CLASS).tolist()
    return ranked if set(rare) & set(ranked) else []


def _by_ranking(
    answers: Values, fitted: _Fitted, actual: Values, groups: Rows, classes: list[int]
) -> tuple[Estimate, list[Baseline]]:
    ours, baselines = average_precision(answers, actual, classes, groups), []
    for name, chances in fitted.predictions.items():
        theirs = average_precision(chances, actual, classes, groups)
        baselines.append(Baseline(name=name, score=theirs.estimate(), verdict=ours.against(theirs)))
    return ours.estimate(), baselines


def _by_errors(
    answers: Values, fitted: _Fitted, actual: Values, groups: Rows, are_misses: bool
) -> tuple[Estimate, list[Baseline]]:
    def errors(predicted: Values) -> Values:
        return (predicted != actual).astype(float) if are_misses else (predicted - actual) ** 2

    ours = errors(answers.argmax(axis=1) if are_misses else answers[:, 0])
    score = uncertainty.accuracy if are_misses else uncertainty.rmse
    verdict = uncertainty.by_misses if are_misses else uncertainty.by_squares
    rivals = {name: errors(each) for name, each in fitted.predictions.items()}
    return score(ours, groups), [
        Baseline(name=name, score=score(theirs, groups), verdict=verdict(ours, theirs, groups))
        for name, theirs in rivals.items()
    ]


def _answers(model: Model, dataset: Dataset, rows: torch.Tensor) -> Values:
    return complete(model.answer(dataset.raw[rows])).double().numpy()


@lru_cache(maxsize=1)
def _dataset(data: Data, data_dir: Path) -> Dataset:
    return Datasets(data_dir, torch.device("cpu")).get(data)


def _targets(dataset: Dataset, rows: torch.Tensor) -> Values:
    return np.asarray(dataset.target_scale.undo(dataset.targets[rows].double()).flatten().numpy())


@lru_cache(maxsize=8)
def _baselines(data: Data, data_dir: Path, as_probabilities: bool) -> _Fitted:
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
        predictions = [
            _probabilities(model, unseen, problem) if as_probabilities else model.predict(unseen)
            for model in (each.fit(inputs, targets) for each in models)
        ]
    return _Fitted(len(rows), dict(zip(names, predictions, strict=True)))


def _probabilities(model: Any, inputs: Values, problem: Problem) -> Values:
    """Also of the classes that it was shown no row of."""
    chances = np.zeros((len(inputs), len(problem.labels or ())))
    chances[:, model.classes_.astype(int)] = model.predict_proba(inputs)
    return chances


def _one_class(
    label: Label,
    is_rare: bool,
    chances: Values,
    actual: NDArray[np.bool_],
    called: NDArray[np.bool_],
) -> OneClass:
    return OneClass(
        label=label,
        is_rare=is_rare,
        rows=int(actual.sum()),
        precision=actual[called].mean() if called.any() else None,
        recall=called[actual].mean() if actual.any() else None,
        average_precision=of_one_class(chances, actual).value if actual.any() else None,
    )


def _two_classes(
    run: Run, model: Model, dataset: Dataset, answers: Values, classes: list[OneClass]
) -> TwoClasses | None:
    if run.threshold is None:
        return None
    positive = int(dataset.targets[dataset.train].mean() <= 0.5)
    actual = _targets(dataset, dataset.test)
    val_answers, val_actual = _answers(model, dataset, dataset.val), _targets(dataset, dataset.val)
    wanted = [each for each in (run.threshold, run.chosen_threshold) if each is not None]
    steps = thresholds.steps(val_answers[:, 1], val_actual, wanted)
    has_both = all(each.rows for each in classes)
    return TwoClasses(
        labels=tuple(each.label for each in classes),
        positive=classes[positive].label,
        roc_auc=metrics.roc_auc_score(actual == positive, answers[:, positive])
        if has_both
        else None,
        precision=classes[positive].precision,
        recall=classes[positive].recall,
        threshold=run.threshold,
        thresholds=steps,
        validation=thresholds.curves(val_answers, val_actual, positive, steps),
        test=thresholds.curves(answers, actual, positive, steps),
    )
