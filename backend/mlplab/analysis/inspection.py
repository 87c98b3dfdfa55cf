"""What can be said of a spec without training it."""

from collections.abc import Iterator

from mlplab.analysis.groups import group_warnings
from mlplab.messages import Message
from mlplab.schemas.inspection import Inspection, SpecWarning, WarningCode
from mlplab.spec import limits
from mlplab.spec.base import SpecPath
from mlplab.spec.data import Data, ImageData, UploadData
from mlplab.spec.experiment import Spec
from mlplab.spec.layers import Linear, Residual, walk
from mlplab.spec.optimizers import OPTIMIZERS
from mlplab.spec.reading import show, show_all, spell
from mlplab.spec.training import Training, settings_of

# Past either of these in one epoch, the first point of a curve would keep a person waiting.
_QUICK_STEPS = 500
_QUICK_PRODUCTS = 500_000_000
_ROWS_OF_A_RARE_CLASS = 5
_MOST_NUMBERED_CLASSES = 50
_OPTIMIZER_SETTINGS: dict[str, WarningCode] = {
    "momentum": "momentum_unused",
    "nesterov": "nesterov_unused",
    "betas": "betas_unused",
}
"""Those that not every optimizer takes."""


def inspect(spec: Spec) -> Inspection:
    problem = spec.data.problem
    return Inspection(
        spec=spec,
        parameters=spec.parameters,
        layers=spec.shapes,
        tensors=spec.tensors,
        can_hold_weights=spec.settable_count <= limits.WEIGHTS,
        warnings=[
            *_stacked_linears(spec),
            *_idle_settings(spec),
            *task_warnings(spec.data),
            *data_warnings(spec.data),
        ],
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
        if layer.bends:
            unbent = None
        elif isinstance(layer, Linear):
            # What leaves a block is added to its input first.
            if unbent and path[: len(unbent[0]) - 2] == unbent[0][:-2]:
                before, linear = unbent
                yield SpecWarning(
                    code="no_activation",
                    message=Message("stacked-linears", first=spell(before), second=spell(path)),
                    path=path,
                )
                as_wide = linear.units in (problem.outputs, len(problem.labels or ()))
                if path == ("output",) and as_wide and len(before) == 2:
                    yield SpecWarning(
                        code="repeated_output",
                        message=Message("repeated-output", layer=spell(before)),
                        path=before,
                    )
            unbent = (path, layer)


def _idle_settings(spec: Spec) -> Iterator[SpecWarning]:
    for path, layer in walk(spec.layers):
        if isinstance(layer, Residual) and not any(walk(layer.layers)):
            message = Message("empty-block", layer=spell(path))
            yield SpecWarning(code="empty_block", message=message, path=path)
    train, usual = spec.train, Training()
    for key, code in _OPTIMIZER_SETTINGS.items():
        if key not in train.optimizer_options and getattr(train, key) != getattr(usual, key):
            users = [name for name, each in OPTIMIZERS.items() if key in settings_of(each)]
            message = Message(
                "setting-unused", key=key, users=", ".join(users), optimizer=train.optimizer
            )
            yield SpecWarning(code=code, message=message, path=("train", key))


def task_warnings(data: Data) -> list[SpecWarning]:
    """How the task was understood: what is predicted, and for which new rows."""
    return [*_guessed_task(data), *group_warnings(data)]


def _guessed_task(data: Data) -> Iterator[SpecWarning]:
    """A few whole numbers that repeat may be amounts or classes. Only the user knows which."""
    if not isinstance(data, UploadData) or data.task or data.problem.labels:
        return
    target = data.target_column
    are_few = target.distinct <= min(_MOST_NUMBERED_CLASSES, data.usable_rows // 2)
    are_whole = all(not isinstance(level, str) and level % 1 == 0 for level in target.levels)
    if are_few and are_whole and len(target.levels) == target.distinct:
        message = Message("task-guessed", target=show(target.name), count=target.distinct)
        yield SpecWarning(code="task_guessed", message=message, path=("data", "task"))


def data_warnings(data: Data) -> Iterator[SpecWarning]:
    if not isinstance(data, UploadData):
        return
    target, problem, path = data.target_column, data.problem, ("data", "target")
    for group in target.leaks:
        if set(group) <= set(problem.columns):
            message = Message("suspected-leak", target=show(target.name), columns=show_all(group))
            yield SpecWarning(code="leak", message=message, path=("data", "drop"))
    counts = zip(problem.labels or (), target.counts, strict=False)
    if rare := [label for label, count in counts if count < _ROWS_OF_A_RARE_CLASS]:
        message = Message("rare-classes", least=_ROWS_OF_A_RARE_CLASS, labels=show_all(rare))
        yield SpecWarning(code="rare_class", message=message, path=path)
    if blank := data.table.rows - data.usable_rows:
        message = Message("blank-targets", target=show(target.name), rows=blank)
        yield SpecWarning(code="blank_target", message=message, path=path)
