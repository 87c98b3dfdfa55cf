"""What `/catalog` answers: the records, as far as a reader needs them to offer each thing."""

from mlplab.spec.base import Answer
from mlplab.spec.data_sets import DATA_SETS, Group
from mlplab.spec.layer_types import Family, Setting
from mlplab.spec.layers import LAYER_MODELS, BaseLayer, Layer
from mlplab.spec.optimizers import OPTIMIZERS
from mlplab.spec.tasks import TASKS, Loss, TaskName
from mlplab.spec.training import Training, settings_of

_CURVE_INPUTS = [step / 4.8 - 2.5 for step in range(25)]


class Notation(Answer):
    formula: str
    torch: str
    """Its name in PyTorch."""


class SettingInfo(Answer):
    key: str
    min: float | None
    max: float | None
    usual: tuple[float, ...]


class LayerInfo(Notation):
    family: Family
    first: Layer
    """One to add to a network."""
    settings: list[SettingInfo]
    """Of a type that keeps the width."""
    curve: list[float] | None
    """An activation's shape, for an icon, at even steps from -2.5 to 2.5."""
    in_palette: bool


class OptimizerInfo(Notation):
    label: str
    settings: list[str]
    """The keys of `train` that it takes."""


class TaskInfo(Answer):
    has_classes: bool
    loss: Notation
    other_losses: dict[str, Notation]
    """What `train.loss` may name."""


class DataSetInfo(Answer):
    group: Group


class Catalog(Answer):
    """Each thing is under the name that a spec gives it."""

    layers: dict[str, LayerInfo]
    optimizers: dict[str, OptimizerInfo]
    tasks: dict[TaskName, TaskInfo]
    data_sets: dict[str, DataSetInfo]
    train: Training
    """The defaults."""


def catalog() -> Catalog:
    return Catalog(
        layers={name: _layer(name, model) for name, model in LAYER_MODELS.items()},
        optimizers={
            name: OptimizerInfo(
                formula=each.formula,
                torch=f"optim.{each.module}",
                label=each.module,
                settings=settings_of(each),
            )
            for name, each in OPTIMIZERS.items()
        },
        tasks={
            name: TaskInfo(
                has_classes=task.has_classes,
                loss=_loss(task.loss),
                other_losses={key: _loss(each) for key, each in task.other_losses.items()},
            )
            for name, task in TASKS.items()
        },
        data_sets={name: DataSetInfo(group=each.group) for name, each in DATA_SETS.items()},
        train=Training(),
    )


def _layer(name: str, model: type[BaseLayer]) -> LayerInfo:
    record, settings = model.record, model.record.settings.values()
    first = {each.key: each.first for each in settings if each.first is not None}
    return LayerInfo(
        formula=record.formula,
        torch=model.class_name(),
        family=record.family,
        first=model.model_validate({"type": name, **first}),
        settings=list(map(_setting, settings)),
        curve=list(map(record.curve, _CURVE_INPUTS)) if record.curve else None,
        in_palette=record.in_palette,
    )


def _setting(setting: Setting) -> SettingInfo:
    bound = setting.bounds.get
    low, high = bound("ge", bound("gt")), bound("le", bound("lt"))
    return SettingInfo(key=setting.key, min=low, max=high, usual=setting.usual)


def _loss(loss: Loss) -> Notation:
    return Notation(formula=loss.formula, torch=f"nn.{loss.module}")
