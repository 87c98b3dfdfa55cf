"""What every router shares: the lab, how bodies are read, and how refusals are written."""

from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse, StreamingResponse
from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.datastructures import MutableHeaders

from mlplab.errors import STATUS_CODES, DiskError, PlainError
from mlplab.scheduler.lab import Lab
from mlplab.server.ownership import require_own, require_own_tables
from mlplab.spec.reading import Refusal, read_json, refuse

_USES_OF_A_MODEL = ("/predict", "/trace", "/export/{format}")


async def _lab(connection: HTTPConnection) -> Lab:
    lab: Lab = connection.app.state.lab
    return lab


TheLab = Annotated[Lab, Depends(_lab)]


class _JsonRoute(APIRoute):
    """Reads a body as JSON whatever its Content-Type, so that a plain `curl -d` works.

    The guard's Origin check is what keeps other sites' forms out. Ownership is checked here, so
    that no route can forget it, and a run whose model is used is kept.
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
            if self.path.endswith(_USES_OF_A_MODEL):
                with suppress(DiskError):  # A full disk is when a model must be taken away.
                    request.app.state.lab.keep(request.path_params["run_id"])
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


def attachment(name: str, content: bytes | AsyncIterator[bytes]) -> Response:
    """The name is ours, never a user's."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    media_type = "text/csv" if name.endswith(".csv") else "application/zip"
    if isinstance(content, bytes):
        return Response(content, media_type=media_type, headers=headers)
    return StreamingResponse(content, media_type=media_type, headers=headers)


async def answer_plain_error(_: Request, error: PlainError) -> Response:
    status = STATUS_CODES.get(type(error), 500)
    return JSONResponse(Refusal(detail=error.message).model_dump(), status)


async def answer_invalid_request(_: Request, error: RequestValidationError) -> Response:
    # Each location starts with the part of the request: "body", "query" or "path".
    errors = ({**each, "loc": tuple(each["loc"][1:])} for each in error.errors())
    return JSONResponse(refuse(errors, error.body).model_dump(), 422)
