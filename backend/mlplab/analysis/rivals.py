"""How SGD, momentum and Adam are set to train, when their paths are laid over each other."""

import math

from mlplab.analysis.cures import usual_rate
from mlplab.schemas.landscape import LANDSCAPE_ROWS, RivalName
from mlplab.spec.experiment import Spec
from mlplab.spec.training import Training

_MOST_EPOCHS = 500
_MOST_STEPS = 10_000
_MOST_PRODUCTS = 4_000_000_000
_SGD_RATE = 0.03
"""Also momentum's, so that the two differ in nothing else. It lies between their usual rates."""


def rivals_of(spec: Spec) -> dict[RivalName, Spec]:
    """With its seed, batches and loss. No schedule, penalty or clipping blurs the comparison."""
    all_rows = spec.data.problem.training_rows
    rows = min(LANDSCAPE_ROWS, all_rows)
    steps = math.ceil(rows / spec.batch_rows)
    epochs = min(
        (spec.train.epochs or _MOST_EPOCHS) * (all_rows // rows),  # About the run's own steps.
        _MOST_EPOCHS,
        _MOST_STEPS // steps,
        # Updating the weights costs about as much as sixteen rows do.
        max(1, _MOST_PRODUCTS // ((rows + 16 * steps) * spec.parameters)),
    )
    shared = spec.train.model_dump(include={"seed", "batch_size", "loss", "label_smoothing"})

    def trained_with(**own: object) -> Spec:
        train = Training.model_validate({**shared, "epochs": epochs, **own})
        return spec.model_copy(update={"train": train})

    return {
        "sgd": trained_with(optimizer="sgd", lr=_SGD_RATE),
        "momentum": trained_with(optimizer="sgd", lr=_SGD_RATE, momentum=0.9),
        "adam": trained_with(optimizer="adam", lr=usual_rate(trained_with(optimizer="adam"))),
    }
