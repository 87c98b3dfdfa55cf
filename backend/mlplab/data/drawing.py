"""Makes any PNG look like the pictures that a network was trained on."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.spec.data_sets import DATA_SETS
from mlplab.spec.problem import Picture

_MOST_PIXELS = 25_000_000
_INK_THRESHOLD = 0.1


def read_png(
    content: bytes, name: str, picture: Picture
) -> tuple[NDArray[np.float32], list[Message]]:
    """One row of pixels: light on black, cropped, scaled and centred."""
    ink = _ink(_decode(content))
    side, box = picture.side, DATA_SETS[name].box
    if ink.shape == (side, side) and not box:
        return (ink * picture.white).reshape(1, -1), []

    rows, columns = np.nonzero(ink > _INK_THRESHOLD)
    cropped = ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    shrink = (box or side) / max(cropped.shape)
    height, width = (max(1, round(length * shrink)) for length in cropped.shape)
    scaled = np.array(Image.fromarray(cropped).resize((width, height), Image.Resampling.BILINEAR))
    scaled /= scaled.max()

    top, left = (side - height) // 2, (side - width) // 2
    if box:
        top, left = (_offset(scaled.sum(axis=axis), side) for axis in (1, 0))
    canvas = np.zeros((side, side), dtype=np.float32)
    canvas[top : top + height, left : left + width] = scaled * picture.white
    return canvas.reshape(1, -1), [Message("picture-fitted", side=side)]


def _decode(content: bytes) -> NDArray[np.float32]:
    try:
        image = Image.open(io.BytesIO(content), formats=["PNG"])
        if image.width * image.height > _MOST_PIXELS:
            raise Image.DecompressionBombError
        if not image.has_transparency_data:
            return np.array(image.convert("F"))
        grey, alpha = np.moveaxis(np.array(image.convert("RGBA").convert("LA"), np.float32), 2, 0)
    except Image.DecompressionBombError:
        raise BadInputError(Message("png-too-large", most=_MOST_PIXELS)) from None
    except (OSError, SyntaxError, ValueError):
        raise BadInputError(Message("png-damaged")) from None
    # On a clear background, whatever is opaque is the drawing.
    return np.asarray(alpha if _background(alpha) == 0 else grey)


def _background(grey: NDArray[np.float32]) -> float:
    """Judged by the corners, since a garment can fill most of an edge."""
    return float(np.median(grey[[0, 0, -1, -1], [0, -1, 0, -1]]))


def _ink(grey: NDArray[np.float32]) -> NDArray[np.float32]:
    """How far each pixel is from the background, from 0 to 1."""
    ink: NDArray[np.float32] = np.abs(grey - _background(grey))
    if not ink.any():
        raise BadInputError(Message("picture-blank"))
    ink /= ink.max()
    return ink


def _offset(mass: NDArray[np.float32], side: int) -> int:
    """Where a strip must start for its centre of mass to lie in the middle, as far as it fits."""
    centre = np.average(np.arange(len(mass)), weights=mass)
    return int(np.clip(round(side / 2 - centre), 0, side - len(mass)))
