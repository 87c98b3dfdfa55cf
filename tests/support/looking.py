from mlplab.spec.experiment import Spec
from mlplab.views.subject import Subject
from tests.support import by_hand
from tests.support.training import trainer_for


def subject_of(spec, datasets, epochs=None):
    trainer = trainer_for(spec, datasets)
    if epochs != 0:
        trainer.advance(until_epoch=epochs)
    return Subject(trainer.timeline, trainer.epoch, datasets)


def hand_trained(spec, datasets, epochs=None):
    """The same experiment in plain PyTorch, ready for use, with its data."""
    data = Spec.model_validate(spec).data
    model, rows = by_hand.model_of(spec, data.problem), datasets.get(data)
    if epochs != 0:
        settings = {**spec["train"], "epochs": epochs or spec["train"]["epochs"]}
        by_hand.train(model, settings, rows, data.problem.task)
    return model.eval(), rows
