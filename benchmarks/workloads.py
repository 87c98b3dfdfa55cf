"""What is timed, beside which peers, and the ratios aimed for."""

from dataclasses import dataclass, field

from mlplab.content.presets import PRESETS
from mlplab.content.starters import MNIST_CLASSIC, PARABOLA
from mlplab.spec.experiment import Spec
from mlplab.spec.shorthand import Document, experiment, hidden_layers

_STACK_PEERS = ("plain", "tuned", "scikit-learn", "jax")
_IMAGE_PEERS = ("tutorial", *_STACK_PEERS, "peak")
_SMALL_TARGETS: dict[str, float] = {"plain": 10, "jax": 3}
_IMAGE_TARGETS = {"tuned": 2.5, "jax": 1.5}


@dataclass(frozen=True)
class Workload:
    spec: Spec
    peers: tuple[str, ...] = ("plain", "tuned")
    targets: dict[str, float] = field(default_factory=lambda: {"plain": 10})
    """The least that a peer's time over ours should be."""
    gpu_targets: dict[str, float] = field(default_factory=dict)


def with_epochs(spec: Spec, epochs: int | None) -> Spec:
    return spec.model_copy(update={"train": spec.train.model_copy(update={"epochs": epochs})})


_FASHION = next(preset.spec for preset in PRESETS if preset.name == "fashion_two_layers")
_TABLE = {"name": "random", "samples": 20_000, "inputs": 13, "task": "regression"}
_DROPOUT: Document = {"type": "dropout", "p": 0.1}
_BLOCK: Document = {
    "type": "residual",
    "layers": [*hidden_layers([24], "silu"), *hidden_layers([24])],
}

WORKLOADS = {
    "circle": Workload(
        experiment(
            "circle",
            hidden_layers([4, 2], "tanh"),
            optimizer="sgd",
            lr=0.03,
            batch_size=10,
            epochs=500,
        ),
        _STACK_PEERS,
        _SMALL_TARGETS,
    ),
    "parabola": Workload(PARABOLA, _STACK_PEERS, _SMALL_TARGETS),
    "table": Workload(
        experiment(_TABLE, hidden_layers([64, 64], "relu"), lr=0.001, batch_size=64, epochs=20),
        _STACK_PEERS,
        _SMALL_TARGETS,
    ),
    "mnist": Workload(
        MNIST_CLASSIC,
        _IMAGE_PEERS,
        _IMAGE_TARGETS,
        {"tuned": 3},
    ),
    "fashion": Workload(_FASHION, _IMAGE_PEERS, _IMAGE_TARGETS),
    # Other shapes, to show whether the gain holds beyond the ones above.
    "batchnorm": Workload(
        experiment("moons", hidden_layers([32, 32], "batchnorm", "relu"), epochs=300)
    ),
    "residual": Workload(
        experiment("spiral", [*hidden_layers([24], "silu"), _BLOCK, _BLOCK, _BLOCK], lr=0.003)
    ),
    "regularised": Workload(
        experiment(
            "wine",
            hidden_layers([48, 20], "layernorm", "gelu", _DROPOUT),
            optimizer="adamw",
            weight_decay=0.01,
            clip_norm=1,
            schedule="cosine",
            batch_size=16,
            epochs=300,
        )
    ),
    "wide": Workload(
        experiment(
            "digits", hidden_layers([256, 128], "elu"), lr=0.001, batch_size=128, epochs=100
        ),
        targets={"plain": 2.5},
    ),
    "suggested": Workload(
        experiment(
            {"name": "random", "samples": 20_000, "inputs": 14},
            [{"type": "periodic"}, *hidden_layers([256] * 3, "batchnorm", "relu", _DROPOUT)],
            optimizer="adamw",
            weight_decay=0.2,
            batch_size=256,
            epochs=15,
        ),
        targets={"plain": 2.5},
    ),
    "turned": Workload(
        experiment(
            {"name": "mnist", "rotate": 10},
            hidden_layers([256, 128], "batchnorm", "gelu"),
            lr=0.001,
            batch_size=128,
            epochs=3,
        ),
        targets={"plain": 2.5},
    ),
}
