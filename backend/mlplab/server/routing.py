"""What every router shares: the lab, how bodies are read, and how refusals are written."""

import secrets
import shutil
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse, StreamingResponse
from fastapi.routing import APIRoute
from pydantic import ValidationError
from pydantic_core import to_json
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException

from mlplab.errors import STATUS_CODES, DiskError, PlainError
from mlplab.messages import Message
from mlplab.scheduler.lab import Lab
from mlplab.server.ownership import Member, require_own, require_own_tables
from mlplab.spec.reading import Refusal, read_json, refuse
from mlplab.workers.payload import Payload

_MEDIA_TYPES = {".csv": "text/csv", ".tsv": "text/tab-separated-values", ".zip": "application/zip"}


async def _lab(connection: HTTPConnection) -> Lab:
    lab: Lab = connection.app.state.lab
    return lab


TheLab = Annotated[Lab, Depends(_lab)]


async def _scratch(lab: TheLab, member: Member) -> AsyncIterator[Path]:
    folder = lab.home.scratch / secrets.token_hex(8)
    try:
        async with lab.admission.to_answer(member):
            yield folder / "payload"
    finally:
        shutil.rmtree(folder, ignore_errors=True)


Scratch = Annotated[Path, Depends(_scratch)]
"""Where a request's `Payload` may go until it has been answered."""


async def _keep_run(run_id: str, lab: TheLab) -> None:
    with suppress(DiskError):  # A full disk is when a model must be taken away.
        lab.keep(run_id)


KEEPS_THE_RUN = [Depends(_keep_run)]
"""For a route that uses a run's model, which is then no longer a leftover."""


class _JsonRoute(APIRoute):
    """Reads a body as JSON whatever its Content-Type, so that a plain `curl -d` works.

    The guard's Origin check is what keeps other sites' forms out. Ownership is checked here, so
    that no route can forget it.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_json(request: Request) -> Response:
            require_own(request)
            if self.body_field:
                MutableHeaders(scope=request.scope)["content-type"] = "application/json"
                content = await request.body()
                document = read_json(content) if content else None
                require_own_tables(request, document)
                model = self.body_field.field_info.annotation
                request = _ReadRequest(
                    request,
                    content,
                    document if document is None else _validated(model, document, request),
                )
            return await handle(request)

        return handle_json


def _validated(model: Any, document: Any, request: Request) -> Any:
    """Here and not by FastAPI, which has no way to hand a spec the home's tables."""
    try:
        return model.model_validate(document, context=request.app.state.lab.home.tables)
    except ValidationError as error:
        errors = [{**each, "loc": ("body", *each["loc"])} for each in error.errors()]
        raise RequestValidationError(errors, body=document) from None


class _ReadRequest(Request):
    def __init__(self, request: Request, body: bytes, document: Any) -> None:
        super().__init__(request.scope)
        self._content = body
        self._document = document

    async def body(self) -> bytes:
        return self._content

    async def json(self) -> Any:
        return self._document


def api_router(tag: str) -> APIRouter:
    return APIRouter(
        prefix="/api",
        tags=[tag],
        route_class=_JsonRoute,
        responses={"4XX": {"model": Refusal, "description": "Refused, with the reason"}},
    )


def answer_with(
    content: bytes | Payload | AsyncIterator[bytes],
    media_type: str = "application/json",
    headers: dict[str, str] | None = None,
) -> Response:
    if isinstance(content, Payload) and content.is_on_disk:
        headers = {**(headers or {}), "Content-Length": str(content.size)}
        return StreamingResponse(content.parts(), media_type=media_type, headers=headers)
    if isinstance(content, AsyncIterator):
        return StreamingResponse(content, media_type=media_type, headers=headers)
    whole = content if isinstance(content, bytes) else content.read()
    return Response(whole, media_type=media_type, headers=headers)


def attachment(name: str, content: bytes | Payload | AsyncIterator[bytes]) -> Response:
    """The name is ours, never a user's."""
    media_type = _MEDIA_TYPES[Path(name).suffix]
    disposition = f'attachment; filename="{name}"'
    return answer_with(content, media_type, {"Content-Disposition": disposition})


async def as_one_array(parts: AsyncIterator[Sequence[object]]) -> AsyncIterator[bytes]:
    before = b"["
    async for part in parts:
        if part:
            yield before + to_json(part)[1:-1]
            before = b","
    yield b"[]" if before == b"[" else b"]"


async def answer_plain_error(_: Request, error: PlainError) -> Response:
    status = STATUS_CODES.get(type(error), 500)
    return JSONResponse(Refusal(detail=error.message).model_dump(), status)


async def answer_http_error(_: Request, error: HTTPException) -> Response:
    refusal = Refusal(detail=Message.of(error.detail))
    return JSONResponse(refusal.model_dump(), error.status_code, error.headers)


async def answer_nobody(_: Request, error: Exception) -> Response:
    """For a client that has hung up."""
    return Response(status_code=400)


async def answer_invalid_request(_: Request, error: RequestValidationError) -> Response:
    # Each location starts with the part of the request: "body", "query" or "path".
    errors = ({**each, "loc": tuple(each["loc"][1:])} for each in error.errors())
    return JSONResponse(refuse(errors, error.body).model_dump(), 422)
