"""The weights as they were: a bounded set of snapshots, densest early on, where most happens."""

import math
from contextlib import suppress
from pathlib import Path

import torch
from torch import Tensor

from mlplab.engine import files
from mlplab.engine.checkpoint import State
from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced
from mlplab.errors import WrongStateError

MOST_SNAPSHOTS = 64
MOST_BYTES = 24_000_000


class Timeline:
    def __init__(self, model: Model, most: int = MOST_SNAPSHOTS) -> None:
        self.model = model
        self.snapshots: dict[int, Tensor] = {}
        self._learnt = _learnt(model)
        self._room = min(most, MOST_BYTES // sum(each.nbytes for each in self._learnt))
        epochs = model.spec.train.epochs or MOST_SNAPSHOTS
        # On a scale of square roots. A short run keeps every epoch.
        self._spacing = 0 if epochs < self._room else math.sqrt(epochs) / max(self._room - 1, 1)
        self._next_epoch = 0.0

    @property
    def next_due(self) -> float:
        """The first epoch that it would keep."""
        return math.ceil(self._next_epoch) if self._room >= 2 else math.inf

    def note(self, epoch: int) -> None:
        if epoch >= self.next_due:
            self._keep(epoch, self.now())

    def recall(self, up_to: float = math.inf) -> Sliced[None]:
        """Makes sure of the snapshots up to that epoch. Here they are all at hand."""
        yield from ()

    def _keep(self, epoch: int, snapshot: Tensor) -> None:
        self.snapshots[epoch] = snapshot
        if len(self.snapshots) > self._room:
            self.snapshots = dict(list(self.snapshots.items())[::2])
            self._spacing *= 2
        self._next_epoch = (math.sqrt(epoch) + self._spacing) ** 2

    def now(self) -> Tensor:
        return torch.cat([each.flatten() for each in self._learnt]).cpu()

    def latest_up_to(self, epoch: int) -> int | None:
        return max((each for each in self.snapshots if each <= epoch), default=None)

    def restored(self, snapshot: Tensor) -> Model:
        """A copy of the model, with these weights."""
        model = self.model.copy()
        tensors = _learnt(model)
        parts = snapshot.split([each.numel() for each in tensors])
        for tensor, part in zip(tensors, parts, strict=True):
            tensor.copy_(part.view_as(tensor))
        return model

    def state(self) -> State:
        return {"snapshots": [*self.snapshots.items()], "pace": [self._spacing, self._next_epoch]}

    def restore(self, state: State) -> None:
        self.snapshots = dict(state["snapshots"])
        self._spacing, self._next_epoch = state["pace"]

    def save(self, path: Path) -> None:
        files.save({str(epoch): snapshot for epoch, snapshot in self.snapshots.items()}, path)

    def load(self, path: Path) -> None:
        """A damaged file costs only the looking back."""
        with suppress(WrongStateError):
            saved = files.load(path)
            self.snapshots = dict(sorted((int(key), each) for key, each in saved.items()))


def _learnt(model: Model) -> list[Tensor]:
    return [each for each in model.network.state_dict().values() if each.is_floating_point()]
