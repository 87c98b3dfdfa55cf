import pytest

from mlplab.analysis.inspection import inspect
from mlplab.spec.experiment import Spec
from tests.support.specs import layer, linear, small

RELU, OFF = layer("relu"), layer("relu", enabled=False)


def inspected(*arguments, **train):
    return inspect(Spec.model_validate(small(*arguments, **train)))


def test_everything_but_the_name_has_a_default():
    spec = Spec.model_validate({"data": {"name": "spiral"}})
    assert (spec.data.samples, spec.data.noise, spec.data.seed) == (250, 0, 0)
    assert (spec.data.features, spec.layers, spec.init.scheme) == (("x1", "x2"), (), "default")
    train = spec.train
    assert (train.optimizer, train.lr, train.batch_size, train.epochs) == ("adam", 0.01, 32, 200)
    assert (train.schedule, train.clip_norm, train.patience) == ("constant", None, None)
    assert train.momentum == train.weight_decay == train.l1 == train.seed == 0
    assert Spec.model_validate_json(spec.model_dump_json()) == spec


def test_shapes_and_counts():
    block = layer("residual", layers=[linear(6, bias=False), RELU])
    result = inspected("iris", [linear(8), layer("batchnorm"), linear(99, enabled=False), block])
    assert [(each.inputs, each.outputs, each.parameters) for each in result.layers] == [
        (4, 8, 40),
        (8, 8, 16),
        (8, 8, 0),
        (8, 6, 48 + 48),
        (6, 3, 21),
    ]
    assert result.parameters == 173


@pytest.mark.parametrize(
    ("layers", "expected"),
    [
        ([], []),
        ([linear(8), RELU], []),
        ([linear(8), layer("layernorm")], []),
        ([linear(3), RELU], []),
        ([linear(8), OFF], [("no_activation", ("output",))]),
        (
            [linear(8), layer("dropout"), layer("batchnorm"), linear(8), RELU],
            [("no_activation", ("layers", 3))],
        ),
        ([linear(8), linear(8, enabled=False), RELU], []),
        (
            [linear(8), RELU, linear(3)],
            [("no_activation", ("output",)), ("repeated_output", ("layers", 2))],
        ),
        (
            [layer("residual", layers=[linear(8), linear(4)]), RELU],
            [("no_activation", ("layers", 0, "layers", 1))],
        ),
        (
            [linear(8), layer("residual", layers=[RELU], enabled=False)],
            [("no_activation", ("output",))],
        ),
        ([layer("residual", layers=[OFF])], [("empty_block", ("layers", 0))]),
    ],
)
def test_warnings_stand_where_the_trouble_is(layers, expected):
    assert [(each.code, each.path) for each in inspected("iris", layers).warnings] == expected


def test_momentum_that_would_be_ignored_is_pointed_out():
    assert [each.code for each in inspected(momentum=0.9).warnings] == ["momentum_unused"]
    assert inspected(momentum=0.9, optimizer="sgd").warnings == []


def test_what_counts_as_large():
    assert not inspected("digits").large
    assert inspected("mnist").large
    assert inspected({"name": "xor", "samples": 100_000}).large
    assert inspected("xor", [linear(2048), linear(2048)]).large


def test_a_block_that_ends_in_a_linear_is_not_stacked_on_the_next():
    block = layer("residual", layers=[layer("sigmoid"), linear(8)])
    assert inspect(Spec.model_validate(small(layers=[linear(8), block]))).warnings == []
