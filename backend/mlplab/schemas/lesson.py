"""A lesson, as data: each step is a change to make or a view to reach, and what is then claimed."""

from typing import Literal, TypeAlias

from mlplab.schemas.alterations import Silenced
from mlplab.spec.base import Answer
from mlplab.spec.experiment import Spec
from mlplab.spec.plan import Plan

Fact: TypeAlias = Literal[
    # Of a spec.
    "activations",
    "sigmoids",
    "batchnorms",
    "residuals",
    "dropouts",
    "width",
    "depth",
    "parameters",
    "outputs",
    "first_weight",
    "data",
    "task",
    "init",
    "lr",
    "weight_decay",
    "patience",
    "seed",
    "noise",
    "rotate",
    "shuffled",
    # Of weights that were set by hand, before any training.
    "hand_accuracy",
    # Of a run that has ended.
    "status",
    "train_loss",
    "val_loss",
    "val_accuracy",
    "twins",
    "first_gradient",
    "first_bias",
    # Of a sweep that has.
    "worse_groups",
]
Value: TypeAlias = float | str


class Condition(Answer):
    fact: Fact
    relation: Literal["=", "<", ">"]
    value: Value

    def holds(self, found: Value) -> bool:
        if self.relation == "=":
            return found == self.value
        return (float(found) - float(self.value)) * (1 if self.relation == ">" else -1) > 0


class LessonView(Answer):
    """What the page shows of the run. Null leaves that part open."""

    tab: Literal["picture", "space", "landscape"] = "picture"
    stage: int | None = None
    """How many steps the first validation row has been followed, in One example."""
    column: str | None = None
    """With `unit`: the unit whose panel is open, by the place of its Linear."""
    unit: int | None = None
    source: int | None = None
    """The input whose weight is chosen in that panel."""
    silenced: list[Silenced] | None = None
    epoch: int | None = None
    """Where the timeline has been pulled back to."""
    layer: str | None = None
    """The place of the layer that Space is at."""
    axes: list[str] | None = None
    """The two weights that Landscape is drawn over."""
    compares: bool | None = None
    """Whether Landscape has the optimizers' paths."""


class LessonStep(Answer):
    name: str
    before: Spec
    opening: LessonView
    """What is on show as the step begins."""
    after: Spec | Plan
    """One way to make the change, or the sweep to run."""
    goal: LessonView | None
    """What must be on show too. Only the page can tell that."""
    answer: int
    """Which of the page's three predictions is right."""
    change: list[Condition]
    """How the change is known. Without any, only `after` itself will do."""
    claim: list[Condition]


class StepResult(Answer):
    is_changed: bool
    holds: bool | None
    """Whether the claim does. Null until the run that shows it has ended."""
    facts: dict[Fact, Value]
    """Those that the claim is about."""
