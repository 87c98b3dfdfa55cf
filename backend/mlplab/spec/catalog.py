"""The facts of the real data sets, so that nothing has to load them to check a spec."""

from dataclasses import dataclass

from mlplab.spec.problem import Label, Picture, Problem


@dataclass(frozen=True)
class RealSet:
    rows: int
    """Rows to split. An official test set is not among them."""
    labels: tuple[Label, ...] | None
    columns: tuple[str, ...] = ("pixels",)
    picture: Picture | None = None

    def problem(self, *held_out_fractions: float) -> Problem:
        return Problem(
            labels=self.labels,
            columns=self.columns,
            inputs=self.picture.side**2 if self.picture else len(self.columns),
            training_rows=self.rows - sum(share(self.rows, part) for part in held_out_fractions),
            picture=self.picture,
        )


def share(rows: int, fraction: float) -> int:
    """How many rows a held-out fraction takes: never none."""
    return max(1, round(rows * fraction))


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


_DIGITS = tuple(range(10))
_CELL_MEASURES = _names(
    "radius, texture, perimeter, area, smoothness, compactness, concavity, concave points, "
    "symmetry, fractal dimension"
)

REAL_SETS = {
    "iris": RealSet(
        rows=150,
        labels=_names("setosa, versicolor, virginica"),
        columns=_names("sepal length (cm), sepal width (cm), petal length (cm), petal width (cm)"),
    ),
    "wine": RealSet(
        rows=178,
        labels=_names("class_0, class_1, class_2"),
        columns=_names(
            "alcohol, malic_acid, ash, alcalinity_of_ash, magnesium, total_phenols, flavanoids, "
            "nonflavanoid_phenols, proanthocyanins, color_intensity, hue, "
            "od280/od315_of_diluted_wines, proline"
        ),
    ),
    "breast_cancer": RealSet(
        rows=569,
        labels=_names("malignant, benign"),
        columns=tuple(
            pattern.format(measure)
            for pattern in ("mean {}", "{} error", "worst {}")
            for measure in _CELL_MEASURES
        ),
    ),
    "diabetes": RealSet(
        rows=442, labels=None, columns=_names("age, sex, bmi, bp, s1, s2, s3, s4, s5, s6")
    ),
    "digits": RealSet(rows=1797, labels=_DIGITS, picture=Picture(side=8, white=16)),
    "mnist": RealSet(rows=60_000, labels=_DIGITS, picture=Picture(side=28, white=255)),
    "fashion_mnist": RealSet(
        rows=60_000,
        labels=_names(
            "T-shirt/top, Trouser, Pullover, Dress, Coat, Sandal, Shirt, Sneaker, Bag, Ankle boot"
        ),
        picture=Picture(side=28, white=255),
    ),
}
