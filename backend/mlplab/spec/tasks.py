"""The record of each task, with the losses that it can be trained on."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

TaskName: TypeAlias = Literal["regression", "binary", "multiclass"]


@dataclass(frozen=True)
class Loss:
    module: str
    """Its class in `torch.nn`."""
    function: str
    """The same in `torch.nn.functional`."""
    formula: str
    options: dict[str, Any] = field(default_factory=dict)
    """Arguments that keep PyTorch's defaults."""
    read_from: tuple[str, ...] = ()
    """Other losses that come to the same in pasted code."""


@dataclass(frozen=True)
class Task:
    loss: Loss
    """Its own. Both class losses take logits, so no softmax comes before."""
    outputs: str
    """What the network gives, for an export's docstring."""
    has_one_output: bool
    """Its targets are then a column of floats. Otherwise it has an output for each class."""
    choice: str | None = None
    """The code that gives each row's class from `outputs`. A task of values has none."""
    other_losses: dict[str, Loss] = field(default_factory=dict)
    """What `train.loss` may name."""

    @property
    def has_classes(self) -> bool:
        return self.choice is not None

    @property
    def measure(self) -> Literal["accuracy", "rmse"]:
        return "accuracy" if self.has_classes else "rmse"


TASKS: dict[TaskName, Task] = {
    "regression": Task(
        Loss("MSELoss", "mse_loss", "mean (ŷ − y)²"),
        "one value",
        has_one_output=True,
        other_losses={
            "l1": Loss("L1Loss", "l1_loss", "mean |ŷ − y|"),
            "huber": Loss(
                "HuberLoss",
                "huber_loss",
                "mean (e² / 2 if |e| < 1, else |e| − ½),  e = ŷ − y",
                options={"delta": 1, "beta": 1},
                read_from=("SmoothL1Loss", "smooth_l1_loss"),
            ),
        },
    ),
    "binary": Task(
        Loss(
            "BCEWithLogitsLoss",
            "binary_cross_entropy_with_logits",
            "−mean [y ln σ(z) + (1 − y) ln(1 − σ(z))]",
            options={"weight": None, "pos_weight": None},
            read_from=("BCELoss", "binary_cross_entropy"),
        ),
        "one logit",
        has_one_output=True,
        choice="(outputs > 0)",
    ),
    "multiclass": Task(
        Loss(
            "CrossEntropyLoss",
            "cross_entropy",
            "−mean ln softmax(z)[y]",
            options={"weight": None},
            read_from=("NLLLoss", "nll_loss"),
        ),
        "a logit for each class",
        has_one_output=False,
        choice="outputs.argmax(dim=1)",
    ),
}

OTHER_LOSSES = {name: loss for task in TASKS.values() for name, loss in task.other_losses.items()}
