"""From a TensorFlow Playground link to the same task and network."""

import math
import re
from urllib.parse import parse_qsl

from mlplab.messages import Message
from mlplab.schemas.imported import Control
from mlplab.spec.shorthand import Document, hidden_layers

_FEATURES = {
    "x": "x1",
    "y": "x2",
    "xSquared": "x1^2",
    "ySquared": "x2^2",
    "xTimesY": "x1*x2",
    "sinX": "sin(x1)",
    "sinY": "sin(x2)",
}
_CONTROLS: dict[str, Control] = {
    "dataset": "data",
    "regDataset": "data",
    "problem": "data",
    "noise": "noise",
    "percTrainData": "samples",
    "numHiddenLayers": "layers",
    "activation": "activation",
    "learningRate": "lr",
    "batchSize": "batch_size",
    "regularization": "more",
    "regularizationRate": "more",
}
_KEYS = {*_FEATURES, *_CONTROLS, "networkShape", "initZero", "seed"}
_EPOCHS = 1000


def link_values(text: str) -> dict[str, str] | None:
    """`None` unless the text is such a link, or the part of one after the #."""
    address, _, fragment = text.strip().strip("<>").rpartition("#")
    if re.search(r"[\s(]", text.strip()):
        return None
    values = dict(parse_qsl(fragment.replace("&amp;", "&"), keep_blank_values=True))
    has_keys = any(key.removesuffix("_hide") in _KEYS for key in values if "=" in fragment)
    return values if has_keys or "playground.tensorflow.org" in address + fragment else None


def hidden_controls(values: dict[str, str]) -> list[Control]:
    return list({control: 0 for key, control in _CONTROLS.items() if _is_on(values, f"{key}_hide")})


def read_link(values: dict[str, str], notes: list[Message]) -> Document:
    is_regression = values.get("problem") == "regression"
    if is_regression:
        name, points = "cones" if values.get("regDataset") == "reg-gauss" else "plane", 1200
    else:
        name, points = _choice(values, "dataset", "circle", "xor", "gauss", "spiral"), 500
    features = [
        feature
        for key, feature in _FEATURES.items()
        if _is_on(values, key, key in ("x", "y")) and not _is_on(values, f"{key}_hide")
    ]
    if not features:
        features = ["x1", "x2"]
        notes.append(Message("link-has-no-inputs"))
    shape = values.get("networkShape", "4,2")
    widths = shape if re.fullmatch(r"(\d{1,6}(,\d{1,6})*)?", shape, re.ASCII) else "4,2"
    activation = _choice(values, "activation", "tanh", "relu", "sigmoid", "linear")
    after: str | Document = (
        {"type": "tanh", "enabled": False} if activation == "linear" else activation
    )
    seed = int("".join(re.findall("[0-9]", values.get("seed", "")))[:9] or 0)
    penalty = {"L1": "l1", "L2": "weight_decay"}.get(values.get("regularization", ""))
    notes.append(Message("link-curves-differ"))
    notes.append(Message("link-epochs", count=_EPOCHS))
    return {
        "data": {
            "name": name,
            "samples": round(points * _number(values, "percTrainData", 50) / 100),
            "noise": _number(values, "noise", 0) / 100,
            "features": features,
            "seed": seed,
        },
        "layers": hidden_layers([int(units) for units in widths.split(",") if units], after),
        "init": {"scheme": "zeros" if _is_on(values, "initZero") else "uniform", "bound": 0.5},
        "train": {
            "optimizer": "sgd",
            "lr": _number(values, "learningRate", 0.03),
            "batch_size": round(_number(values, "batchSize", 10)),
            "epochs": _EPOCHS,
            "seed": seed,
            **({penalty: _number(values, "regularizationRate", 0)} if penalty else {}),
        },
    }


def _is_on(values: dict[str, str], key: str, default: bool = False) -> bool:
    return values[key] != "false" if values.get(key) else default


def _choice(values: dict[str, str], key: str, default: str, *others: str) -> str:
    return values[key] if values.get(key) in others else default


def _number(values: dict[str, str], key: str, default: float) -> float:
    try:
        value = float(values[key])
    except (KeyError, ValueError):
        return default
    return value if math.isfinite(value * 1e6) else default
