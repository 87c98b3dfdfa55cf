"""Changing a spec by a path, and finding the paths at which specs differ."""

import copy
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, get_args

from pydantic import ValidationError

from mlplab.messages import Message, sentences
from mlplab.spec import limits
from mlplab.spec.base import FieldError, SpecPath, offer
from mlplab.spec.experiment import Spec
from mlplab.spec.layer_types import ACTIVATIONS
from mlplab.spec.layers import LAYER_MODELS, Init
from mlplab.spec.parameters import Parameter
from mlplab.spec.reading import show, spell
from mlplab.spec.shorthand import Document, hidden_layers
from mlplab.spec.tasks import OTHER_LOSSES
from mlplab.spec.training import Training

SHORTHANDS = ("depth", "width", "activation")
"""In the order in which they are applied."""

# The name of a tensor has dots in it, and is one step all the same.
_STEP = re.compile(r"(?<=^weights\.)[^\[\]]+|[^.\[\]]+")

_CHOICES: dict[str, Iterable[str]] = {
    "activation": [*ACTIVATIONS, "none"],
    "type": LAYER_MODELS,
    "scheme": get_args(Init.model_fields["scheme"].annotation),
    "loss": OTHER_LOSSES,
    **{
        key: get_args(Training.model_fields[key].annotation)
        for key in ("optimizer", "schedule", "monitor")
    },
}
"""By the last step of a path. Other words, such as a column's name, are the user's own."""


def as_spelt(path: str, value: Any) -> Any:
    """The spec's word for a choice that is written as books write it, such as `LeakyReLU`."""
    if not isinstance(value, str) or path.startswith("data."):
        return value
    choices = _CHOICES.get(path.rpartition(".")[2], ())
    return next((each for each in choices if _letters(each) == _letters(value)), value)


def _letters(word: str) -> str:
    return re.sub(r"[\s_-]", "", word).lower()


def named_twice(paths: Iterable[str]) -> str | None:
    """A path that an earlier one spells in another way, as `layers.0.p` does `layers[0].p`."""
    seen = set()
    for path in paths:
        if (steps := tuple(_STEP.findall(path))) in seen:
            return path
        seen.add(steps)
    return None


def vary(spec: Spec, values: dict[str, Any]) -> Document:
    """Raises `FieldError` for a path that leads nowhere. The result has yet to be validated."""
    document = _document(spec)
    for name in sorted(values, key=lambda name: [*SHORTHANDS, name].index(name)):
        value = copy.deepcopy(values[name])
        if name == "depth":
            document["layers"] = _with_depth(document["layers"], value)
        elif name == "width":
            for layer in _layers_of(document, {"linear"}, Message("vary-no-linear")):
                layer["units"] = value
        elif name == "activation":
            for layer in _layers_of(document, set(ACTIVATIONS), Message("vary-no-activation")):
                layer["enabled"] = value not in (None, "none")
                if layer["enabled"]:
                    swap_activation(layer, value)
        else:
            _put(document, name, value)
    if spec.weights and "weights" not in values:
        _keep_weights_with_their_layers(spec, document)
    return document


def _document(spec: Spec) -> Document:
    """With every key, so that each can be varied and compared."""
    document = spec.model_dump(mode="json")
    document.setdefault("weights", None)
    return document


def _keep_weights_with_their_layers(spec: Spec, document: Document) -> None:
    """A tensor's name counts the enabled layers before it, which may now be more or fewer."""
    try:
        varied = spec.revised(document | {"weights": None})
    except ValidationError:  # Validating the document will say why.
        return
    successors = {_place(tensor): tensor for tensor in varied.settable}
    given, document["weights"] = document["weights"], {}
    for tensor in (each for each in spec.settable if each.name in given):
        successor = successors.get(_place(tensor))
        if successor is None or successor.shape != tensor.shape:
            raise _refusal(Message("vary-breaks-weights", name=tensor.name))
        document["weights"][successor.name] = given[tensor.name]


def _place(tensor: Parameter) -> SpecPath:
    return *tensor.path, tensor.name.rpartition(".")[2]


def swap_activation(layer: Document, name: Any) -> None:
    """Another type does not take over the settings of this one."""
    if name != layer["type"]:
        for key in _usual_settings(layer):
            layer.pop(key, None)
        layer["type"] = name
        layer |= _usual_settings(layer)


def _is_activation(node: Any) -> bool:
    return isinstance(node, dict) and node.get("type") in list(ACTIVATIONS)


def _usual_settings(layer: Document) -> dict[str, float]:
    settings = ACTIVATIONS[layer["type"]].settings if _is_activation(layer) else {}
    return {each.key: each.default for each in settings.values()}


def _with_depth(layers: list[Document], depth: Any) -> list[Document]:
    """A hidden layer is a Linear or a block, with what follows it. The last one is repeated."""
    if type(depth) is not int or not 0 <= depth <= limits.LAYERS:
        raise _refusal(Message("vary-no-depth", depth=show(depth), most=limits.LAYERS))
    starts = [
        at
        for at, each in enumerate(layers)
        if each["type"] in ("linear", "residual") and each["enabled"]
    ]
    hidden = [layers[start:end] for start, end in pairwise([*starts, None])] or [
        hidden_layers([16], "relu")
    ]
    hidden = [*hidden, *[hidden[-1]] * depth][:depth]
    before = layers[: starts[0]] if starts else layers
    return before + [copy.deepcopy(layer) for each in hidden for layer in each]


def layers_in(document: Document) -> Iterator[Document]:
    """Those within blocks too."""
    for layer in document.get("layers", []):
        yield layer
        yield from layers_in(layer)


def _layers_of(document: Document, types: set[str], if_none: Message) -> list[Document]:
    found = [layer for layer in layers_in(document) if layer["type"] in types]
    if document["layers"] and not found:
        raise _refusal(if_none)
    return found


def _refusal(message: Message) -> FieldError:
    return FieldError(("vary",), message)


def _put(document: Document, path: str, value: Any) -> None:
    steps = _STEP.findall(path) or [path]
    node: Any = document
    for depth, step in enumerate(steps, start=1):
        keys = list(node) if isinstance(node, dict) else []
        if isinstance(node, list):
            keys = [str(at) for at in range(len(node))]
        if step not in keys:
            known = [*keys, *SHORTHANDS] if node is document else keys
            missing = Message("vary-no-path", step=show(step))
            raise _refusal(sentences([missing, offer(step, known)]) if known else missing)
        key = int(step) if isinstance(node, list) else step
        if depth < len(steps):
            node = node[key]
        elif key == "type" and _is_activation(node):
            swap_activation(node, value)
        else:
            node[key] = value


def differences(specs: list[Spec]) -> list[dict[str, Any]]:
    """For each spec, its value at every path where they are not all alike."""
    found: list[dict[str, Any]] = [{} for _ in specs]
    for path, values in _differing(list(map(_document, specs)), ()):
        for each, value in zip(found, values, strict=True):
            each[spell(path)] = value
    return found


def _differing(nodes: list[Any], path: SpecPath) -> Iterator[tuple[SpecPath, list[Any]]]:
    first = nodes[0]
    if all(node == first for node in nodes):
        return
    if all(map(_is_activation, nodes)):
        # A setting that only some of these types have counts once it is not at its default.
        chosen = (node.items() - _usual_settings(node).items() for node in nodes)
        for key in sorted({key for each in chosen for key, _ in each}, reverse=True):
            yield from _differing([node.get(key) for node in nodes], (*path, key))
    elif all(isinstance(node, dict) for node in nodes) and len(set(map(frozenset, nodes))) == 1:
        for key in first:
            yield from _differing([node[key] for node in nodes], (*path, key))
    elif path[-1] == "layers" and len({tuple(map(_outline, node)) for node in nodes}) == 1:
        for at in range(len(first)):
            yield from _differing([node[at] for node in nodes], (*path, at))
    else:
        yield path, nodes


def _outline(layer: Document) -> int:
    """Networks are compared layer by layer where these agree."""
    return len(layer) - len(_usual_settings(layer))
