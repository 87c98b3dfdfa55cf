"""Using a run's model: predictions, and how far to trust them."""

from typing import Literal

from fastapi import Request, Response

from mlplab.errors import BadInputError, WrongStateError
from mlplab.messages import Message
from mlplab.scheduler.lab import Lab, no_model
from mlplab.schemas.report import Report
from mlplab.schemas.results import Prediction, Understood
from mlplab.schemas.run import Run
from mlplab.server.forms import FILE_BODY, file_of, has_form
from mlplab.server.routing import (
    KEEPS_THE_RUN,
    Scratch,
    TheLab,
    answer_with,
    api_router,
    attachment,
)
from mlplab.spec.tables import Reading
from mlplab.tables.rows import RowsBody
from mlplab.workers import calls, tasks
from mlplab.workers.payload import Payload

router = api_router("runs")

# FastAPI describes one kind of body for a route, and this one takes two.
_BODIES = {
    "required": True,
    "content": {"application/json": {"schema": RowsBody.model_json_schema()}, **FILE_BODY},
}


@router.post(
    "/runs/{run_id}/predict",
    dependencies=KEEPS_THE_RUN,
    response_model=Prediction | Understood,
    responses={200: {"content": {"text/csv": {}, "text/tab-separated-values": {}}}},
    openapi_extra={"requestBody": _BODIES},
)
async def predict(
    run_id: str,
    request: Request,
    lab: TheLab,
    scratch: Scratch,
    format: Literal["json", "csv", "reading"] = "json",
    explain: bool = False,
    intervals: bool = False,
) -> Response:
    """Takes JSON rows, a table's file, or for an image set a PNG. Works while the run trains, too.

    With `format=csv`, a table's file comes back with the predictions added. With
    `format=reading`, nothing is predicted, and the answer says how the rows are read.

    `explain` adds each column's share in each prediction. A regression's JSON always has its
    90% intervals, and `intervals` adds them to a file.
    """
    sent, reading = Payload(scratch), None
    if has_form(request):
        async with file_of(request) as (file, reading):
            while part := await file.read(1024**2):
                sent.add(part)
    elif format == "csv":
        raise BadInputError(Message("csv-is-for-a-file"))
    else:
        async for part in request.stream():
            sent.add(part)
    run = lab.get(run_id)
    data = run.spec.data
    if data.problem.picture and format != "json":
        raise BadInputError(
            Message("csv-is-for-tables") if format == "csv" else Message("reading-is-for-tables")
        )
    if data.problem.picture and explain:
        raise BadInputError(Message("reasons-are-for-columns"))
    if format == "reading":
        understood = await lab.helpers.run(run.user, tasks.understand, sent, data, reading)
        return answer_with(understood.model_dump_json().encode())
    answer = await _predict(lab, run, sent, reading, as_json=format == "json", explain=explain)
    if format == "json" or not reading:
        return answer_with(answer)
    table, suffix = await lab.helpers.run(
        run.user, tasks.add_predictions, sent, data, reading, answer, intervals
    )
    return attachment(f"predictions.{suffix}", table)


async def _predict(
    lab: Lab, run: Run, sent: Payload, file: Reading | None, as_json: bool, explain: bool
) -> Payload:
    """`sent` is JSON rows, unless `file` says how to read it."""
    data, rows = run.spec.data, sent
    if run.status == "diverged":
        raise no_model(run)  # Its last snapshot is for looking at, not for use.
    if not data.problem.picture:
        rows = await lab.helpers.run(run.user, tasks.read_rows, sent, data, file)
    return await lab.consult(run.id, calls.predict, rows, bool(file), as_json, explain)


@router.get("/runs/{run_id}/report")
async def report_run(run_id: str, lab: TheLab) -> Report:
    """An ended run's test score with its interval, beside a constant, a linear model and trees."""
    run = lab.get(run_id)
    if not run.has_ended:
        raise WrongStateError(Message("scored-once-ended"))
    if run.test is None:
        raise no_model(run)
    if run.spec.data.problem.picture:
        raise BadInputError(Message("no-baselines-for-pictures"))
    lab.uploads.require_rows(run.spec.data)
    weights = lab.home.model_files(run_id).weights
    return await lab.helpers.run(run.user, tasks.report, run, weights, lab.image_root)
