"""One example inside a run's network. Looking at one neither changes a run nor keeps it."""

import json

from fastapi import Response

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.scheduler.lab import Lab
from mlplab.schemas.backprop import Backprop, BackpropQuestion
from mlplab.schemas.example import ExampleQuestion
from mlplab.schemas.run import Run
from mlplab.schemas.saliency import Saliency, SaliencyQuestion
from mlplab.server.routing import Scratch, TheLab, answer_with, api_router
from mlplab.workers import calls, tasks
from mlplab.workers.payload import Payload

router = api_router("views")


@router.post("/runs/{run_id}/backprop", response_model=Backprop)
async def backprop(
    run_id: str, question: BackpropQuestion, lab: TheLab, scratch: Scratch
) -> Response:
    """One example forward to its loss and back, in numbers, and the step that it would make."""
    run, read = await _make_ready(lab, run_id, question), None
    if question.row is not None and not run.spec.data.problem.picture:
        sent = Payload(scratch.with_name("row"), json.dumps({"rows": [question.row]}).encode())
        read = await lab.helpers.run(run.user, tasks.read_rows, sent, run.spec.data, None)
    return answer_with(await lab.consult(run_id, calls.backprop, question, read, scratch))


# It needs no scratch file, but waits its turn as those do that need one: it may train again.
@router.post("/runs/{run_id}/saliency")
async def saliency(run_id: str, question: SaliencyQuestion, lab: TheLab, _: Scratch) -> Saliency:
    """Which pixels the answer for a picture depends on, and the nudges that change it."""
    await _make_ready(lab, run_id, question)
    return await lab.consult(run_id, calls.saliency, question)


async def _make_ready(lab: Lab, run_id: str, question: ExampleQuestion) -> Run:
    run, epoch = lab.get(run_id), question.epoch
    if epoch and epoch > run.epoch:
        raise BadInputError(Message("epoch-not-reached", epoch=str(epoch), last=str(run.epoch)))
    is_past = epoch not in (None, run.weights_epoch)
    if question.split or is_past:
        lab.uploads.require_rows(run.spec.data)
    if epoch and is_past:
        await lab.restore_snapshots(run_id)
    return run
