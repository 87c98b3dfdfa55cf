"""What stands for a program's values while it is followed without being run."""

import ast
from collections import ChainMap
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from mlplab.errors import BadInputError
from mlplab.messages import Message

Scope: TypeAlias = ChainMap[str, Any]

MOST_ITEMS = 2048


@dataclass(frozen=True)
class Symbol:
    """A value that the text does not give, such as `nn.ReLU` or `x.shape[1]`, as it is written."""

    text: str


@dataclass(eq=False)
class Call:
    """A call of something that the text does not define, and what that call returns."""

    text: str
    args: list[Any] = field(default_factory=list)
    kwargs: dict[str, Any] = field(default_factory=dict)
    is_conditional: bool = False
    """Under a condition that the text does not settle."""

    @property
    def name(self) -> str:
        return self.text.rpartition(".")[2]

    def argument(self, place: int | None, name: str, default: Any = None) -> Any:
        is_placed = place is not None and place < len(self.args)
        return self.args[place or 0] if is_placed else self.kwargs.get(name, default)


@dataclass(frozen=True, eq=False)
class Member:
    """An attribute that is not known to be anything more, such as a layer's weight."""

    owner: Any
    name: str


@dataclass(eq=False)
class Function:
    node: ast.FunctionDef
    scope: Scope
    instance: "Instance | None" = None


@dataclass(eq=False)
class Class:
    name: str
    members: dict[str, Any]


@dataclass(eq=False)
class Instance:
    of: Class
    attributes: dict[str, Any] = field(default_factory=dict)


class Sequential(list[Any]):
    """An `nn.Sequential`."""


@dataclass(eq=False)
class Skip:
    """Two paths from one tensor, added up. The shorter comes first."""

    shortcut: tuple["Step", ...]
    body: tuple["Step", ...]


Step: TypeAlias = Call | Skip


@dataclass(frozen=True)
class Flow:
    """The tensor in `forward`, as all that has been done to it."""

    steps: tuple[Step, ...] = ()

    def then(self, step: Step) -> "Flow":
        if len(self.steps) > MOST_ITEMS:
            raise too_long()
        return Flow((*self.steps, step))

    def plus(self, other: "Flow") -> "Flow":
        pairs = zip(self.steps, other.steps, strict=False)
        shared = sum(one is another for one, another in pairs)
        shortcut, body = sorted((self.steps[shared:], other.steps[shared:]), key=len)
        return Flow(self.steps[:shared]).then(Skip(shortcut, body))


def is_plain(value: Any) -> bool:
    return value is None or isinstance(value, int | float | str)


def written(value: Any) -> str:
    """For a message."""
    if isinstance(value, Member):
        return value.name
    text = value.text if isinstance(value, Symbol | Call) else value if is_plain(value) else "…"
    return str(text)[:60]


def parts_of(root: Any) -> list[Any]:
    """The root and everything within it, each once, in order."""
    found, waiting = {}, [root]
    while waiting:
        if id(value := waiting.pop()) not in found:
            found[id(value)] = value
            inner = value.attributes if isinstance(value, Instance) else value
            inner = list(inner.values()) if isinstance(inner, dict) else inner
            waiting += reversed(inner) if isinstance(inner, list) else ()
    return list(found.values())


def too_long() -> BadInputError:
    return BadInputError(Message("code-too-long"))


def inexpressible(what: str) -> BadInputError:
    """`what` is a piece of the user's code, or a message that describes one."""
    return BadInputError(Message("inexpressible", what=what))
