from mlplab.engine.slicing import complete
from mlplab.engine.trainer import Trainer
from mlplab.spec.experiment import Spec


def trainer_for(spec, datasets, **options):
    spec = Spec.model_validate(spec)
    return Trainer(spec, datasets.get(spec.data), **options)


def trained(spec, datasets):
    """The trainer, its curve and its test score."""
    trainer = trainer_for(spec, datasets)
    curve = trainer.advance()
    return trainer, curve, complete(trainer.conclude())
