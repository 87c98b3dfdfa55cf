"""What each task makes of the network's raw outputs, `[rows, outputs]`."""

import torch
from torch import Tensor
from torch.nn import functional

from mlplab.spec.experiment import Spec
from mlplab.spec.tasks import Loss, Task


class Objective:
    def __init__(self, task: Task, loss: Loss, label_smoothing: float = 0) -> None:
        self.task = task
        self._function = getattr(functional, loss.function)
        self._smoothing = label_smoothing

    @classmethod
    def of(cls, spec: Spec) -> "Objective":
        return cls(spec.data.problem.task_record, spec.loss, spec.train.label_smoothing)

    def loss(self, outputs: Tensor, targets: Tensor, reduction: str = "mean") -> Tensor:
        if not self._smoothing:
            loss: Tensor = self._function(outputs, targets, reduction=reduction)
            return loss
        if self.task.has_one_output:
            outputs, targets = as_two_classes(outputs, targets)
        return functional.cross_entropy(
            outputs, targets, reduction=reduction, label_smoothing=self._smoothing
        )

    def hits(self, outputs: Tensor, targets: Tensor) -> Tensor:
        """Whether each row got its own class."""
        chosen = outputs > 0 if self.task.has_one_output else outputs.argmax(dim=1)
        return chosen == targets

    def probabilities(self, outputs: Tensor) -> Tensor:
        """`[rows, classes]`, for two classes too."""
        if self.task.has_one_output:
            return torch.cat([-outputs, outputs], dim=1).sigmoid()
        return outputs.softmax(dim=1)


def as_two_classes(outputs: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """Only the cross entropy smooths labels. One logit z is as good as the two logits 0 and z."""
    return torch.cat([torch.zeros_like(outputs), outputs], dim=1), targets[:, 0].long()
