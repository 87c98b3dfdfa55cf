"""One example forward and backward, in numbers."""

from typing import Any, Self

from pydantic import Field, model_validator

from mlplab.messages import Message
from mlplab.schemas.example import ExampleAnswer, ExampleQuestion, RowOutput
from mlplab.spec.base import Answer, FieldError, SpecPath, Strict
from mlplab.spec.weights import NestedList


class UnitQuestion(Strict):
    layer: str = Field(coerce_numbers_to_str=True)
    """The `place` of a Linear, such as "0", "2.1", "2.skip" or "output"."""
    index: int = Field(ge=0)
    source: int | None = Field(None, ge=0)
    """An input whose term is listed however small it is."""


class BackpropQuestion(ExampleQuestion):
    unit: UnitQuestion | None = None
    """The unit whose sum is written out."""
    gradients: bool = True
    step: bool = True

    @model_validator(mode="after")
    def _has_a_target(self) -> Self:
        if self.target is None and self.split is None:
            raise FieldError(("target",), Message("field-missing"))
        return self


class Norm(Answer):
    """output = scale · (input - mean) / √(variance + eps) + shift, with a number for each unit."""

    mean: list[float]
    variance: list[float]
    """Batch norm uses its running ones. Layer norm's are the row's own, alike for all units."""
    eps: float
    scale: list[float]
    shift: list[float]


class Branches(Answer):
    """The two that a residual block adds up."""

    body: list[float]
    skip: list[float]


class LayerPass(Answer):
    path: SpecPath
    """As in a spec, or `["input"]`. A block's projection has the block's path and "skip"."""
    place: str
    """The path in short, such as "input", "0", "2.1", "2.skip" or "output"."""
    type: str
    """As in a spec, or "input"."""
    tensors: list[str]
    """The names of its own parameters."""
    shapes: str
    """Of a batch of the run's size, as in `[32, 10] → [32, 8]`."""
    input: list[float | None]
    """Only the raw row, which is the input of "input", can have a blank."""
    output: list[float]
    gradient: list[float]
    """Of the loss, by its output."""
    input_gradient: list[float] | None
    """What it passes back. Null for "input"."""
    slopes: list[float] | None = None
    """Of an activation, at each input: `input_gradient` is `gradient` times this."""
    norm: Norm | None = None
    branches: Branches | None = None


class TargetScale(Answer):
    """The loss sees (target - centre) / spread."""

    centre: float
    spread: float
    is_bent: bool
    """Then a long tail of the target is drawn in first."""


class LossParts(Answer):
    """`target` and `predicted` have a number for each output."""

    name: str
    """Its class in `torch.nn`."""
    target: list[float]
    """As the loss sees it: the scaled value, or the probabilities after any smoothing."""
    predicted: list[float]
    """What is compared with it: the output itself, its sigmoid or its softmax."""
    terms: list[float]
    """They add up to the loss. For classes there is one for each label: -target · ln p."""
    scale: TargetScale | None
    """For regression."""


class Update(Answer):
    """What the step does to one weight."""

    penalty: float
    """The gradient of the L1 penalty."""
    gradient: float
    """What the optimizer is handed: (the weight's gradient + `penalty`) · `clip_factor`."""
    state_before: dict[str, float]
    state_after: dict[str, float]
    """What the optimizer keeps for it, by PyTorch's names. Adam's m is `exp_avg`."""
    weight: float
    """After the step."""


class Term(Answer):
    source: int | None
    """The place of its input. Null for the bias, whose input is 1."""
    input: float
    weight: float
    product: float
    gradient: float
    """Of the loss by the weight, which is `input` times the unit's gradient."""
    update: Update | None = None


class Rest(Answer):
    count: int
    sum: float


class Unit(Answer):
    layer: str
    index: int
    terms: list[Term]
    """All of them in order, or of a wide layer the largest first."""
    rest: Rest | None
    """The terms that are not listed."""
    bias: Term | None
    sum: float
    gradient: float
    """Of the loss by the sum."""


class OneStep(RowOutput):
    """The same example after one step of the run's optimizer on it alone."""

    loss: float
    optimizer: str
    settings: dict[str, Any]
    """The optimizer's arguments by PyTorch's names. `lr` is the rate in force."""
    has_own_state: bool
    """False where the optimizer's state is not at hand, so that it takes this as its first step."""
    gradient_norm: float | None
    """With `clip_norm`: the length of all the gradients together, before clipping."""
    clip_factor: float


class Backprop(ExampleAnswer):
    loss: float
    """Without the L1 penalty, as on the curve."""
    loss_parts: LossParts
    layers: list[LayerPass]
    """In the order of their outputs, so a block comes after its projection and its contents."""
    pixel_order: list[int] | None
    """With `shuffle_pixels`: the pixel that each prepared input is."""
    unit: Unit | None
    step: OneStep | None
    gradients: dict[str, NestedList] | None = None
    """Of the loss by each tensor that `/inspect` lists."""
