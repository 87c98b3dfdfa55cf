"""A sweep as a map: its scores by setting, and small pictures of its runs."""

from typing import Annotated

from fastapi import Query, Request

from mlplab.scheduler.maps import Maps
from mlplab.schemas.map import SweepMap, Thumbnail
from mlplab.server.routing import TheLab, api_router
from mlplab.server.sweeps import TheSweeps
from mlplab.spec import limits

router = api_router("sweeps")


@router.get("/sweeps/{sweep_id}/map")
async def sweep_map(
    sweep_id: str,
    sweeps: TheSweeps,
    request: Request,
    after: Annotated[str, Query(max_length=64)] = "",
) -> SweepMap:
    """A cell for each group with a run that has trained to its end."""
    maps: Maps = request.app.state.maps
    return await maps.of(sweeps.get(sweep_id), after)


@router.get("/thumbnails")
async def thumbnails(
    run: Annotated[list[str], Query(min_length=1, max_length=limits.THUMBNAILS)], lab: TheLab
) -> list[Thumbnail | None]:
    """For each `run`, its prediction over the plane. Null unless it ended with one."""
    return await lab.thumbnails(run)
