"""What `/inspect` answers."""

from typing import Literal, TypeAlias

from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.spec.base import Answer, SpecPath
from mlplab.spec.experiment import Spec
from mlplab.spec.parameters import Parameter
from mlplab.spec.problem import Problem
from mlplab.spec.shapes import LayerShape
from mlplab.spec.tasks import TaskName

WarningCode: TypeAlias = Literal[
    "no_activation",
    "repeated_output",
    "empty_block",
    "momentum_unused",
    "nesterov_unused",
    "betas_unused",
    "leak",
    "rare_class",
    "blank_target",
    "task_guessed",
    "split_by_groups",
    "groups_suspected",
]


class SpecWarning(Answer, WithMessages):
    """Something that trains, but is probably not what was meant."""

    code: WarningCode
    message: Message
    path: SpecPath
    column: str | None = None
    """For `groups_suspected`: the one to split by."""


class Suggestion(Spec):
    """A suggested spec that rests on a guess or a choice. It can be posted as any other spec."""

    warnings: list[SpecWarning]


class Inspection(Answer):
    spec: Spec
    """With every default filled in."""
    parameters: int
    layers: list[LayerShape]
    """One for each layer of the spec, then the output Linear."""
    tensors: list[Parameter]
    can_hold_weights: bool
    """Whether the network is small enough for its spec to set all of its weights."""
    warnings: list[SpecWarning]
    task: TaskName
    problem: Problem
    large: bool
    """Too slow to train anew on every edit."""
