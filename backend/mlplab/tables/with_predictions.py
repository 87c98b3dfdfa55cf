"""A file that was predicted, with the predictions added."""

import numpy as np
import polars as pl

from mlplab.spec.data import Data, UploadData
from mlplab.spec.tables import Reading
from mlplab.tables.formulas import AMOUNT, FORMULA
from mlplab.tables.matching import match_file
from mlplab.tables.rows import PredictedRows
from mlplab.tables.spelling import unique_names
from mlplab.tables.writing import marks, write_csv


def with_predictions(
    content: bytes, data: Data, reading: Reading, answer: PredictedRows
) -> tuple[bytes, str]:
    """Gives the new file, and the suffix that fits it."""
    match = match_file(content, data, reading)
    parser, cells = match.parser, match.written
    added = [f"predicted {data.target}" if isinstance(data, UploadData) else "predicted"]
    added += [f"probability of {label}" for label in answer.labels or ()]
    # The digits of a float32 past these are noise.
    chosen = (
        answer.predictions if answer.labels else [float(f"{x:.7g}") for x in answer.predictions]
    )
    separator, decimal = marks(parser.reading)
    chances = (
        () if answer.probabilities is None else np.array(answer.probabilities, float).round(6).T
    )
    labels = pl.Series(
        [
            str(each).replace(".", decimal) if isinstance(each, float) else str(each)
            for each in chosen
        ]
    )
    figures = [
        pl.Series(each).cast(pl.String).str.replace(".", decimal, literal=True) for each in chances
    ]
    table = pl.DataFrame(
        {str(at): each for at, each in enumerate([*cells.values(), labels, *figures])}
    )
    # By column, what `write_csv` does cell by cell.
    cell = pl.all()
    as_text = cell.str.replace_all(FORMULA, "${1}'${2}")
    guarded = table.select(pl.when(cell.str.contains(AMOUNT)).then(cell).otherwise(as_text))
    body = guarded.write_csv(include_header=False, separator=separator, line_terminator="\r\n")
    header = write_csv([unique_names([*cells, *added])], parser.reading)
    return header + body.encode(), "tsv" if separator == "\t" else "csv"
