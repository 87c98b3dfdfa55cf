"""A spec that suits the data. For a table it follows from the size and the task alone."""

from mlplab.content.starters import STARTERS
from mlplab.spec.data import Data, UploadData
from mlplab.spec.experiment import Spec
from mlplab.spec.shorthand import Document, experiment, hidden_layers

_SMALL_ROWS = 1500
_ROWS_FOR_SMALL_SHARES = 4000
_LARGE_ROWS = 200_000
_MOST_ROWS_SEEN = 5_000_000
_MOST_EMBEDDED = 128


def suggest(data: Data) -> Spec:
    if isinstance(data, UploadData):
        return _for_table(data)
    starter = next(spec for spec in STARTERS if spec.data.name == data.name)
    return Spec.model_validate({**starter.model_dump(), "data": data})


def _for_table(data: UploadData) -> Spec:
    """After RealMLP (Holzmüller et al., 2024) and TabM (Gorishniy et al., 2025)."""
    given = data.model_dump(exclude_unset=True, exclude={"version"})
    if data.usable_rows >= _ROWS_FOR_SMALL_SHARES:
        given = {"val_fraction": 0.1, "test_fraction": 0.1, **given}
    data = UploadData.model_validate(given, context=data.tables)
    problem = data.problem
    rows, is_classification = problem.training_rows, problem.labels is not None
    train: Document = {"optimizer": "adamw", "lr": 0.01, "schedule": "cosine"}
    if rows < _SMALL_ROWS:
        dropped = 0.3 if is_classification else 0.1
        sigma, hidden = 0.1, hidden_layers([64, 64], "relu", {"type": "dropout", "p": dropped})
        if not is_classification:
            # Dropout draws the highest and lowest values in. A path around it lets them out again.
            hidden = [{"type": "residual", "layers": hidden}]
        # A tiny table still needs some hundreds of steps.
        train |= {"batch_size": 64, "epochs": min(300, max(50, 25_000 // rows)), "weight_decay": 1}
    else:
        dropout: list[Document] = [{"type": "dropout", "p": 0.1}] if is_classification else []
        sigma, hidden = 2, hidden_layers([256] * 3, "batchnorm", "relu", *dropout)
        train |= {
            "batch_size": 256 if rows < _LARGE_ROWS else 1024,
            "epochs": min(60, max(4, _MOST_ROWS_SEEN // rows)),
            "weight_decay": 0.2,
            # The loss turns up early, from overconfidence, while the accuracy is still rising.
            "monitor": "accuracy" if is_classification else "loss",
        }
    embedding = {"type": "periodic", "sigma": sigma, "columns": problem.numbers}
    layers = [embedding, *hidden] if 0 < (problem.numbers or 0) <= _MOST_EMBEDDED else hidden
    # The schedule runs to its end, and the best epoch's weights are kept.
    return experiment(data, layers, **train, patience=train["epochs"])
