"""Starting, steering and reading runs."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import Field, StringConstraints

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.schemas.damaged import Damaged
from mlplab.schemas.results import Point
from mlplab.schemas.run import EVEN_THRESHOLD, Run, StepSize
from mlplab.server.ownership import Member
from mlplab.server.routing import TheLab, answer_with, api_router, as_one_array
from mlplab.spec import limits
from mlplab.spec.base import Answer, Strict
from mlplab.spec.experiment import Spec

router = api_router("runs")

Count = Annotated[int, Query(ge=0, lt=2**63)]
Limit = Annotated[int | None, Query(ge=1, lt=2**63)]
Client = Annotated[str, Query(max_length=64, description="Clients take turns evenly.")]
Thin = Annotated[
    bool, Query(description="Past epoch 2,048 only 1,024 epochs for each doubling, and the newest.")
]
Pace = Annotated[
    float | None,
    Query(ge=0.1, le=1e6, description="The most epochs a second. Without it: full speed."),
]


class NewRate(Strict):
    lr: float = Field(gt=0, le=limits.MAGNITUDE)


class RunChanges(Strict):
    """What is left out stays as it is."""

    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] | None = None
    threshold: float = Field(
        default_factory=lambda: EVEN_THRESHOLD,
        ge=0,
        le=1,
        description="For two classes: the probability from which the second label is predicted.",
    )


class Caller(Answer):
    member: str
    """What `owner` is in the caller's own runs."""


@router.get("/caller")
async def get_caller(member: Member) -> Caller:
    return Caller(member=member)


@router.post("/runs", status_code=201)
async def start_run(
    spec: Spec,
    lab: TheLab,
    member: Member,
    pace: Pace = None,
    paused: Annotated[bool, Query(description="Wait for `resume` or `step`.")] = False,
    client: Client = "",
    draft: Annotated[bool, Query(description="Stops this client's earlier leftovers.")] = False,
    attended: Annotated[bool, Query(description="Pause an endless run nobody watches.")] = False,
) -> Run:
    run = Run(
        spec=spec,
        parameters=spec.parameters,
        client=member + client,
        owner=member,
        draft=draft,
        attended=attended,
    )
    return await lab.submit(run, paused=paused, pace=pace)


@router.get("/runs", response_model=list[Run | Damaged])
async def list_runs(
    lab: TheLab,
    member: Member,
    limit: Limit = None,
    offset: Count = 0,
    leftover: Annotated[
        bool | None, Query(description="Only the leftovers, or the rest that are of no sweep.")
    ] = None,
) -> Response:
    """The newest first."""
    return answer_with(as_one_array(lab.newest(limit, offset, leftover, member)))


@router.delete("/leftovers", status_code=204)
async def clear_leftovers(
    lab: TheLab, member: Member, keep: Annotated[list[str] | None, Query()] = None
) -> None:
    """Deletes the caller's own drafts that are neither kept nor named.

    Those in `keep`, in training or being watched are spared.
    """
    await lab.clear_leftovers(keep or [], member)


@router.get("/runs/{run_id}")
async def get_run(run_id: str, lab: TheLab) -> Run:
    return lab.get(run_id)


@router.patch("/runs/{run_id}")
async def change_run(run_id: str, given: RunChanges, lab: TheLab) -> Run:
    """Setting a draft's threshold keeps it."""
    run = lab.get(run_id)
    changes: dict[str, object] = {}
    if "name" in given.model_fields_set:
        changes["name"] = given.name or None
    if "threshold" in given.model_fields_set:
        if run.threshold is None:
            raise BadInputError(Message("threshold-needs-two-classes"))
        changes |= {"threshold": given.threshold, "has_own_threshold": True, "kept": run.draft}
    return lab.store_for_good(run_id, **changes)


@router.post("/runs/{run_id}/keep")
async def keep_run(run_id: str, lab: TheLab) -> Run:
    """Takes a draft out of the leftovers, as predicting with it or exporting it does."""
    return lab.keep(run_id)


@router.post("/runs/{run_id}/leave")
async def leave_run(run_id: str, lab: TheLab, member: Member, client: Client = "") -> Run:
    """Stops the run if it is a leftover that this client started, and otherwise does nothing."""
    return await lab.leave(run_id, member + client, member)


@router.delete("/runs/{run_id}", status_code=204)
async def delete_run(run_id: str, lab: TheLab) -> None:
    """Stops the run if need be, and deletes its curve and its weights."""
    await lab.delete(run_id)


@router.get("/runs/{run_id}/metrics", response_model=list[Point])
async def get_metrics(
    run_id: str, lab: TheLab, after: Count = 0, limit: Limit = None, thin: Thin = False
) -> Response:
    """One point for each epoch past `after`, of the next `limit` epochs."""
    return answer_with(as_one_array(lab.events.curve(lab.get(run_id), after, limit, thin)))


@router.post("/runs/{run_id}/pause")
async def pause_run(run_id: str, lab: TheLab) -> Run:
    await lab.job(run_id).pause()
    return lab.get(run_id)


@router.post("/runs/{run_id}/resume")
async def resume_run(run_id: str, lab: TheLab, pace: Pace = None) -> Run:
    return await lab.play(run_id, pace)


@router.post("/runs/{run_id}/step")
async def step_run(run_id: str, lab: TheLab, by: StepSize = "epoch") -> Run:
    """Trains to the end of an epoch, or on one more batch, then pauses."""
    return await lab.play(run_id, step=by)


@router.post("/runs/{run_id}/stop")
async def stop_run(run_id: str, lab: TheLab) -> Run:
    """Ends the run. Its weights are kept, and scored on the test rows."""
    return await lab.stop(run_id)


@router.post("/runs/{run_id}/rate")
async def change_rate(run_id: str, change: NewRate, lab: TheLab) -> Run:
    """Changes the learning rate from the next epoch on, and adds that to the run's spec."""
    await lab.job(run_id).change_rate(change.lr)
    return lab.get(run_id)
