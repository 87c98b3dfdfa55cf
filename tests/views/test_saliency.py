"""The gradient by the pixels and the nudges along it, against PyTorch written out by hand."""

import pytest
import torch

from mlplab.engine.slicing import complete
from mlplab.schemas.saliency import SaliencyQuestion
from mlplab.views.saliency import saliency
from mlplab.views.subject import Subject
from tests.support.specs import layer, linear, small
from tests.support.training import trainer_for


def ask(trainer, datasets, **question):
    subject = Subject(trainer.timeline, trainer.epoch, datasets, trainer)
    return complete(saliency(subject, SaliencyQuestion(split="val", index=3, **question)))


@pytest.mark.parametrize(
    ("data", "white"), [("digits", 16), ({"name": "mnist", "shuffle_pixels": True}, 255)]
)
def test_the_gradient_and_the_nudges(data, white, datasets):
    layers = [linear(16), layer("batchnorm"), layer("relu"), layer("dropout")]
    trainer = trainer_for(small(data, layers, epochs=2, batch_size=64), datasets)
    trainer.advance()
    answer, model = ask(trainer, datasets, nudge=0.123), trainer.model.eval()

    pixels = trainer.data.raw[trainer.data.val[3:4]].float().requires_grad_()
    chance = model.network(model.prepare(pixels)).double().softmax(dim=1).max()
    (chance / (1 - chance)).log().backward()
    assert answer.pixels == pixels[0].tolist()
    torch.testing.assert_close(torch.tensor(answer.gradient), pixels.grad[0], atol=1e-6, rtol=1e-3)

    def nudged(size):
        return (pixels.detach() - size * white * pixels.grad.sign()).clamp(0, white)

    assert [each.size for each in answer.ladder] == [rung / 100 for rung in range(101)]
    for each in (*answer.ladder, answer.nudged, answer.fooling):
        expected = model.answer_at_once(nudged(each.size))[0]
        assert each.probabilities == pytest.approx(expected.tolist(), abs=1e-4)
    assert answer.nudged.pixels == pytest.approx(nudged(0.123)[0].tolist(), abs=1e-4)
    least = answer.fooling
    assert least.pixels == pytest.approx(nudged(least.size)[0].tolist(), abs=1e-4)
    assert least.prediction != answer.prediction
    for size in torch.linspace(0, least.size - 1e-4, 20):
        assert model.answer_at_once(nudged(size)).argmax() == answer.prediction


def test_a_sure_network_still_has_a_gradient_and_may_never_be_fooled(datasets):
    weight = [[0.5] * 64, *[[0] * 64] * 9]
    sure = small("digits", []) | {"weights": {"0.weight": weight, "0.bias": [200] + [0] * 9}}
    answer = ask(trainer_for(sure, datasets, eager=True), datasets)
    assert (answer.probabilities[0], answer.fooling, answer.nudged) == (1, None, None)
    assert answer.gradient == pytest.approx([0.5 / 16] * 64)
