"""Which groups of a sweep can be told from the best. It runs in a subprocess.

Losses are compared as logarithms, seed by seed, in a paired t test. The best group is chosen after
the fact, so Bonferroni's correction counts every pair of groups.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import special

from mlplab.messages import Message, sentences
from mlplab.schemas.report import Estimate
from mlplab.schemas.sweep import GroupResult, Outcome

_ALPHA = 0.05
_LEAST_LOSS = 1e-12
_DIVERGED_OVER_WORST = 10
_WIDEST_LOG = 50

Losses = dict[int, float]
"""By the number of the seed."""


def judge(groups: list[dict[int, Outcome]]) -> list[GroupResult]:
    finite = [each.loss for group in groups for each in group.values() if each.loss is not None]
    penalty = _DIVERGED_OVER_WORST * max([*finite, 1])
    losses = [
        {seed: penalty if each.loss is None else each.loss for seed, each in group.items()}
        for group in groups
    ]
    results = [
        _describe(list(group.values()), each) for group, each in zip(groups, losses, strict=True)
    ]
    alive = [at for at, each in enumerate(results) if each.mean is not None]
    best = min(alive, key=lambda at: results[at].mean or 0, default=None)
    alpha = _ALPHA / max(1, math.comb(sum(map(bool, groups)), 2))
    for at, result in enumerate(results):
        if not result.counted:
            result.sentence = Message("verdict-no-run-ended")
        elif best is None or result.diverged == result.counted:
            result.verdict, result.sentence = "worse", Message("verdict-all-diverged")
        elif at != best:
            _compare(result, losses[at], losses[best], alpha)
    if best is not None:
        results[best].verdict = "best"
        results[best].sentence = _about_the_best(results)
    for result in results:
        if 0 < result.diverged < result.counted:
            diverged = Message("verdict-some-diverged", count=result.diverged, runs=result.counted)
            result.sentence = sentences(filter(None, [result.sentence, diverged]))
    return results


def _describe(outcomes: list[Outcome], losses: Losses) -> GroupResult:
    result = GroupResult(
        counted=len(outcomes), diverged=sum(each.loss is None for each in outcomes)
    )
    if result.diverged < result.counted:
        values = np.array(list(losses.values()))
        result.mean = float(values.mean())
        if len(values) > 1:
            margin = _margin(values, _ALPHA)
            result.low, result.high = max(0, result.mean - margin), result.mean + margin
        result.accuracy = _mean([each.accuracy for each in outcomes])
        result.wobble = _mean([each.wobble for each in outcomes])
    return result


def _compare(result: GroupResult, own: Losses, best: Losses, alpha: float) -> None:
    pairs = np.array([(own[seed], best[seed]) for seed in own if seed in best])
    result.verdict = "tied"
    if len(pairs) < 2:
        result.sentence = Message("verdict-one-seed")
        return
    logs = np.log(pairs.clip(min=_LEAST_LOSS)) @ [1, -1]
    centre, margin = logs.mean(), _margin(logs, alpha)
    value, low, high = np.exp(
        np.clip([centre, centre - margin, centre + margin], -_WIDEST_LOG, _WIDEST_LOG)
    )
    result.ratio = Estimate(value=value, low=low, high=high)
    size = Message("verdict-ratio", ratio=_times(value), low=_times(low), high=_times(high))
    if low > 1 + 1e-6:  # Any less is rounding.
        result.verdict, result.sentence = "worse", Message("verdict-worse", size=size)
    else:
        result.sentence = Message("verdict-tied", size=size)


def _about_the_best(results: list[GroupResult]) -> Message:
    if len(results) == 1:
        return Message("verdict-one-group")
    if tied := sum(each.verdict == "tied" for each in results):
        return Message("verdict-best-but-tied", count=tied)
    return Message("verdict-best")


def _margin(values: NDArray[np.float64], alpha: float) -> float:
    """Half the width of a t interval for their mean."""
    quantile = special.stdtrit(len(values) - 1, 1 - alpha / 2)
    return float(quantile * values.std(ddof=1) / len(values) ** 0.5)


def _mean(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None


def _times(ratio: float) -> str:
    if 10 <= ratio < 1e6:
        return f"{ratio:,.0f}"
    return f"{ratio:.2f}" if 0.1 <= ratio < 10 else f"{ratio:.2g}"
