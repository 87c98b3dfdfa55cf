"""From what `forward` does to a tensor, to a spec's layers."""

from typing import Any

from mlplab.errors import BadInputError
from mlplab.importers.symbols import Call, Skip, Step, inexpressible, written
from mlplab.spec.layers import TORCH_ACTIVATIONS, TORCH_NORMS
from mlplab.spec.shorthand import Document

_TYPES = {
    name: kind
    for kind, module in [*TORCH_ACTIVATIONS.items(), *TORCH_NORMS.items(), ("dropout", "Dropout")]
    for name in (module, kind, f"{kind}_")
}
LAST_SQUASHES = {"Softmax", "softmax", "LogSoftmax", "log_softmax", "Sigmoid", "sigmoid"}
_FIXED_OPTIONS: dict[str, list[tuple[int | None, str, Any]]] = {
    "leaky_relu": [(0, "negative_slope", 0.01)],
    "elu": [(0, "alpha", 1)],
    "gelu": [(0, "approximate", "none")],
    "batchnorm": [
        (1, "eps", 1e-5),
        (2, "momentum", 0.1),
        (3, "affine", True),
        (4, "track_running_stats", True),
    ],
    "layernorm": [(1, "eps", 1e-5), (2, "elementwise_affine", True), (3, "bias", True)],
}


def is_activation(step: Step) -> bool:
    return isinstance(step, Call) and _TYPES.get(step.name) in TORCH_ACTIVATIONS


def is_linear(step: Any) -> bool:
    return isinstance(step, Call) and step.name in ("Linear", "LazyLinear")


def require_usual(call: Call, options: list[tuple[int | None, str, Any]]) -> None:
    for place, name, usual in options:
        if (given := call.argument(place, name, usual)) != usual:
            raise inexpressible(f"{call.name}({name}={written(given)})")


def number(value: Any, what: str) -> int | float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    raise BadInputError(
        f"text: {what} needs a number, and the text gives none for {written(value)}. "
        "Write the number there, or set it in a line above."
    )


class Network:
    def __init__(self, steps: tuple[Step, ...], notes: list[str]) -> None:
        self.linears: dict[Call, Document] = {}
        self.projections: list[Call] = []
        self.inputs: int | None = None
        self.squash: str | None = None
        self._notes = notes
        self._width: Any = None
        *body, last = steps
        if isinstance(last, Call) and last.name in LAST_SQUASHES and body:
            self.squash, last = last.name.lower(), body.pop()
            notes.append(
                f"The final {self.squash} was left out: the loss takes raw logits and applies it "
                "itself. Predictions are probabilities all the same."
            )
        self.layers = self._layers(body)
        if not is_linear(last):
            raise inexpressible(f"{self._layer(last)['type']} after the last Linear")
        assert isinstance(last, Call)
        self.output = self._linear(last)
        del self.output["type"]
        outputs = self.output.pop("units")
        self.outputs = outputs if isinstance(outputs, int) else None

    def _layers(self, steps: list[Step] | tuple[Step, ...]) -> list[Document]:
        return [self._layer(step) for step in steps]

    def _layer(self, step: Step) -> Document:
        if isinstance(step, Skip):
            return self._residual(step)
        if is_linear(step):
            layer = self._linear(step)
            number(layer["units"], "Linear")
            return layer
        if (kind := _TYPES.get(step.name)) is None:
            raise inexpressible(step.text)
        require_usual(step, _FIXED_OPTIONS.get(kind, []))
        if kind == "dropout":
            return {"type": kind, "p": number(step.argument(0, "p", 0.5), "Dropout")}
        if kind in TORCH_NORMS:
            self._check_width(step, step.argument(0, "num_features"))
        return {"type": kind}

    def _linear(self, call: Call) -> Document:
        if call in self.linears:
            raise inexpressible("one Linear that is used twice")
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
                f"The widths do not fit: a {call.name} expects {expected} inputs and gets "
                f"{self._width}, which PyTorch would refuse. It takes {self._width} here."
            )

    def _residual(self, skip: Skip) -> Document:
        before, layers = self._width, self._layers(skip.body)
        match skip.shortcut:
            case () if before not in (None, self._width):
                self._notes.append(
                    f"The widths do not fit: {before} values are added to {self._width}. "
                    "A projection was put on the skip connection."
                )
            case (Call() as projection,) if is_linear(projection) and before != self._width:
                self.projections.append(projection)
                if projection.argument(2, "bias", True):
                    self._notes.append("The projection on a skip connection has no bias here.")
            case (_, *_):
                raise inexpressible("a sum of two branches that both have layers")
        return {"type": "residual", "layers": layers}
