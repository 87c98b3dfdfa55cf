"""Weights changed by hand and silenced units, against the same done to a network in PyTorch."""

import copy
from base64 import b64decode

import numpy as np
import pytest
import torch
from pydantic import ValidationError
from torch.nn import functional

from mlplab.engine.slicing import complete
from mlplab.errors import BadInputError
from mlplab.schemas.alterations import WeightsQuestion
from mlplab.schemas.backprop import BackpropQuestion
from mlplab.schemas.scene import AlteredQuestion, Question
from mlplab.views.backprop import backprop
from mlplab.views.probing import plane
from mlplab.views.subject import Subject
from tests.support.specs import layer, linear, small
from tests.support.training import trainer_for

LAYERS = [linear(4), layer("batchnorm"), layer("tanh"), layer("residual", layers=[linear(4)])]
CHANGES = [
    {"tensor": "3.body.0.weight", "index": [2, 1], "value": -3},
    {"tensor": "1.bias", "index": [0], "value": 0.5},
]


def trained(spec, datasets):
    trainer = trainer_for(spec, datasets)
    trainer.advance()
    return Subject(trainer.timeline, trainer.epoch, datasets), trainer


def changed(network):
    network = copy.deepcopy(network).eval()
    network[3].body[0].weight.data[2, 1], network[1].bias.data[0] = -3, 0.5
    return network


def test_the_picture_and_scores_are_of_an_altered_copy(datasets):
    subject, trainer = trained(small(layers=LAYERS), datasets)
    before, data = complete(subject.scene(Question())), trainer.data
    question = AlteredQuestion(changes=CHANGES, silenced=[{"layer": "2", "unit": 3}])
    scene = complete(subject.scene(question))
    network = changed(trainer.model.network).requires_grad_(False)

    def logits(inputs):
        return network[3:](network[:3](inputs) * torch.tensor([1, 1, 1, 0]))

    shades = np.frombuffer(b64decode(scene.result.cells), np.uint8) / 255
    assert shades == pytest.approx(logits(plane(64)).sigmoid().flatten().numpy(), abs=0.003)
    outputs, targets = logits(data.inputs(data.val)), data.targets[data.val]
    loss = functional.binary_cross_entropy_with_logits(outputs, targets)
    assert scene.effect.after.loss == pytest.approx(loss.item(), rel=1e-5)
    assert scene.effect.after.accuracy == pytest.approx(((outputs > 0) == targets).float().mean())
    assert scene.effect.before.loss != scene.effect.after.loss
    assert complete(subject.scene(Question())).layers == before.layers


def test_an_example_goes_through_the_changed_weights(datasets):
    subject, trainer = trained(small(layers=LAYERS), datasets)
    question = BackpropQuestion(split="val", index=0, changes=CHANGES)
    answer, _ = complete(backprop(subject, question))
    expected = changed(trainer.model.network)(trainer.data.inputs(trainer.data.val[:1]))
    assert answer.output == pytest.approx(expected[0].tolist(), rel=1e-5)


def test_listed_weights_start_another_run_exactly_there(datasets):
    subject, trainer = trained(small(layers=LAYERS), datasets)
    weights = complete(subject.weights(WeightsQuestion())).weights
    again = trainer_for(small(layers=LAYERS) | {"weights": weights}, datasets).model.network
    assert torch.equal(again.eval()(plane(8)), trainer.model.network.eval()(plane(8)))
    with pytest.raises(ValidationError, match="variance"):
        trainer_for(small(layers=LAYERS) | {"weights": {"1.running_var": [-1] * 4}}, datasets)


def test_a_large_network_is_listed_in_parts(datasets):
    subject, trainer = trained(small(layers=[linear(120), linear(100)], epochs=1), datasets)
    with pytest.raises(BadInputError, match="at most 10,000"):
        complete(subject.weights(WeightsQuestion()))
    part = complete(subject.weights(WeightsQuestion(tensor="1.weight", row=90, column=32))).weights
    assert torch.equal(torch.tensor(part["1.weight"]), trainer.model.network[1].weight[90:, 32:64])


@pytest.mark.parametrize(
    ("question", "why"),
    [
        ({"changes": [{"tensor": "0.wieght", "index": [0, 0], "value": 1}]}, "0.weight"),
        ({"changes": [{"tensor": "0.weight", "index": [0], "value": 1}]}, "has no number"),
        ({"changes": [{"tensor": "0.weight", "index": [0, -1], "value": 1}]}, "has no number"),
        ({"silenced": [{"layer": "0", "unit": 8}]}, "no such units"),
        ({"silenced": [{"layer": "7", "unit": 0}]}, "no such units"),
    ],
)
def test_what_is_not_in_the_network_cannot_be_altered(question, why, datasets):
    subject, _ = trained(small(epochs=1), datasets)
    with pytest.raises(BadInputError, match=why):
        complete(subject.scene(AlteredQuestion(**question)))
