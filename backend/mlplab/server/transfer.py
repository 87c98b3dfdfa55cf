"""Networks in, and models out."""

import codecs
from collections.abc import AsyncIterator
from functools import partial

from fastapi import Request, Response

from mlplab.exporters.model_code import model_code
from mlplab.exporters.train_code import train_code
from mlplab.importers.importing import import_text
from mlplab.scheduler import models
from mlplab.schemas.imported import Imported
from mlplab.schemas.results import ExportFormat, Point, export_name
from mlplab.server.ownership import require_own_tables
from mlplab.server.routing import KEEPS_THE_RUN, Scratch, TheLab, api_router, attachment
from mlplab.spec.base import Answer, Strict
from mlplab.spec.data import Data
from mlplab.spec.experiment import Spec
from mlplab.tables.writing import write_csv

router = api_router("exchange")

_EPOCHS_FOR_AN_ENDLESS_SPEC = 200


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
        return attachment(name, _as_csv(lab.events.curve(lab.get(run_id), 0, thin=False)))
    return attachment(name, await models.export(lab, run_id, format, rows, scratch))


async def _as_csv(curve: AsyncIterator[list[Point]]) -> AsyncIterator[bytes]:
    yield write_csv([Point.__annotations__]).removeprefix(codecs.BOM_UTF8)
    async for part in curve:
        yield write_csv(point.values() for point in part).removeprefix(codecs.BOM_UTF8)
