"""The plan of a sweep: some variants of a spec, each to be trained from several seeds."""

import math
from itertools import product
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeAlias

from pydantic import Field, StringConstraints, ValidationError, ValidationInfo, model_validator

from mlplab.messages import Message
from mlplab.spec import limits, variation
from mlplab.spec.base import FieldError, Strict
from mlplab.spec.experiment import Spec
from mlplab.spec.reading import refuse, show
from mlplab.spec.table_folder import TableFolder

Measure: TypeAlias = Literal["loss", "accuracy"]
Name: TypeAlias = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]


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
    by: Measure = "loss"
    """The validation score that decides which group is best."""
    name: Name | None = None
    chronological: bool = False
    """`spec` and then `against` are those of earlier runs, from the oldest to the newest."""

    _tables: TableFolder | None = None
    _variants: list[Variant] = []

    @model_validator(mode="after")
    def _can_be_run(self, info: ValidationInfo) -> Self:
        self._tables = self._tables or info.context
        if self.vary and self.against:
            raise FieldError(("against",), Message("plan-vary-and-against"))
        if self.chronological and not self.against:
            raise FieldError(("chronological",), Message("plan-order-needs-against"))
        if twice := variation.named_twice(self.vary):
            raise FieldError(("vary",), Message("plan-setting-twice", setting=show(twice)))
        groups = math.prod(map(len, self.vary.values())) + len(self.against)
        if groups > limits.SWEEP_GROUPS or groups * self.seeds > limits.SWEEP_RUNS:
            raise FieldError(
                ("vary",) if groups > limits.SWEEP_GROUPS else ("seeds",),
                Message(
                    "plan-too-large",
                    groups=groups,
                    seeds=self.seeds,
                    most_groups=limits.SWEEP_GROUPS,
                    most_runs=limits.SWEEP_RUNS,
                ),
            )
        specs = [variant.spec for variant in self.variants()]
        if any(spec.train.epochs is None for spec in specs):
            raise FieldError(("spec", "train", "epochs"), Message("plan-needs-an-end"))
        if self.by == "accuracy" and not all(spec.data.problem.labels for spec in specs):
            raise FieldError(("by",), Message("plan-accuracy-needs-classes"))
        weights = self.seeds * sum(spec.weights_set for spec in specs)
        if weights > limits.SWEEP_WEIGHTS:
            message = Message("plan-too-many-weights", count=weights, most=limits.SWEEP_WEIGHTS)
            raise FieldError(("seeds",), message)
        if len(set(specs)) < len(specs):
            raise FieldError(
                ("against",) if self.against else ("vary",),
                Message("plan-groups-alike"),
            )
        return self

    @property
    def seed_list(self) -> tuple[int, ...]:
        return tuple((self.spec.train.seed + n) % (limits.SEED + 1) for n in range(self.seeds))

    def variants(self) -> list[Variant]:
        self._variants = self._variants or self._make_variants()  # A thousand take a while.
        return self._variants

    def _make_variants(self) -> list[Variant]:
        if self.against:
            specs = [spec.with_seed(self.spec.train.seed) for spec in (self.spec, *self.against)]
            return list(map(Variant, variation.differences(specs), specs))
        combinations = product(
            *([variation.as_spelt(path, each) for each in self.vary[path]] for path in self.vary)
        )
        return [self._variant(dict(zip(self.vary, each, strict=True))) for each in combinations]

    def _variant(self, values: dict[str, Any]) -> Variant:
        try:
            document = variation.vary(self.spec, values)
        except (LookupError, TypeError) as error:
            raise FieldError(("vary",), Message.of(str(error))) from None
        try:
            spec = Spec.model_validate(document, context=self._tables)
            return Variant(values, spec.with_seed(self.spec.train.seed))
        except ValidationError as error:
            raise FieldError(("vary",), refuse(error.errors(), document).detail) from None
