"""From the pictures that a user wants predicted to raw pixels."""

import numpy as np

from mlplab.data.drawing import read_png
from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.spec.data import Data
from mlplab.tables.rows import RawRows, read_rows, unused_note

_PNG_SIGNATURE = b"\x89PNG"


def read_picture_file(content: bytes, data: Data) -> RawRows:
    assert data.problem.picture
    if not content.startswith(_PNG_SIGNATURE):
        raise BadInputError(Message("png-needed", data=data.name))
    return RawRows(*read_png(content, data.name, data.problem.picture))


def read_picture_rows(content: bytes, data: Data) -> RawRows:
    picture = data.problem.picture
    assert picture
    rows = read_rows(content, ("pixels",))
    notes = unused_note(set().union(*rows) - {"pixels"})
    side, white = picture.side, picture.white
    pictures = np.empty((len(rows), side * side), dtype=np.float32)
    for index, row in enumerate(rows):
        try:
            pixels = np.array(row["pixels"], dtype=np.float64).reshape(side * side)
        except (TypeError, ValueError, OverflowError):
            raise BadInputError(
                Message("wrong-pixel-count", row=str(index), count=side * side, side=side)
            ) from None
        outside = pixels[~((pixels >= 0) & (pixels <= white))]
        if outside.size:
            raise BadInputError(
                Message("pixel-out-of-range", row=str(index), value=f"{outside[0]:g}", white=white)
            )
        pictures[index] = pixels
    faint = pictures.max(axis=1) <= 1
    if pictures[faint].any():
        pictures[faint] *= white
        notes.append(Message("pixels-scaled", white=white))
    return RawRows(pictures, notes)
