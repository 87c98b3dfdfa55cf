"""Looking inside a run's network. Nothing here is computed unless it is asked for."""

from typing import Annotated

from fastapi import Query
from pydantic import Base64Bytes, Field

from mlplab.schemas.scene import HealthHistory, Question, Scene, Trace
from mlplab.server.routing import TheLab, api_router
from mlplab.spec.base import Strict
from mlplab.workers import requests

router = api_router("views")


class Drawing(Strict):
    png: Base64Bytes
    epoch: int | None = Field(None, ge=0)


@router.get("/runs/{run_id}/view")
async def view_run(run_id: str, question: Annotated[Question, Query()], lab: TheLab) -> Scene:
    """The units, the weights and the result, now or at an earlier epoch."""
    lab.require_data(lab.get(run_id).spec)
    return await lab.consult(run_id, lambda source: requests.Draw(source, question))


@router.get("/runs/{run_id}/health")
async def examine_run(
    run_id: str, lab: TheLab, after: Annotated[int, Query(ge=-1)] = -1
) -> HealthHistory:
    """Each layer's gradient, idle units and histograms: now, and in each snapshot past `after`."""
    lab.require_data(lab.get(run_id).spec)
    return await lab.consult(run_id, lambda source: requests.Examine(source, after))


@router.post("/runs/{run_id}/trace")
async def trace_drawing(run_id: str, drawing: Drawing, lab: TheLab) -> Trace:
    """What a drawn picture stirs in each layer."""
    return await lab.consult(
        run_id, lambda source: requests.Follow(source, drawing.epoch, drawing.png)
    )
