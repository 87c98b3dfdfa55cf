"""A scale for values that span orders of magnitude: straight near 0, and logarithmic beyond.

A *bend* is a pair. The logarithm sets in at the first, its width. The second says after how many
widths the scale goes on straight, so that an output a little too high does not become a vast value.
"""

import torch
from torch import Tensor

STRAIGHT = (1.0, 0.0)

_SKEW_OF_A_LONG_TAIL = 1.75
_LEAST_WIDTH = 0.001  # Of the typical value.
_REACH = 1.25  # Of the largest value.


def signed_log(x: Tensor) -> Tensor:
    return x.sign() * x.abs().log1p()


def bent(values: Tensor, width: Tensor, end: Tensor) -> Tensor:
    x = values / width
    within = x.minimum(end).maximum(-end)
    return signed_log(within) + (x - within) / (1 + end)


def unbent(x: Tensor, width: Tensor, end: Tensor) -> Tensor:
    within = x.minimum(end.log1p()).maximum(-end.log1p())
    return width * (within.sign() * within.abs().expm1() + (x - within) * (1 + end))


def bend_for(values: Tensor) -> tuple[float, float]:
    """Straight, unless they have a long tail that a logarithm takes away."""
    values = values[values.isfinite()].double()
    sizes = values.abs()
    if not len(values) or not (typical := sizes.median()) or skew(sizes) < _SKEW_OF_A_LONG_TAIL:
        return STRAIGHT
    # The more values lie at 0 or beyond it, the wider the straight stretch that they need.
    one_sided = max((values > 0).double().mean().item(), (values < 0).double().mean().item())
    width = typical * max(_LEAST_WIDTH, 2 * (1 - one_sided))
    end = _REACH * sizes.max() / width
    fits_float32 = torch.stack([1 / width, width * end, end]).float().isfinite().all()
    if not fits_float32 or abs(skew(bent(sizes, width, end))) > skew(sizes) / 2:
        return STRAIGHT
    return width.item(), end.item()


def skew(values: Tensor) -> float:
    spread, mean = torch.std_mean(values.double(), correction=0)
    return ((values - mean) / spread).pow(3).mean().nan_to_num().item()
