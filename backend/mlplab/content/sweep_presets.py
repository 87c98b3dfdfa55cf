"""The comparisons that tutorials make from one run each."""

from typing import Literal

from mlplab.content.presets import PRESETS
from mlplab.spec.base import Answer
from mlplab.spec.plan import Plan
from mlplab.spec.shorthand import experiment, hidden_layers

_FASHION = next(preset.spec for preset in PRESETS if preset.name == "fashion_two_layers")
_SPIRAL = experiment("spiral", hidden_layers([8, 8], "relu"))


class SweepPreset(Answer):
    name: Literal["fashion_width", "fashion_rate", "fashion_depth", "spiral_size"]
    plan: Plan


SWEEP_PRESETS = [
    SweepPreset(
        name="spiral_size",
        plan=Plan(spec=_SPIRAL, vary={"depth": [1, 2, 3], "width": [4, 8, 32]}, seeds=10),
    ),
    SweepPreset(name="fashion_width", plan=Plan(spec=_FASHION, vary={"width": [64, 128, 192]})),
    SweepPreset(name="fashion_rate", plan=Plan(spec=_FASHION, vary={"train.lr": [0.1, 0.15, 0.2]})),
    SweepPreset(name="fashion_depth", plan=Plan(spec=_FASHION, vary={"depth": [1, 2, 3]})),
]
