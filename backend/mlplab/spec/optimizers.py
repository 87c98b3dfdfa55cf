"""The record of each optimizer."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Optimizer:
    module: str
    """Its class in `torch.optim`."""
    formula: str
    options: dict[str, Any]
    """The class's arguments after the parameters, in order, with PyTorch's defaults.

    Those that are keys of `train` come from the spec. The others keep their defaults.
    """
    usual_rates: tuple[float, float]
    """For a small network and for a large one, without momentum."""
    is_fused: bool = False
    """PyTorch's fused form of it is used, for which `engine/native/rules.py` must have a rule."""
    decouples_decay: bool = False
    first_state: dict[str, float] = field(default_factory=dict)
    """Those of its state's tensors that do not start at 0."""


_ADAM = {"lr": 0.001, "betas": (0.9, 0.999), "eps": 1e-8, "weight_decay": 0, "amsgrad": False}

OPTIMIZERS = {
    "sgd": Optimizer(
        "SGD",
        "w ← w − lr · g",
        {"lr": 0.001, "momentum": 0, "dampening": 0, "weight_decay": 0, "nesterov": False},
        usual_rates=(0.1, 0.1),
        is_fused=True,
    ),
    "adam": Optimizer(
        "Adam", "w ← w − lr · mean(g) / √ mean(g²)", _ADAM, usual_rates=(0.01, 0.001), is_fused=True
    ),
    "adamw": Optimizer(
        "AdamW",
        "w ← w − lr · (mean(g) / √ mean(g²) + λ w)",
        _ADAM | {"weight_decay": 0.01},
        usual_rates=(0.01, 0.001),
        is_fused=True,
        decouples_decay=True,
    ),
    "rmsprop": Optimizer(
        "RMSprop",
        "w ← w − lr · g / √ mean(g²)",
        {
            "lr": 0.01,
            "alpha": 0.99,
            "eps": 1e-8,
            "weight_decay": 0,
            "momentum": 0,
            "centered": False,
        },
        usual_rates=(0.005, 0.001),
    ),
    "adagrad": Optimizer(
        "Adagrad",
        "w ← w − lr · g / √ Σ g²",
        {
            "lr": 0.01,
            "lr_decay": 0,
            "weight_decay": 0,
            "initial_accumulator_value": 0,
            "eps": 1e-10,
        },
        usual_rates=(0.1, 0.02),
    ),
}
