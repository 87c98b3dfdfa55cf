"""The first weights that a program sets by hand, in the way that our own code does."""

from typing import Any

from mlplab.importers.interpreter import Interpreter
from mlplab.importers.symbols import Call, Member, inexpressible, written
from mlplab.importers.torch_layers import Network, number
from mlplab.spec.shorthand import Document

_SETTABLE = ("weight", "bias", "running_mean", "running_var")


def weights_of(run: Interpreter, network: Network) -> Document:
    weights = {}
    for call in run.calls:
        target = call.argument(0, "tensor")
        if not (isinstance(target, Member) and isinstance(target.owner, Call)):
            continue
        if target.owner not in network.names:
            continue
        name = f"{network.names[target.owner]}.{target.name}"
        if sets_by_hand(call):
            weights[name] = _numbers(run, call.args[1].args[0], depth=2)
        elif call.name.endswith("_") and name in weights:
            raise inexpressible(f"{call.name}({written(target)})")
    return weights


def sets_by_hand(call: Call) -> bool:
    """As in `layer.weight.copy_(torch.tensor([[1.0, 2.0]]))`."""
    match call.name, call.args:
        case "copy_", [Member(Call(), name), Call(args=[list()]) as source] if name in _SETTABLE:
            return source.name == "tensor" and not call.is_conditional
    return False


def _numbers(run: Interpreter, values: Any, depth: int) -> Any:
    if not (isinstance(values, list) and depth):
        return number(values, "torch.tensor")
    run.spend(len(values))  # A short text can put one long list into another many times.
    return [_numbers(run, each, depth - 1) for each in values]
