"""A sweep's scores by setting, as they come in."""

from typing import Literal

from mlplab.schemas.scene import Surface
from mlplab.spec.base import Answer
from mlplab.spec.grid import Axis
from mlplab.spec.problem import Label


class Average(Answer):
    mean: float
    low: float | None = None
    high: float | None = None
    """The mean's 95% interval. Null with a single run."""


class Cell(Answer):
    """A group, by its runs that have trained to their end so far."""

    group: int
    """Its place in the sweep's `groups`."""
    run: str
    """The first that finished, or else the first that diverged."""
    has_thumbnail: bool
    """Whether that run finished on points in the plane."""
    finished: int
    diverged: int
    loss: Average | None
    accuracy: Average | None
    """Both are on the validation rows, and of the finished runs alone."""


class Thumbnail(Surface):
    labels: tuple[Label, ...] | None
    """The classes, which give it its colours."""


class SweepMap(Answer):
    status: Literal["running", "interrupted", "finished", "stopped", "failed"]
    progress: float
    axes: list[Axis]
    """Empty if the groups form no grid. The last one changes fastest from group to group."""
    cells: list[Cell]
    cursor: str
    """Given as `after`, it leaves out the cells that have not changed since."""
