"""Multipart bodies: a file, and how to read it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import Request
from pydantic import ValidationError
from starlette.datastructures import UploadFile

from mlplab.errors import BadInputError, DiskError
from mlplab.messages import Message
from mlplab.spec.reading import refuse
from mlplab.spec.tables import Reading

FILE_BODY: dict[str, Any] = {
    "multipart/form-data": {
        "schema": {
            "type": "object",
            "required": ["file"],
            "properties": {
                "file": {"type": "string", "format": "binary"},
                **Reading.model_json_schema()["properties"],
            },
        }
    }
}


def has_form(request: Request) -> bool:
    return request.headers.get("content-type", "").startswith("multipart/form-data")


@asynccontextmanager
async def file_of(request: Request) -> AsyncIterator[tuple[UploadFile, Reading]]:
    no_file = BadInputError(Message("file-not-sent"))
    if not has_form(request):
        raise no_file
    try:
        form = await request.form(max_files=1, max_fields=20)
    except OSError as error:  # A large file is spooled to disk as it comes.
        raise DiskError.from_cause(error) from None
    try:
        file = form.get("file")
        if not isinstance(file, UploadFile):
            raise no_file
        options = {key: value for key, value in form.items() if key != "file" and value != ""}
        try:
            reading = Reading.model_validate(options)
        except ValidationError as error:
            raise BadInputError(refuse(error.errors(), options).detail) from None
        yield file, reading
    finally:
        await form.close()
