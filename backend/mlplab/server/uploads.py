"""Tables of the user's own."""

from pathlib import PureWindowsPath

from fastapi import Request

from mlplab.server.forms import FILE_BODY, file_of
from mlplab.server.ownership import Member
from mlplab.server.routing import TheLab, api_router
from mlplab.spec.tables import Reading, Table

router = api_router("datasets")


@router.post(
    "/datasets",
    status_code=201,
    openapi_extra={"requestBody": {"required": True, "content": FILE_BODY}},
)
async def upload_table(request: Request, lab: TheLab, member: Member) -> Table:
    """Takes CSV, TSV, `.xlsx`, `.xls` or Parquet. Its `id` is then a spec's `data.name`."""
    async with file_of(request) as (file, reading):
        name = PureWindowsPath(file.filename or "").name[-200:] or "table"
        return await lab.uploads.add(file.file, name, reading, member)


@router.get("/datasets/{table_id}")
async def get_table(table_id: str, lab: TheLab) -> Table:
    return lab.uploads.get(table_id)


@router.post("/datasets/{table_id}/reread", status_code=201)
async def reread_table(table_id: str, reading: Reading, lab: TheLab) -> Table:
    """A new table from the same file, read another way."""
    return await lab.uploads.reread(table_id, reading)


@router.delete("/datasets/{table_id}", status_code=204)
async def delete_table(table_id: str, lab: TheLab) -> None:
    """Stops its runs and deletes its rows. Models that were trained on it still predict."""
    await lab.delete_table(table_id)
