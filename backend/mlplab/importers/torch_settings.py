"""The data, the initialisation and the training that a program's calls ask for."""

import re
from typing import Any

from mlplab.importers.interpreter import Interpreter
from mlplab.importers.symbols import Call, Member, Symbol, inexpressible, written
from mlplab.importers.torch_layers import Network, is_linear, number, require_usual
from mlplab.spec.layers import TORCH_INITS
from mlplab.spec.shorthand import Document

_SETS = {
    "MNIST": "mnist",
    "FashionMNIST": "fashion_mnist",
    "load_data_fashion_mnist": "fashion_mnist",
    "load_iris": "iris",
    "load_wine": "wine",
    "load_breast_cancer": "breast_cancer",
    "load_diabetes": "diabetes",
    "load_digits": "digits",
    "make_moons": "moons",
    "make_circles": "circle",
    "make_blobs": "blobs",
}
_PLAIN_TRANSFORMS = {
    "Compose",
    "ToTensor",
    "ToImage",
    "ToDtype",
    "Normalize",
    "RandomRotation",
    "ToPILImage",
}
_OTHER_OPTIMIZERS = {"RMSprop", "Adagrad", "Adadelta", "Adamax", "NAdam", "RAdam", "LBFGS", "Rprop"}
_LOSSES = {
    "regression": ("MSELoss", "mse_loss"),
    "classification": (
        *("CrossEntropyLoss", "cross_entropy", "NLLLoss", "nll_loss", "BCELoss"),
        *("BCEWithLogitsLoss", "binary_cross_entropy", "binary_cross_entropy_with_logits"),
    ),
}
_SCHEMES = {name: scheme for scheme, name in TORCH_INITS.items()}
_BY_NAME = {
    "lr": r"lr|learning_?rate",
    "batch_size": r"(train_)?batch_?size",
    "epochs": r"(n|num|max|total)?_?epochs?(_num)?",
}


def _last(run: Interpreter, *names: str) -> Call | None:
    return next((call for call in reversed(run.calls) if call.name in names), None)


def task_of(run: Interpreter) -> str | None:
    task = None
    for call in run.calls:
        known = next((each for each, names in _LOSSES.items() if call.name in names), None)
        if known:
            require_usual(
                call,
                [(None, "label_smoothing", 0), (None, "weight", None), (None, "pos_weight", None)],
            )
        elif call.name.endswith("Loss"):
            raise inexpressible(call.name)
        task = known or task
    return task


def data_of(run: Interpreter, notes: list[str]) -> Document | None:
    if (call := _last(run, *_SETS)) is None:
        return None
    data: Document = {"name": _SETS[call.name]}
    if data["name"] in ("mnist", "fashion_mnist"):
        for each in run.calls:
            if "transforms." in each.text and each.name not in _PLAIN_TRANSFORMS:
                raise inexpressible(each.text)
        data["standardize"] = _last(run, "Normalize") is not None
        if data["standardize"]:
            notes.append("Normalize was read as standardising by the training images' own figures.")
        if rotation := _last(run, "RandomRotation"):
            degrees = rotation.argument(0, "degrees")
            data["rotate"] = number(
                degrees[-1] if isinstance(degrees, list) and degrees else degrees, "RandomRotation"
            )
    return data


def training_of(run: Interpreter, notes: list[str]) -> Document:
    train = _optimizer(run, notes) | _schedule(run)
    loaders = [call for call in run.calls if call.name == "DataLoader"]
    loaders.sort(key=lambda call: call.argument(2, "shuffle") is not True)
    sizes = [call.argument(1, "batch_size") for call in loaders]
    found = {"batch_size": next(iter(sizes), None), "epochs": run.epochs}
    if seeding := _last(run, "manual_seed"):
        found["seed"] = seeding.argument(0, "seed")
    train |= {key: value for key, value in found.items() if isinstance(value, int)}
    for key, pattern in _BY_NAME.items():
        for name, value in run.assigned.items():
            if re.fullmatch(pattern, name.lower()) and isinstance(value, int | float) and value > 0:
                train.setdefault(key, value)
    if unclippable := _last(run, "clip_grad_value_"):
        raise inexpressible(unclippable.name)
    if clipping := _last(run, "clip_grad_norm_", "clip_grad_norm"):
        train["clip_norm"] = number(clipping.argument(1, "max_norm"), "clip_grad_norm_")
    if train:
        notes.append(f"Read from the text: {_listed(train)}.")
    usual = {"optimizer": "adam", "lr": 0.001, "batch_size": 64, "epochs": 10}
    if assumed := {key: value for key, value in usual.items() if key not in train}:
        notes.append(f"Assumed, since the text does not say: {_listed(assumed)}.")
    return train | assumed


def _listed(settings: Document) -> str:
    return ", ".join(f"{key}={value}" for key, value in settings.items())


def _optimizer(run: Interpreter, notes: list[str]) -> Document:
    call = _last(run, "SGD", "Adam", "AdamW", *_OTHER_OPTIMIZERS)
    if call is None:
        return {}
    if call.name in _OTHER_OPTIMIZERS:
        raise inexpressible(call.name)
    if len({each.name for each in run.calls if each.name in ("SGD", "Adam", "AdamW")}) > 1:
        notes.append(f"The text has several optimizers. The last one, {call.name}, was read.")
    groups = call.argument(0, "params")
    if isinstance(groups, list) and any(
        isinstance(each, dict) and len(each) > 1 for each in groups
    ):
        raise inexpressible("a group of parameters with settings of its own")
    fixed = {
        "betas": [0.9, 0.999],
        "eps": 1e-8,
        "amsgrad": False,
        "nesterov": False,
        "dampening": 0,
    }
    require_usual(call, [(None, name, usual) for name, usual in fixed.items()])
    settings = {
        "lr": call.argument(1, "lr", 0.001),
        "momentum": call.argument(2, "momentum", 0) if call.name == "SGD" else 0,
        "weight_decay": call.argument(None, "weight_decay", 0.01 * (call.name == "AdamW")),
    }
    if isinstance(settings["lr"], Symbol | Member):
        del settings["lr"]  # Perhaps it is found by its name.
    given = {key: number(value, call.name) for key, value in settings.items() if value != 0}
    return {"optimizer": call.name.lower(), **given}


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


def init_of(run: Interpreter, network: Network, notes: list[str]) -> Document:
    """The spec's `init`. Where the Linears differ, each is given its own."""
    own: dict[Call, Document] = {}
    for number_of_call, call in enumerate(run.calls):
        target = call.argument(0, "tensor")
        is_of_a_layer = isinstance(target, Member) and isinstance(target.owner, Call)
        if not ("init." in call.text or (is_of_a_layer and call.name.endswith("_"))):
            continue
        if call.name == "calculate_gain" or (is_of_a_layer and not is_linear(target.owner)):
            continue
        if not is_of_a_layer and number_of_call >= run.certain_calls:
            notes.append(f"{call.name} is in a function that is never applied, so it was left out.")
            continue
        if "bias" in written(target):
            if not _sets_zero(call):
                notes.append(f"Biases start at 0 here, not by {call.name}.")
            continue
        init = _init(call, notes)
        layers = [target.owner] if is_of_a_layer else [*network.linears, *network.projections]
        if (call.is_doubtful or not is_of_a_layer) and any(
            own.get(each, init) != init for each in layers
        ):
            raise inexpressible(f"{call.name}({written(target)})")
        own |= dict.fromkeys(layers, init)
    inits = [own.get(call, {}) for call in network.linears]
    if names := dict.fromkeys(init["scheme"] for init in inits if init):
        notes.append(f"The initialisation was read as {', '.join(names)}, with biases of 0.")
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


def _init(call: Call, notes: list[str]) -> Document:
    name = call.name.rstrip("_") + "_"
    if name == "kaiming_uniform_":
        name = "kaiming_normal_"
        notes.append("kaiming_uniform_ was read as kaiming_normal_, which has the same variance.")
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
