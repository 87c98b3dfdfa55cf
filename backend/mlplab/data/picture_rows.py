"""From the pictures that a user wants predicted to raw pixels."""

import numpy as np

from mlplab.data.drawing import read_png
from mlplab.errors import BadInputError
from mlplab.spec.data import Data
from mlplab.tables.rows import RawRows, read_rows, unused_note

_PNG_SIGNATURE = b"\x89PNG"


def read_picture_file(content: bytes, data: Data) -> RawRows:
    assert data.problem.picture
    if not content.startswith(_PNG_SIGNATURE):
        raise BadInputError(f"file: {data.name} predicts from pictures. Send a PNG.")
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
                f"rows[{index}].pixels: give {side * side} numbers, {side} rows of {side}."
            ) from None
        outside = pixels[~((pixels >= 0) & (pixels <= white))]
        if outside.size:
            raise BadInputError(
                f"rows[{index}].pixels: {outside[0]:g} is out of range. "
                f"Give pixels from 0 (the background) to {white}, or from 0 to 1."
            )
        pictures[index] = pixels
    faint = pictures.max(axis=1) <= 1
    if pictures[faint].any():
        pictures[faint] *= white
        notes.append(f"Pixels from 0 to 1 were scaled to 0 to {white}.")
    return RawRows(pictures, notes)
