"""Looking inside a run's network. Nothing here is computed unless it is asked for."""

from typing import Annotated

from fastapi import Query

from mlplab.scheduler.lab import Lab
from mlplab.schemas.alterations import WeightsQuestion, WeightValues
from mlplab.schemas.scene import (
    AlteredQuestion,
    Drawing,
    Gallery,
    GalleryQuestion,
    HealthHistory,
    Question,
    Scene,
    Trace,
)
from mlplab.server.routing import KEEPS_THE_RUN, TheLab, api_router
from mlplab.workers import calls

router = api_router("views")


@router.get("/runs/{run_id}/view")
async def view_run(run_id: str, question: Annotated[Question, Query()], lab: TheLab) -> Scene:
    """The units, the weights and the result, now or at an earlier epoch."""
    await _make_ready(lab, run_id, question.epoch)
    return await lab.consult(run_id, calls.draw, question)


@router.post("/runs/{run_id}/view")
async def view_altered(run_id: str, question: AlteredQuestion, lab: TheLab) -> Scene:
    """The same with some weights changed or some units silenced. The run stays as it is."""
    return await view_run(run_id, question, lab)


@router.get("/runs/{run_id}/units")
async def view_units(
    run_id: str, question: Annotated[GalleryQuestion, Query()], lab: TheLab
) -> Gallery:
    """All the units of one layer, where `view` shows only the most telling."""
    await _make_ready(lab, run_id, question.epoch)
    return await lab.consult(run_id, calls.draw_gallery, question)


@router.get("/runs/{run_id}/weights")
async def list_weights(
    run_id: str, question: Annotated[WeightsQuestion, Query()], lab: TheLab
) -> WeightValues:
    """The values of all the tensors, or of a part of one."""
    if question.epoch is not None:
        await _make_ready(lab, run_id, question.epoch)
    return await lab.consult(run_id, calls.list_weights, question)


async def _make_ready(lab: Lab, run_id: str, epoch: int | None) -> None:
    lab.uploads.require_rows(lab.get(run_id).spec.data)
    if epoch:
        await lab.restore_snapshots(run_id)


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
    return await lab.consult(run_id, calls.trace, drawing)
