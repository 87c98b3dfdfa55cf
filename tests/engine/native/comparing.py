"""Draws awkward tensors, and compares a program with its function run by PyTorch."""

import math
from contextlib import nullcontext
from unittest.mock import patch

import torch
from torch.utils._pytree import tree_leaves

from mlplab.engine.native import assembly
from mlplab.engine.native.kernels.memory import FRAME_BYTES
from mlplab.engine.native.program import Program
from mlplab.engine.routine import Part

DTYPES = dict(f=torch.float32, d=torch.float64, l=torch.int64, u=torch.uint8, b=torch.bool)  # noqa: C408
SIZES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 15, 16, 17, 31, 32, 33, 47, 63, 64, 65]
SPECIAL = [math.nan, math.inf, -math.inf, 0.0, -0.0, 1.0, -1.0, 3e38, -3e38, 1e-30, -1e-30, 1e9]
EXACT = {"rtol": 0, "atol": 0}
CLOSE = {"rtol": 2e-5, "atol": 2e-5}
MARGIN = 256


class Tensors:
    """Each lies amid other values, which a stray read or write would bring to light."""

    def __init__(self, random):
        self.random = random
        self.wholes = []
        self._generator = torch.Generator().manual_seed(random.randrange(1000))

    def size(self):
        return self.random.choice(SIZES)

    def shape(self, least=0, most=3):
        return [self.size() for _ in range(self.random.randint(least, most))]

    def new(self, shape, kind="f", *, special=False, spread=False, plain=False):
        """`spread` lets it repeat along some dimensions, and `plain` makes it contiguous."""
        random, dims = self.random, list(range(len(shape)))
        plain = plain or random.random() < 0.4
        strides, extent = [0] * len(shape), 1 if plain else random.choice([1, 1, 2])
        for dim in dims[::-1] if plain else random.sample(dims, len(dims)):
            if not (spread and random.random() < 0.3):
                strides[dim] = extent
                extent *= shape[dim] + (0 if plain else random.choice([0, 0, 3]))
        offset = random.choice([0, 1, 19])
        values = torch.randn(offset + extent + 70, generator=self._generator)
        if special:
            picks = torch.randint(4 * len(SPECIAL), values.shape, generator=self._generator)
            values = torch.tensor(SPECIAL * 4)[picks].where(picks < len(SPECIAL), values)
        values = {"b": values > 0, "l": values * 5, "u": values.abs() * 40}.get(kind, values)
        self.wholes.append(values.to(DTYPES[kind]))
        return self.wholes[-1].as_strided(shape, strides, offset)

    def indices(self, shape, low, high):
        tensor = self.new(shape, "l")
        self.wholes[-1].random_(low, high, generator=self._generator)
        return tensor

    def keeping(self, function):
        """A function that also writes its results into tensors of ours."""
        results = tree_leaves(self._undone(function)[0])
        kinds = {dtype: kind for kind, dtype in DTYPES.items()}
        places = [self.new(each.shape, kinds[each.dtype]) for each in results]

        def keep():
            for place, result in zip(places, tree_leaves(function()), strict=True):
                assert (result.shape, result.dtype) == (place.shape, place.dtype)
                place.copy_(result.detach())

        return keep

    def effect(self, run):
        """What all the tensors and PyTorch's generator hold after it. They are then put back."""
        return self._undone(run)[1]

    def _undone(self, run):
        before, generator = [each.clone() for each in self.wholes], torch.get_rng_state()
        result = run()
        after = [*(each.clone() for each in self.wholes), torch.randint(2**31, [3])]
        for whole, values in zip(self.wholes, before, strict=True):
            whole.copy_(values)
        torch.set_rng_state(generator)
        return result, after

    def compare(self, function, tolerance=EXACT, *, native=True):
        function = self.keeping(function)
        expected = self.effect(function)
        for has_scratch in (True, False):
            program, margins = _with_margins(function, has_scratch)
            assert native is None or program.is_all_native == native
            found = self.effect(lambda: program.cycle(1, 1))  # noqa: B023
            assert all(margin.eq(255).all() for margin in margins)
            for ours, theirs in zip(found, expected, strict=True):
                if not have_same_bits([ours], [theirs]):
                    torch.testing.assert_close(ours, theirs, equal_nan=True, **tolerance)


def have_same_bits(some, others):
    pairs = zip(some, others, strict=True)
    return all(torch.equal(one.view(torch.uint8), other.view(torch.uint8)) for one, other in pairs)


def _with_margins(function, has_scratch):
    """Temporary buffers start as NaN, with a margin after each. Without scratch, all have one."""
    margins, plain = [], assembly.Memory.storage

    def storage(memory, buffer):
        if buffer.storage is None and buffer not in memory._storages:
            whole = torch.full([buffer.size + MARGIN], 255, dtype=torch.uint8)
            margins.append(whole[buffer.size :])
            memory._storages[buffer] = whole.untyped_storage()
        return plain(memory, buffer)

    no_scratch = patch.object(assembly, "_places_in_scratch", lambda *_: ({}, FRAME_BYTES))
    with (
        patch.object(assembly.Memory, "storage", storage),
        nullcontext() if has_scratch else no_scratch,
    ):
        return Program([Part(function)]), margins
