"""What is known of a layer type, and the records of those that keep the width of their input.

The types that change the width have theirs in `layers.py`, beside their sizes.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from mlplab.spec import limits

Family: TypeAlias = Literal["linear", "activation", "dropout", "norm", "residual", "periodic"]
Trait: TypeAlias = Callable[[Any], bool]
"""Whether it holds for a layer of the type, which may depend on the layer's settings."""


def always(_: object) -> bool:
    return True


def never(_: object) -> bool:
    return False


@dataclass(frozen=True)
class Setting:
    """An argument of a PyTorch module that a spec can set."""

    key: str
    default: float
    """PyTorch's."""
    bounds: dict[str, float]
    """As Pydantic names them: `ge`, `gt`, `le` and `lt`."""
    usual: tuple[float, ...] = ()
    """The values that the page's − and + step through."""
    first: float | None = None
    """What a layer that is added in the page has, if not the default."""


@dataclass(frozen=True)
class LayerType:
    module: str
    """Its class in `torch.nn`, or in `engine/network.py`."""
    formula: str
    family: Family = "activation"
    curve: Callable[[float], float] | None = None
    """An activation's shape, for its icon only."""
    options: dict[str, Any] = field(default_factory=dict)
    """The module's arguments after its sizes, in order: a `Setting`, or the default that stays."""
    vectors: tuple[str, ...] = ()
    """Its parameters that have a value for each unit. With any, the module takes the width."""
    statistics: tuple[str, ...] = ()
    """What it keeps for each unit without gradients. They can be set by hand too."""
    bends: Trait = always
    """Whether it keeps the Linears on either side from adding up to one."""
    can_die: Trait = never
    """Whether it passes next to no gradient below zero."""
    flat_ends: tuple[float, float] | None = None
    """The two values at which it saturates."""
    fades: bool = False
    """Even at its steepest it shrinks the gradient."""
    compares_rows: bool = False
    """It cannot train on a batch of one row."""
    in_palette: bool = False
    """The page offers the other activations in place of one that is there."""

    @property
    def settings(self) -> dict[str, Setting]:
        """By PyTorch's names."""
        return {name: each for name, each in self.options.items() if isinstance(each, Setting)}


def _sigmoid(x: float) -> float:
    return 1 / (1 + math.exp(-x))


_ANY_SIZE = {"ge": -limits.MAGNITUDE, "le": limits.MAGNITUDE}
_TENTHS = tuple(tenth / 10 for tenth in range(10))

SAME_WIDTH = {
    "relu": LayerType(
        "ReLU", "max(0, x)", curve=lambda x: max(0, x), can_die=always, in_palette=True
    ),
    "tanh": LayerType(
        "Tanh", "(eˣ − e⁻ˣ) / (eˣ + e⁻ˣ)", curve=math.tanh, flat_ends=(-1, 1), in_palette=True
    ),
    "sigmoid": LayerType(
        "Sigmoid",
        "1 / (1 + e⁻ˣ)",
        curve=lambda x: _sigmoid(2 * x),  # Steeper, to be seen at that size.
        flat_ends=(0, 1),
        fades=True,
    ),
    "leaky_relu": LayerType(
        "LeakyReLU",
        "max(0, x) + slope · min(0, x)",
        curve=lambda x: max(0.2 * x, x),  # A larger leak, likewise.
        options={"negative_slope": Setting("slope", 0.01, _ANY_SIZE, (0, 0.01, 0.1, 0.2, 0.5, 1))},
        bends=lambda layer: layer.slope != 1,
        can_die=lambda layer: layer.slope == 0,
    ),
    "gelu": LayerType(
        "GELU",
        "x · Φ(x)",
        curve=lambda x: x * _sigmoid(1.702 * x),
        options={"approximate": "none"},
        can_die=always,
    ),
    "silu": LayerType("SiLU", "x / (1 + e⁻ˣ)", curve=lambda x: x * _sigmoid(x), can_die=always),
    "elu": LayerType(
        "ELU",
        "max(0, x) + min(0, eˣ − 1)",
        curve=lambda x: max(0, x) + min(0, math.expm1(x)),
        options={"alpha": 1},
    ),
    "selu": LayerType(
        "SELU",
        "1.05 (max(0, x) + 1.67 min(0, eˣ − 1))",
        curve=lambda x: 1.0507 * (max(0, x) + 1.6733 * min(0, math.expm1(x))),
    ),
    "mish": LayerType(
        "Mish",
        "x · tanh(ln(1 + eˣ))",
        curve=lambda x: x * math.tanh(math.log1p(math.exp(x))),
        can_die=always,
    ),
    "dropout": LayerType(
        "Dropout",
        "y = x · m / (1 − p),  P(m = 0) = p",
        "dropout",
        options={"p": Setting("p", 0.5, {"ge": 0, "lt": 1}, _TENTHS, first=0.2)},
        bends=never,
        in_palette=True,
    ),
    "batchnorm": LayerType(
        "BatchNorm1d",
        "y = γ (x − μ) / σ + β",
        "norm",
        options={"eps": 1e-5, "momentum": 0.1, "affine": True, "track_running_stats": True},
        vectors=("weight", "bias"),
        statistics=("running_mean", "running_var"),
        bends=never,  # Once trained, it is linear.
        compares_rows=True,
        in_palette=True,
    ),
    "layernorm": LayerType(
        "LayerNorm",
        "y = γ (x − μ) / σ + β",
        "norm",
        options={"eps": 1e-5, "elementwise_affine": True, "bias": True},
        vectors=("weight", "bias"),
        in_palette=True,
    ),
}

ACTIVATIONS = {name: each for name, each in SAME_WIDTH.items() if each.family == "activation"}
