"""What the curves of a sweep's runs come to: a band for each group, and an outcome for each run."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise

from mlplab.schemas.results import Point
from mlplab.schemas.run import Run
from mlplab.schemas.sweep import Band, CurveName, Outcome, Sweep
from mlplab.spec.data import Data

_MOST_EPOCHS_OF_WOBBLE = 50


def band(curves: Iterable[list[Point]], name: CurveName = "val_loss") -> Band:
    """It is empty for the accuracy of a regression."""
    scores = defaultdict(list)
    for point in chain(*curves):
        if (score := point[name]) is not None:
            scores[point["epoch"]].append(score)
    rows = [scores[epoch] for epoch in sorted(scores)]
    means = [sum(row) / len(row) for row in rows]
    return Band(epochs=sorted(scores), mean=means, low=[*map(min, rows)], high=[*map(max, rows)])


def outcomes(
    sweep: Sweep, runs: list[Run], points_of: Callable[[Run, Sequence[int]], list[Point]]
) -> list[dict[int, Outcome]]:
    """For each group and by seed, of the runs that trained to their end."""
    counted = {run.id: run for run in runs if run.status in ("finished", "diverged")}
    # Different losses have different scales, so such groups are compared by the task's own.
    by_own_loss = len({(run.spec.train.loss, run.spec.train.label_smoothing) for run in runs}) > 1

    def outcome(run: Run) -> Outcome:
        if run.status == "diverged" or run.validation is None:
            return Outcome(None, None, None)
        late = min(_MOST_EPOCHS_OF_WOBBLE, run.epoch // 4 + 2)
        points = points_of(run, range(1, run.epoch + 1)[-late:])
        jumps = [b["val_loss"] - a["val_loss"] for a, b in pairwise(points)]
        wobble = math.hypot(*jumps) / len(jumps) ** 0.5 if jumps else None
        own = run.validation.own_loss if by_own_loss else None
        loss = run.validation.loss if own is None else own
        return Outcome(loss, run.validation.accuracy, wobble, 1 / _validation_rows(run.spec.data))

    return [
        {seed: outcome(counted[key]) for seed, key in enumerate(group.runs) if key in counted}
        for group in sweep.groups
    ]


def _validation_rows(data: Data) -> float:
    """Roughly. A generated set has no fractions, and as many of them as training rows."""
    rows, share = data.problem.training_rows, getattr(data, "val_fraction", None)
    return rows * share / (1 - share - getattr(data, "test_fraction", 0)) if share else rows
