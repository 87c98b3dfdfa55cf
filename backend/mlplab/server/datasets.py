"""The data sets."""

from datetime import datetime

import numpy as np

from mlplab.analysis.inspection import task_warnings
from mlplab.analysis.suggestion import suggest
from mlplab.content.starters import STARTERS
from mlplab.data.generated import Sample, generate
from mlplab.schemas.damaged import Damaged
from mlplab.schemas.inspection import Suggestion
from mlplab.server.ownership import Member
from mlplab.server.routing import TheLab, api_router
from mlplab.spec.base import Answer, Strict
from mlplab.spec.data import Data, DrawnData, ImageData, PointData
from mlplab.spec.experiment import Spec
from mlplab.spec.problem import Label, Problem
from mlplab.spec.tasks import TaskName

router = api_router("datasets")

_MOST_POINTS_SHOWN = 1000


class DatasetInfo(Answer):
    name: str
    task: TaskName
    problem: Problem
    available: bool
    """False for an image set that has yet to be downloaded."""
    spec: Spec
    """A network and settings that suit it."""


class UploadInfo(Answer):
    id: str
    name: str
    """The id again, as a spec's `data.name` takes it."""
    file: str
    sheet: str | None
    rows: int
    created: datetime


class DataQuery(Strict):
    data: Data


class Cloud(Answer):
    inputs: list[list[float]]
    targets: list[float]
    """A class is its label."""
    rows: list[int]
    """Each point's number in its split. Those of training points are what a batch names."""


class Points(Answer):
    train: Cloud
    val: Cloud
    test: Cloud
    """Empty unless the points are painted. Other sets draw their test points apart."""
    labels: tuple[Label, ...] | None
    """The classes, in the order of the outputs."""


@router.get("/datasets")
async def list_datasets(lab: TheLab, member: Member) -> list[DatasetInfo | UploadInfo | Damaged]:
    """The built-in sets, then the uploaded ones, the newest first."""
    uploaded = [
        table
        if isinstance(table, Damaged)
        else UploadInfo(
            id=table.id,
            name=table.id,
            file=table.file,
            sheet=table.reading.sheet,
            rows=table.rows,
            created=table.created,
        )
        for table in lab.uploads.all(member)
    ]
    built_in = [
        DatasetInfo(
            name=spec.data.name,
            task=spec.data.problem.task,
            problem=spec.data.problem,
            available=not isinstance(spec.data, ImageData) or lab.downloads.has(spec.data.name),
            spec=spec,
        )
        for spec in STARTERS
    ]
    return [*built_in, *uploaded]


@router.post("/suggest")
async def suggest_spec(query: DataQuery) -> Suggestion | Spec:
    """A network and settings that suit the data, as a spec, with `warnings` if it guessed."""
    spec = suggest(query.data)
    guesses = list(task_warnings(spec.data))
    return Suggestion(**dict(spec), warnings=guesses) if guesses else spec


@router.post("/datasets/points")
def dataset_points(query: DataQuery) -> Points | None:
    """Up to 1,000 points of each split to draw, or all that were painted.

    Null unless the set has one or two inputs.
    """
    if not isinstance(data := query.data, PointData):
        return None
    labels, (train, val, test) = data.problem.labels, generate(data)
    is_painted = isinstance(data, DrawnData)
    most = None if is_painted else _MOST_POINTS_SHOWN
    return Points(
        train=_cloud(train, labels, most),
        val=_cloud(val, labels, most),
        test=_cloud(test, labels, None if is_painted else 0),
        labels=labels,
    )


def _cloud(sample: Sample, labels: tuple[Label, ...] | None, most: int | None) -> Cloud:
    inputs, targets = sample
    targets = np.array(labels)[targets] if labels else targets
    shown = np.random.default_rng(0).permutation(len(targets))[:most]
    return Cloud(
        inputs=inputs[shown].round(4).tolist(),
        targets=targets[shown].round(4).tolist(),
        rows=shown.tolist(),
    )
