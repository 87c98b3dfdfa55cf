"""Changes by hand to a run's network. They are made to a copy, for one look."""

from pydantic import Field

from mlplab.spec import limits
from mlplab.spec.base import Answer, Strict
from mlplab.spec.places import LayerPlace
from mlplab.spec.weights import NestedList


class Change(Strict):
    tensor: str
    """Its name, as `/inspect` lists it."""
    index: list[int] = Field(max_length=3)
    value: float = Field(ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)


class Silenced(Strict):
    layer: LayerPlace
    unit: int = Field(ge=0)
    """Its output after that layer is set to 0."""


class WithChanges(Strict):
    changes: list[Change] = Field([], max_length=limits.WEIGHTS)


class Alterations(WithChanges):
    silenced: list[Silenced] = Field([], max_length=limits.WEIGHTS)


class ValidationScore(Answer):
    loss: float | None
    """Null if it overflows."""
    accuracy: float | None


class Effect(Answer):
    """On up to 2,000 validation rows."""

    before: ValidationScore
    after: ValidationScore


class WeightsQuestion(Strict):
    epoch: int | None = Field(None, ge=0)
    tensor: str | None = None
    """Only this one, and of it at most 32 rows and columns, from `row` and `column` on."""
    row: int = Field(0, ge=0)
    column: int = Field(0, ge=0)


class WeightValues(Answer):
    epoch: int
    weights: dict[str, NestedList]
    """Without `tensor`, they can be a spec's `weights`."""
