"""What a data set asks of a network, known without loading it."""

from typing import Literal, TypeAlias

from mlplab.spec.base import Answer

Label: TypeAlias = int | str
Task: TypeAlias = Literal["regression", "binary", "multiclass"]


class Picture(Answer):
    """Says that a row is a square grey picture, with pixels from 0 to `white`."""

    side: int
    white: int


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

    @property
    def task(self) -> Task:
        if self.labels is None:
            return "regression"
        return "binary" if len(self.labels) == 2 else "multiclass"

    @property
    def outputs(self) -> int:
        return len(self.labels or ()) if self.task == "multiclass" else 1
