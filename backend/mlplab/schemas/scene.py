"""What the page shows of a network. Pictures travel as one byte for each cell, in base64."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Base64Bytes, Field

from mlplab.schemas.alterations import Alterations, Effect
from mlplab.spec.base import Answer, SpecPath, Strict
from mlplab.spec.places import LayerPlace
from mlplab.spec.problem import Label


class Question(Strict):
    epoch: int | None = Field(None, ge=0)
    """Look at the last snapshot up to this epoch. Without it: at the network as it is."""
    show: Literal[
        "picture", "examples", "mistakes", "confusion", "scatter", "importance", "nothing"
    ] = "picture"
    """`picture` is the boundary or the fitted curve, or examples for data with more inputs."""
    coarse: bool = False
    """A quarter as many cells in a boundary, which is most of the work for a wide network."""
    actual: int | None = Field(None, ge=0)
    """With `predicted`, keeps `examples` to one cell of the confusion matrix."""
    predicted: int | None = Field(None, ge=0)
    example: int | None = Field(None, ge=0)
    """For pictures: the validation row to trace. After the last comes the first again."""


class AlteredQuestion(Question, Alterations):
    """The same, of a copy of the network with some weights changed or some units silenced."""


class Drawing(Alterations):
    png: Base64Bytes
    epoch: int | None = Field(None, ge=0)


class GalleryQuestion(Strict):
    layer: LayerPlace
    epoch: int | None = Field(None, ge=0)
    start: int = Field(0, ge=0)
    """How many of the most telling units to pass over."""
    as_change: bool = True
    """Show a first layer's weights on pictures as their change since the start."""


class Surface(Answer):
    """The prediction over the plane from -6 to 6, row by row from the top left."""

    kind: Literal["surface"] = "surface"
    side: int
    channels: int
    cells: str
    """`channels` bytes to a cell. 0 to 255 spans the probabilities from 0 to 1 (of class 1 alone
    where there are two, with the threshold in the middle), or the values from -1 to 1."""


class Fit(Answer):
    """The prediction along the one input."""

    kind: Literal["fit"] = "fit"
    x: list[float]
    y: list[float]


class Examples(Answer):
    """Some validation rows, with what the network makes of them."""

    kind: Literal["examples"] = "examples"
    rows: list[int]
    """Their places among the validation rows."""
    actual: list[Label | float]
    predicted: list[Label | float]
    confidence: list[float] | None
    """The probability given to each predicted class."""
    columns: list[str] | None
    """The first few, or for mistakes the few that matter most."""
    inputs: list[list[Label | None]] | None
    """Each row's cells in `columns`."""
    identifier: str | None
    """The column that `names` are from. Without one, they are the rows' numbers in the file."""
    names: list[str] | None
    """For an uploaded table: what each row is called."""
    pictures: str | None
    """Grey pixels from 0 to 255, one picture after another."""


class Confusion(Answer):
    kind: Literal["confusion"] = "confusion"
    labels: tuple[Label, ...]
    counts: list[list[int]]
    """Validation rows, by actual class and then by predicted class."""
    threshold: float | None
    """For two classes, the probability from which the second was predicted."""


class Scatter(Answer):
    """Predicted against actual values of validation rows, in the target's units."""

    kind: Literal["scatter"] = "scatter"
    actual: list[float]
    predicted: list[float]


class ColumnEffect(Answer):
    """The mean answer for some validation rows, with one column set to each of `values` in turn."""

    values: list[Label | None]
    places: list[float] | None
    """Where the values lie along an axis. Null for a category."""
    answers: list[float]
    label: Label | None
    """The class whose probability the answers are: the second of two, or the one moved most."""


class Importance(Answer):
    """How far the validation loss rises when a column is shuffled, the most first."""

    kind: Literal["importance"] = "importance"
    columns: list[str]
    rises: list[float]
    effects: list[ColumnEffect | None]
    """Of the first 20 columns. Null for one that has a single value."""


Result: TypeAlias = Annotated[
    Surface | Fit | Examples | Confusion | Scatter | Importance, Field(discriminator="kind")
]


TileKind: TypeAlias = Literal["plane", "curve", "weights", "change", "profile", "matrix"]


class Tiles(Answer):
    """Small pictures of one size, one after another."""

    kind: TileKind
    """A unit's output over the `plane` or along a `curve`; its `weights` as a picture, or their
    `change` since the start; its mean output for each class or each eighth of the targets
    (`profile`); a sample of a `matrix`."""
    rows: int
    columns: int
    cells: str
    """Signed bytes. 127 stands for the tile's scale."""
    scales: list[float]


class LayerScene(Answer):
    path: SpecPath
    """As in a spec, or `["input"]`."""
    units: list[int]
    """The ones that are drawn: all of a narrow layer, and the most telling of a wide one."""
    tiles: Tiles
    weights: list[list[float]] | None = None
    """Exact, to each drawn unit from each drawn unit of the layer before."""
    sources: list[int] | None = None
    """Those units of the layer before."""
    biases: list[float] | None = None
    matrix: Tiles | None = None
    """Where not all the weights are drawn."""


class Gallery(Answer):
    """Up to 512 units of one layer, the most telling first."""

    units: list[int]
    tiles: Tiles


class LitLayer(Answer):
    path: SpecPath
    levels: list[float]
    """The output of each unit, as a share of the layer's strongest."""


class Trace(Answer):
    """One picture on its way through the network."""

    pixels: str
    """What the network was given, in grey from 0 to 255."""
    actual: int | None
    """The place of its class among the labels. A drawing has none."""
    probabilities: list[float]
    layers: list[LitLayer]


class Scene(Answer):
    epoch: int
    snapshots: list[int]
    """The epochs that can be looked back at."""
    layers: list[LayerScene]
    result: Result | None
    trace: Trace | None
    effect: Effect | None
    """Of the alterations, where there are any."""
    collapsed: list[float] | None
    """Where a small stack has no activation: the weights, then the bias, of the Linear it is."""
    seconds: float = 0
    """What it took to compute, so that a watcher can leave the run most of the time."""


class Histogram(Answer):
    low: float
    high: float
    counts: list[int]


class LayerHealth(Answer):
    path: SpecPath
    activations: Histogram
    weights: Histogram | None
    gradient: float | None
    """The length of the gradient of the layer's weight."""
    dead: float | None
    """After ReLU and its kin: the share of units that are above zero for no row."""
    saturated: float | None
    """After tanh or sigmoid: the share of units that are at a flat end for nine rows in ten."""
    twins: float | None
    """Of a Linear: the share of units that have the same weights as another."""


class Checkup(Answer):
    """Measured on up to 512 training rows as one batch, with dropout off."""

    epoch: int
    layers: list[LayerHealth]


class HealthHistory(Answer):
    snapshots: list[Checkup]
    now: Checkup
    seconds: float = 0
