"""Generated runs for the doctor: healthy ones, and the same with one fault planted in each."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from mlplab.schemas.diagnosis import Code
from mlplab.spec.experiment import Spec
from mlplab.spec.shorthand import Document, experiment, hidden_layers

_BENT = ["circle", "xor", "moons", "spiral", "sine", "parabola", "cones"]
_REAL = ["iris", "wine", "breast_cancer", "digits"]
_ALL = [*_BENT, *_REAL, "gauss", "blobs", "plane", "random", "diabetes"]


class Patient(NamedTuple):
    fault: Code | None
    spec: Spec


def patients(seed: int, each: int) -> Iterator[Patient]:
    """`each` for every fault, and four times as many healthy ones."""
    rng = Random(seed)
    for fault, plant in _PLANTERS.items():
        for _ in range(each):
            yield Patient(fault, plant(rng))
    for _ in range(4 * each):
        yield Patient(None, _sound(rng, _ALL))


def _sound(
    rng: Random,
    names: list[str],
    activation: str | Document | None = None,
    widths: list[int] | None = None,
    data: Document | None = None,
    **changes: object,
) -> Spec:
    """What a person who knows the field would train, but for the changes."""
    name = rng.choice(names)
    is_real, is_hard = name in (*_REAL, "diabetes"), name in ("spiral", "cones", "sine")
    source: Document = {"name": name, "seed": rng.randrange(1000)}
    if not is_real:
        source |= {"samples": rng.choice([400, 700]), "noise": rng.choice([0, 0.05, 0.15])}
    widths = widths or [rng.choice([24, 32, 48])] * (2 if is_hard else rng.choice([1, 2]))
    extras: list[str | Document] = rng.choice([[], [], [], [{"type": "dropout", "p": 0.05}]])
    layers = hidden_layers(widths, activation or rng.choice(["relu", "tanh", "gelu"]), *extras)
    train: Document = {"lr": rng.choice([0.003, 0.01]), "epochs": 150 if is_hard else 50}
    if is_real or name == "random":
        train = {"lr": 0.002, "epochs": 20 if name == "digits" else 80, "patience": 10}
        if rng.random() < 0.5 and name in ("iris", "wine", "digits"):
            del train["patience"]
    elif not is_hard and rng.random() < 0.3:
        train = {"optimizer": "sgd", "lr": 0.01, "momentum": 0.9, "epochs": 80}
    train |= {"seed": rng.randrange(1000), **changes}
    return experiment(source | (data or {}), layers, **train)


def _no_activation(rng: Random) -> Spec:
    return _sound(rng, _BENT, {"type": "relu", "enabled": False})


def _diverged(rng: Random) -> Spec:
    names = ["plane", "cones", "parabola", "diabetes"]
    return _sound(rng, names, "elu", optimizer="sgd", lr=rng.choice([10, 30, 100]))


def _vanishing(rng: Random) -> Spec:
    names = ["circle", "xor", "moons", *_REAL]
    slow: Document = {"optimizer": "sgd", "momentum": 0}
    widths = [rng.choice([8, 16])] * rng.randint(5, 9)
    if rng.random() < 0.3:
        tiny = {"scheme": "normal", "std": 0.02}
        return _sound(rng, names, "tanh", widths, init=tiny, lr=0.03, **slow)
    return _sound(rng, names, "sigmoid", widths, lr=rng.choice([0.01, 0.05]), **slow)


def _exploding(rng: Random) -> Spec:
    widths, init = [32] * rng.randint(4, 7), {"scheme": "normal", "std": rng.choice([1, 2, 3])}
    optimizer: Document = rng.choice([{"optimizer": "sgd", "lr": 0.01}, {"optimizer": "adam"}])
    return _sound(rng, _ALL, "relu", widths, init=init, **optimizer)


def _dead(rng: Random) -> Spec:
    widths, rate = [rng.choice([16, 32])] * rng.randint(2, 4), rng.choice([0.5, 1, 3])
    names = [*_BENT, "digits"]
    return _sound(rng, names, "relu", widths, optimizer="adam", lr=rate, patience=None)


def _symmetric(rng: Random) -> Spec:
    spec = _sound(rng, [*_BENT, *_REAL], rng.choice(["relu", "tanh", "sigmoid"]))
    plain = [layer for layer in spec.layers if layer.type != "dropout"]  # It breaks the symmetry.
    return Spec.model_validate({**dict(spec), "layers": plain, "init": {"scheme": "zeros"}})


def _overfitting(rng: Random) -> Spec:
    widths = [rng.choice([64, 128])] * 2
    long: Document = {"optimizer": "adam", "lr": 0.005, "epochs": 300}
    if rng.random() < 0.2:
        return _sound(rng, ["diabetes"], "relu", widths, patience=None, **long)
    few = {"samples": rng.choice([40, 60, 100]), "noise": rng.choice([0.35, 0.5])}
    names = ["circle", "xor", "moons", "gauss", "random"]
    return _sound(rng, names, "relu", widths, few, patience=None, **long)


def _underfitting(rng: Random) -> Spec:
    match rng.choice(["narrow", "brief", "timid"]):
        case "narrow":
            names = ["spiral", "cones", "circle", "xor", "digits"]
            return _sound(rng, names, "tanh", [rng.choice([1, 2])])
        case "brief":
            return _sound(rng, ["spiral", "cones", "sine"], epochs=rng.choice([2, 5]))
    return _sound(rng, [*_BENT, *_REAL], lr=1e-5)


def _unstable(rng: Random) -> Spec:
    activation = rng.choice(["tanh", "leaky_relu", "elu"])
    fast: Document = {"optimizer": "adam", "lr": rng.choice([0.3, 0.5, 1]), "patience": None}
    return _sound(rng, [*_BENT, "digits"], activation, [32, 32], **fast)


_PLANTERS: dict[Code, Callable[[Random], Spec]] = {
    "no_activation": _no_activation,
    "diverged": _diverged,
    "vanishing_gradients": _vanishing,
    "exploding_gradients": _exploding,
    "dead_units": _dead,
    "symmetric_units": _symmetric,
    "overfitting": _overfitting,
    "underfitting": _underfitting,
    "unstable": _unstable,
}
