from contextlib import suppress
from urllib.parse import urlencode

from hypothesis import given
from hypothesis import strategies as st

from mlplab.errors import BadInputError
from mlplab.importers.importing import import_text
from tests.support.page import outline

SITE = "https://playground.tensorflow.org/"


def read(**values):
    return import_text(f"{SITE}#{urlencode(values)}")


def test_the_defaults():
    imported = import_text(SITE)
    spec = imported.spec
    assert outline(spec.model_dump()["layers"]) == "4 tanh 2 tanh"
    assert (spec.data.name, spec.data.samples, spec.data.features) == ("circle", 250, ("x1", "x2"))
    assert (spec.train.optimizer, spec.train.lr, spec.train.batch_size) == ("sgd", 0.03, 10)
    assert (spec.init.scheme, spec.init.bound) == ("uniform", 0.5)
    assert "not the same random numbers" in imported.notes[0]
    assert (
        read(dataset="cube", activation="swish", learningRate="x", other="1", cosX="true").spec
        == spec
    )


def test_every_key():
    spec = read(
        problem="regression",
        regDataset="reg-gauss",
        networkShape="8,3",
        activation="linear",
        noise=25,
        percTrainData=10,
        regularization="L2",
        regularizationRate=0.003,
        x="false",
        sinY="0",
        initZero="true",
        seed="0.04213",
    ).spec
    assert (spec.data.name, spec.data.samples, spec.data.noise) == ("cones", 120, 0.25)
    assert outline(spec.model_dump()["layers"]) == "8 -tanh 3 -tanh"
    assert spec.data.features == ("x2", "sin(x2)")
    assert (spec.train.weight_decay, spec.train.seed, spec.init.scheme) == (0.003, 4213, "zeros")
    assert read(networkShape="").spec.layers == ()
    assert read(regularization="L1", regularizationRate=0.1).spec.train.l1 == 0.1


def test_hiding_takes_a_control_or_an_input_away():
    imported = read(
        learningRate_hide="true", dataset_hide="true", noise_hide="false", y_hide="true"
    )
    assert (imported.hide, imported.spec.data.features) == (["data", "lr"], ("x1",))


KEYS = [
    "dataset",
    "networkShape",
    "learningRate",
    "batchSize",
    "noise",
    "percTrainData",
    "seed",
    "x",
    "y",
]


@given(
    st.dictionaries(
        st.sampled_from(KEYS),
        st.one_of(st.text(max_size=8), st.floats(allow_subnormal=False), st.integers()),
    )
)
def test_any_values_give_a_spec_or_a_plain_refusal(values):
    with suppress(BadInputError):
        assert read(**values).spec.train.optimizer == "sgd"
