"""The experiments of the usual PyTorch MLP tutorials. A test checks what each is said to show."""

from enum import StrEnum
from typing import TYPE_CHECKING, Any

from mlplab.content.starters import MNIST_CLASSIC, PARABOLA
from mlplab.spec.base import Answer
from mlplab.spec.experiment import Spec
from mlplab.spec.shorthand import Document, experiment, hidden_layers

_RELU = {"type": "relu"}
_RELU_OFF = {"type": "relu", "enabled": False}
_HE = {"scheme": "he"}
_BLOCK: Document = {
    "type": "residual",
    "layers": [*hidden_layers([16], "relu"), *hidden_layers([16])],
}
_PLAIN_FASHION = {"name": "fashion_mnist", "standardize": False}
_TUTORIAL_SGD: Document = {"optimizer": "sgd", "batch_size": 256, "epochs": 10}


def _fast_rate(*after_linear: str) -> Spec:
    layers = hidden_layers([32, 32], *after_linear)
    return experiment("xor", layers, optimizer="sgd", lr=3, batch_size=50, epochs=100)


def _few_noisy_points(*after_relu: Document, **cure: Any) -> Spec:
    data = {"name": "circle", "samples": 100, "noise": 0.35}
    return experiment(
        data,
        hidden_layers([64, 64], "relu", *after_relu),
        lr=0.005,
        batch_size=25,
        epochs=400,
        **cure,
    )


def _few_digits(rotate: float) -> Spec:
    data = {"name": "mnist", "val_fraction": 0.98, "rotate": rotate}
    return experiment(data, hidden_layers([128], "relu"), lr=0.003, batch_size=64, epochs=25)


def _deep(*after_linear: str, **settings: Any) -> Spec:
    layers = hidden_layers([8] * 6, *after_linear)
    return experiment("circle", layers, optimizer="sgd", lr=0.03, batch_size=50, **settings)


def _large_init(**cure: Any) -> Spec:
    init = {"scheme": "normal", "std": 0.7}
    layers = hidden_layers([16] * 4, "relu")
    # One step an epoch, so that the curve shows the explosion.
    sgd: Document = {"optimizer": "sgd", "lr": 0.02, "batch_size": 250, "epochs": 1000}
    return experiment("parabola", layers, init=init, **sgd, **cure)


_SPECS = {
    "mnist_classic": MNIST_CLASSIC,
    "fashion_one_layer": experiment(
        _PLAIN_FASHION,
        hidden_layers([256], "relu"),
        init={"scheme": "normal", "std": 0.01},
        lr=0.1,
        **_TUTORIAL_SGD,
    ),
    "fashion_two_layers": experiment(
        _PLAIN_FASHION, hidden_layers([128, 128], "relu"), lr=0.1, **_TUTORIAL_SGD
    ),
    "parabola": PARABOLA,
    "no_activation": experiment("mnist", hidden_layers([256], _RELU_OFF), lr=0.01, **_TUTORIAL_SGD),
    "task_regression": experiment("diabetes", hidden_layers([32], "relu"), lr=0.001, patience=20),
    "task_two_classes": experiment({"name": "random", "inputs": 4}, hidden_layers([8], "relu")),
    "task_many_classes": experiment("iris", hidden_layers([8], "relu"), epochs=100),
    "fast_rate_plain": _fast_rate("relu"),
    "fast_rate_batchnorm": _fast_rate("batchnorm", "relu"),
    "residual": experiment(
        "spiral", [*hidden_layers([16], "relu"), *[_BLOCK, _RELU] * 3], lr=0.003, epochs=300
    ),
    "init_he_xavier": experiment(
        "circle", hidden_layers([8, 8], "relu"), init=_HE, output={"init": {"scheme": "xavier"}}
    ),
    "init_zeros": experiment("circle", hidden_layers([8, 8], "relu"), init={"scheme": "zeros"}),
    "overfitting": _few_noisy_points(),
    "cure_dropout": _few_noisy_points({"type": "dropout", "p": 0.5}),
    "cure_weight_decay": _few_noisy_points(weight_decay=0.03),
    "cure_early_stopping": _few_noisy_points(patience=15),
    "few_digits": _few_digits(rotate=0),
    "cure_rotation": _few_digits(rotate=10),
    "underfitting": experiment("spiral", hidden_layers([2], "relu"), epochs=30),
    "cure_capacity": experiment("spiral", hidden_layers([32, 32], "relu"), epochs=300),
    "vanishing": _deep("sigmoid"),
    "cure_relu_he": _deep("relu", init=_HE),
    "cure_batchnorm": _deep("batchnorm", "sigmoid"),
    "exploding": _large_init(),
    "cure_clipping": _large_init(clip_norm=1),
}

# As an enum in the OpenAPI schema, the names oblige the page to have a text for each.
if TYPE_CHECKING:
    PresetName = str
else:
    PresetName = StrEnum("PresetName", list(_SPECS))


class Preset(Answer):
    name: PresetName
    spec: Spec


PRESETS = [Preset(name=name, spec=spec) for name, spec in _SPECS.items()]
