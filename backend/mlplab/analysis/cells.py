"""What the ended runs of a group come to on a map."""

import math
from typing import NamedTuple

from mlplab.schemas.map import Average, Cell
from mlplab.schemas.results import Validation


class Ended(NamedTuple):
    run: str
    validation: Validation | None
    """`None` if it diverged."""
    is_on_the_plane: bool


def cell(group: int, runs: list[Ended], by_own_loss: bool) -> Cell:
    scores = [each.validation for each in runs if each.validation]
    losses = [x.own_loss if by_own_loss and x.own_loss is not None else x.loss for x in scores]
    first = min(runs, key=lambda each: not each.validation)
    return Cell(
        group=group,
        run=first.run,
        has_thumbnail=bool(scores) and first.is_on_the_plane,
        finished=len(scores),
        diverged=len(runs) - len(scores),
        loss=average(losses),
        accuracy=average([each.accuracy for each in scores if each.accuracy is not None], most=1),
    )


def average(values: list[float], most: float = math.inf) -> Average | None:
    if (count := len(values)) < 2:
        return Average(mean=values[0]) if values else None
    from scipy.special import stdtrit  # Here, since it would slow the server's start.

    mean = sum(values) / count
    error = math.hypot(*(value - mean for value in values)) / math.sqrt(count * (count - 1))
    margin = float(stdtrit(count - 1, 0.975)) * error
    return Average(mean=mean, low=max(0, mean - margin), high=min(most, mean + margin))
