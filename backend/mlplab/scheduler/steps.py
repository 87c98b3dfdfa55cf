"""The steps that a run has been asked to take before it pauses."""

import math
from typing import NamedTuple

from mlplab.schemas.run import StepSize


class Steps(NamedTuple):
    goal: float
    """The epochs done at which to pause."""
    batches: int = 0
    """Yet to be added to the goal. Only the trainer knows how many an epoch has."""
    by: StepSize = "epoch"
    """Of the last one."""

    def and_one(self, by: StepSize) -> "Steps":
        if by == "epoch":
            return Steps(math.floor(self.goal) + 1)
        return Steps(self.goal, self.batches + 1, by)
