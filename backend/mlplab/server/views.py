"""Looking inside a run's network. Nothing here is computed unless it is asked for."""

from typing import Annotated

from fastapi import Query
from pydantic import Base64Bytes, Field

from mlplab.schemas.scene import Gallery, GalleryQuestion, HealthHistory, Question, Scene, Trace
from mlplab.server.routing import KEEPS_THE_RUN, TheLab, api_router
from mlplab.spec.base import Strict
from mlplab.workers import calls

router = api_router("views")


class Drawing(Strict):
    png: Base64Bytes
    epoch: int | None = Field(None, ge=0)


@router.get("/runs/{run_id}/view")
async def view_run(run_id: str, question: Annotated[Question, Query()], lab: TheLab) -> Scene:
    """The units, the weights and the result, now or at an earlier epoch."""
    lab.uploads.require_rows(lab.get(run_id).spec.data)
    if question.epoch:
        await lab.restore_snapshots(run_id)
    return await lab.consult(run_id, calls.draw, question)


@router.get("/runs/{run_id}/units")
async def view_units(
    run_id: str, question: Annotated[GalleryQuestion, Query()], lab: TheLab
) -> Gallery:
    """All the units of one layer, where `view` shows only the most telling."""
    lab.uploads.require_rows(lab.get(run_id).spec.data)
    if question.epoch:
        await lab.restore_snapshots(run_id)
    return await lab.consult(run_id, calls.draw_gallery, question)


@router.get("/runs/{run_id}/health")
async def examine_run(
    run_id: str, lab: TheLab, after: Annotated[int, Query(ge=-1)] = -1
) -> HealthHistory:
    """Each layer's gradient, idle units and histograms: now, and in each snapshot past `after`."""
    lab.uploads.require_rows(lab.get(run_id).spec.data)
    if after < lab.get(run_id).epoch:
        await lab.restore_snapshots(run_id)
    return await lab.consult(run_id, calls.examine, after)


@router.post("/runs/{run_id}/trace", dependencies=KEEPS_THE_RUN)
async def trace_drawing(run_id: str, drawing: Drawing, lab: TheLab) -> Trace:
    """What a drawn picture stirs in each layer."""
    return await lab.consult(run_id, calls.trace, drawing.epoch, drawing.png)
