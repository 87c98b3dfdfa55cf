"""How numba compiles this folder, for which processor, and where it keeps the result."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba import types
from numba.core import event
from numba.core.registry import cpu_target
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

_TRIPLE, _, _FEATURES = cpu_target.target_context.codegen().magic_tuple()
IS_X86 = _TRIPLE.startswith("x86")
HAS_AVX512 = "+avx512f" in _FEATURES.split(",")
LANES = 16 if HAS_AVX512 else 8 if IS_X86 else 4
"""Floats in a vector. LLVM makes do on a processor whose own are shorter."""
REGISTERS = 16 if LANES == 8 else 32

# numba notices a change to a function's own file, but not to the files that it calls into.
_SOURCES = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
_CACHES = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("mlplab", appauthor=False)
_CACHE = Path(_CACHES) / f"kernels-{hashlib.sha256(_SOURCES).hexdigest()[:12]}"
numba.config.CACHE_DIR = str(_CACHE)  # type: ignore[attr-defined]

# Nothing here allocates or raises. No fast-math either: divergence is found by NaN and infinity.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}


@contextmanager
def telling_of_compiling(tell: Callable[[], object]) -> Iterator[None]:
    """Calls `tell` once, as soon as anything turns out not to be in the cache."""
    once = cache(tell)

    class Listener(event.Listener):
        def on_start(self, event: object) -> None:
            once()

        def on_end(self, event: object) -> None:
            pass

    with event.install_listener("numba:run_pass", Listener()):
        yield


def entry(function: Function) -> Function:
    """For Python to call, with integers. Other threads run meanwhile."""
    signature = types.void(*[types.int64] * function.__code__.co_argcount)
    return cast(
        Function, _built(numba.njit(signature, cache=True, nogil=True, **_OPTIONS), function)
    )


def subroutine(function: Function) -> Function:
    """For compiled code to call."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(**options, **_OPTIONS)(function))


def kernel(function: Callable[[int, int, int, int], None]) -> Any:
    """For an instruction to name by its `address`. It takes a frame, lines, columns and a depth."""
    return _built(numba.cfunc(types.void(*[types.int64] * 4), cache=True, **_OPTIONS), function)


def _built(build: Callable[[Any], Any], function: Callable[..., Any]) -> Any:
    try:
        return build(function)
    except (EOFError, UnpicklingError):  # A power cut has left part of a file.
        shutil.rmtree(_CACHE, ignore_errors=True)
        return build(function)
