"""For each built-in data set, a network and settings that suit it."""

from mlplab.spec.experiment import Spec
from mlplab.spec.shorthand import experiment, hidden_layers

_DROPOUT = {"type": "dropout", "p": 0.2}


def _mnist(**settings: str) -> Spec:
    layers = hidden_layers([512, 256], "relu", _DROPOUT)
    return experiment("mnist", layers, lr=0.001, batch_size=64, epochs=10, **settings)


MNIST_CLASSIC = _mnist()
PARABOLA = experiment(
    {"name": "parabola", "samples": 200},
    hidden_layers([16, 16], "relu"),
    lr=0.02,
    batch_size=200,
    epochs=2000,
)

STARTERS = [
    experiment("circle", hidden_layers([8], "relu")),
    experiment("xor", hidden_layers([16], "relu")),
    experiment("gauss", hidden_layers([4], "relu"), epochs=100),
    experiment("spiral", hidden_layers([16, 16], "relu"), lr=0.005, epochs=400),
    experiment({"name": "moons", "noise": 0.1}, hidden_layers([8, 8], "relu")),
    experiment(
        {"name": "blobs", "classes": 4, "noise": 0.1}, hidden_layers([8], "relu"), epochs=100
    ),
    experiment("drawn", hidden_layers([16, 16], "relu"), epochs=300),
    experiment("plane", hidden_layers([4], "relu"), epochs=100),
    experiment({"name": "cones", "samples": 600}, hidden_layers([32, 32], "relu"), epochs=300),
    PARABOLA,
    experiment("sine", hidden_layers([16, 16], "tanh"), epochs=300, schedule="cosine"),
    experiment("iris", hidden_layers([8], "relu"), epochs=100),
    experiment("wine", hidden_layers([16], "relu"), lr=0.003, epochs=100),
    experiment("breast_cancer", hidden_layers([16], "relu"), lr=0.001, epochs=100, patience=20),
    experiment("diabetes", hidden_layers([32], "relu"), lr=0.001, patience=20),
    experiment(
        {"name": "random", "samples": 1000}, hidden_layers([32], "relu"), lr=0.003, epochs=100
    ),
    experiment("digits", hidden_layers([64], "relu"), lr=0.003, batch_size=64, epochs=60),
    # At a constant rate the last epoch's score swings by half a point with any small edit.
    _mnist(schedule="cosine"),
    experiment(
        "fashion_mnist", hidden_layers([256, 128], "relu"), lr=0.001, batch_size=128, epochs=10
    ),
]
