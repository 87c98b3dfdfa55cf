"""Which groups of a sweep can be told from the best. It runs in a subprocess.

Scores are compared seed by seed in a paired t test, losses as logarithms. The best group is chosen
after the fact, so Bonferroni's correction counts every pair of groups. A run that diverged has no
score. It is counted instead, and the counts are compared in Fisher's exact test.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mlplab.messages import Message, sentences
from mlplab.schemas.report import Estimate
from mlplab.schemas.sweep import GroupResult, Outcome, Verdict, leader, other_than
from mlplab.spec.plan import Measure

_ALPHA = 0.05
_LEAST_LOSS = 1e-12
_WIDEST_LOG = 50
_ROUNDING = 1e-6

Outcomes = dict[int, Outcome]
"""By the number of the seed."""


class _Finding(NamedTuple):
    verdict: Verdict | None
    sentence: Message | None = None
    size: Estimate | None = None


def judge(groups: list[Outcomes], by: Measure = "loss") -> list[GroupResult]:
    results = [_describe(list(group.values())) for group in groups]
    for result, (verdict, sentence, size) in zip(
        results, _findings(groups, results, by), strict=True
    ):
        result.verdict = verdict
        result.sentence = sentences(filter(None, [sentence, _about_divergence(result)]))
        result.ratio, result.gap = (size, None) if by == "loss" else (None, size)
    if any(each.accuracy is not None for each in results):
        for result, other in zip(results, _findings(groups, results, other_than(by)), strict=True):
            result.other_verdict = other.verdict
    return results


def _describe(outcomes: list[Outcome]) -> GroupResult:
    losses = [each.loss for each in outcomes if each.loss is not None]
    hits = [each.accuracy for each in outcomes if each.accuracy is not None]
    result = GroupResult(
        counted=len(outcomes),
        diverged=len(outcomes) - len(losses),
        mean=_mean(losses),
        accuracy=_mean(hits),
        wobble=_mean([each.wobble for each in outcomes if each.wobble is not None]),
    )
    if len(losses) > 1:
        _, low, result.high = _interval(losses, _ALPHA)
        result.low = max(0, low)
    if len(hits) > 1:
        _, low, high = _interval(hits, _ALPHA)
        result.accuracy_low, result.accuracy_high = max(0, low), min(1, high)
    return result


def _findings(groups: list[Outcomes], results: list[GroupResult], by: Measure) -> list[_Finding]:
    contest = [each for each in results if each.is_a_candidate]
    runs, diverged = sum(each.counted for each in contest), sum(each.diverged for each in contest)
    alpha = _ALPHA / 2 if diverged else _ALPHA  # Two tests then share it.
    pairs = max(1, math.comb(len(contest), 2))
    best = leader(results, by)

    def finding(at: int, result: GroupResult) -> _Finding:
        if result.counted < 2:
            few = Message("verdict-one-seed") if result.counted else Message("verdict-no-run-ended")
            return _Finding(None, few)
        if best is None or not result.is_a_candidate:
            return _Finding("worse")
        if at == best:
            return _Finding(None)
        diverges_more = result.diverged_share > results[best].diverged_share
        if diverges_more and _chance_of_diverging(result, runs, diverged) < alpha / len(contest):
            return _Finding("worse", Message("verdict-diverges-more"))
        found = _compare(groups[at], groups[best], by, alpha / pairs)
        # Its other runs may score as well as the best's, but that is no tie.
        return _Finding(None) if diverges_more and found.verdict != "worse" else found

    findings = [finding(at, result) for at, result in enumerate(results)]
    if best is not None and results[best].is_a_candidate:
        findings[best] = _about_the_best([each.verdict for each in findings], results, best)
    return findings


def _compare(own: Outcomes, best: Outcomes, by: Measure, alpha: float) -> _Finding:
    both = [(own[seed], best[seed]) for seed in own if seed in best]
    pairs = [(a, b) for a, b in both if a.loss is not None and b.loss is not None]
    if len(pairs) < 2:
        return _Finding(None, Message("verdict-few-seeds-in-common"))
    scores = np.array([(getattr(a, by), getattr(b, by)) for a, b in pairs])
    if by == "loss":
        logs = _interval(np.log(scores.clip(min=_LEAST_LOSS)) @ [1, -1], alpha)
        value, low, high = np.exp(np.clip(logs, -_WIDEST_LOG, _WIDEST_LOG))
        size = Message("verdict-ratio", ratio=_times(value), low=_times(low), high=_times(high))
        is_worse = low > 1 + _ROUNDING
    else:
        # Accuracy moves by whole rows, so a few seeds often give the very same gap by luck.
        one_row = max(each.one_row for each in pairs[0])
        value, low, high = np.clip(_interval(scores @ [-1, 1], alpha, least_spread=one_row), -1, 1)
        size = Message("verdict-gap", gap=_points(value), low=_points(low), high=_points(high))
        is_worse = low > _ROUNDING
    estimate = Estimate(value=value, low=low, high=high)
    if is_worse:
        return _Finding("worse", Message("verdict-worse", size=size), estimate)
    return _Finding("tied", Message("verdict-tied", size=size), estimate)


def _chance_of_diverging(result: GroupResult, runs: int, diverged: int) -> float:
    """That it has so many of all the diverged runs or more, if they fell on the groups by luck."""
    ways = sum(
        math.comb(diverged, own) * math.comb(runs - diverged, result.counted - own)
        for own in range(result.diverged, min(diverged, result.counted) + 1)
    )
    return ways / math.comb(runs, result.counted)


def _about_the_best(
    verdicts: list[Verdict | None], results: list[GroupResult], best: int
) -> _Finding:
    if len(results) == 1:
        return _Finding("best", Message("verdict-one-group"))
    others = [pair for at, pair in enumerate(zip(verdicts, results, strict=True)) if at != best]
    if not any(verdict or (each.is_a_candidate and each.diverged) for verdict, each in others):
        return _Finding(None, Message("verdict-nothing-to-compare"))
    if tied := verdicts.count("tied"):
        return _Finding("best", Message("verdict-best-but-tied", count=tied))
    if all(verdict == "worse" and each.is_a_candidate for verdict, each in others):
        return _Finding("best", Message("verdict-best-of-all"))
    return _Finding("best", Message("verdict-best-of-these"))


def _about_divergence(result: GroupResult) -> Message | None:
    if not result.diverged:
        return None
    if result.diverged == result.counted:
        return Message("verdict-all-diverged")
    return Message("verdict-some-diverged", count=result.diverged, runs=result.counted)


def _interval(
    values: ArrayLike, alpha: float, least_spread: float = 0
) -> tuple[float, float, float]:
    """Their mean, and the ends of its t interval."""
    sample = np.asarray(values)
    quantile = special.stdtrit(len(sample) - 1, 1 - alpha / 2)
    margin = float(quantile * max(sample.std(ddof=1), least_spread) / len(sample) ** 0.5)
    centre = float(sample.mean())
    return centre, centre - margin, centre + margin


def _mean(values: list[float]) -> float | None:
    return sum(values) / len(values) if values else None


def _times(ratio: float) -> str:
    if 10 <= ratio < 1e6:
        return f"{ratio:,.0f}"
    return f"{ratio:.2f}" if 0.1 <= ratio < 10 else f"{ratio:.2g}"


def _points(gap: float) -> str:
    return f"{100 * gap:z.1f}"
