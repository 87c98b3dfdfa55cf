"""The address of every kernel, by name. Importing this compiles them, or loads them."""

from typing import Any

import numpy as np

from mlplab.engine.native.kernels import (
    copying,
    elementwise,
    indexing,
    library,
    products,
    random,
    reductions,
)
from mlplab.engine.native.kernels.compiling import entry
from mlplab.engine.native.kernels.pictures import sample_picture
from mlplab.engine.native.kernels.vectors import LONG, Value, define, for_numba, store

_WRITERS = dict([*elementwise.writers(), *reductions.writers()], sample_picture=sample_picture)


@for_numba
def _define_kernels(table: Value) -> None:
    """All in one module, which loads far sooner than a hundred would."""
    builder = table.builder
    for number, write in enumerate(_WRITERS.values()):
        function = define(builder.module, write, 4)
        store(table + 8 * number, Value(builder, builder.ptrtoint(function, LONG)))


@entry
def _list_kernels(table: int) -> None:
    _define_kernels(table)


def _addresses() -> dict[str, int]:
    written = np.empty(len(_WRITERS), np.int64)
    _list_kernels(written.ctypes.data)
    compiled: list[Any] = [products.product, random.bernoulli, random.uniform, random.permutation]
    compiled += [indexing.gather, indexing.scatter, copying.strided_copy]
    compiled += [indexing.argmax, library.library_product]
    return dict(zip(_WRITERS, written.tolist(), strict=True)) | {
        each.__name__: each.address for each in compiled
    }


ADDRESSES = _addresses()
