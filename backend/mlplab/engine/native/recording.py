"""Notes the operations of a function as instructions. None is carried out, so nothing changes.

The tensors that the function gets back have the right shapes and no values. So it must not look at
values, and all that it achieves must be written into tensors that were there before.
"""

import inspect
import math
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch._decomp import decomposition_table
from torch._ops import OpOverload
from torch.utils._python_dispatch import TorchDispatchMode

from mlplab.engine.native.instructions import (
    GENERATOR,
    Code,
    Instruction,
    Kernel,
    NoKernelError,
    instruction,
    operand,
)
from mlplab.engine.native.pointwise import assign
from mlplab.engine.native.rules import RULES
from mlplab.engine.native.views import Buffer, View, view_of

aten = torch.ops.aten
_SEQUENCES = (list, tuple)


def record(function: Callable[[], object]) -> Code:
    recorder = _Recorder()
    with recorder:
        function()
    return recorder.code


class _Lowered(NamedTuple):
    """An operation's instructions and its result, over placeholders for its arguments' buffers."""

    code: Code
    result: Any


class _Recorder(TorchDispatchMode):
    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.code: Code = []
        self._buffers: dict[torch.UntypedStorage, Buffer] = {}
        self._storages: dict[Buffer, torch.UntypedStorage] = {}

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # Nothing here is compiled, and guarding against it is slow.

    def __torch_dispatch__(self, op: OpOverload, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if _is_composite(op):
            with self:
                return op.decompose(*args, **kwargs)
        if _computes_nothing(op):
            return op(*args, **kwargs)

        actual = _Renaming()
        placeholders: dict[Buffer, Buffer] = {}

        def abstract(tensor: Tensor) -> View:
            if (buffer := self._buffer_of(tensor)) not in placeholders:
                placeholders[buffer] = _placeholder(len(placeholders), buffer.size)
                actual[placeholders[buffer]] = buffer
            return view_of(tensor, placeholders[buffer])

        given = {name: _mapped(each, abstract) for name, each in kwargs.items() if each is not None}
        signs = tuple([math.copysign(1, each) for each in args if type(each) is float])
        code, result = _lower(op, signs, *_mapped(args, abstract), **given)
        for each in code:
            self.code.append(Instruction(tuple(map(actual.__getitem__, each.buffers)), *each[1:]))
        if _is_in_place(op):
            return args[0] if op._schema.returns else None
        return _mapped(result, lambda view: self.tensor(view, actual[view.buffer]), View)

    def _buffer_of(self, tensor: Tensor) -> Buffer:
        storage = tensor.untyped_storage()
        return self._buffers.get(storage) or self._note(Buffer(storage.nbytes(), storage), storage)

    def view(self, tensor: Tensor) -> View:
        return view_of(tensor, self._buffer_of(tensor))

    def tensor(self, view: View, buffer: Buffer | None = None) -> Tensor:
        if (buffer := buffer or view.buffer) not in self._storages:
            self._note(buffer, torch.UntypedStorage(buffer.size))
        return view.on(self._storages[buffer])

    def _note(self, buffer: Buffer, storage: torch.UntypedStorage) -> Buffer:
        self._buffers[storage], self._storages[buffer] = buffer, storage
        return buffer


class _Renaming(dict[Buffer, Buffer]):
    def __missing__(self, buffer: Buffer) -> Buffer:
        """Each use of an operation has temporaries of its own."""
        return self.setdefault(buffer, Buffer(buffer.size) if buffer.storage is None else buffer)


@lru_cache(maxsize=4096)
def _placeholder(number: int, size: int) -> Buffer:
    return Buffer(size)


def _mapped(value: Any, function: Callable[[Any], Any], kind: type = Tensor) -> Any:
    if isinstance(value, kind):
        return function(value)
    if isinstance(value, _SEQUENCES):
        return tuple([_mapped(each, function, kind) for each in value])
    if isinstance(value, dict):
        return {name: _mapped(each, function, kind) for name, each in value.items()}
    return value


@cache
def _name(op: OpOverload) -> str:
    return str(op.overloadpacket.__name__)


@cache
def _is_composite(op: OpOverload) -> bool:
    """Autograd has not taken these apart where a decomposition calls them."""
    return op._can_decompose() and _name(op) not in RULES


@cache
def _computes_nothing(op: OpOverload) -> bool:
    """A view shares the memory that it looks at, so it stays true without being repeated."""
    if torch.Tag.data_dependent_output in op.tags:
        raise ValueError(f"{op} hands a tensor's value to Python, where a recording cannot follow")
    if op is aten.lift_fresh.default:  # Each call of `torch.tensor` gives a copy to write to.
        return False
    is_view = op.is_view or torch.Tag.inplace_view in op.tags or op is aten._unsafe_view.default
    return is_view or op.namespace == "profiler"


@cache
def _is_in_place(op: OpOverload) -> bool:
    return _name(op).endswith("_") and op._schema.is_mutable


@lru_cache(maxsize=4096, typed=True)
def _lower(op: OpOverload, _signs: object, /, *args: Any, **kwargs: Any) -> _Lowered:
    """Most of an edited network is as it was, so most of this is remembered.

    The signs tell -0.0 from 0.0, which are equal as keys.
    """
    for attempt in (_by_rule, _by_decomposition):
        try:
            return attempt(op, args, kwargs)
        except NoKernelError:
            continue
    return _by_pytorch(op, args, kwargs)


def _by_rule(op: OpOverload, args: Any, kwargs: dict[str, Any]) -> _Lowered:
    rule = RULES.get(_name(op)) or RULES.get(_name(op).removesuffix("_"))
    if rule is None or "out" in kwargs or not _takes(rule, len(args), *kwargs):
        raise NoKernelError
    code: Code = []
    result = rule(code, *args, **kwargs)
    if _is_in_place(op) and result is not None and result is not args[0]:
        assign(code, args[0], result)
    return _Lowered(code, result)


@cache
def _takes(rule: Callable[..., Any], count: int, *names: str) -> bool:
    try:
        inspect.signature(rule).bind(*range(1 + count), **dict.fromkeys(names))
    except TypeError:
        return False
    return True


def _by_decomposition(op: OpOverload, args: Any, kwargs: dict[str, Any]) -> _Lowered:
    decompose = _for_each(op) if _name(op).startswith("_foreach_") else decomposition_table.get(op)
    if decompose is None:
        raise NoKernelError
    recorder = _Recorder()
    args, kwargs = _mapped((args, kwargs), recorder.tensor, View)
    with recorder:
        result = decompose(*args, **kwargs)
    if not all(isinstance(each.action, Kernel) for each in recorder.code):
        raise NoKernelError  # One call to PyTorch is better than several.
    return _Lowered(recorder.code, _mapped(result, recorder.view))


def _for_each(op: OpOverload) -> Callable[..., Any]:
    name = _name(op).removeprefix("_foreach_")
    single = getattr(aten, "linalg_vector_norm" if name == "norm" else name)

    def one(*args: Any, **kwargs: Any) -> Any:
        if name.startswith("addc") and len(args) == 4:  # The single form takes this by name only.
            return single(*args[:3], value=args[3])
        return single(*args, **kwargs)

    def decompose(*args: Any, **kwargs: Any) -> list[Tensor]:
        return [
            one(*(each[n] if isinstance(each, tuple) else each for each in args), **kwargs)
            for n in range(len(args[0]))
        ]

    return decompose


def _by_pytorch(op: OpOverload, args: Any, kwargs: dict[str, Any]) -> _Lowered:
    """It is tried once on zeros, for the shapes of its results. Any argument may be written to."""
    if _shape_depends_on_values(op, args):
        raise ValueError(f"the shape of the result of {op} depends on values")
    views: list[View] = []
    _mapped((args, kwargs), views.append, View)

    def call(storages: dict[Buffer, torch.UntypedStorage], **instead: Any) -> Any:
        given = _mapped((args, kwargs), lambda view: view.on(storages[view.buffer]), View)
        return op(*given[0], **given[1] | instead)

    spare = {"generator": torch.Generator()} if "generator" in kwargs else {}
    with torch.random.fork_rng(devices=[]):
        trial = call({x.buffer: _zeros(x.buffer.size) for x in views}, **spare)
    result = _mapped(
        None if _is_in_place(op) else trial,
        lambda each: view_of(each, Buffer(each.untyped_storage().nbytes())),
    )
    results: list[View] = []
    _mapped(result, results.append, View)
    is_random = torch.Tag.nondeterministic_seeded in op.tags
    touched = [*results, *[GENERATOR] * is_random, *views]

    def fallback(memory: list[torch.UntypedStorage]) -> None:
        storages = {view.buffer: storage for view, storage in zip(touched, memory, strict=True)}
        places = iter(results)

        def keep(value: Tensor) -> None:
            (place := next(places)).on(storages[place.buffer]).copy_(value)

        _mapped(call(storages), keep if results else id)

    code = [instruction(fallback, 1, 0, [*map(operand, touched)], len(touched))]
    return _Lowered(code, result)


def _shape_depends_on_values(op: OpOverload, args: Any) -> bool:
    if op is aten.index.Tensor:  # Only a mask makes it so.
        return any(each and each.dtype.itemsize == 1 for each in args[1])
    return torch.Tag.dynamic_output_shape in op.tags


def _zeros(size: int) -> torch.UntypedStorage:
    return torch.zeros(size, dtype=torch.uint8).untyped_storage()
