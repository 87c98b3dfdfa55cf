"""A lesson, as data: each step is a change to make, and what is then claimed of the result."""

from typing import Literal, TypeAlias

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


class LessonStep(Answer):
    name: str
    before: Spec
    after: Spec | Plan
    """One way to make the change, or the sweep to run."""
    answer: int
    """Which of the page's three predictions is right."""
    change: list[Condition]
    claim: list[Condition]


class StepResult(Answer):
    is_changed: bool
    holds: bool | None
    """Whether the claim does. Null until the run that shows it has ended."""
    facts: dict[Fact, Value]
    """Those that the claim is about."""
