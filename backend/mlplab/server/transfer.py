"""Networks in, and models out."""

import codecs
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

from fastapi import Request, Response

from mlplab.errors import WrongStateError
from mlplab.exporters.model_code import model_code
from mlplab.exporters.train_code import train_code
from mlplab.importers.importing import import_text
from mlplab.messages import Message
from mlplab.scheduler.lab import Lab, no_model
from mlplab.schemas.imported import Imported
from mlplab.schemas.results import ExportFormat, Point, export_name
from mlplab.server.ownership import require_own_tables
from mlplab.server.routing import KEEPS_THE_RUN, Scratch, TheLab, api_router, attachment
from mlplab.spec.base import Answer, Strict
from mlplab.spec.data import Data
from mlplab.spec.experiment import Spec
from mlplab.store.curve import spread
from mlplab.tables.writing import write_csv
from mlplab.workers import tasks
from mlplab.workers.payload import Payload

router = api_router("exchange")

_EPOCHS_FOR_AN_ENDLESS_SPEC = 200
_POINTS_FOR_TENSORBOARD = 20_000


class Pasted(Strict):
    text: str
    data: Data | None = None
    """Replaces any data that the text names."""


class Code(Answer):
    model: str
    train: str


@router.post("/import")
async def import_network(pasted: Pasted, request: Request, lab: TheLab) -> Imported:
    """Takes PyTorch text, a TensorFlow Playground link or a spec. Nothing is executed."""
    return import_text(
        pasted.text, pasted.data, lab.home.tables, partial(require_own_tables, request)
    )


@router.post("/code")
async def write_code(spec: Spec) -> Code:
    """The `model.py` and `train.py` that an export of this spec would have."""
    epochs = spec.train.epochs or _EPOCHS_FOR_AN_ENDLESS_SPEC
    return Code(model=model_code(spec), train=train_code(spec, epochs))


@router.get(
    "/runs/{run_id}/export/{format}",
    dependencies=KEEPS_THE_RUN,
    response_class=Response,
    responses={200: {"content": {"application/zip": {}, "text/csv": {}}}},
)
async def export_run(
    run_id: str, format: ExportFormat, lab: TheLab, scratch: Scratch, rows: bool = False
) -> Response:
    """A zip, or for `csv` the metrics.

    An uploaded table's rows are in the `pytorch` zip only with `rows=true`.
    """
    name = export_name(run_id, format)
    if format == "csv":
        return attachment(name, _as_csv(lab.events.curve(lab.get(run_id))))
    return attachment(name, await _zip(lab, run_id, format, rows, scratch))


async def _as_csv(curve: AsyncIterator[list[Point]]) -> AsyncIterator[bytes]:
    yield write_csv([Point.__annotations__]).removeprefix(codecs.BOM_UTF8)
    async for part in curve:
        yield write_csv(point.values() for point in part).removeprefix(codecs.BOM_UTF8)


async def _zip(lab: Lab, run_id: str, format: ExportFormat, with_rows: bool, to: Path) -> Payload:
    """`with_rows` asks for an uploaded table's rows. A built-in set's are no secret."""
    run, files, helpers = lab.get(run_id), lab.home.model_files(run_id), lab.helpers
    if not run.has_ended:
        raise WrongStateError(Message("exported-once-ended"))
    if run.weights_epoch is None or (run.status == "diverged" and format != "tensorboard"):
        raise no_model(run)
    if format == "onnx":
        return await helpers.run(run.user, tasks.export_onnx, to, run, files.weights)
    if format == "pytorch":
        if with_rows:
            lab.uploads.require_rows(run.spec.data)
        return await helpers.run(
            run.user, tasks.export_pytorch, to, run, files.weights, lab.image_root, with_rows
        )
    await lab.restore_snapshots(run_id)
    points = lab.events.points(run, spread(run.epoch, min(run.epoch + 2, _POINTS_FOR_TENSORBOARD)))
    return await helpers.run(run.user, tasks.export_tensorboard, to, run, files, points)
