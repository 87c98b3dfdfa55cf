"""Using a run's model: predictions, and how far to trust them."""

from typing import Literal

from fastapi import Request, Response

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.scheduler import models
from mlplab.schemas.report import Report
from mlplab.schemas.results import Prediction
from mlplab.server.forms import FILE_BODY, file_of, has_form
from mlplab.server.routing import (
    KEEPS_THE_RUN,
    Scratch,
    TheLab,
    answer_with,
    api_router,
    attachment,
)
from mlplab.tables.rows import RowsBody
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
    response_model=Prediction,
    responses={200: {"content": {"text/csv": {}}}},
    openapi_extra={"requestBody": _BODIES},
)
async def predict(
    run_id: str,
    request: Request,
    lab: TheLab,
    scratch: Scratch,
    format: Literal["json", "csv"] = "json",
) -> Response:
    """Takes JSON rows, a table's file, or for an image set a PNG. Works while the run trains, too.

    With `format=csv`, a table's file comes back with the predictions added.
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
    answer = await models.predict(lab, run_id, sent, reading, as_json=format == "json")
    return answer_with(answer) if format == "json" else attachment("predictions.csv", answer)


@router.get("/runs/{run_id}/report")
async def report_run(run_id: str, lab: TheLab) -> Report:
    """An ended run's test score with its interval, beside a constant, a linear model and trees."""
    return await models.report(lab, run_id)
