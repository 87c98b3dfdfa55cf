from hypothesis import strategies as st

from mlplab.spec import layer_types, optimizers

ACTIVATIONS = list(layer_types.ACTIVATIONS)
OPTIMIZERS = list(optimizers.OPTIMIZERS)
SCHEMES = ["default", "he", "xavier", "xavier_uniform", "normal", "uniform", "zeros"]


def linear(units, **more):
    return {"type": "linear", "units": units, **more}


def layer(kind, **more):
    return {"type": kind, **more}


def small(data="xor", layers=None, **train):
    return {
        "data": {"name": data} if isinstance(data, str) else data,
        "layers": [linear(8), layer("relu")] if layers is None else layers,
        "train": {"epochs": 5, **train},
    }


def _some(required, **optional):
    return st.fixed_dictionaries(required, optional=optional)


_one_of = st.sampled_from
_enabled = _one_of([True, True, True, False])
_inits = _some({"scheme": _one_of(SCHEMES)}, std=st.just(0.3), bound=st.just(0.7))
_linears = _some(
    {"type": st.just("linear"), "units": st.integers(1, 12)},
    bias=st.booleans(),
    init=_inits,
    enabled=_enabled,
)


def _activations(kind):
    settings = layer_types.ACTIVATIONS[kind].settings.values()
    values = {each.key: _one_of([each.default, *each.usual]) for each in settings}
    return _some({"type": st.just(kind)}, enabled=_enabled, **values)


_plain_layers = st.one_of(
    _linears,
    _linears.map(dict),  # Twice, to be drawn more often.
    _one_of(ACTIVATIONS).flatmap(_activations),
    _some({"type": st.just("dropout"), "p": _one_of([0.3, 0.5, 0])}, enabled=_enabled),
    _some({"type": st.just("periodic"), "columns": _one_of([1, 5])}, enabled=_enabled),
    _some({"type": _one_of(["batchnorm", "layernorm"])}, enabled=_enabled),
)
_layers = st.recursive(
    _plain_layers,
    lambda inner: _some(
        {"type": st.just("residual"), "layers": st.lists(inner, max_size=3)}, enabled=_enabled
    ),
    max_leaves=4,
)
_REGRESSIONS = ("cones", "sine", "diabetes")
_data = st.one_of(
    _some(
        {
            "name": _one_of(["spiral", "blobs", "cones", "sine", "random"]),
            "samples": st.integers(3, 40),
        },
        noise=st.just(0.2),
    ),
    _some({"name": _one_of(["drawn", "iris", "diabetes", "breast_cancer"])}),
    _some(
        {"name": st.just("mnist"), "val_fraction": st.just(0.97)},
        rotate=st.just(10),
        shuffle_pixels=st.booleans(),
    ),
)
_training = _some(
    {
        "epochs": st.integers(4, 6),
        "optimizer": _one_of(OPTIMIZERS),
        "batch_size": _one_of([7, 16, 64, 1000, None]),
        "schedule": _one_of(["constant", "cosine", "step"]),
    },
    lr=_one_of([0.003, 0.03]),
    momentum=st.just(0.9),
    nesterov=st.just(True),
    betas=_one_of([[0.5, 0.9], [0, 0.99]]),
    loss=_one_of(["l1", "huber"]),
    label_smoothing=st.just(0.1),
    weight_decay=st.just(0.01),
    l1=st.just(0.001),
    clip_norm=st.just(0.5),
    seed=st.integers(0, 99),
)


def _without_what_cannot_apply(spec):
    train = dict(spec["train"])
    train.pop("label_smoothing" if spec["data"]["name"] in _REGRESSIONS else "loss", None)
    if "momentum" not in train:
        train.pop("nesterov", None)
    return {**spec, "train": train}


specs = _some(
    {"data": _data, "layers": st.lists(_layers, min_size=1, max_size=5), "train": _training},
    init=_inits,
    output=_some({}, bias=st.booleans(), init=_inits),
).map(_without_what_cannot_apply)
