"""What a judged sweep found, in a few plain sentences."""

from collections.abc import Iterator
from decimal import Decimal

from mlplab.messages import Message, sentences
from mlplab.schemas.sweep import Group, Sweep, leader, other_than
from mlplab.spec.plan import Measure

_MOST_ZEROS = 6


def summary(sweep: Sweep) -> Message:
    return sentences([*_about_scores(sweep), *_about_divergence(sweep.groups)])


def is_misjudged(sweep: Sweep) -> bool:
    """Format 2 and older counted a diverged run as a large loss, and judged by a single seed."""
    return not sweep.summary and any(each.diverged or each.counted < 2 for each in sweep.groups)


def _about_scores(sweep: Sweep) -> Iterator[Message]:
    groups, best = sweep.groups, leader(sweep.groups, sweep.by)
    if best is None:
        has_runs = any(each.counted for each in groups)
        yield Message("summary-no-best") if has_runs else Message("summary-no-runs")
        return
    score = _score(groups[best], sweep.by)
    if len(groups) == 1:
        yield Message("summary-one-group", score=score)
        return
    name = _name(groups, best)
    if groups[best].verdict != "best":
        if len(groups[best].runs) == 1:
            yield Message("summary-one-seed", group=name, score=score)
            yield from _about_the_other_measure(sweep, best)
        else:
            yield Message("summary-nothing-compared")
        return
    if any(each.diverged_share > groups[best].diverged_share for each in groups):
        yield Message("summary-best-of-steady", group=name, score=score)
    else:
        yield Message("summary-best", group=name, score=score)
    if tied := sum(each.verdict == "tied" for each in groups):
        yield Message("summary-tied", count=tied)
    if worse := sum(each.verdict == "worse" and each.is_a_candidate for each in groups):
        is_all = worse == len(groups) - 1
        yield Message("summary-all-worse") if is_all else Message("summary-worse", count=worse)
    if unjudged := sum(each.verdict is None and not each.diverged for each in groups):
        yield Message("summary-unjudged", count=unjudged)
    yield from _about_the_other_measure(sweep, best)


def _about_the_other_measure(sweep: Sweep, best: int) -> Iterator[Message]:
    groups, other = sweep.groups, other_than(sweep.by)
    rival = leader(groups, other)
    if rival is None or groups[best].accuracy is None:
        return
    theirs, ours = (_figure(groups[at], other) for at in (rival, best))
    if theirs != ours:
        score = _score(groups[rival], other)
        yield Message("summary-disagree", group=_name(groups, rival), score=score, ours=ours)
        if groups[best].other_verdict == "worse":
            yield Message("summary-disagree-for-real")
        elif groups[best].other_verdict == "tied":
            yield Message("summary-disagree-by-luck")


def _about_divergence(groups: list[Group]) -> Iterator[Message]:
    hit = [at for at, each in enumerate(groups) if each.diverged]
    count = sum(groups[at].diverged for at in hit)
    if len(hit) == 1:
        runs = groups[hit[0]].counted
        if len(groups) == 1:
            yield Message("verdict-some-diverged", count=count, runs=runs)
        else:
            yield Message("summary-one-diverged", group=_name(groups, *hit), count=count, runs=runs)
    elif hit:
        yield Message("summary-many-diverged", count=count, groups=len(hit))


def _figure(group: Group, measure: Measure) -> str:
    if measure == "accuracy":
        return f"{group.accuracy:.1%}"
    loss = Decimal(f"{group.mean:.3g}")
    return f"{loss:f}" if abs(loss.adjusted()) <= _MOST_ZEROS else f"{loss:g}"


def _score(group: Group, measure: Measure) -> Message:
    if measure == "loss":
        return Message("summary-loss", loss=_figure(group, measure))
    return Message("summary-accuracy", accuracy=_figure(group, measure))


def _name(groups: list[Group], at: int) -> Message:
    """The page finds the group by its `number`, and names it in its own words."""
    return Message("sweep-group", number=at + 1, values=groups[at].label)
