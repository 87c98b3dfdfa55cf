"""Each cure changes a spec's JSON in place, and says what it did."""

from collections.abc import Callable
from typing import TypeAlias, get_args

from pydantic import ValidationError

from mlplab.spec.experiment import Spec
from mlplab.spec.layers import ActivationName
from mlplab.spec.shorthand import Document, hidden_layers
from mlplab.spec.variation import layers_in

Cure: TypeAlias = Callable[[Document, Spec], str]

_ACTIVATIONS = get_args(ActivationName)
_ENOUGH_STEPS = 3000
_ENOUGH_UNITS = 32


def apply(cure: Cure, spec: Spec) -> tuple[Spec, str]:
    document = spec.model_dump(mode="json")
    words = cure(document, spec)
    try:
        return spec.revised(document), words
    except ValidationError:  # The network is at a limit, and cannot grow.
        return apply(lower_rate, spec)


def usual_rate(spec: Spec) -> float:
    """One that suits most networks of its size."""
    if spec.train.optimizer == "sgd":
        return 0.1 * (1 - spec.train.momentum)
    return 0.01 if spec.parameters < 5000 else 0.001


def highest_rate(spec: Spec) -> float:
    return max([spec.train.lr, *(each.lr for each in spec.train.lr_changes)])


def lower_rate(document: Document, spec: Spec) -> str:
    rate = _set_rate(document, min(highest_rate(spec) / 5, usual_rate(spec)))
    return f"Lower the learning rate to {rate:g}."


def lower_rate_and_clip(document: Document, spec: Spec) -> str:
    document["train"]["clip_norm"] = 1
    return f"{lower_rate(document, spec)} Clip gradients at 1."


def usual_start(document: Document, _: Spec) -> str:
    _start_with(document, "default")
    return "Start from PyTorch's default random weights."


def usual_start_and_clip(document: Document, spec: Spec) -> str:
    document["train"]["clip_norm"] = 1
    return f"{usual_start(document, spec)} Clip gradients at 1."


def add_activations(document: Document, _: Spec) -> str:
    for holder in [document, *(each for each in layers_in(document) if "layers" in each)]:
        layers = holder["layers"]
        starts = [at for at, each in enumerate(layers) if _is_on(each, "linear")]
        for start, end in reversed(list(zip(starts, [*starts[1:], len(layers)], strict=False))):
            own = [each for each in layers[start:end] if each["type"] in _ACTIVATIONS]
            if own:
                own[0]["enabled"] = True
            else:
                has_norm = start + 1 < end and layers[start + 1]["type"] == "batchnorm"
                layers.insert(start + 1 + has_norm, {"type": "relu"})
    return "Put an activation after each hidden Linear."


def keep_the_signal(document: Document, spec: Spec) -> str:
    squashing = [each for each in layers_in(document) if _is_on(each, "sigmoid")]
    if spec.init.scheme == "he" and not squashing:
        document["layers"] = [
            layer
            for each in document["layers"]
            for layer in ([each, {"type": "layernorm"}] if _is_on(each, "linear") else [each])
        ]
        return "Put a layer norm after each hidden Linear."
    for layer in squashing:
        layer["type"] = "relu"
    _start_with(document, "he")
    # A rate that made up for faint gradients is too high for sound ones.
    _set_rate(document, min(spec.train.lr, usual_rate(spec) / 3))
    document["train"]["clip_norm"] = spec.train.clip_norm or 1
    swap = "Use ReLU in place of sigmoid. " * bool(squashing)
    return f"{swap}Start from He weights, with a rate of {document['train']['lr']:g} and clipping."


def revive(document: Document, spec: Spec) -> str:
    if highest_rate(spec) > usual_rate(spec):
        return lower_rate(document, spec)
    for layer in layers_in(document):
        if layer["type"] == "relu":
            layer["type"] = "leaky_relu"
    return f"Use Leaky ReLU, which passes a gradient below zero. {fit_more(document, spec)}"


def stop_early(document: Document, spec: Spec) -> str:
    patience = min(30, max(2, (spec.train.epochs or 300) // 10))
    document["train"] |= {"patience": patience, "monitor": "loss"}
    return f"Stop early, after {patience} epochs without gain, and keep the best weights."


def fit_more(document: Document, spec: Spec) -> str:
    train, rate, said = document["train"], usual_rate(spec), []
    if spec.train.lr < rate / 5:
        said.append(f"Raise the learning rate to {_set_rate(document, rate):g}.")
    heavy = [each for each in layers_in(document) if each.get("p", 0) > 0.5]
    decay = train["weight_decay"] * (spec.train.optimizer != "adamw")
    if heavy or decay > 0.01 or train["l1"] > 0.001:
        train |= {"weight_decay": 0, "l1": 0}
        for layer in heavy:
            layer["p"] = 0.1
        said.append("Ease the dropout and the penalties.")
    steps_an_epoch = -(-spec.data.problem.training_rows // spec.batch_rows)
    if train["epochs"] and train["epochs"] * steps_an_epoch < _ENOUGH_STEPS / 2:
        train["epochs"] = -(-_ENOUGH_STEPS // steps_an_epoch)
        said.append(f"Train for {train['epochs']:,} epochs.")
    hidden = [each for each in layers_in(document) if _is_on(each, "linear")]
    if not said or min((each["units"] for each in hidden), default=0) < 8:
        units = max([_ENOUGH_UNITS, *(2 * each["units"] for each in hidden)])
        for layer in hidden:
            layer["units"] = units
        document["layers"] += hidden_layers([units] * (2 - len(hidden)), "relu")
        said.append(f"Use {max(2, len(hidden))} hidden layers of {units} units.")
    return " ".join(said)


def _is_on(layer: Document, kind: str) -> bool:
    return bool(layer["type"] == kind and layer.get("enabled", True))


def _set_rate(document: Document, rate: float) -> float:
    rounded = float(f"{rate:.1g}")
    document["train"] |= {"lr": rounded, "lr_changes": []}
    return rounded


def _start_with(document: Document, scheme: str) -> None:
    document["init"]["scheme"] = scheme
    for layer in (*layers_in(document), document["output"]):
        layer.pop("init", None)
