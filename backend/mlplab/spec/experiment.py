"""The spec: one JSON document that describes an experiment completely."""

import math
from functools import lru_cache
from typing import Any, Self

from pydantic import Field, model_validator

from mlplab.messages import Message
from mlplab.spec import limits
from mlplab.spec.base import FieldError, Strict
from mlplab.spec.data import Data
from mlplab.spec.layers import Init, Layer, Linear, Output, Residual, walk
from mlplab.spec.parameters import Parameter, named_parameters
from mlplab.spec.shapes import LayerShape, flatten, measure, measure_one
from mlplab.spec.tasks import Loss
from mlplab.spec.training import Training
from mlplab.spec.weights import Weights, as_tuples, check_weights, count_set

FORMAT_VERSION = 1


class Spec(Strict):
    """An experiment. The input width, the output Linear and the loss follow from the data."""

    version: int = Field(FORMAT_VERSION, ge=1, description="Of this format.")
    data: Data
    layers: tuple[Layer, ...] = Field((), max_length=limits.LAYERS, description="The hidden part.")
    output: Output = Output()
    init: Init = Init()
    train: Training = Training()
    weights: Weights = Field(
        None,
        exclude_if=lambda weights: weights is None,
        description="First weights, by the names of the tensors. The others start as `init` says.",
    )

    def __hash__(self) -> int:
        """Pydantic's own cannot take `weights`, which is a dictionary of lists."""
        weights = frozenset((name, as_tuples(each)) for name, each in (self.weights or {}).items())
        return hash((self.data, self.layers, self.output, self.init, self.train, weights))

    @property
    def output_layer(self) -> Linear:
        return _output_layer(self.output, self.data.problem.outputs)

    @property
    def shapes(self) -> list[LayerShape]:
        """One for each of `layers`, then one for the output."""
        problem = self.data.problem
        return list(_shapes(self.layers, self.output, problem.inputs, problem.outputs))

    @property
    def tensors(self) -> list[Parameter]:
        return list(named_parameters((*self.layers, self.output_layer), self.shapes))

    @property
    def parameters(self) -> int:
        return sum(shape.parameters for shape in self.shapes)

    @property
    def settable(self) -> list[Parameter]:
        """What `weights` can set: the tensors, and batch norm's running statistics."""
        layers = (*self.layers, self.output_layer)
        return list(named_parameters(layers, self.shapes, statistics=True))

    @property
    def settable_count(self) -> int:
        return sum(math.prod(each.shape) for each in self.settable)

    @property
    def weights_set(self) -> int:
        """How many numbers it sets by hand."""
        return count_set(self.weights, self.settable) if self.weights else 0

    @property
    def batch_rows(self) -> int:
        """The batch size, or the whole training set where that is smaller."""
        rows = self.data.problem.training_rows
        return min(self.train.batch_size or rows, rows)

    @property
    def loss(self) -> Loss:
        task = self.data.problem.task_record
        return task.other_losses[self.train.loss] if self.train.loss else task.loss

    @property
    def activations_per_row(self) -> int:
        shapes = flatten(self.shapes)
        # A periodic layer holds two values for each wave on the way: fewer than its parameters.
        waves = sum(shape.parameters for shape in shapes if shape.type == "periodic")
        return self.data.problem.inputs + waves + sum(shape.outputs for shape in shapes)

    @property
    def compares_rows(self) -> bool:
        """Then it cannot train on a batch of one row."""
        return any(layer.record.compares_rows for _, layer in walk(self.layers))

    def revised(self, document: dict[str, Any]) -> Self:
        """The spec in an edited copy of this one's JSON, which may name the same table."""
        return self.model_validate(document, context=getattr(self.data, "tables", None))

    def with_seed(self, seed: int) -> Self:
        return self.model_copy(update={"train": self.train.model_copy(update={"seed": seed})})

    @model_validator(mode="before")
    @classmethod
    def _refuse_newer(cls, given: Any) -> Any:
        """Before any of its keys can be refused as unknown."""
        version = given.get("version") if isinstance(given, dict) else None
        if isinstance(version, int | float) and version > FORMAT_VERSION:
            raise FieldError(("version",), Message("spec-too-new"))
        return given

    @model_validator(mode="before")
    @classmethod
    def _skip_warnings(cls, given: Any) -> Any:
        """Those that `/suggest` sends along, so that its answer can be posted as it is."""
        if isinstance(given, dict) and "warnings" not in cls.model_fields:
            return {key: value for key, value in given.items() if key != "warnings"}
        return given

    @model_validator(mode="after")
    def _can_be_trained(self) -> Self:
        self._check_layer_count()
        self._check_memory()
        self._check_batchnorm()
        self._check_loss()
        if self.weights:
            check_weights(self.weights, self.settable)
        return self

    def _check_layer_count(self) -> None:
        for count, (path, layer) in enumerate(walk(self.layers, disabled_too=True), start=1):
            if count > limits.LAYERS:
                raise FieldError(path, Message("too-many-layers", most=limits.LAYERS))
            if isinstance(layer, Residual) and path.count("layers") > limits.NESTING:
                raise FieldError(path, Message("block-too-deep", most=limits.NESTING))

    def _check_memory(self) -> None:
        if self.parameters > limits.PARAMETERS:
            leaves = (shape for shape in flatten(self.shapes) if shape.type != "residual")
            largest = max(leaves, key=lambda shape: shape.parameters)
            raise FieldError(
                largest.path if largest.path == ("output",) else (*largest.path, "units"),
                Message(
                    "too-many-parameters",
                    inputs=str(largest.inputs),
                    units=str(largest.outputs),
                    parameters=self.parameters,
                    most=limits.PARAMETERS,
                ),
            )
        most_rows = min(
            limits.ACTIVATIONS // self.activations_per_row, limits.STEP_PRODUCTS // self.parameters
        )
        if self.batch_rows > most_rows:
            rows = str(self.train.batch_size or self.batch_rows)
            message = Message("batch-too-large", rows=rows, most=str(most_rows))
            raise FieldError(("train", "batch_size"), message)

    def _check_batchnorm(self) -> None:
        if self.compares_rows and self.batch_rows == 1:
            raise FieldError(
                ("train", "batch_size") if self.train.batch_size == 1 else ("data", "samples"),
                Message("batch-of-one"),
            )

    def _check_loss(self) -> None:
        task, train = self.data.problem.task_record, self.train
        if train.loss and train.loss not in task.other_losses:
            raise FieldError(("train", "loss"), Message("loss-is-for-regression", loss=train.loss))
        if train.label_smoothing and not task.has_classes:
            raise FieldError(("train", "label_smoothing"), Message("smoothing-is-for-classes"))


def _output_layer(output: Output, units: int) -> Linear:
    return Linear(type="linear", units=units, bias=output.bias, init=output.init)


@lru_cache(maxsize=128)
def _shapes(
    layers: tuple[Layer, ...], output: Output, inputs: int, outputs: int
) -> tuple[LayerShape, ...]:
    """Checking a spec asks several times, and a sweep has thousands with the same layers."""
    hidden = measure(layers, inputs)
    width = hidden[-1].outputs if hidden else inputs
    return *hidden, measure_one(_output_layer(output, outputs), width, ("output",))
