"""What Python's built-ins and PyTorch's containers do with the interpreter's values.

A `TypeError` or `ValueError` says that the result cannot be known from the text.
"""

import itertools
import operator
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from mlplab.importers.program import Program
from mlplab.importers.symbols import (
    MOST_ITEMS,
    Call,
    Class,
    Flow,
    Function,
    Instance,
    Member,
    Sequential,
    Symbol,
    is_plain,
    parts_of,
    written,
)

_LARGEST = 1e15
_KEEPS_VALUES = {"view", "reshape", "flatten", "squeeze", "unsqueeze", "contiguous", "clone"}
_RETURNS_SELF = {"to", "cuda", "cpu", "float", "double", "train", "eval"}
_NO_LAYER = {"Flatten", "FlattenLayer", "Identity"}


def items(value: Any) -> list[Any]:
    if not isinstance(value, list | range | dict) or len(value) > MOST_ITEMS:
        raise TypeError
    return list(value)


def text(value: Any) -> str:
    if not is_plain(value):
        raise TypeError
    return str(value)


def is_in(part: Any, whole: Any) -> bool:
    return text(part) in (whole if isinstance(whole, str) else map(text, items(whole)))


def is_not_in(part: Any, whole: Any) -> bool:
    return not is_in(part, whole)


def is_in_place(flow: Flow) -> bool:
    last = flow.steps[-1] if flow.steps else None
    if not isinstance(last, Call):
        return False
    return last.name.endswith("_") or any(
        each is True for each in (*last.args, last.kwargs.get("inplace"))
    )


def truth(value: Any) -> bool | None:
    if isinstance(value, Symbol | Member | Flow):
        return None
    return None if isinstance(value, Call) and not value.name[:1].isupper() else bool(value)


def operate(op: Callable[..., Any], operands: tuple[Any, ...]) -> Any:
    """Only on small values, so that no line can take long."""
    first, last = operands[0], operands[-1]
    if op in (is_in, is_not_in):
        return op(first, last)
    if op is operator.not_ and truth(first) is not None:
        return not first
    if op in (operator.eq, operator.ne):
        if all(isinstance(each, Symbol) and ".nn." in f".{each.text}" for each in operands):
            return op(*(each.text.rpartition(".")[2] for each in operands))
        if any(each is None for each in operands) and not isinstance(first, Symbol):
            return op(first is None, last is None)
    lengths = [len(each) for each in operands if isinstance(each, list | str)]
    if op is operator.mod and lengths:
        return text(first).replace("%d", "%s", 1).replace("%s", text(last), 1)[:MOST_ITEMS]
    is_joining = op in (operator.add, operator.mul)
    if not all(is_plain(each) or (is_joining and isinstance(each, list)) for each in operands):
        raise TypeError
    numbers = [abs(each) for each in operands if isinstance(each, int | float)]
    is_large = sum(lengths) * max([1, *numbers]) > MOST_ITEMS or max([0, *numbers]) > _LARGEST
    if is_large or (op is operator.pow and abs(last) > 64):
        raise ValueError
    return op(*operands)


def attribute(owner: Any, name: str) -> Any:
    match owner:
        case Symbol():
            return Symbol(f"{owner.text}.{name}"[-100:])
        case Instance() | Call() | Sequential() if name == "__class__":
            return Class(_kind(owner), {"__name__": _kind(owner)})
        case Instance() if name in owner.attributes:
            return owner.attributes[name]
        case Instance() if name in owner.of.members:
            member = owner.of.members[name]
            is_method = isinstance(member, Function) and not member.node.decorator_list
            return replace(member, instance=owner) if is_method else member
        case Instance() if name == "training":
            return True
        case Class() if name in owner.members:
            return owner.members[name]
        case Member() if name == "data":
            return owner
        case Member(Call() as layer) if name == "ndim":
            return 2 if owner.name == "weight" and "Linear" in layer.name else 1
        case Call() if owner.name == "Linear" and name in ("in_features", "out_features"):
            return owner.argument(name == "out_features", name)
        case Call() if name in owner.kwargs and owner.name == "parse_args":
            return owner.kwargs[name]
    return Member(owner, name)


_BUILT_INS: dict[str, Callable[..., Any]] = {
    "range": lambda *ends: range(*ends)[: 10**9],
    "dict": lambda pairs=(), **named: dict(pairs, **named),
    "len": lambda value: len(items(value)),
    "list": lambda value=(): items(value or []),
    "tuple": items,
    "int": int,
    "float": float,
    "str": text,
    "zip": lambda *lists: list(map(list, zip(*map(items, lists), strict=False))),
    "enumerate": lambda value, start=0: list(map(list, enumerate(items(value), start))),
    "reversed": lambda value: items(value)[::-1],
    "pairwise": lambda value: list(map(list, itertools.pairwise(items(value)))),
    "getattr": lambda owner, name, *_: attribute(owner, text(name)),
    "OrderedDict": lambda pairs=(), **named: dict(pairs, **named),
    "ModuleDict": lambda pairs=(): dict(pairs),
    "ModuleList": lambda modules=(): items(modules or []),
    "tqdm": lambda value, **_: value,
    "trange": lambda *ends, **_: range(*ends)[: 10**9],
    "type": lambda value: Symbol(f"nn.{_kind(value)}"),
    "isinstance": lambda value, kinds: (
        _kind(value) in map(_name, kinds if isinstance(kinds, list) else [kinds])
    ),
}


def _kind(value: Any) -> str:
    if isinstance(value, Symbol | Member | Flow):
        raise TypeError
    if isinstance(value, Instance | Call):
        return value.of.name if isinstance(value, Instance) else value.name
    return "Sequential" if isinstance(value, Sequential) else type(value).__name__


def _name(kind: Any) -> str:
    return kind.name if isinstance(kind, Class) else written(kind).rpartition(".")[2]


def call(program: Program, callee: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
    if isinstance(callee, Member):
        return _method(program, callee.owner, callee.name, args, kwargs)
    if isinstance(callee, Symbol):
        return _function(program, Call(callee.text, args, kwargs))
    (flow,) = args
    if not isinstance(flow, Flow):
        raise TypeError
    if isinstance(callee, Instance):
        return program.call(attribute(callee, "forward"), args, kwargs)
    if isinstance(callee, Sequential):
        for layer in callee:
            flow = program.call(layer, [flow], {})
        return flow
    layer = callee if isinstance(callee, Call) else Call(written(callee))
    return flow if layer.name in _NO_LAYER else flow.then(layer)


def _function(program: Program, made: Call) -> Any:
    args = made.args
    if made.name == "Sequential":
        layers = args[0].values() if args and isinstance(args[0], dict) else args
        program.built.append(Sequential(layers))
        return program.built[-1]
    if made.name == "setattr":
        return _method(program, args[0], "add_module", args[1:], {})
    inputs = [*(args[0] if args and isinstance(args[0], list) else args), *made.kwargs.values()]
    if flows := [each for each in inputs if isinstance(each, Flow)]:
        if made.name == "add" and len(flows) == 2:
            return flows[0].plus(flows[1])
        made.args = args[1:]
        return flows[0] if made.name in _KEEPS_VALUES else flows[0].then(made)
    if made.name in _BUILT_INS:
        result = _BUILT_INS[made.name](*args, **made.kwargs)
        program.spend(len(result) // 10 if isinstance(result, list) else 0)
        return result
    made.is_conditional = program.condition is not None
    program.calls.append(made)
    return made


def _parameters(program: Program, module: Any, prefix: str) -> Iterator[list[Any]]:
    """Each with its name."""
    program.spend(1)
    if isinstance(module, Call) and ("Linear" in module.name or "Norm" in module.name):
        yield from ([prefix + name, Member(module, name)] for name in ("weight", "bias"))
    elif isinstance(module, Instance | list):
        parts = module.attributes if isinstance(module, Instance) else dict(enumerate(module))
        for key, part in parts.items():
            yield from _parameters(program, part, f"{prefix}{key}.")


def _method(
    program: Program, owner: Any, name: str, args: list[Any], kwargs: dict[str, Any]
) -> Any:
    if name in _RETURNS_SELF or (isinstance(owner, Flow) and name in _KEEPS_VALUES):
        return owner
    match owner, name, args:
        case Flow(), "size" | "dim", _:
            raise ValueError
        case Flow(), "clamp", [] if kwargs == {"min": 0}:
            return owner.then(Call("relu"))
        case Flow(), _, _:
            return _function(program, Call(name, [owner, *args], kwargs))
        case list(), "append" | "add_module" | "extend", [*_, last]:
            added = items(last) if name == "extend" else [last]
            owner += [Symbol(program.condition)] if program.condition else added
            program.spend(len(added))
            if isinstance(last, Sequential):  # It is no model of its own.
                program.built = [each for each in program.built if each is not last]
        case list(), "insert" | "pop", _ if not program.condition:
            return getattr(owner, name)(*args)
        case Instance(), "add_module", [str(key), module]:
            program.store(owner.attributes, key, module)
        case Instance() | Sequential(), "modules" | "children" | "apply", _:
            parts = [
                each for each in parts_of(owner) if isinstance(each, Instance | Sequential | Call)
            ]
            program.spend(len(parts))
            if name == "apply":
                for part in parts:
                    program.call(args[0], [part], {})
                return owner
            own = list(owner.attributes.values()) if isinstance(owner, Instance) else owner
            return parts if name == "modules" else [a for a in parts if any(a is b for b in own)]
        case Instance() | Sequential() | Call(), "parameters" | "named_parameters", []:
            named = list(_parameters(program, owner, ""))
            return named if name == "named_parameters" else [tensor for _, tensor in named]
        case Member(), "dim", []:
            return attribute(owner, "ndim")
        case str(), "lower" | "upper" | "find" | "startswith" | "endswith", _:
            return getattr(owner, name)(*map(text, args))
        case Sequential(), "forward", _:
            return program.call(owner, args, kwargs)
        case dict(), "get", [key, *default]:
            return owner.get(key, *default)
        case str(), "format", [value]:
            return owner.replace("{}", text(value), 1)[:MOST_ITEMS]
        case Call(), "add_argument", [str(), *_] if "default" in kwargs:
            flag = max(map(text, args), key=lambda each: each.startswith("--"))
            owner.kwargs[flag.lstrip("-").replace("-", "_")] = kwargs["default"]
        case Call(), "parse_args", _:
            return Call(name, [], owner.kwargs)
        case Member(), _, _:
            return _function(program, Call(name, [owner, *args], kwargs))
        case _, _, [Flow() as flow]:
            return flow.then(Call(f"self.{name}()"))
        case _:
            raise TypeError
    return None
