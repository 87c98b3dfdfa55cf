import pytest

from mlplab.spec.experiment import Spec
from mlplab.spec.variation import differences, vary
from tests.support.page import outline
from tests.support.specs import layer, linear, small

BASE = Spec.model_validate(
    small(
        layers=[
            layer("periodic"),
            linear(8),
            layer("relu"),
            linear(4),
            layer("tanh"),
            layer("dropout"),
        ]
    )
)


@pytest.mark.parametrize(
    ("values", "layers"),
    [
        ({"depth": 0}, "periodic"),
        ({"depth": 1, "activation": "none"}, "periodic 8 -relu"),
        ({"width": 5, "depth": 3}, "periodic 5 relu 5 tanh dropout 5 tanh dropout"),
        ({"layers[3].units": 9, "activation": "gelu"}, "periodic 8 gelu 9 gelu dropout"),
        ({"layers.5.enabled": False}, "periodic 8 relu 4 tanh -dropout"),
    ],
)
def test_paths_and_shorthands(values, layers):
    assert outline(Spec.model_validate(vary(BASE, values)).model_dump()["layers"]) == layers


def test_differences_are_named_by_the_paths_that_would_make_them():
    changes = {"layers[1].units": 3, "layers[2].type": "elu", "train.lr": 0.5}
    other = Spec.model_validate(vary(BASE, changes))
    assert differences([BASE, other])[1] == changes
    assert list(differences([BASE, Spec.model_validate(small("iris"))])[0]) == ["data", "layers"]


LEAKY = Spec.model_validate(small(layers=[linear(8), layer("leaky_relu", slope=0.2)]))


@pytest.mark.parametrize(
    ("spec", "values", "expected"),
    [
        (LEAKY, {"activation": "tanh"}, layer("tanh")),
        (LEAKY, {"layers[1].type": "tanh"}, layer("tanh")),
        (LEAKY, {"activation": "leaky_relu"}, layer("leaky_relu", slope=0.2)),
        (
            Spec.model_validate(small()),
            {"layers[1].slope": 0.5, "activation": "leaky_relu"},
            layer("leaky_relu", slope=0.5),
        ),
    ],
)
def test_an_activations_settings_go_with_its_type(spec, values, expected):
    varied = Spec.model_validate(vary(spec, values))
    assert varied.layers[1].model_dump(exclude={"enabled"}) == expected


def test_a_setting_sets_activations_apart_only_where_it_was_chosen():
    plain, usual = (
        Spec.model_validate(small(layers=[linear(8), layer(name)]))
        for name in ("relu", "leaky_relu")
    )
    assert differences([plain, usual])[1] == {"layers[1].type": "leaky_relu"}
    assert differences([plain, LEAKY])[1] == {
        "layers[1].type": "leaky_relu",
        "layers[1].slope": 0.2,
    }
