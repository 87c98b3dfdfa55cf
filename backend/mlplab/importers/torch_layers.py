"""From what `forward` does to a tensor, to a spec's layers."""

from typing import Any

from mlplab.errors import BadInputError
from mlplab.importers.symbols import Call, Skip, Step, inexpressible, written
from mlplab.messages import Message
from mlplab.spec.layer_types import ACTIVATIONS, SAME_WIDTH, Setting
from mlplab.spec.shorthand import Document

_TYPES = {
    name: kind for kind, record in SAME_WIDTH.items() for name in (record.module, kind, f"{kind}_")
}
LAST_SQUASHES = {"Softmax", "softmax", "LogSoftmax", "log_softmax", "Sigmoid", "sigmoid"}


def is_activation(step: Step) -> bool:
    return isinstance(step, Call) and _TYPES.get(step.name) in ACTIVATIONS


def is_linear(step: Any) -> bool:
    return isinstance(step, Call) and step.name in ("Linear", "LazyLinear")


def require_usual(call: Call, options: list[tuple[int | None, str, Any]]) -> None:
    for place, name, usual in options:
        if (given := call.argument(place, name, usual)) != usual:
            raise inexpressible(f"{call.name}({name}={written(given)})")


def number(value: Any, what: str) -> int | float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    raise BadInputError(Message("torch-needs-a-number", what=what, given=written(value)))


class Network:
    def __init__(self, steps: tuple[Step, ...], notes: list[Message]) -> None:
        self.linears: dict[Call, Document] = {}
        self.projections: list[Call] = []
        self.names: dict[Call, str] = {}
        """What the names of each module's tensors begin with."""
        self.inputs: int | None = None
        self.squash: str | None = None
        self._notes = notes
        self._width: Any = None
        *body, last = steps
        if isinstance(last, Call) and last.name in LAST_SQUASHES and body:
            self.squash, last = last.name.lower(), body.pop()
            notes.append(Message("torch-final-squash", squash=self.squash))
        self.layers = self._layers(body, "")
        if not is_linear(last):
            kind = self._layer(last, "")["type"]
            raise inexpressible(Message("torch-after-the-last", layer=kind))
        assert isinstance(last, Call)
        self.names[last] = str(len(body))
        self.output = self._linear(last)
        del self.output["type"]
        outputs = self.output.pop("units")
        self.outputs = outputs if isinstance(outputs, int) else None

    def _layers(self, steps: list[Step] | tuple[Step, ...], prefix: str) -> list[Document]:
        return [self._layer(step, f"{prefix}{index}") for index, step in enumerate(steps)]

    def _layer(self, step: Step, name: str) -> Document:
        if isinstance(step, Skip):
            return self._residual(step, name)
        self.names[step] = name
        if is_linear(step):
            layer = self._linear(step)
            number(layer["units"], "Linear")
            return layer
        if (kind := _TYPES.get(step.name)) is None:
            raise inexpressible(step.text)
        record = SAME_WIDTH[kind]
        layer = {"type": kind}
        if record.vectors:
            self._check_width(step, step.argument(0, "num_features"))
        for place, (key, option) in enumerate(record.options.items(), bool(record.vectors)):
            if isinstance(option, Setting):
                given = step.argument(place, key, option.default)
                layer[option.key] = number(given, record.module)
            else:
                require_usual(step, [(place, key, option)])
        return layer

    def _linear(self, call: Call) -> Document:
        if call in self.linears:
            raise inexpressible(Message("torch-linear-used-twice"))
        is_lazy = call.name == "LazyLinear"
        inputs = None if is_lazy else call.argument(0, "in_features")
        if not self.linears and isinstance(inputs, int):
            self.inputs = self._width = inputs
        self._check_width(call, inputs)
        self._width = call.argument(1 - is_lazy, "out_features")
        if not isinstance(bias := call.argument(2 - is_lazy, "bias", True), bool):
            raise inexpressible(f"Linear(bias={written(bias)})")
        self.linears[call] = {"type": "linear", "units": self._width, "bias": bias}
        return self.linears[call]

    def _check_width(self, call: Call, expected: Any) -> None:
        if isinstance(expected, int) and isinstance(self._width, int) and expected != self._width:
            self._notes.append(
                Message(
                    "torch-widths", layer=call.name, expected=str(expected), width=str(self._width)
                )
            )

    def _residual(self, skip: Skip, name: str) -> Document:
        before, layers = self._width, self._layers(skip.body, f"{name}.body.")
        match skip.shortcut:
            case () if before not in (None, self._width):
                self._notes.append(
                    Message("torch-skip-widths", before=str(before), width=str(self._width))
                )
            case (Call() as projection,) if is_linear(projection) and before != self._width:
                self.projections.append(projection)
                self.names[projection] = f"{name}.skip"
                if projection.argument(2, "bias", True):
                    self._notes.append(Message("torch-projection-bias"))
            case (_, *_):
                raise inexpressible(Message("torch-two-branches"))
        return {"type": "residual", "layers": layers}
