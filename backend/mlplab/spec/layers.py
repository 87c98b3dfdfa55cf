"""The layers of a network, and how their weights start."""

from collections.abc import Iterator
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeAlias,
    Union,
    cast,
)

from pydantic import Field, create_model

from mlplab.spec import limits
from mlplab.spec.base import SpecPath, Strict
from mlplab.spec.layer_types import ACTIVATIONS, SAME_WIDTH, LayerType, never

Tensors: TypeAlias = dict[str, list[int]]
"""The shapes of a layer's own parameters, by PyTorch's names."""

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


class Arguments(NamedTuple):
    """What a layer's module is made with."""

    placed: list[Any]
    named: dict[str, Any]


class BaseLayer(Strict):
    """The methods take the width that enters the layer, and are those of a type that keeps it."""

    record: ClassVar[LayerType]
    is_ours: ClassVar[bool] = False
    """Its module is not PyTorch's."""

    type: str
    if TYPE_CHECKING:  # Each model declares it, so that it comes last in the JSON.
        enabled: bool

    @classmethod
    def class_name(cls) -> str:
        return cls.record.module if cls.is_ours else f"nn.{cls.record.module}"

    @property
    def bends(self) -> bool:
        return self.record.bends(self)

    @property
    def can_die(self) -> bool:
        return self.record.can_die(self)

    def outputs(self, inputs: int) -> int:
        return inputs

    def tensors(self, inputs: int) -> Tensors:
        return {name: [inputs] for name in self.record.vectors}

    def arguments(self, inputs: int) -> Arguments:
        """The first option goes without its name, as in `nn.Dropout(0.2)`."""
        record = self.record
        named = {name: getattr(self, each.key) for name, each in record.settings.items()}
        first = [named.pop(name) for name in list(record.options)[:1] if name in named]
        return Arguments([inputs, *first] if record.vectors else first, named)


class Activation(BaseLayer):
    """An elementwise non-linearity."""


class Linear(BaseLayer):
    """`nn.Linear`."""

    record = LayerType("Linear", "y = x Wᵀ + b", "linear", bends=never, in_palette=True)

    type: Literal["linear"]
    units: int = Field(16, ge=1, le=limits.UNITS)
    bias: bool = True
    init: Init | None = Field(None, description="Replaces the spec's `init` for this layer.")
    enabled: bool = True

    def outputs(self, inputs: int) -> int:
        return self.units

    def tensors(self, inputs: int) -> Tensors:
        return {"weight": [self.units, inputs]} | ({"bias": [self.units]} if self.bias else {})

    def arguments(self, inputs: int) -> Arguments:
        return Arguments([inputs, self.units], {} if self.bias else {"bias": False})


class Periodic(BaseLayer):
    """Adds `units` learnt values for each number x, each a weighted sum of cos(2π f x + phase).

    It lets a network follow sharp steps and repeats in a column, as trees do.
    """

    record = LayerType(
        "PeriodicEmbedding", "y = [x, cos(2π f x + φ) W]", "periodic", in_palette=True
    )
    is_ours = True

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

    def outputs(self, inputs: int) -> int:
        return inputs + self.embedded(inputs) * self.units

    def tensors(self, inputs: int) -> Tensors:
        columns, waves = self.embedded(inputs), self.frequencies
        each_wave = [columns, 1, waves]
        return {"frequency": each_wave, "phase": each_wave, "weight": [columns, waves, self.units]}

    def arguments(self, inputs: int) -> Arguments:
        sizes = {"columns": self.embedded(inputs), "frequencies": self.frequencies}
        return Arguments([], {**sizes, "units": self.units, "sigma": self.sigma})


class Residual(BaseLayer):
    """x + f(x). Where f changes the width, x passes through a Linear without bias."""

    record = LayerType("ResidualBlock", "y = x + f(x)", "residual", bends=never, in_palette=True)
    is_ours = True

    type: Literal["residual"]
    layers: tuple["Layer", ...] = Field((), max_length=limits.LAYERS)
    enabled: bool = True

    def outputs(self, inputs: int) -> int:
        for layer in self.layers:
            inputs = layer.outputs(inputs) if layer.enabled else inputs
        return inputs

    def tensors(self, inputs: int) -> Tensors:
        outputs = self.outputs(inputs)
        return {} if outputs == inputs else {"skip.weight": [outputs, inputs]}

    def arguments(self, inputs: int) -> Arguments:
        """Those that follow its layers."""
        return Arguments([], {"inputs": inputs, "outputs": self.outputs(inputs)})


def _model(name: str, record: LayerType) -> type[BaseLayer]:
    fields: dict[str, Any] = {"type": (Literal[name], ...)}
    for setting in record.settings.values():
        bounds: dict[str, Any] = setting.bounds
        fields[setting.key] = (float, Field(setting.default, **bounds))
    base = Activation if name in ACTIVATIONS else BaseLayer
    made = create_model(
        record.module,
        __base__=base,
        __doc__=f"`nn.{record.module}`.",
        **fields,
        enabled=(bool, True),
    )
    model = cast("type[BaseLayer]", made)
    model.record = record
    # Pickle looks for a class under its name in its module.
    globals()[record.module] = model
    return model


LAYER_MODELS: dict[str, type[BaseLayer]] = {
    "linear": Linear,
    **{name: _model(name, record) for name, record in SAME_WIDTH.items()},
    "residual": Residual,
    "periodic": Periodic,
}

if TYPE_CHECKING:
    Layer: TypeAlias = BaseLayer
else:
    Layer = Annotated[Union[*LAYER_MODELS.values()], Field(discriminator="type")]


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


def is_one_linear(layers: tuple[Layer, ...]) -> bool:
    """Whether there are hidden Linears, and yet the whole is no more than one."""
    enabled = [layer for _, layer in walk(layers)]
    has_linear = any(isinstance(layer, Linear) for layer in enabled)
    return has_linear and not any(layer.bends for layer in enabled)
