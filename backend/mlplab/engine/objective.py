"""What each task makes of the network's raw outputs, `[rows, outputs]`."""

import torch
from torch import Tensor
from torch.nn import functional

from mlplab.spec.problem import Task


def loss(task: Task, outputs: Tensor, targets: Tensor, reduction: str = "mean") -> Tensor:
    """Both class losses take logits, so no softmax comes before."""
    match task:
        case "regression":
            return functional.mse_loss(outputs, targets, reduction=reduction)
        case "binary":
            return functional.binary_cross_entropy_with_logits(
                outputs, targets, reduction=reduction
            )
        case "multiclass":
            return functional.cross_entropy(outputs, targets, reduction=reduction)


def hits(task: Task, outputs: Tensor, targets: Tensor) -> Tensor:
    """Whether each row got its own class."""
    chosen = outputs > 0 if task == "binary" else outputs.argmax(dim=1)
    return chosen == targets


def probabilities(task: Task, outputs: Tensor) -> Tensor:
    """`[rows, classes]`, for two classes too."""
    if task == "binary":
        return torch.cat([-outputs, outputs], dim=1).sigmoid()
    return outputs.softmax(dim=1)
