"""What a data set asks of a network, known without loading it."""

from typing import Literal, TypeAlias

from mlplab.spec.base import Answer
from mlplab.spec.tasks import TASKS, Task, TaskName

Label: TypeAlias = int | float | str
DatePart: TypeAlias = Literal["elapsed", "month", "day", "weekday", "hour"]


def share(rows: int, fraction: float) -> int:
    """How many rows a held-out fraction takes: never none."""
    return max(1, round(rows * fraction))


class Picture(Answer):
    """Says that a row is a square grey picture, with pixels from 0 to `white`."""

    side: int
    white: int


class Source(Answer):
    """How the cells of a table's column become one float each, with NaN for a blank.

    A number is itself, a date is its days since 1970, and a category is its place in `levels`,
    or -1 if it is not among them.
    """

    name: str
    kind: Literal["number", "date", "category"] = "number"
    example: str | None = None
    levels: tuple[Label, ...] = ()
    slots: int = 0
    """A category's one-hot inputs. The training rows decide which levels get them."""
    least_rows: int = 1
    """With more than 1, the levels that have fewer training rows share the last slot."""
    date_parts: tuple[DatePart, ...] = ()
    has_blanks: bool = False
    """Then one more input says whether the number was filled in."""


class Input(Answer):
    """One of the values that a table gives the first layer."""

    column: str
    part: Literal["value", "blank", "level"] | DatePart


class Problem(Answer):
    """The task, the inputs and the size of a data set."""

    labels: tuple[Label, ...] | None
    """The classes, in the order of the outputs. `None` for regression."""
    columns: tuple[str, ...]
    """The names that a row to predict uses. A picture has the one column `pixels`."""
    inputs: int
    """The width that the first layer sees."""
    training_rows: int
    picture: Picture | None = None
    sources: tuple[Source, ...] = ()
    """For an uploaded table: one for each of `columns`."""
    layout: tuple[Input, ...] = ()
    """For an uploaded table: one for each input."""
    numbers: int | None = None
    """For an uploaded table: how many inputs are amounts. They come before the 0s and 1s."""

    @property
    def task(self) -> TaskName:
        if self.labels is None:
            return "regression"
        return "binary" if len(self.labels) == 2 else "multiclass"

    @property
    def task_record(self) -> Task:
        return TASKS[self.task]

    @property
    def outputs(self) -> int:
        return 1 if self.task_record.has_one_output else len(self.labels or ())
