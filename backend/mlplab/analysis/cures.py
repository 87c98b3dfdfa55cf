"""Each cure changes a spec's JSON in place, and says what it did."""

from collections.abc import Callable
from typing import TypeAlias

from pydantic import TypeAdapter, ValidationError

from mlplab.messages import Message, sentences
from mlplab.spec.experiment import Spec
from mlplab.spec.layers import Activation, Layer
from mlplab.spec.shorthand import Document, hidden_layers
from mlplab.spec.variation import layers_in, swap_activation

Cure: TypeAlias = Callable[[Document, Spec], Message]

_as_layer = TypeAdapter[Layer](Layer).validate_python
_LARGE_NETWORK = 5000
_ENOUGH_STEPS = 3000
_ENOUGH_UNITS = 32
_MOST_SMOOTHING = 0.2


def apply(cure: Cure, spec: Spec) -> tuple[Spec, Message]:
    document = spec.model_dump(mode="json")
    words = cure(document, spec)
    if document["layers"] != spec.model_dump(mode="json")["layers"]:
        document.pop("weights", None)  # They were chosen for the layers as they were.
    if spec.weights and "weights" not in document:
        words = sentences([words, Message("cure-no-weights")])
    try:
        return spec.revised(document), words
    except ValidationError:  # The network is at a limit, and cannot grow.
        return apply(lower_rate, spec)


def usual_rate(spec: Spec) -> float:
    """One that suits most networks of its size."""
    rate = spec.train.optimizer_record.usual_rates[spec.parameters >= _LARGE_NETWORK]
    momentum: float = spec.train.optimizer_options.get("momentum", 0)
    return rate * (1 - momentum)


def highest_rate(spec: Spec) -> float:
    return max([spec.train.lr, *(each.lr for each in spec.train.lr_changes)])


def lower_rate(document: Document, spec: Spec) -> Message:
    rate = _set_rate(document, min(highest_rate(spec) / 5, usual_rate(spec)))
    return Message("cure-lower-rate", rate=f"{rate:g}")


def lower_rate_and_clip(document: Document, spec: Spec) -> Message:
    document["train"]["clip_norm"] = 1
    return sentences([lower_rate(document, spec), Message("cure-clip")])


def usual_start(document: Document, _: Spec) -> Message:
    _start_with(document, "default")
    return Message("cure-usual-start")


def usual_start_and_clip(document: Document, spec: Spec) -> Message:
    document["train"]["clip_norm"] = 1
    return sentences([usual_start(document, spec), Message("cure-clip")])


def add_activations(document: Document, _: Spec) -> Message:
    for holder in [document, *(each for each in layers_in(document) if "layers" in each)]:
        layers = holder["layers"]
        starts = [at for at, each in enumerate(layers) if _is_on(each, "linear")]
        for start, end in reversed(list(zip(starts, [*starts[1:], len(layers)], strict=False))):
            own = [each for each in layers[start:end] if _is_bending_activation(each)]
            if own:
                own[0]["enabled"] = True
            else:
                has_norm = start + 1 < end and _as_layer(layers[start + 1]).record.compares_rows
                layers.insert(start + 1 + has_norm, {"type": "relu"})
    return Message("cure-add-activations")


def keep_the_signal(document: Document, spec: Spec) -> Message:
    squashing = [
        each for each in layers_in(document) if each["enabled"] and _as_layer(each).record.fades
    ]
    if spec.init.scheme == "he" and not squashing:
        document["layers"] = [
            layer
            for each in document["layers"]
            for layer in ([each, {"type": "layernorm"}] if _is_on(each, "linear") else [each])
        ]
        return Message("cure-layer-norm")
    swapped = dict.fromkeys(each["type"] for each in squashing)
    for layer in squashing:
        swap_activation(layer, "relu")
    _start_with(document, "he")
    # A rate that made up for faint gradients is too high for sound ones.
    _set_rate(document, min(spec.train.lr, usual_rate(spec) / 3))
    document["train"]["clip_norm"] = spec.train.clip_norm or 1
    swaps = [Message("cure-use-relu", activation=name) for name in swapped]
    return sentences([*swaps, Message("cure-he-start", rate=f"{document['train']['lr']:g}")])


def revive(document: Document, spec: Spec) -> Message:
    if highest_rate(spec) > usual_rate(spec):
        return lower_rate(document, spec)
    for layer in layers_in(document):
        if _as_layer(layer).can_die:
            enabled = layer["enabled"]
            layer.clear()
            layer |= {"type": "leaky_relu", "enabled": enabled}
    return sentences([Message("cure-leaky"), fit_more(document, spec)])


def stop_early(document: Document, spec: Spec) -> Message:
    patience = min(30, max(2, (spec.train.epochs or 300) // 10))
    document["train"] |= {"patience": patience, "monitor": "loss"}
    return Message("cure-stop-early", patience=patience)


def fit_more(document: Document, spec: Spec) -> Message:
    train, rate, said = document["train"], usual_rate(spec), []
    if spec.train.lr < rate / 5:
        said.append(Message("cure-raise-rate", rate=f"{_set_rate(document, rate):g}"))
    heavy = [each for each in layers_in(document) if each.get("p", 0) > 0.5]
    decay = train["weight_decay"] * (not spec.train.optimizer_record.decouples_decay)
    if heavy or decay > 0.01 or train["l1"] > 0.001:
        train |= {"weight_decay": 0, "l1": 0}
        for layer in heavy:
            layer["p"] = 0.1
        said.append(Message("cure-ease"))
    if train["label_smoothing"] > _MOST_SMOOTHING:
        train["label_smoothing"] = 0
        said.append(Message("cure-no-smoothing"))
    steps_an_epoch = -(-spec.data.problem.training_rows // spec.batch_rows)
    if train["epochs"] and train["epochs"] * steps_an_epoch < _ENOUGH_STEPS / 2:
        train["epochs"] = -(-_ENOUGH_STEPS // steps_an_epoch)
        said.append(Message("cure-more-epochs", epochs=train["epochs"]))
    hidden = [each for each in layers_in(document) if _is_on(each, "linear")]
    if not said or min((each["units"] for each in hidden), default=0) < 8:
        units = max([_ENOUGH_UNITS, *(2 * each["units"] for each in hidden)])
        for layer in hidden:
            layer["units"] = units
        document["layers"] += hidden_layers([units] * (2 - len(hidden)), "relu")
        said.append(Message("cure-more-units", layers=max(2, len(hidden)), units=str(units)))
    return sentences(said)


def _is_bending_activation(document: Document) -> bool:
    return isinstance(layer := _as_layer(document), Activation) and layer.bends


def _is_on(layer: Document, kind: str) -> bool:
    return bool(layer["type"] == kind and layer.get("enabled", True))


def _set_rate(document: Document, rate: float) -> float:
    rounded = float(f"{rate:.1g}")
    document["train"] |= {"lr": rounded, "lr_changes": []}
    return rounded


def _start_with(document: Document, scheme: str) -> None:
    document["init"]["scheme"] = scheme
    document.pop("weights", None)
    for layer in (*layers_in(document), document["output"]):
        layer.pop("init", None)
