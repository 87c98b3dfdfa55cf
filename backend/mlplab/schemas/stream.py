"""What a run's socket sends."""

from typing import Literal, TypeAlias

from mlplab.schemas.results import BatchScores, Point
from mlplab.schemas.run import Run
from mlplab.spec.base import Answer


class Progress(Answer):
    """How far the first start, a download or the training has come."""

    type: Literal["progress"] = "progress"
    stage: Literal["compiling", "download", "waiting", "redoing", "training"]
    """`waiting`: another run of the same spec is training, and this one will get its result.

    `redoing`: a run whose weights were lost is on its way back to its last stored epoch.
    """
    fraction: float | None
    """From 0 to 1. Null for a run without an end."""
    seconds_left: float | None = None
    glimpse: BatchScores | None = None
    """Where an epoch takes long."""


class Metrics(Answer):
    type: Literal["metrics"] = "metrics"
    points: list[Point]


class StatusChange(Answer):
    type: Literal["status"] = "status"
    run: Run


StreamMessage: TypeAlias = Metrics | StatusChange | Progress
