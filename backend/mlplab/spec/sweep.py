"""A sweep: some variants of a spec, each trained from several seeds, and what came of them."""

import math
from itertools import product
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, ValidationError, model_validator

from mlplab.spec import limits, variation
from mlplab.spec.base import Answer, FieldError, Strict
from mlplab.spec.experiment import Spec
from mlplab.spec.reading import refuse
from mlplab.spec.report import Estimate


class Variant(NamedTuple):
    values: dict[str, Any]
    spec: Spec


class Plan(Strict):
    spec: Spec
    vary: dict[str, Annotated[list[Any], Field(min_length=1)]] = {}
    """Paths into the spec, or `width`, `depth` and `activation`. Every combination is a group."""
    against: tuple[Spec, ...] = Field((), max_length=limits.SWEEP_GROUPS - 1)
    """Instead of `vary`: other specs, each a group as it is."""
    seeds: int = Field(5, ge=1, le=limits.SWEEP_RUNS)
    """Counted up from the spec's `train.seed`, and the same in every group."""

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        if self.vary and self.against:
            raise FieldError(("against",), "cannot be combined with vary. Give one of them.")
        groups = math.prod(map(len, self.vary.values())) + len(self.against)
        if groups > limits.SWEEP_GROUPS or groups * self.seeds > limits.SWEEP_RUNS:
            raise FieldError(
                ("vary",) if groups > limits.SWEEP_GROUPS else ("seeds",),
                f"{groups:,} groups of {self.seeds} seeds are too many. "
                f"Use at most {limits.SWEEP_GROUPS} groups and {limits.SWEEP_RUNS:,} runs.",
            )
        specs = [variant.spec for variant in self.variants()]
        if any(spec.train.epochs is None for spec in specs):
            raise FieldError(("spec", "train", "epochs"), "a sweep needs an end. Give a number.")
        if len(set(specs)) < len(specs):
            raise FieldError(
                ("against",) if self.against else ("vary",),
                "two groups are the same but for their seeds, which seeds already varies.",
            )
        return self

    @property
    def seed_list(self) -> tuple[int, ...]:
        return tuple((self.spec.train.seed + n) % (limits.SEED + 1) for n in range(self.seeds))

    def variants(self) -> list[Variant]:
        if self.against:
            specs = [spec.with_seed(self.spec.train.seed) for spec in (self.spec, *self.against)]
            return list(map(Variant, variation.differences(specs), specs))
        combinations = product(*self.vary.values())
        return [self._variant(dict(zip(self.vary, each, strict=True))) for each in combinations]

    def _variant(self, values: dict[str, Any]) -> Variant:
        try:
            document = variation.vary(self.spec, values)
        except (ValueError, LookupError, TypeError) as error:
            raise FieldError(("vary",), str(error)) from None
        try:
            return Variant(values, Spec.model_validate(document).with_seed(self.spec.train.seed))
        except ValidationError as error:
            raise FieldError(("vary",), refuse(error.errors(), document).detail) from None


class Outcome(NamedTuple):
    """Of one run that trained to its end."""

    loss: float | None
    """`None` if it diverged."""
    accuracy: float | None
    wobble: float | None


class Finding(Answer):
    """How a group fared, by the validation loss of the weights that its runs kept."""

    mean: float | None = None
    low: float | None = None
    high: float | None = None
    """The mean's 95% interval. Null with a single seed."""
    accuracy: float | None = None
    wobble: float | None = None
    """The typical jump of the validation loss from epoch to epoch, late in training."""
    counted: int = 0
    """Runs that finished or diverged. Those that failed or were stopped say nothing."""
    diverged: int = 0
    verdict: Literal["best", "tied", "worse"] | None = None
    ratio: Estimate | None = None
    """Its loss over the best group's, with an interval that allows for all the comparisons."""
    sentence: str | None = None


class Band(Answer):
    """A group's validation loss at some epochs: the mean, lowest and highest of its runs."""

    epochs: list[int]
    mean: list[float]
    low: list[float]
    high: list[float]
