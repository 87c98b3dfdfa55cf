"""Which values to predict from lie outside the range that a model was trained on."""

from datetime import datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from mlplab.messages import Message
from mlplab.spec.data import Data
from mlplab.spec.reading import show, show_all
from mlplab.spec.tables import Spread
from mlplab.tables.matching import trained_columns

_MOST_NOTES = 10


def range_notes(values: NDArray[np.float64], data: Data) -> list[Message]:
    """`values` is `[rows, columns]`. The columns that stray the farthest come first."""
    trained, strays = trained_columns(data), []
    for source, column in zip(data.problem.sources, values.T, strict=False):
        spread = trained[source.name].spread_as(source.kind)
        if source.kind == "category" or not spread:
            continue
        beyond = np.fmax(np.fmax(spread.low - column, column - spread.high), 0)
        if beyond.any():
            note = Message(
                "out-of-range",
                column=show(source.name),
                low=as_text(spread.low, spread),
                high=as_text(spread.high, spread),
                count=int(np.count_nonzero(beyond)),
                value=as_text(column[beyond.argmax()], spread),
            )
            strays.append((beyond.max() / (spread.high - spread.low or 1), source.name, note))
    strays.sort(key=lambda each: -each[0])
    notes = [note for *_, note in strays[:_MOST_NOTES]]
    if others := [name for _, name, _ in strays[_MOST_NOTES:]]:
        notes.append(Message("more-out-of-range", columns=show_all(others, 20)))
    return notes


def as_text(value: float, spread: Spread) -> str:
    """A value of the column that has this spread, in a form that can be read in one way only."""
    if spread.kind == "number":
        return f"{value:.15g}"
    moment = datetime(1970, 1, 1) + timedelta(seconds=round(value * 86400))
    if min(value, spread.low) >= 0 and max(value, spread.high) < 1:
        return str(moment.time())
    return str(moment).removesuffix(" 00:00:00")
