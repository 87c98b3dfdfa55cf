"""From the bytes that a user wrote to a document, or to a refusal in plain words."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from mlplab.errors import BadInputError
from mlplab.messages import Message, about, encodable, lines
from mlplab.messages.documents import WithMessages
from mlplab.spec import limits
from mlplab.spec.base import Answer, FieldError, SpecPath, offer

_MOST_COMPLAINTS = 5
_DEEPEST_PATH = 2 * limits.NESTING + 4


class Complaint(Answer, WithMessages):
    path: SpecPath
    message: Message


class Refusal(Answer, WithMessages):
    """The body of every 4xx answer."""

    detail: Message
    """Names the field, the value and the way out."""
    complaints: list[Complaint] = []
    """The same, field by field."""


def read_json(text: bytes) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        near = error.doc[error.pos : error.pos + 20]
        message = Message(
            "json-invalid",
            cause=error.msg,
            line=str(error.lineno),
            column=str(error.colno),
            place=Message("json-near", text=show(near)) if near else Message("json-end"),
        )
        raise BadInputError(message) from None
    except UnicodeDecodeError:
        raise BadInputError(Message("json-not-text")) from None
    except (RecursionError, ValueError):
        raise BadInputError(Message("json-too-deep")) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = {}
    for key, value in pairs:
        if key in members:
            raise BadInputError(Message("json-key-twice", key=show(key)))
        members[key] = value
    return members


def spell(path: SpecPath) -> str:
    """`("layers", 2, "units")` as `layers[2].units`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


def show(value: object) -> str:
    """A user's value as they wrote it, kept short. Give it to a message as a value."""
    if isinstance(value, dict | list):
        return Message("an-object") if isinstance(value, dict) else Message("a-list")
    text = encodable(json.dumps(value, ensure_ascii=False, default=str))
    return text if len(text) <= 60 else f"{text[:60]}…"


def show_all(values: Iterable[object], most: int = 10) -> str:
    shown = [show(value) for value in values]
    return ", ".join(shown[:most]) + ", …" * (len(shown) > most)


def refuse(errors: Iterable[Mapping[str, Any]], document: Any) -> Refusal:
    """Rewrites Pydantic's errors about `document` for the person who wrote it."""
    complaints: list[Complaint] = []
    for error in errors:
        path, message = _explain(error, _without_tags(error["loc"], document))
        # A list with a bad item also counts as too short; the item is the real cause.
        if not any(seen.path[: len(path)] == path for seen in complaints):
            complaints.append(Complaint(path=path, message=message))
        if len(complaints) == _MOST_COMPLAINTS:
            break
    detail = lines(about(_place(each.path, document), each.message) for each in complaints)
    return Refusal(detail=detail, complaints=complaints)


def _without_tags(location: SpecPath, node: Any) -> SpecPath:
    """Pydantic puts the `type` or `name` that chose a model into the location."""
    path = []
    for step in location:
        tags = (node.get("type"), node.get("name")) if isinstance(node, dict) else ()
        if step not in (*tags, "<built-in>", "<uploaded>"):
            path.append(step)
            node = _child(node, step)
    return tuple(path)


def _child(node: Any, step: str | int) -> Any:
    try:
        return node[step]
    except (LookupError, TypeError):
        return None


def _place(path: SpecPath, node: Any) -> str:
    """The path, with the type of the layer that it leads into."""
    place = spell(path) or Message("the-body")
    layer = None
    for step in path:
        node = _child(node, step)
        if isinstance(step, int) and isinstance(node, dict) and path[-1] != "type":
            layer = node.get("type")
    return place if layer is None else Message("place-in-layer", place=place, type=str(layer))


def _explain(error: Mapping[str, Any], path: SpecPath) -> tuple[SpecPath, Message]:
    context = error.get("ctx", {})
    value = show(error["input"])
    if len(path) > _DEEPEST_PATH:
        return path[:2], Message("document-too-deep", most=limits.NESTING)
    match error["type"]:
        case "value_error" if isinstance(cause := context["error"], FieldError):
            below = (encodable(step)[:60] if isinstance(step, str) else step for step in cause.path)
            return (*path, *below), cause.message
        case "union_tag_not_found":
            return (*path, context["discriminator"].strip("'")), Message("field-missing")
        case "union_tag_invalid":
            key = context["discriminator"].strip("'")
            tag = error["input"][key]
            return (*path, key), _unknown(tag, context["expected_tags"])
        case "literal_error":
            return path, _unknown(error["input"], context["expected"])
        case "missing":
            return path, Message("field-missing")
        case "model_type" | "model_attributes_type" | "dict_type":
            return path, Message("not-an-object", value=value)
        case "tuple_type" | "list_type":
            return path, Message("not-a-list", value=value)
        case "too_long":
            most = context["max_length"]
            return path, Message("too-many-items", count=len(error["input"]), most=most)
        case "too_short":
            least = context["min_length"]
            return path, Message("too-few-items", count=len(error["input"]), least=least)
    return path, Message("value-not-allowed", value=value, rule=_rule(error))


def _rule(error: Mapping[str, Any]) -> Message:
    bound = "".join(str(each).removesuffix(".0") for each in error.get("ctx", {}).values())
    match error["type"]:
        case "greater_than":
            return Message("must-be-above", bound=bound)
        case "greater_than_equal":
            return Message("must-be-at-least", bound=bound)
        case "less_than":
            return Message("must-be-below", bound=bound)
        case "less_than_equal":
            return Message("must-be-at-most", bound=bound)
        case "finite_number":
            return Message("must-be-finite")
        case "string_type":
            return Message("must-be-text")
        case "string_too_long":
            return Message("must-be-shorter", bound=bound)
        case "bool_type" | "bool_parsing":
            return Message("must-be-true-or-false")
        case "float_type" | "float_parsing":
            return Message("must-be-a-number")
        case "int_type" | "int_parsing" | "int_from_float":
            return Message("must-be-an-integer")
    return Message.of(error["msg"].replace("Input should", "It must") + ".")


def _unknown(value: object, quoted_choices: str) -> Message:
    if str(value).lower() in ("softmax", "log_softmax", "logsoftmax", "flatten"):
        return Message("layer-not-needed", value=show(value))
    choices = re.findall(r"'(.*?)'", quoted_choices)
    return Message("unknown-value", value=show(value), offer=offer(value, choices))
