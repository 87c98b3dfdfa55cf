"""A file that was predicted, with the predictions added."""

from mlplab.spec.data import Data, UploadData
from mlplab.spec.results import Prediction
from mlplab.spec.tables import Reading
from mlplab.tables.layout import unique_names
from mlplab.tables.to_predict import parse_file
from mlplab.tables.writing import write_csv


def with_predictions(content: bytes, data: Data, reading: Reading, answer: Prediction) -> bytes:
    parser = parse_file(content, data, reading)
    cells = parser.body.cells
    added = [f"predicted {data.target}" if isinstance(data, UploadData) else "predicted"]
    added += [f"probability of {label}" for label in answer.labels or ()]
    # The digits of a float32 past these are noise.
    chosen = (
        answer.predictions if answer.labels else [float(f"{x:.7g}") for x in answer.predictions]
    )
    chances = answer.probabilities or [[]] * len(chosen)
    rows = (
        (*row, prediction, *(round(chance, 6) for chance in each))
        for row, prediction, each in zip(
            zip(*cells.values(), strict=True), chosen, chances, strict=True
        )
    )
    return write_csv([unique_names([*cells, *added]), *rows], parser.reading)
