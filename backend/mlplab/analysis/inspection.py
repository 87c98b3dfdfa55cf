"""What can be said of a spec without training it."""

from collections.abc import Iterator

from mlplab.schemas.inspection import Inspection, SpecWarning
from mlplab.spec.base import SpecPath
from mlplab.spec.data import Data, ImageData, UploadData
from mlplab.spec.experiment import Spec
from mlplab.spec.layers import Linear, Residual, bends, walk
from mlplab.spec.parameters import named_parameters
from mlplab.spec.reading import show, show_all, spell

# Past either of these in one epoch, the first point of a curve would keep a person waiting.
_QUICK_STEPS = 500
_QUICK_PRODUCTS = 500_000_000
_ROWS_OF_A_RARE_CLASS = 5


def inspect(spec: Spec) -> Inspection:
    problem = spec.data.problem
    return Inspection(
        spec=spec,
        parameters=spec.parameters,
        layers=spec.shapes,
        tensors=named_parameters(spec),
        warnings=[*_stacked_linears(spec), *_idle_settings(spec), *data_warnings(spec.data)],
        task=problem.task,
        problem=problem,
        large=is_large(spec),
    )


def is_large(spec: Spec) -> bool:
    rows = spec.data.problem.training_rows
    return (
        isinstance(spec.data, ImageData)
        or rows / spec.batch_rows > _QUICK_STEPS
        or rows * spec.parameters > _QUICK_PRODUCTS
    )


def _stacked_linears(spec: Spec) -> Iterator[SpecWarning]:
    problem = spec.data.problem
    output: tuple[SpecPath, Linear] = (("output",), spec.output_layer)
    unbent: tuple[SpecPath, Linear] | None = None
    for path, layer in (*walk(spec.layers), output):
        if bends(layer):
            unbent = None
        elif isinstance(layer, Linear):
            # What leaves a block is added to its input first.
            if unbent and path[: len(unbent[0]) - 2] == unbent[0][:-2]:
                before, linear = unbent
                yield SpecWarning(
                    code="no_activation",
                    message=f"There is no activation between {spell(before)} and {spell(path)}, "
                    "so together they do no more than one Linear.",
                    path=path,
                )
                as_wide = linear.units in (problem.outputs, len(problem.labels or ()))
                if path == ("output",) and as_wide and len(before) == 2:
                    yield SpecWarning(
                        code="repeated_output",
                        message=f"{spell(before)} repeats the output Linear, "
                        "which is added for you. Remove it.",
                        path=before,
                    )
            unbent = (path, layer)


def _idle_settings(spec: Spec) -> Iterator[SpecWarning]:
    for path, layer in walk(spec.layers):
        if isinstance(layer, Residual) and not any(walk(layer.layers)):
            message = f"{spell(path)} has no enabled layers, so it only doubles its input."
            yield SpecWarning(code="empty_block", message=message, path=path)
    if spec.train.momentum and spec.train.optimizer != "sgd":
        message = f"train.momentum is for sgd; {spec.train.optimizer} ignores it."
        yield SpecWarning(code="momentum_unused", message=message, path=("train", "momentum"))


def data_warnings(data: Data) -> Iterator[SpecWarning]:
    if not isinstance(data, UploadData):
        return
    target, problem, path = data.target_column, data.problem, ("data", "target")
    for group in target.leaks:
        if set(group) <= set(problem.columns):
            message = (
                f"Suspected leak: {show(target.name)} follows from {show_all(group)}. If that is "
                "not known when you come to predict, leave it out, or the score will mislead."
            )
            yield SpecWarning(code="leak", message=message, path=("data", "drop"))
    counts = zip(problem.labels or (), target.counts, strict=False)
    if rare := [label for label, count in counts if count < _ROWS_OF_A_RARE_CLASS]:
        message = f"Classes with under 5 rows are hard to learn and to score: {show_all(rare)}."
        yield SpecWarning(code="rare_class", message=message, path=path)
    if blank := data.table.rows - data.usable_rows:
        message = f"Rows with no {show(target.name)} are not used: {blank:,}."
        yield SpecWarning(code="blank_target", message=message, path=path)
