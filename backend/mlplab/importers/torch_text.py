"""From PyTorch text, as tutorials print it, to a spec."""

import ast
import itertools
import re
from collections.abc import Iterator

from mlplab.errors import BadInputError
from mlplab.importers import pasted, torch_settings
from mlplab.importers.interpreter import Interpreter
from mlplab.importers.symbols import (
    MOST_ITEMS,
    Call,
    Class,
    Flow,
    Function,
    Instance,
    Sequential,
    Step,
    inexpressible,
    parts_of,
    too_long,
    written,
)
from mlplab.importers.torch_layers import LAST_SQUASHES, Network, is_activation, is_linear
from mlplab.importers.torch_weights import weights_of
from mlplab.messages import Message
from mlplab.spec.data import Data
from mlplab.spec.shorthand import Document, experiment
from mlplab.spec.tasks import Task

_CONTAINERS = ("Sequential", "ModuleList")


def read_torch(text: str, data: Data | None, notes: list[Message]) -> Document:
    try:
        run, steps = _follow(pasted.clean(text), notes)
        network = Network(steps, notes)
    except RecursionError:
        raise too_long() from None
    criterion = torch_settings.criterion_of(run, notes)
    task = criterion.task if criterion else None
    if network.squash and task and not task.has_classes:
        raise inexpressible(Message("torch-after-the-last", layer=network.squash))
    if data is None and (named := torch_settings.data_of(run, notes)):
        data = experiment({"name": named["name"]}, []).data
        notes.append(Message("torch-data", name=data.name))
    else:
        named = None
    if data:
        notes += _misfits(network, data)
        if task and task.has_classes != data.problem.task_record.has_classes:
            notes.append(Message("torch-unsuited-loss"))
            criterion = None
    return {
        "data": named or (data.model_dump() if data else _random_data(network, task, notes)),
        "init": torch_settings.init_of(run, network, notes),
        "layers": network.layers,
        "output": network.output,
        "train": torch_settings.training_of(run, criterion, notes),
        "weights": weights_of(run, network),
    }


def _follow(text: str, notes: list[Message]) -> tuple[Interpreter, tuple[Step, ...]]:
    tree = pasted.parse(text)
    if tree is None and pasted.is_printed(text) and "nn." not in text:
        return _printed(text, notes)
    if tree is None:
        tree = pasted.parse(pasted.laid_out_anew(text))
        notes.append(Message("torch-invalid-python"))
    if tree is None:
        raise _no_network()
    run = Interpreter(tree)
    if models := _models(run):
        if len(models) > 1:
            notes.append(Message("torch-several-networks", count=len(models)))
        flow = run.call(models[-1], [Flow()], {})
        if not isinstance(flow, Flow):
            raise inexpressible(Message("torch-result-of-forward", result=written(flow)))
        steps = flow.steps
    else:
        is_layer = re.compile(r"(torch\.)?(nn\.[A-Z]\w*(?<!Loss)|Linear)|F\.\w+").fullmatch
        steps = tuple(call for call in run.calls if is_layer(call.text) and call.name != "Flatten")
        if any(call.text.startswith("F.") for call in run.calls if call in steps):
            raise BadInputError(Message("torch-unclear-order"))
        notes.append(Message("torch-no-model"))
    if not steps or not any(map(is_linear, run.calls)):
        raise (
            inexpressible(steps[0].text) if steps and isinstance(steps[0], Call) else _no_network()
        )
    return run, steps


def _models(run: Interpreter) -> list[Instance | Sequential]:
    """Those that are no part of another. A class that the text never calls is called here."""
    classes = [
        each
        for each in run.globals.values()
        if isinstance(each, Class) and "forward" in each.members
    ]
    if classes and not any(
        isinstance(each, Sequential) or each.of in classes for each in run.built
    ):
        run.call(max(reversed(classes), key=lambda kind: not _is_used(kind, classes)), [], {})
    wholes = [
        each for each in run.built if isinstance(each, Sequential) or "forward" in each.of.members
    ]
    parts = []
    for whole in wholes:
        parts.append(parts_of(whole)[1:])
        run.spend(len(parts[-1]) // 10)
    inner = {id(part) for each in parts for part in each}
    pairs = zip(wholes, parts, strict=True)
    return [
        whole
        for whole, own in pairs
        if id(whole) not in inner
        and any(isinstance(each, Call) and not each.name.endswith("Loss") for each in own)
    ]


def _is_used(kind: Class, classes: list[Class]) -> bool:
    members = (each for other in classes if other is not kind for each in other.members.values())
    nodes = (node for each in members if isinstance(each, Function) for node in ast.walk(each.node))
    return any(isinstance(node, ast.Name) and node.id == kind.name for node in nodes)


def _printed(text: str, notes: list[Message]) -> tuple[Interpreter, tuple[Step, ...]]:
    found = list(itertools.islice(pasted.printed_calls(text), MOST_ITEMS))
    tree = pasted.parse(
        f"Sequential({', '.join(call for call, is_holder in found if not is_holder)})"
    )
    if len(found) == MOST_ITEMS or tree is None:
        raise too_long() if tree else _no_network()
    run = Interpreter(tree)
    flow = run.call(run.built[-1], [Flow()], {}) if run.built else None
    if not isinstance(flow, Flow) or not flow.steps:
        raise _no_network()
    steps = list(flow.steps)
    if all(name in _CONTAINERS for name, is_holder in found if is_holder):
        return run, tuple(steps)
    notes.append(Message("torch-printed"))
    last = [steps.pop()] if getattr(steps[-1], "name", "") in LAST_SQUASHES else []
    # A class often lists one activation and one dropout, and uses them after each hidden Linear.
    shared = [
        each for each in steps if is_activation(each) or getattr(each, "name", "") == "Dropout"
    ]
    names = [getattr(each, "name", "") for each in shared]
    linears = list(filter(is_linear, steps))
    is_needed = len(linears) > 2 or (linears and steps[-1] in shared)
    if is_needed and shared and len(set(names)) == len(names) == len(steps) - len(linears):
        shared.sort(key=lambda each: not is_activation(each))
        if sum(map(is_activation, shared)) <= 1:
            steps = [*(step for each in linears[:-1] for step in (each, *shared)), linears[-1]]
            notes.append(Message("torch-shared-layers", layers=", ".join(names)))
    return run, (*steps, *last)


def _no_network() -> BadInputError:
    return BadInputError(Message("torch-no-network"))


def _random_data(network: Network, task: Task | None, notes: list[Message]) -> Document:
    fits_values = task is not None and not task.has_classes
    inputs, outputs = network.inputs or 10, network.outputs or (1 if fits_values else 2)
    if fits_values and outputs > 1:
        raise inexpressible(Message("torch-several-values", outputs=str(outputs)))
    has_classes = task.has_classes if task else outputs > 1 or network.squash
    notes.append(Message("torch-random-data", inputs=str(inputs), outputs=str(outputs)))
    if outputs == 2:
        notes.append(Message("torch-one-logit"))
    return {
        "name": "random",
        "inputs": inputs,
        "task": "classification" if has_classes else "regression",
        "classes": max(2, outputs),
        "samples": 1000,
    }


def _misfits(network: Network, data: Data) -> Iterator[Message]:
    problem = data.problem
    if network.inputs not in (None, problem.inputs):
        yield Message("torch-inputs", written=str(network.inputs), needed=str(problem.inputs))
    if network.outputs not in (None, problem.outputs):
        yield Message("torch-outputs", written=str(network.outputs), needed=str(problem.outputs))
