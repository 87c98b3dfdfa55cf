import numpy as np

from tests.support.specs import small
from tests.support.tables import as_csv


def screening(labels=("clear", "ill"), shares=(0.95, 0.05), rows=3000):
    """The classes overlap, so that a rare one is seldom the likeliest."""
    rng = np.random.default_rng(0)
    classes = rng.choice(len(labels), rows, p=shares)
    centres = np.array([[0, 0], [1.8, 0], [0, 1.2]])
    points = (rng.normal(size=(rows, 2)) + centres[classes]).round(4).tolist()
    return [["a", "b", "y"], *([*xy, labels[at]] for xy, at in zip(points, classes, strict=True))]


def spec_for(server, rows, **train):
    table = server.upload(as_csv(rows)).json()["id"]
    return small({"name": table, "target": "y"}, **{"epochs": 15, "lr": 0.01, **train})
