"""Predictions from a run's model, for JSON rows or a file."""

from fastapi import Request
from starlette.datastructures import UploadFile

from mlplab.data.rows import RowsBody
from mlplab.errors import BadInputError
from mlplab.server.routing import TheLab, api_router
from mlplab.spec.results import Prediction

router = api_router("runs")

_FILE_BODY = {
    "type": "object",
    "required": ["file"],
    "properties": {"file": {"type": "string", "format": "binary"}},
}
# FastAPI describes one kind of body for a route, and this one takes two.
_BODIES = {
    "required": True,
    "content": {
        "application/json": {"schema": RowsBody.model_json_schema()},
        "multipart/form-data": {"schema": _FILE_BODY},
    },
}


@router.post("/runs/{run_id}/predict", openapi_extra={"requestBody": _BODIES})
async def predict(run_id: str, request: Request, lab: TheLab) -> Prediction:
    """Takes JSON rows, a CSV file, or for an image set a PNG. Works while the run trains, too."""
    is_form = request.headers.get("content-type", "").startswith("multipart/form-data")
    content = await (_file(request) if is_form else request.body())
    return await lab.predict(run_id, content, is_file=is_form)


async def _file(request: Request) -> bytes:
    async with request.form(max_files=1) as form:
        file = form.get("file")
        if not isinstance(file, UploadFile):
            raise BadInputError("file: is missing. With curl, send -F file=@NAME.")
        return await file.read()
