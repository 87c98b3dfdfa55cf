"""Comparing: sweeps over settings and seeds, and what differs between runs."""

import json
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response

from mlplab.content.sweep_presets import SWEEP_PRESETS, SweepPreset
from mlplab.scheduler.sweeps import Sweeps
from mlplab.schemas.damaged import Damaged
from mlplab.schemas.sweep import Band, CurveName, Sweep, SweepChanges
from mlplab.server.ownership import Member
from mlplab.server.routing import TheLab, api_router, attachment
from mlplab.server.runs import Client, Count
from mlplab.spec.plan import Plan
from mlplab.spec.variation import differences
from mlplab.tables.writing import write_csv

router = api_router("sweeps")


async def _sweeps(request: Request) -> Sweeps:
    sweeps: Sweeps = request.app.state.sweeps
    return sweeps


TheSweeps = Annotated[Sweeps, Depends(_sweeps)]


@router.post("/sweeps", status_code=201)
async def start_sweep(plan: Plan, sweeps: TheSweeps, member: Member, client: Client = "") -> Sweep:
    return sweeps.start(plan, member + client, member)


@router.get("/sweeps")
async def list_sweeps(
    sweeps: TheSweeps, member: Member, limit: Count = 50, offset: Count = 0
) -> list[Sweep | Damaged]:
    """The newest first."""
    return sweeps.newest(limit, offset, member)


@router.get("/sweeps/{sweep_id}")
async def get_sweep(sweep_id: str, sweeps: TheSweeps) -> Sweep:
    return await sweeps.judged(sweep_id)


@router.patch("/sweeps/{sweep_id}")
async def change_sweep(sweep_id: str, given: SweepChanges, sweeps: TheSweeps) -> Sweep:
    return sweeps.rename(sweep_id, given.name or None)


@router.delete("/sweeps/{sweep_id}", status_code=204)
async def delete_sweep(sweep_id: str, sweeps: TheSweeps) -> None:
    """With its runs."""
    await sweeps.delete(sweep_id)


@router.post("/sweeps/{sweep_id}/stop")
async def stop_sweep(sweep_id: str, sweeps: TheSweeps) -> Sweep:
    """Stops its runs, and judges those that had trained to their end."""
    return await sweeps.stop(sweep_id)


@router.post("/sweeps/{sweep_id}/resume")
async def resume_sweep(sweep_id: str, sweeps: TheSweeps) -> Sweep:
    """Takes up a sweep that the server's end interrupted."""
    return sweeps.resume(sweep_id)


@router.get("/sweeps/{sweep_id}/curves")
async def sweep_curves(
    sweep_id: str, sweeps: TheSweeps, curve: CurveName = "val_loss"
) -> list[Band]:
    """For each group, that curve so far."""
    return sweeps.bands(sweep_id, curve)


@router.get("/sweeps/{sweep_id}/csv", response_class=Response)
async def sweep_csv(sweep_id: str, sweeps: TheSweeps, lab: TheLab) -> Response:
    """A row for each run."""
    sweep = await sweeps.judged(sweep_id)
    group_of = {run_id: group for group in sweep.groups for run_id in group.runs}
    facts = ["seed", "run", "status", "epochs", "val_loss", "val_accuracy", "seconds", "verdict"]
    rows: list[list[Any]] = [[*sweep.groups[0].values, *facts]]
    for run in lab.store.of_sweep(sweep_id):
        group, val = group_of[run.id], run.validation
        values = (json.dumps(x) if isinstance(x, dict | list) else x for x in group.values.values())
        scores = (val.loss, val.accuracy) if val else (None, None)
        rows.append(
            [
                *values,
                run.spec.train.seed,
                run.id,
                run.status,
                run.epoch,
                *scores,
                run.seconds,
                group.verdict,
            ]
        )
    return attachment(f"sweep-{sweep.id}.csv", write_csv(rows))


@router.get("/presets/sweeps")
async def list_sweep_presets() -> list[SweepPreset]:
    """The comparisons that tutorials make from one run each."""
    return SWEEP_PRESETS


@router.get("/differences")
async def run_differences(
    run: Annotated[list[str], Query(min_length=1, max_length=20)], lab: TheLab
) -> list[dict[str, Any]]:
    """For each `run`, its spec's value at every path where they are not all alike."""
    return differences([lab.get(run_id).spec for run_id in run])
