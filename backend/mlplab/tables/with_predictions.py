"""A file that was predicted, with the predictions added."""

from collections.abc import Iterable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from mlplab.spec.data import Data, UploadData
from mlplab.spec.problem import Label
from mlplab.spec.tables import Reading
from mlplab.tables.formulas import AMOUNT, FORMULA
from mlplab.tables.matching import match_file
from mlplab.tables.rows import PredictedRows
from mlplab.tables.spelling import unique_names
from mlplab.tables.writing import INTERVAL_NAMES, marks, reason_names, write_csv


def with_predictions(
    content: bytes, data: Data, reading: Reading, answer: PredictedRows
) -> tuple[bytes, str]:
    """Gives the new file, and the suffix that fits it."""
    match = match_file(content, data, reading)
    parser, cells = match.parser, match.written
    separator, decimal = marks(parser.reading)
    added = _added(data, answer, decimal)
    table = pl.DataFrame(
        {str(at): each for at, each in enumerate([*cells.values(), *(each for _, each in added)])}
    )
    # By column, what `write_csv` does cell by cell.
    cell = pl.all()
    as_text = cell.str.replace_all(FORMULA, "${1}'${2}")
    guarded = table.select(pl.when(cell.str.contains(AMOUNT)).then(cell).otherwise(as_text))
    body = guarded.write_csv(include_header=False, separator=separator, line_terminator="\r\n")
    header = write_csv([unique_names([*cells, *(name for name, _ in added)])], parser.reading)
    return header + body.encode(), "tsv" if separator == "\t" else "csv"


def _added(data: Data, answer: PredictedRows, decimal: str) -> list[tuple[str, pl.Series]]:
    """The new columns, each with its name."""

    def figures(values: NDArray[np.float64]) -> pl.Series:
        return pl.Series(values).cast(pl.String).str.replace(".", decimal, literal=True)

    def written(values: Iterable[Label]) -> pl.Series:
        return pl.Series(
            [str(x).replace(".", decimal) if isinstance(x, float) else str(x) for x in values]
        )

    def rounded(values: Iterable[Label]) -> pl.Series:
        """The digits of a float32 past these are noise."""
        return written(float(f"{x:.7g}") for x in values)

    name = f"predicted {data.target}" if isinstance(data, UploadData) else "predicted"
    added = [(name, (written if answer.labels else rounded)(answer.predictions))]
    if answer.labels and answer.probabilities is not None:
        chances = zip(answer.labels, np.array(answer.probabilities, float).round(6).T, strict=True)
        added += [(f"probability of {label}", figures(each)) for label, each in chances]
    if answer.intervals is not None:
        added += zip(INTERVAL_NAMES, map(rounded, answer.intervals.T.tolist()), strict=True)
    if why := answer.reasons:
        parts = map(rounded, [why.baselines.tolist(), *why.shares.T.tolist()])
        added += zip(reason_names(why.columns), parts, strict=True)
    return added
