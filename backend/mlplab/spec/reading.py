"""From the bytes that a user wrote to a document, or to a refusal in plain words."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.spec import limits
from mlplab.spec.base import Answer, FieldError, SpecPath, offer

_MOST_COMPLAINTS = 5
_DEEPEST_PATH = 2 * limits.NESTING + 4
_RULES = {
    "greater_than": "It must be greater than {}.",
    "greater_than_equal": "It must be greater than or equal to {}.",
    "less_than": "It must be less than {}.",
    "less_than_equal": "It must be less than or equal to {}.",
    "finite_number": "It must be a finite number.",
    "string_type": "It must be text in quotes.",
    **dict.fromkeys(("bool_type", "bool_parsing"), "It must be true or false."),
    **dict.fromkeys(("float_type", "float_parsing"), "It must be a valid number."),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "It must be a valid integer."),
}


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
        place = f"at {show(near)}" if near else "where the text ends"
        cause = f"{error.msg}: line {error.lineno}, column {error.colno}, {place}."
        raise BadInputError(f"This is not valid JSON. {cause}") from None
    except UnicodeDecodeError:
        raise BadInputError("This is not JSON text. Save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise BadInputError("This JSON nests too deeply or holds too long a number.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = {}
    for key, value in pairs:
        if key in members:
            raise BadInputError(f"The key {show(key)} is given twice in one object. Keep one.")
        members[key] = value
    return members


def spell(path: SpecPath) -> str:
    """`("layers", 2, "units")` as `layers[2].units`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


def show(value: object) -> str:
    """A user's value as they wrote it, kept short."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    text = _printable(json.dumps(value, ensure_ascii=False, default=str))
    return text if len(text) <= 60 else f"{text[:60]}…"


def show_all(values: Iterable[object], most: int = 10) -> str:
    shown = [show(value) for value in values]
    return ", ".join(shown[:most]) + ", …" * (len(shown) > most)


def _printable(text: str) -> str:
    # JSON can spell half of a surrogate pair, which no answer could then encode.
    return text.encode(errors="replace").decode()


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
    lines = (f"{_place(each.path, document)}: {each.message}" for each in complaints)
    return Refusal(detail="\n".join(lines), complaints=complaints)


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
    layer = ""
    for step in path:
        node = _child(node, step)
        if isinstance(step, int) and isinstance(node, dict) and path[-1] != "type":
            layer = f" ({node['type']} layer)" if "type" in node else ""
    return _printable(spell(path) + layer) or "The body"


def _explain(error: Mapping[str, Any], path: SpecPath) -> tuple[SpecPath, str]:
    context = error.get("ctx", {})
    value = show(error["input"])
    if len(path) > _DEEPEST_PATH:
        return path[:2], f"nests too deeply. Blocks nest at most {limits.NESTING} deep."
    match error["type"]:
        case "value_error" if isinstance(cause := context["error"], FieldError):
            below = (
                _printable(step)[:60] if isinstance(step, str) else step for step in cause.path
            )
            return (*path, *below), cause.message
        case "union_tag_not_found":
            return (*path, context["discriminator"].strip("'")), "is missing. Add it."
        case "union_tag_invalid":
            key = context["discriminator"].strip("'")
            tag = error["input"][key]
            return (*path, key), _unknown(tag, context["expected_tags"])
        case "literal_error":
            return path, _unknown(error["input"], context["expected"])
        case "missing":
            return path, "is missing. Add it."
        case "model_type" | "model_attributes_type" | "dict_type":
            return path, f"should be an object in braces, not {value}."
        case "tuple_type" | "list_type":
            return path, f"should be a list in square brackets, not {value}."
        case "too_long" | "too_short":
            bound = context.get("max_length", context.get("min_length"))
            side = "most" if "max_length" in context else "least"
            return path, f"has {len(error['input'])} items. Give at {side} {bound}."
    rule = _RULES.get(error["type"], "").format(
        *(str(each).removesuffix(".0") for each in context.values())
    )
    rule = rule or error["msg"].replace("Input should", "It must") + "."
    return path, f"{value} is not allowed. {rule}"


def _unknown(value: object, quoted_choices: str) -> str:
    if str(value).lower() in ("softmax", "log_softmax", "logsoftmax", "flatten"):
        return f"{show(value)} is not needed: flattening and the softmax are added for you."
    choices = re.findall(r"'(.*?)'", quoted_choices)
    return f"{show(value)} is unknown. {offer(value, choices)}"
