"""The data, the initialisation and the training that a program's calls ask for."""

import re
from typing import Any, NamedTuple

from mlplab.importers.interpreter import Interpreter
from mlplab.importers.symbols import Call, Member, Symbol, inexpressible, written
from mlplab.importers.torch_layers import Network, is_linear, number, require_usual
from mlplab.importers.torch_weights import sets_by_hand
from mlplab.messages import Message
from mlplab.spec.data_sets import DATA_SETS
from mlplab.spec.layers import TORCH_INITS
from mlplab.spec.optimizers import OPTIMIZERS
from mlplab.spec.shorthand import Document
from mlplab.spec.tasks import TASKS, Task
from mlplab.spec.training import settings_of

_SETS = {maker: name for name, record in DATA_SETS.items() for maker in record.makers}
_PLAIN_TRANSFORMS = {
    "Compose",
    "ToTensor",
    "ToImage",
    "ToDtype",
    "Normalize",
    "RandomRotation",
    "ToPILImage",
}
_OPTIMIZERS = {record.module: name for name, record in OPTIMIZERS.items()}
_TORCH_OPTIMIZERS = {
    *("Adadelta", "Adafactor", "Adagrad", "Adam", "AdamW", "Adamax", "ASGD", "LBFGS", "Muon"),
    *("NAdam", "RAdam", "RMSprop", "Rprop", "SGD", "SparseAdam"),
}
"""Those that have no record are refused by name."""
_LOSSES = {
    name: (task, key, loss)
    for task in TASKS.values()
    for key, loss in [(None, task.loss), *task.other_losses.items()]
    for name in (loss.module, loss.function, *loss.read_from)
}
_SCHEMES = {name: scheme for scheme, name in TORCH_INITS.items()}
_BY_NAME = {
    "lr": r"lr|learning_?rate",
    "batch_size": r"(train_)?batch_?size",
    "epochs": r"(n|num|max|total)?_?epochs?(_num)?",
}


def _last(run: Interpreter, *names: str) -> Call | None:
    return next((call for call in reversed(run.calls) if call.name in names), None)


class Criterion(NamedTuple):
    task: Task
    settings: Document
    """For `train`."""


def criterion_of(run: Interpreter, notes: list[Message]) -> Criterion | None:
    calls = [each for each in run.calls if each.name in _LOSSES or each.name.endswith("Loss")]
    found = {call: _criterion(call) for call in calls}
    if not calls:
        return None
    # The first loss that is made as a module is likely to train, and the others only to measure.
    last = found[calls[-1]].task
    alike = [call for call in calls if found[call].task.has_classes == last.has_classes]
    chosen = min(alike, key=lambda call: not call.name.endswith("Loss"))
    if any(found[call].settings != found[chosen].settings for call in alike):
        notes.append(Message("torch-several-losses", name=chosen.name))
    return found[chosen]


def _criterion(call: Call) -> Criterion:
    if call.name not in _LOSSES:
        raise inexpressible(call.name)
    task, key, loss = _LOSSES[call.name]
    require_usual(call, [(None, *option) for option in loss.options.items()])
    smoothing = number(call.argument(None, "label_smoothing", 0), call.name)
    return Criterion(task, {"loss": key, "label_smoothing": smoothing})


def data_of(run: Interpreter, notes: list[Message]) -> Document | None:
    if (call := _last(run, *_SETS)) is None:
        return None
    data: Document = {"name": _SETS[call.name]}
    if DATA_SETS[data["name"]].family == "images":
        for each in run.calls:
            if "transforms." in each.text and each.name not in _PLAIN_TRANSFORMS:
                raise inexpressible(each.text)
        data["standardize"] = _last(run, "Normalize") is not None
        if data["standardize"]:
            notes.append(Message("torch-normalize"))
        if rotation := _last(run, "RandomRotation"):
            degrees = rotation.argument(0, "degrees")
            data["rotate"] = number(
                degrees[-1] if isinstance(degrees, list) and degrees else degrees, "RandomRotation"
            )
    return data


def training_of(run: Interpreter, criterion: Criterion | None, notes: list[Message]) -> Document:
    train = _optimizer(run, notes) | _schedule(run)
    if criterion:
        train |= {key: value for key, value in criterion.settings.items() if value}
    loaders = [call for call in run.calls if call.name == "DataLoader"]
    loaders.sort(key=lambda call: call.argument(2, "shuffle") is not True)
    sizes = [call.argument(1, "batch_size") for call in loaders]
    found = {"batch_size": next(iter(sizes), None), "epochs": run.epochs}
    if seeding := _last(run, "manual_seed"):
        found["seed"] = seeding.argument(0, "seed")
    train |= {key: value for key, value in found.items() if isinstance(value, int)}
    named = (each for name, each in run.globals.items() if _is_named("batch_size", name))
    if _is_a_length(next(iter(sizes), None) or next(named, None)):
        train["batch_size"] = None
    for key in _BY_NAME:
        for name, value in run.assigned.items():
            if _is_named(key, name) and isinstance(value, int | float) and value > 0:
                train.setdefault(key, value)
    if unclippable := _last(run, "clip_grad_value_"):
        raise inexpressible(unclippable.name)
    if clipping := _last(run, "clip_grad_norm_", "clip_grad_norm"):
        train["clip_norm"] = number(clipping.argument(1, "max_norm"), "clip_grad_norm_")
    if train:
        notes.append(Message("torch-read", settings=_listed(train)))
    usual = {"optimizer": "adam", "lr": 0.001, "batch_size": 64, "epochs": 10}
    if assumed := {key: value for key, value in usual.items() if key not in train}:
        notes.append(Message("torch-assumed", settings=_listed(assumed)))
    return train | assumed


def _is_named(key: str, name: str) -> bool:
    return bool(re.fullmatch(_BY_NAME[key], name.lower()))


def _is_a_length(value: Any) -> bool:
    """As in `batch_size=len(rows)`."""
    return isinstance(value, Symbol) and bool(re.fullmatch(r"len\([^()]*\)", value.text))


def _listed(settings: Document) -> str:
    return ", ".join(f"{key}={value}" for key, value in settings.items())


def _optimizer(run: Interpreter, notes: list[Message]) -> Document:
    call = _last(run, *_TORCH_OPTIMIZERS)
    if call is None:
        return {}
    if call.name not in _OPTIMIZERS:
        raise inexpressible(call.name)
    if len({each.name for each in run.calls} & _TORCH_OPTIMIZERS) > 1:
        notes.append(Message("torch-several-optimizers", last=call.name))
    groups = call.argument(0, "params")
    if isinstance(groups, list) and any(
        isinstance(each, dict) and len(each) > 1 for each in groups
    ):
        raise inexpressible(Message("torch-parameter-group"))
    require_usual(call, [(None, "maximize", False), (None, "decoupled_weight_decay", False)])
    train: Document = {"optimizer": _OPTIMIZERS[call.name]}
    record = OPTIMIZERS[train["optimizer"]]
    for place, (name, usual) in enumerate(record.options.items(), start=1):
        usual = list(usual) if isinstance(usual, tuple) else usual  # As the text's tuples are read.
        given = call.argument(place, name, usual)
        if name not in settings_of(record):
            require_usual(call, [(place, name, usual)])
        elif name == "lr" and isinstance(given, Symbol | Member):
            continue  # Perhaps it is found by its name.
        elif given != usual or (given and not isinstance(given, list)):
            train[name] = _plain(given, call.name)
    return train


def _plain(value: Any, what: str) -> Any:
    if isinstance(value, list):
        return [number(each, what) for each in value]
    return value if isinstance(value, bool) else number(value, what)


def _schedule(run: Interpreter) -> Document:
    for call in reversed(run.calls):
        if call.name == "CosineAnnealingLR":
            require_usual(call, [(2, "eta_min", 0)])
            if run.epochs and call.argument(1, "T_max") != run.epochs:
                raise inexpressible(
                    f"CosineAnnealingLR(T_max={written(call.argument(1, 'T_max'))})"
                )
            return {"schedule": "cosine"}
        if call.name in ("StepLR", "ExponentialLR"):
            is_stepped = call.name == "StepLR"
            size = call.argument(1, "step_size") if is_stepped else 1
            gamma = call.argument(1 + is_stepped, "gamma", 0.1)
            return {
                "schedule": "step",
                "step_size": number(size, call.name),
                "gamma": number(gamma, call.name),
            }
        if call.name.endswith("LR") or "lr_scheduler." in call.text or "Plateau" in call.name:
            raise inexpressible(call.name)
    return {}


def init_of(run: Interpreter, network: Network, notes: list[Message]) -> Document:
    """The spec's `init`. Where the Linears differ, each is given its own."""
    own: dict[Call, Document] = {}
    for number_of_call, call in enumerate(run.calls):
        target = call.argument(0, "tensor")
        is_of_a_layer = isinstance(target, Member) and isinstance(target.owner, Call)
        is_in_place = is_of_a_layer and call.name.endswith("_")
        if not ("init." in call.text or is_in_place) or sets_by_hand(call):
            continue
        if call.name == "calculate_gain" or (is_of_a_layer and not is_linear(target.owner)):
            continue
        if not is_of_a_layer and number_of_call >= run.certain_calls:
            notes.append(Message("torch-never-applied", name=call.name))
            continue
        if "bias" in written(target):
            if not _sets_zero(call):
                notes.append(Message("torch-biases", name=call.name))
            continue
        init = _init(call, notes)
        layers = [target.owner] if is_of_a_layer else [*network.linears, *network.projections]
        if (call.is_conditional or not is_of_a_layer) and any(
            own.get(each, init) != init for each in layers
        ):
            raise inexpressible(f"{call.name}({written(target)})")
        own |= dict.fromkeys(layers, init)
    inits = [own.get(call, {}) for call in network.linears]
    if names := dict.fromkeys(init["scheme"] for init in inits if init):
        notes.append(Message("torch-init", schemes=", ".join(names)))
    # A skip connection's projection has no `init` of its own, so it goes by the spec's.
    projections = [own.get(call, {}) for call in network.projections]
    usual = (projections or inits)[0]
    for layer, init in zip(network.linears.values(), inits, strict=True):
        layer["init"] = None if init == usual else init
    return usual


def _sets_zero(call: Call) -> bool:
    name = call.name.rstrip("_")
    return name in ("zero", "zeros") or (
        name in ("constant", "fill") and call.argument(1, "val") == 0
    )


def _init(call: Call, notes: list[Message]) -> Document:
    name = call.name.rstrip("_") + "_"
    if name == "kaiming_uniform_":
        name = "kaiming_normal_"
        notes.append(Message("torch-kaiming-uniform"))
    scheme = "zeros" if _sets_zero(call) else _SCHEMES.get(name)
    fixed: dict[str, list[tuple[int | None, str, Any]]] = {
        "he": [(1, "a", 0), (2, "mode", "fan_in")],
        "xavier": [(1, "gain", 1)],
        "xavier_uniform": [(1, "gain", 1)],
        "normal": [(1, "mean", 0)],
    }
    if scheme is None:
        raise inexpressible(call.name)
    require_usual(call, fixed.get(scheme, []))
    if scheme == "normal":
        return {"scheme": scheme, "std": number(call.argument(2, "std", 1), call.name)}
    if scheme == "uniform":
        bound = number(call.argument(2, "b", 1), call.name)
        if (low := call.argument(1, "a", 0)) != -bound:
            raise inexpressible(f"uniform_({written(low)}, {bound})")
        return {"scheme": scheme, "bound": bound}
    return {"scheme": scheme}
