"""The layers of a network, and how their weights start."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from mlplab.spec import limits
from mlplab.spec.base import SpecPath, Strict

ActivationName: TypeAlias = Literal[
    "relu", "leaky_relu", "gelu", "silu", "elu", "selu", "mish", "tanh", "sigmoid"
]
TORCH_ACTIVATIONS: dict[ActivationName, str] = {
    "relu": "ReLU",
    "leaky_relu": "LeakyReLU",
    "gelu": "GELU",
    "silu": "SiLU",
    "elu": "ELU",
    "selu": "SELU",
    "mish": "Mish",
    "tanh": "Tanh",
    "sigmoid": "Sigmoid",
}
TORCH_NORMS = {"batchnorm": "BatchNorm1d", "layernorm": "LayerNorm"}
TORCH_INITS = {
    "he": "kaiming_normal_",
    "xavier": "xavier_normal_",
    "xavier_uniform": "xavier_uniform_",
    "normal": "normal_",
    "uniform": "uniform_",
    "zeros": "zeros_",
}


class Init(Strict):
    """How a Linear's weights are drawn. Every scheme but `default` sets the biases to 0."""

    scheme: Literal["default", "he", "xavier", "xavier_uniform", "normal", "uniform", "zeros"] = (
        "default"
    )
    std: float = Field(0.01, ge=0, le=limits.MAGNITUDE, description="Used by `normal`.")
    bound: float = Field(0.5, ge=0, le=limits.MAGNITUDE, description="Used by `uniform`.")

    @property
    def arguments(self) -> dict[str, float]:
        """For its function in `TORCH_INITS`."""
        by_scheme = {"normal": {"std": self.std}, "uniform": {"a": -self.bound, "b": self.bound}}
        return by_scheme.get(self.scheme, {})


class Linear(Strict):
    """`nn.Linear`."""

    type: Literal["linear"]
    units: int = Field(16, ge=1, le=limits.UNITS)
    bias: bool = True
    init: Init | None = Field(None, description="Replaces the spec's `init` for this layer.")
    enabled: bool = True


class Activation(Strict):
    """An elementwise non-linearity, with PyTorch's default settings."""

    type: ActivationName
    enabled: bool = True


class Dropout(Strict):
    """`nn.Dropout`."""

    type: Literal["dropout"]
    p: float = Field(0.5, ge=0, lt=1)
    enabled: bool = True


class Norm(Strict):
    """`nn.BatchNorm1d` or `nn.LayerNorm`."""

    type: Literal["batchnorm", "layernorm"]
    enabled: bool = True


class Periodic(Strict):
    """Adds `units` learnt values for each number x, each a weighted sum of cos(2π f x + phase).

    It lets a network follow sharp steps and repeats in a column, as trees do.
    """

    type: Literal["periodic"]
    units: int = Field(4, ge=1, le=64)
    frequencies: int = Field(16, ge=1, le=256)
    sigma: float = Field(0.3, gt=0, le=1000, description="The deviation of the first frequencies.")
    columns: int | None = Field(
        None, ge=1, le=limits.UNITS, description="Only the first so many inputs. `null`: all."
    )
    enabled: bool = True

    def embedded(self, inputs: int) -> int:
        return min(inputs, self.columns or inputs)


class Residual(Strict):
    """x + f(x). Where f changes the width, x passes through a Linear without bias."""

    type: Literal["residual"]
    layers: tuple["Layer", ...] = Field((), max_length=limits.LAYERS)
    enabled: bool = True


Layer: TypeAlias = Annotated[
    Linear | Activation | Dropout | Norm | Periodic | Residual, Field(discriminator="type")
]


class Output(Strict):
    """The last Linear, whose width follows from the data."""

    bias: bool = True
    init: Init | None = Field(None, description="Replaces the spec's `init` for this layer.")


def walk(
    layers: tuple[Layer, ...], *, disabled_too: bool = False, under: SpecPath = ()
) -> Iterator[tuple[SpecPath, Layer]]:
    """The layers in reading order, a block before its contents, each with its path."""
    for index, layer in enumerate(layers):
        if layer.enabled or disabled_too:
            path = (*under, "layers", index)
            yield path, layer
            if isinstance(layer, Residual):
                yield from walk(layer.layers, disabled_too=disabled_too, under=path)


def bends(layer: Layer) -> bool:
    """Dropout and batch norm do not: once trained, they are linear too."""
    return isinstance(layer, Activation) or layer.type in ("layernorm", "periodic")


def is_one_linear(layers: tuple[Layer, ...]) -> bool:
    """Whether there are hidden Linears, and yet the whole is no more than one."""
    enabled = [layer for _, layer in walk(layers)]
    return any(isinstance(layer, Linear) for layer in enabled) and not any(map(bends, enabled))
