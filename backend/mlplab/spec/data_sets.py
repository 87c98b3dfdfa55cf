"""The record of each built-in data set, so that nothing has to load one to check a spec."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from mlplab.spec.problem import Label, Picture, Problem, share

Family: TypeAlias = Literal["plane", "blobs", "drawn", "curve", "random", "bundled", "images"]
Group: TypeAlias = Literal["points", "values", "real"]
"""Where the page lists it."""


@dataclass(frozen=True)
class DataSet:
    family: Family
    """Which model in `data.py` has its keys, and so how it is loaded."""
    labels: tuple[Label, ...] | None = None
    """`None` for values to fit, and where the spec's keys decide."""
    columns: tuple[str, ...] = ("x1", "x2")
    makers: tuple[str, ...] = ()
    """What gives it in pasted code. A real set is loaded by the first."""
    maker_options: dict[str, Any] = field(default_factory=dict)
    reach: float = 6
    """A generated set's inputs run from minus to plus this."""
    rows: int = 0
    """A real set's rows to split. An official test set is not among them."""
    picture: Picture | None = None
    download_bytes: int = 0
    box: int | None = None
    """Its pictures were fitted into a square of this side, and centred by their mass."""

    @property
    def group(self) -> Group:
        if self.family in ("random", "bundled", "images"):
            return "real"
        return "points" if self.labels or self.family in ("blobs", "drawn") else "values"

    def problem(self, *held_out_fractions: float) -> Problem:
        """Of a real set."""
        return Problem(
            labels=self.labels,
            columns=self.columns,
            inputs=self.picture.side**2 if self.picture else len(self.columns),
            training_rows=self.rows - sum(share(self.rows, part) for part in held_out_fractions),
            picture=self.picture,
        )


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


_TWO = (0, 1)
_DIGITS = tuple(range(10))
_PIXELS = ("pixels",)
_CELL_MEASURES = _names(
    "radius, texture, perimeter, area, smoothness, compactness, concavity, concave points, "
    "symmetry, fractal dimension"
)

DATA_SETS = {
    "circle": DataSet("plane", _TWO, makers=("make_circles",)),
    "xor": DataSet("plane", _TWO),
    "gauss": DataSet("plane", _TWO),
    "spiral": DataSet("plane", _TWO),
    "moons": DataSet("plane", _TWO, makers=("make_moons",)),
    "plane": DataSet("plane"),
    "cones": DataSet("plane"),
    "blobs": DataSet("blobs", makers=("make_blobs",)),
    "drawn": DataSet("drawn"),
    "parabola": DataSet("curve", columns=("x1",), reach=2),
    "sine": DataSet("curve", columns=("x1",)),
    "random": DataSet("random"),
    "iris": DataSet(
        "bundled",
        _names("setosa, versicolor, virginica"),
        _names("sepal length (cm), sepal width (cm), petal length (cm), petal width (cm)"),
        makers=("load_iris",),
        rows=150,
    ),
    "wine": DataSet(
        "bundled",
        _names("class_0, class_1, class_2"),
        _names(
            "alcohol, malic_acid, ash, alcalinity_of_ash, magnesium, total_phenols, flavanoids, "
            "nonflavanoid_phenols, proanthocyanins, color_intensity, hue, "
            "od280/od315_of_diluted_wines, proline"
        ),
        makers=("load_wine",),
        rows=178,
    ),
    "breast_cancer": DataSet(
        "bundled",
        _names("malignant, benign"),
        tuple(
            pattern.format(measure)
            for pattern in ("mean {}", "{} error", "worst {}")
            for measure in _CELL_MEASURES
        ),
        makers=("load_breast_cancer",),
        rows=569,
    ),
    "diabetes": DataSet(
        "bundled",
        columns=_names("age, sex, bmi, bp, s1, s2, s3, s4, s5, s6"),
        makers=("load_diabetes",),
        maker_options={"scaled": False},
        rows=442,
    ),
    "digits": DataSet(
        "bundled",
        _DIGITS,
        _PIXELS,
        makers=("load_digits",),
        rows=1797,
        picture=Picture(side=8, white=16),
    ),
    "mnist": DataSet(
        "images",
        _DIGITS,
        _PIXELS,
        makers=("MNIST",),
        rows=60_000,
        picture=Picture(side=28, white=255),
        download_bytes=11_594_722,
        box=20,
    ),
    "fashion_mnist": DataSet(
        "images",
        _names(
            "T-shirt/top, Trouser, Pullover, Dress, Coat, Sandal, Shirt, Sneaker, Bag, Ankle boot"
        ),
        _PIXELS,
        makers=("FashionMNIST", "load_data_fashion_mnist"),
        rows=60_000,
        picture=Picture(side=28, white=255),
        download_bytes=30_878_645,
    ),
}


def names_in(family: Family) -> list[str]:
    return [name for name, record in DATA_SETS.items() if record.family == family]
