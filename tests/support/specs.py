from hypothesis import strategies as st

ACTIVATIONS = ["relu", "leaky_relu", "gelu", "silu", "elu", "selu", "mish", "tanh", "sigmoid"]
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
_plain_layers = st.one_of(
    _linears,
    _linears.map(dict),  # Twice, to be drawn more often.
    _some({"type": _one_of(ACTIVATIONS)}, enabled=_enabled),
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
        "optimizer": _one_of(["sgd", "adam", "adamw"]),
        "batch_size": _one_of([7, 16, 64, 1000]),
        "schedule": _one_of(["constant", "cosine", "step"]),
    },
    lr=_one_of([0.003, 0.03]),
    momentum=st.just(0.9),
    weight_decay=st.just(0.01),
    l1=st.just(0.001),
    clip_norm=st.just(0.5),
    seed=st.integers(0, 99),
)

specs = _some(
    {"data": _data, "layers": st.lists(_layers, min_size=1, max_size=5), "train": _training},
    init=_inits,
    output=_some({}, bias=st.booleans(), init=_inits),
)
