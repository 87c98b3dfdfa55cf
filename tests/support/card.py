"""A stand-in for a CUDA card: the CPU does the sums, under the card's rules.

PyTorch's own fake tensors hold no numbers, so they stop at the first `item`. These say that they
are on `cuda:0`, refuse to mix with the host's, and can be captured. Streams are not modelled.
"""

import gc
from contextlib import ExitStack, contextmanager, nullcontext
from types import SimpleNamespace
from unittest.mock import patch

import psutil
import torch
import torch._dynamo  # An optimizer imports it, and it must see the real `torch.cuda`.
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

CUDA, CPU = torch.device("cuda:0"), torch.device("cpu")
_MAY_MIX = {"copy_", "view_as", "__set__", "_has_compatible_shallow_copy_type"}
_INDEXING = {"__getitem__", "__setitem__"}
_WAITING = {"item", "tolist", "__bool__", "__float__", "__int__", "__index__", "nonzero"}


def _tensors(*trees):
    return [each for each in tree_leaves(trees) if isinstance(each, Tensor)]


def _is_on_card(tensor):
    return hasattr(tensor.untyped_storage(), "is_on_card")


def _put_on_card(result):
    for tensor in _tensors(result):
        tensor.untyped_storage().is_on_card = True
    return result


class Card(TorchFunctionMode):
    def __init__(self):
        super().__init__()
        self.events = []
        self._is_capturing = self._refuses_to_wait = False

    @contextmanager
    def plugged_in(self):
        group = torch._C._group_tensors_by_device_and_dtype

        def by_device(lists, *more):
            device, groups = lists[0][0].device, group(lists, *more)
            return {(device, kind): each for (_, kind), each in groups.items()}

        cuda = {
            **dict.fromkeys(["init", "synchronize", "set_device"], lambda *_: None),
            **dict.fromkeys(["Stream", "current_stream"], lambda *_: _STREAM),
            "stream": nullcontext,
            "memory_reserved": lambda _: psutil.Process().memory_info().rss,
            "default_generators": (torch.Generator(),),
            "graph_pool_handle": object,
            "CUDAGraph": Graph,
            "graph": self._capturing,
            "set_sync_debug_mode": lambda mode: setattr(self, "_refuses_to_wait", mode == "error"),
        }
        core = {
            "_cuda_clearCublasWorkspaces": lambda: self.events.append("clear workspaces"),
            "_group_tensors_by_device_and_dtype": by_device,
        }
        with ExitStack() as stack:
            stack.enter_context(patch.multiple(torch.cuda, **cuda))
            stack.enter_context(patch.multiple(torch._C, create=True, **core))
            stack.enter_context(patch.object(torch._C._nn, "_parse_to", _parse_to))
            yield stack.enter_context(self)

    @contextmanager
    def _capturing(self, graph, _pool, _stream):
        self.events.append(f"capture with the collector {'on' if gc.isenabled() else 'off'}")
        self._is_capturing, random_state = True, torch.get_rng_state()
        try:
            with graph:
                yield
        finally:
            self._is_capturing = False
            graph.undo()
            torch.set_rng_state(random_state)

    def __torch_function__(self, func, types, args=(), kwargs=None):
        name, kwargs = func.__name__, dict(kwargs or {})
        given = _tensors(args, kwargs)
        on_card = any(map(_is_on_card, given))
        if name == "__get__" and on_card:
            answers = {"device": CUDA, "is_cuda": True, "is_cpu": False}
            if (attribute := getattr(func.__self__, "__name__", None)) in answers:
                return answers[attribute]
        if name in ("to", "cpu"):
            return self._move(*args, **kwargs) if name == "to" else self._move(args[0], CPU)
        if kwargs.get("device") is not None:
            on_card, kwargs["device"] = torch.device(kwargs["device"]).type == "cuda", CPU
        elif on_card:
            self._check(name, given)
        if name in ("tensor", "as_tensor", "new_tensor") and on_card:
            self._wait()
            return _put_on_card(func(*args, **kwargs).clone())
        result = func(*args, **kwargs)
        if name in _MAY_MIX or not on_card:
            return result
        return _put_on_card(result)

    def _check(self, name, given):
        if name in ("numpy", "__array__"):
            raise TypeError("A tensor on the card cannot be an array.")
        is_mixed = any(each.dim() and not _is_on_card(each) for each in given)
        may_mix = name in _MAY_MIX or (name in _INDEXING and _is_on_card(given[0]))
        if is_mixed and not may_mix:
            raise RuntimeError(f"{name} was given tensors on two devices.")
        if is_mixed or name in _WAITING:
            self._wait()

    def _move(self, tensor, *args, copy=False, **kwargs):
        if args and isinstance(args[0], Tensor):
            args = (CUDA if _is_on_card(args[0]) else CPU, args[0].dtype)
        device, dtype, *_ = _parse_to(*args, **kwargs)
        to_card = _is_on_card(tensor) if device is None else device.type == "cuda"
        if moves := to_card != _is_on_card(tensor):
            self._wait()
        result = tensor.to(dtype or tensor.dtype, copy=copy or moves)
        return _put_on_card(result) if to_card else result

    def _wait(self):
        if self._is_capturing:
            raise torch.AcceleratorError("operation not permitted when stream is capturing")
        if self._refuses_to_wait:
            raise RuntimeError("called a synchronizing CUDA operation")


class Graph(TorchDispatchMode):
    """It repeats the same operators on the same memory, and a capture itself changes nothing."""

    def __init__(self):
        super().__init__()
        self._calls, self._overwritten = [], []

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        assert func is not torch.ops.aten._local_scalar_dense.default, "A capture read a value."
        if func._schema.is_mutable or func is torch.ops.aten.native_batch_norm.default:
            self._overwritten += [(each.data, each.clone()) for each in _tensors(args, kwargs)]
        result = func(*args, **kwargs)
        if func.namespace == "aten" and not func.is_view:
            self._calls.append((func, args, kwargs, _tensors(result)))
        return result

    def undo(self):
        with torch._C.DisableTorchFunction():
            while self._overwritten:
                tensor, before = self._overwritten.pop()
                if 0 not in tensor.stride():
                    tensor.copy_(before)

    def replay(self):
        with torch._C.DisableTorchFunction(), torch.no_grad():
            for func, args, kwargs, places in self._calls:
                for place, value in zip(places, _tensors(func(*args, **kwargs)), strict=True):
                    place.data.copy_(value)


def _parse_to(*args, _real=torch._C._nn._parse_to, **kwargs):
    with torch._C.DisableTorchFunction():
        return _real(*args, **kwargs)


_STREAM = SimpleNamespace(wait_stream=lambda _: None)
