"""What a pasted program has done so far, as the interpreter and its library both add to it."""

from abc import ABC, abstractmethod
from typing import Any

from mlplab.importers.symbols import (
    Call,
    Flow,
    Instance,
    Scope,
    Sequential,
    Symbol,
    is_plain,
    too_long,
)

_MOST_STEPS = 60_000


class Program(ABC):
    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.built: list[Instance | Sequential] = []
        self.assigned: dict[str, Any] = {}
        """The last plain value of each name, in whatever scope."""
        self.condition: str | None = None
        """The `if` or loop, if any, that may or may not run the present statement."""
        self._steps = 0

    @abstractmethod
    def call(self, callee: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        """A container calls back into the program's own code, as `apply` and `Sequential` do."""

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise too_long()

    def store(self, place: Scope | dict[str, Any], name: str, value: Any) -> None:
        if self.condition:
            if isinstance(value, Flow) and value != place.get(name):
                value = value.then(Call(self.condition))
            elif name in place and isinstance(value, Call | Symbol | list | int | float):
                value = Symbol(self.condition)
        place[name] = value
        if is_plain(value):
            self.assigned[name] = value
