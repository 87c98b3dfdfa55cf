"""Which pixels an answer depends on, and how small a change fools the network."""

from pydantic import Field

from mlplab.schemas.example import ExampleAnswer, ExampleQuestion
from mlplab.spec.base import Answer
from mlplab.spec.problem import Label


class SaliencyQuestion(ExampleQuestion):
    nudge: float | None = Field(None, ge=0, le=1)
    """The size of a nudge whose picture is wanted."""


class Nudge(Answer):
    """Each pixel less `size` · white · the sign of its gradient, kept from 0 to white."""

    size: float
    probabilities: list[float]
    prediction: Label


class NudgedPicture(Nudge):
    pixels: list[float]


class Saliency(ExampleAnswer):
    pixels: list[float]
    """Row by row, from 0 to the problem's `picture.white`."""
    gradient: list[float]
    """Of the prediction's log-odds by each pixel: positive where a brighter one speaks for it."""
    ladder: list[Nudge]
    """The sizes from 0 to 1, in hundredths."""
    fooling: NudgedPicture | None
    """The least nudge that changes the prediction, to a ten-thousandth, if there is one."""
    nudged: NudgedPicture | None
    """The one that was asked for."""
