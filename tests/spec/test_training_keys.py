import pytest
from pydantic import ValidationError

from mlplab.analysis import cures
from mlplab.analysis.inspection import inspect
from mlplab.spec.experiment import Spec
from mlplab.spec.plan import Plan
from mlplab.spec.reading import refuse
from tests.support.specs import OPTIMIZERS, layer, linear, small

EVERYTHING = {"momentum": 0.9, "nesterov": True, "betas": [0.5, 0.9]}


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        (small(optimizer="lion"), 'train.optimizer: "lion" is unknown.'),
        (small(optimizer="sgd", nesterov=True), "train.nesterov: Nesterov momentum needs a"),
        (small(betas=[0.9, 1]), "train.betas[1]: 1 is not allowed. It must be less than 1."),
        (small(betas=[0.9]), "train.betas[1]: is missing."),
        (small(betas=[0.9, 0.9, 0.9]), "train.betas: has 3 items."),
        (small(label_smoothing=1.5), "train.label_smoothing: 1.5 is not allowed."),
        (small("sine", label_smoothing=0.1), "train.label_smoothing: only classes have labels"),
        (small(loss="huber"), 'train.loss: "huber" is for regression'),
        (small("sine", loss="hinge"), 'train.loss: "hinge" is unknown.'),
        (small("mnist", [linear(4000)], batch_size=None), "train.batch_size: 54000 rows at once"),
        (small(layers=[layer("relu", slope=0.1)]), "layers[0].slope (relu layer): unknown key."),
    ],
)
def test_refusals(document, expected):
    with pytest.raises(ValidationError) as caught:
        Spec.model_validate(document)
    assert refuse(caught.value.errors(), document).detail.startswith(expected)


@pytest.mark.parametrize(
    ("optimizer", "unused"),
    [
        ("sgd", ["betas"]),
        ("adamw", ["momentum", "nesterov"]),
        ("rmsprop", ["nesterov", "betas"]),
        ("adagrad", ["momentum", "nesterov", "betas"]),
    ],
)
def test_an_ignored_setting_brings_a_warning(optimizer, unused):
    warnings = inspect(Spec.model_validate(small(optimizer=optimizer, **EVERYTHING))).warnings
    assert [(each.code, each.path) for each in warnings] == [
        (f"{key}_unused", ("train", key)) for key in unused
    ]
    assert inspect(Spec.model_validate(small(optimizer=optimizer))).warnings == []


def test_a_spec_that_sets_them_all_can_be_swept():
    spec = small(layers=[linear(8), layer("leaky_relu", slope=0.2)], **EVERYTHING)
    vary = {"train.optimizer": OPTIMIZERS, "activation": ["relu", "leaky_relu", "none"]}
    assert len(Plan.model_validate({"spec": spec, "vary": vary}).variants()) == 3 * len(OPTIMIZERS)


def test_a_slope_of_one_is_no_activation_and_is_cured():
    spec = Spec.model_validate(small(layers=[linear(8), layer("leaky_relu", slope=1)]))
    assert [each.code for each in inspect(spec).warnings] == ["no_activation"]
    assert inspect(cures.apply(cures.add_activations, spec)[0]).warnings == []


@pytest.mark.parametrize("mortal", [layer("relu"), layer("gelu"), layer("leaky_relu", slope=0)])
def test_units_that_can_die_are_given_a_slope(mortal):
    cured, _ = cures.apply(cures.revive, Spec.model_validate(small(layers=[linear(8), mortal])))
    assert (cured.layers[1].type, cured.layers[1].slope) == ("leaky_relu", 0.01)


def test_heavy_smoothing_is_taken_off_a_network_that_fits_too_little():
    cured, words = cures.apply(cures.fit_more, Spec.model_validate(small(label_smoothing=0.9)))
    assert (cured.train.label_smoothing, "Stop smoothing the labels." in words) == (0, True)
