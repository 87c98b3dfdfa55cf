"""The data as a run's layers see it, and the loss around its weights."""

from typing import Annotated

from fastapi import Query

from mlplab.analysis.rivals import rivals_of
from mlplab.errors import BusyError
from mlplab.messages import Message
from mlplab.schemas.landscape import Landscape, PlaneQuestion, Race
from mlplab.schemas.space import Space, Spaces, SpacesQuestion
from mlplab.server.ownership import Member
from mlplab.server.routing import TheLab, api_router
from mlplab.workers import calls
from mlplab.workers.protocol import WorkerEndedError

router = api_router("views")

Epoch = Annotated[int | None, Query(ge=0)]
Question = Annotated[PlaneQuestion, Query()]


@router.get("/runs/{run_id}/space")
async def view_space(
    run_id: str, lab: TheLab, layer: str | None = None, epoch: Epoch = None
) -> Space:
    """Validation rows as one layer sees them: by default the last hidden one."""
    await _prepare(run_id, lab, looks_back=bool(epoch))
    return await lab.consult(run_id, calls.see_space, layer or None, epoch)


@router.get("/runs/{run_id}/spaces")
async def view_spaces(
    run_id: str, lab: TheLab, epoch: Epoch = None, pictures: bool = False
) -> Spaces:
    """Validation rows as each layer sees them, from the input to the output."""
    return await view_altered_spaces(run_id, SpacesQuestion(epoch=epoch, pictures=pictures), lab)


@router.post("/runs/{run_id}/spaces")
async def view_altered_spaces(run_id: str, question: SpacesQuestion, lab: TheLab) -> Spaces:
    """The same with some weights changed or some units silenced. The run stays as it is."""
    await _prepare(run_id, lab, looks_back=bool(question.epoch))
    return await lab.consult(run_id, calls.see_spaces, question)


@router.get("/runs/{run_id}/landscape")
async def view_landscape(run_id: str, question: Question, lab: TheLab, member: Member) -> Landscape:
    """The loss over a plane of weights, and the run's way across it."""
    await _prepare(run_id, lab, looks_back=True)
    async with lab.admission.to_answer(member):
        return await lab.consult(run_id, calls.survey, question)


@router.get("/runs/{run_id}/landscape/optimizers")
async def view_optimizers(run_id: str, question: Question, lab: TheLab, member: Member) -> Race:
    """The ways of SGD, momentum and Adam from the run's first weights. No run is added."""
    await _prepare(run_id, lab, looks_back=False)
    run = lab.get(run_id)
    # It needs only the spec, so the run itself goes on meanwhile.
    async with lab.admission.to_answer(member):
        worker = await lab.pool.least_busy()
        try:
            return await worker.ask(run, 1, calls.race, rivals_of(run.spec), question)
        except WorkerEndedError:
            raise BusyError(Message("worker-ended-answering")) from None


async def _prepare(run_id: str, lab: TheLab, *, looks_back: bool) -> None:
    lab.uploads.require_rows(lab.get(run_id).spec.data)
    if looks_back:
        await lab.restore_snapshots(run_id)
