"""Changing a spec by a path, and finding the paths at which specs differ."""

import copy
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, get_args

from mlplab.spec import limits
from mlplab.spec.base import SpecPath, offer
from mlplab.spec.experiment import Spec
from mlplab.spec.layers import ActivationName
from mlplab.spec.reading import show, spell
from mlplab.spec.shorthand import Document, hidden_layers

SHORTHANDS = ("depth", "width", "activation")
"""In the order in which they are applied."""


def vary(spec: Spec, values: dict[str, Any]) -> Document:
    """Raises `ValueError` for a path that leads nowhere. The result has yet to be validated."""
    document = spec.model_dump(mode="json")
    for name in sorted(values, key=lambda name: [*SHORTHANDS, name].index(name)):
        value = copy.deepcopy(values[name])
        if name == "depth":
            document["layers"] = _with_depth(document["layers"], value)
        elif name == "width":
            for layer in _layers_of(document, {"linear"}, "hidden Linear"):
                layer["units"] = value
        elif name == "activation":
            for layer in _layers_of(document, set(get_args(ActivationName)), "activation"):
                layer.update(
                    {"enabled": False}
                    if value in (None, "none")
                    else {"type": value, "enabled": True}
                )
        else:
            _put(document, name, value)
    return document


def _with_depth(layers: list[Document], depth: Any) -> list[Document]:
    """A hidden layer is a Linear or a block, with what follows it. The last one is repeated."""
    if type(depth) is not int or not 0 <= depth <= limits.LAYERS:
        raise ValueError(f"{show(depth)} is no depth. Give a whole number up to {limits.LAYERS}.")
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


def _layers_of(document: Document, types: set[str], noun: str) -> list[Document]:
    found = [layer for layer in layers_in(document) if layer["type"] in types]
    if document["layers"] and not found:
        raise ValueError(f"the network has no {noun} to change. Add one.")
    return found


def _put(document: Document, path: str, value: Any) -> None:
    steps = re.findall(r"[^.\[\]]+", path) or [path]
    node: Any = document
    for depth, step in enumerate(steps, start=1):
        keys = list(node) if isinstance(node, dict) else []
        if isinstance(node, list):
            keys = [str(at) for at in range(len(node))]
        if step not in keys:
            known = [*keys, *SHORTHANDS] if node is document else keys
            raise ValueError(
                f"the spec has no {show(step)} there. {offer(step, known) if known else ''}".strip()
            )
        key = int(step) if isinstance(node, list) else step
        if depth == len(steps):
            node[key] = value
        else:
            node = node[key]


def differences(specs: list[Spec]) -> list[dict[str, Any]]:
    """For each spec, its value at every path where they are not all alike."""
    found: list[dict[str, Any]] = [{} for _ in specs]
    for path, values in _differing([spec.model_dump(mode="json") for spec in specs], ()):
        for each, value in zip(found, values, strict=True):
            each[spell(path)] = value
    return found


def _differing(nodes: list[Any], path: SpecPath) -> Iterator[tuple[SpecPath, list[Any]]]:
    first = nodes[0]
    if all(node == first for node in nodes):
        return
    if all(isinstance(node, dict) for node in nodes) and len(set(map(tuple, nodes))) == 1:
        for key in first:
            yield from _differing([node[key] for node in nodes], (*path, key))
    elif path[-1] == "layers" and len({tuple(len(layer) for layer in node) for node in nodes}) == 1:
        for at in range(len(first)):
            yield from _differing([node[at] for node in nodes], (*path, at))
    else:
        yield path, nodes
