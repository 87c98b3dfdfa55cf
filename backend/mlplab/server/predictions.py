"""Using a run's model: predictions, and how far to trust them."""

from typing import Literal

from fastapi import Request, Response

from mlplab.errors import BadInputError
from mlplab.scheduler import models
from mlplab.schemas.report import Report
from mlplab.schemas.results import Prediction
from mlplab.server.forms import FILE_BODY, file_of, has_form
from mlplab.server.routing import TheLab, api_router, attachment
from mlplab.tables.rows import RowsBody

router = api_router("runs")

# FastAPI describes one kind of body for a route, and this one takes two.
_BODIES = {
    "required": True,
    "content": {"application/json": {"schema": RowsBody.model_json_schema()}, **FILE_BODY},
}


@router.post(
    "/runs/{run_id}/predict",
    response_model=Prediction,
    responses={200: {"content": {"text/csv": {}}}},
    openapi_extra={"requestBody": _BODIES},
)
async def predict(
    run_id: str, request: Request, lab: TheLab, format: Literal["json", "csv"] = "json"
) -> Prediction | Response:
    """Takes JSON rows, a table's file, or for an image set a PNG. Works while the run trains, too.

    With `format=csv`, a table's file comes back with the predictions added.
    """
    if not has_form(request):
        if format == "csv":
            raise BadInputError('format: "csv" is for a file. With curl, send -F file=@NAME.')
        return await models.predict(lab, run_id, await request.body())
    async with file_of(request) as (file, reading):
        content = await file.read()
    if format == "json":
        return await models.predict(lab, run_id, content, reading)
    return attachment("predictions.csv", await models.predict_into(lab, run_id, content, reading))


@router.get("/runs/{run_id}/report")
async def report_run(run_id: str, lab: TheLab) -> Report:
    """An ended run's test score with its interval, beside a constant, a linear model and trees."""
    return await models.report(lab, run_id)
