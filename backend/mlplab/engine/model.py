"""A network with its scaling on both sides: all that a prediction needs."""

import copy
from pathlib import Path
from typing import Any, Self, TypeAlias, TypeVar

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mlplab.data.scaling import Prepare, Scale
from mlplab.engine import files
from mlplab.engine.network import build_network
from mlplab.engine.objective import Objective
from mlplab.engine.slicing import Sliced
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.run import EVEN_THRESHOLD
from mlplab.spec import limits
from mlplab.spec.experiment import Spec
from mlplab.spec.problem import Label
from mlplab.tables.rows import PredictedRows, RawRows

# Keeps one forward pass over held-out rows well within a worker's time slice.
_PRODUCTS_AT_ONCE = 500_000_000

_REFERENCE = "reference."

Reference: TypeAlias = dict[str, Tensor]
Answers = TypeVar("Answers", Tensor, NDArray[Any])


def is_second(answers: Answers, threshold: float) -> Answers:
    """Whether each row of two probabilities, in double precision, gets the second class."""
    if threshold == EVEN_THRESHOLD:  # An exact tie goes to the first, as it does in training.
        return answers[:, 1] > answers[:, 0]
    return answers[:, 1] >= threshold


class Model(nn.Module):
    """Raw columns `[rows, columns]` to probabilities, or to values in the target's units."""

    def __init__(self, spec: Spec, prepare: Prepare, target_scale: Scale) -> None:
        super().__init__()
        self.spec = spec
        self.problem = spec.data.problem
        self.objective = Objective.of(spec)
        self.prepare = prepare
        self.network = build_network(spec)
        self.target_scale = target_scale
        self.threshold: float | None = None
        """The run's, which is not saved with the weights. Without one, the likeliest class wins."""
        self.reference: Reference = {}
        """For reasons and intervals once the data is gone. It is saved, but never exported."""
        self.rows_at_once = min(
            4096,
            _PRODUCTS_AT_ONCE // spec.parameters,
            limits.ACTIVATIONS // spec.activations_per_row,
        )

    def forward(self, raw: Tensor) -> Tensor:
        return self.decode(self.network(self.prepare(raw)))

    def decode(self, outputs: Tensor) -> Tensor:
        if self.objective.task.has_classes:
            return self.objective.probabilities(outputs)
        return self.target_scale.undo(outputs)

    @torch.no_grad()
    def answer_at_once(self, raw: Tensor) -> Tensor:
        """`forward` as in use, not as in training, from and to the CPU."""
        return (
            self.eval()
            .forward(raw.to(self.target_scale.centre.device, self.prepare.precision))
            .cpu()
        )

    def answer(self, raw: Tensor) -> Sliced[Tensor]:
        parts = []
        for part in raw.split(self.rows_at_once):
            parts.append(self.answer_at_once(part))
            yield
        return torch.cat(parts)

    def classes(self, answers: Tensor) -> Tensor:
        """The place among the labels that each row of probabilities chooses."""
        if self.threshold is None:
            return answers.argmax(dim=1)
        return is_second(answers.double(), self.threshold).long()

    def name(self, answers: Tensor) -> list[Label | float]:
        """The label that each row of probabilities chooses, or each row's value."""
        labels = self.problem.labels
        if labels is None:
            return list(answers[:, 0].tolist())
        return [labels[index] for index in self.classes(answers).tolist()]

    def predict(self, rows: RawRows) -> Sliced[PredictedRows]:
        answers = yield from self.answer(torch.from_numpy(rows.values))
        overflowed = (~answers.isfinite()).any(dim=1).nonzero()
        if len(overflowed):
            raise BadInputError(Message("output-overflows", row=str(int(overflowed[0]))))
        return PredictedRows(
            predictions=self.name(answers),
            probabilities=answers.numpy() if self.problem.labels else None,
            labels=self.problem.labels,
            notes=rows.notes,
        )

    def copy(self) -> Self:
        """To be given other weights, so without the reference that was made for these."""
        return copy.deepcopy(self, {id(self.spec): self.spec, id(self.reference): {}})

    def save(self, path: Path) -> None:
        reference = {_REFERENCE + name: each for name, each in self.reference.items()}
        files.save(self.state_dict() | reference, path)

    @classmethod
    def load(cls, spec: Spec, path: Path, threshold: float | None = None) -> Self:
        with torch.random.fork_rng(devices=[]):
            model = cls(spec, Prepare(spec.data), Scale(1))
        saved = files.load(path)
        for name in [name for name in saved if name.startswith(_REFERENCE)]:
            model.reference[name.removeprefix(_REFERENCE)] = saved.pop(name)
        model.load_state_dict(saved)
        model.threshold = threshold
        return model
