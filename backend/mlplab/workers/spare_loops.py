"""In a worker: the loops of small runs that have left it, for runs that can use them again.

Recording a loop takes as long as training a small network. Neither the rate nor the seed is in it.
"""

from mlplab.data.dataset import Dataset
from mlplab.engine.loop import Loop
from mlplab.engine.trainer import Trainer
from mlplab.spec.experiment import Spec

_MOST_KEPT = 48
_MOST_NUMBERS = 200_000
"""In a kept loop's weights, rows and batch together."""


class SpareLoops:
    def __init__(self) -> None:
        self._loops: list[tuple[str, Dataset, Loop]] = []

    def keep(self, trainer: Trainer) -> None:
        spec, data = trainer.spec, trainer.data
        numbers = spec.parameters + data.raw.numel() + spec.batch_rows * spec.activations_per_row
        if data.raw.is_cpu and numbers <= _MOST_NUMBERS and not trainer.loop.fault:
            self._loops = [(_recorded(spec), data, trainer.loop), *self._loops][:_MOST_KEPT]

    def take(self, spec: Spec, data: Dataset) -> Loop | None:
        wanted = _recorded(spec)
        for at, (recorded, its_data, loop) in enumerate(self._loops):
            if recorded == wanted and its_data is data:
                del self._loops[at]
                return loop
        return None


def _recorded(spec: Spec) -> str:
    return spec.model_dump_json(exclude={"train": {"lr", "lr_changes", "seed"}})
