"""Which groups of a sweep can be told from the best. It runs in a helper process.

Losses are compared as logarithms, seed by seed, in a paired t test. The best group is chosen after
the fact, so Bonferroni's correction counts every pair of groups.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import special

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
    findings = [
        _describe(list(group.values()), each) for group, each in zip(groups, losses, strict=True)
    ]
    alive = [at for at, each in enumerate(findings) if each.mean is not None]
    best = min(alive, key=lambda at: findings[at].mean or 0, default=None)
    alpha = _ALPHA / max(1, math.comb(sum(map(bool, groups)), 2))
    for at, finding in enumerate(findings):
        if not finding.counted:
            finding.sentence = "None of its runs trained to the end."
        elif best is None or finding.diverged == finding.counted:
            finding.verdict, finding.sentence = "worse", "Every run diverged."
        elif at != best:
            _compare(finding, losses[at], losses[best], alpha)
    if best is not None:
        findings[best].verdict = "best"
        findings[best].sentence = _about_the_best(findings)
    for finding in findings:
        if 0 < finding.diverged < finding.counted:
            finding.sentence = (
                f"{finding.sentence} Runs that diverged count against it: "
                f"{finding.diverged} of {finding.counted}."
            )
    return findings


def _describe(outcomes: list[Outcome], losses: Losses) -> GroupResult:
    finding = GroupResult(
        counted=len(outcomes), diverged=sum(each.loss is None for each in outcomes)
    )
    if finding.diverged < finding.counted:
        values = np.array(list(losses.values()))
        finding.mean = float(values.mean())
        if len(values) > 1:
            reach = _reach(values, _ALPHA)
            finding.low, finding.high = max(0, finding.mean - reach), finding.mean + reach
        finding.accuracy = _mean([each.accuracy for each in outcomes])
        finding.wobble = _mean([each.wobble for each in outcomes])
    return finding


def _compare(finding: GroupResult, own: Losses, best: Losses, alpha: float) -> None:
    pairs = np.array([(own[seed], best[seed]) for seed in own if seed in best])
    finding.verdict = "tied"
    if len(pairs) < 2:
        finding.sentence = "One seed cannot tell a difference from luck."
        return
    logs = np.log(pairs.clip(min=_LEAST_LOSS)) @ [1, -1]
    centre, reach = logs.mean(), _reach(logs, alpha)
    value, low, high = np.exp(
        np.clip([centre, centre - reach, centre + reach], -_WIDEST_LOG, _WIDEST_LOG)
    )
    finding.ratio = Estimate(value=value, low=low, high=high)
    size = (
        f"seed for seed, its loss is typically {_times(value)} times the best's "
        f"({_times(low)} to {_times(high)})"
    )
    if low > 1 + 1e-6:  # Any less is rounding.
        finding.verdict, finding.sentence = "worse", f"Worse by more than luck: {size}."
    else:
        finding.sentence = f"Cannot be told from the best: {size}."


def _about_the_best(findings: list[GroupResult]) -> str:
    if len(findings) == 1:
        return "One setting: its runs differ by luck alone."
    if tied := sum(each.verdict == "tied" for each in findings):
        return f"The lowest loss, but that may be luck: it is tied with {tied} of the others."
    return "The lowest loss, by more than luck."


def _reach(values: NDArray[np.float64], alpha: float) -> float:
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
