"""Puts the routes, the page and the guard together."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import TypeAdapter
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from mlplab import __version__
from mlplab.errors import PlainError
from mlplab.schemas.stream import StreamMessage
from mlplab.server import (
    datasets,
    examples,
    health,
    maps,
    predictions,
    routing,
    runs,
    spaces,
    specs,
    stream,
    sweeps,
    teaching,
    transfer,
    uploads,
    views,
)

STATIC = Path(__file__).parent.parent / "static"

# Windows takes these from its registry, which may call a script plain text. No browser runs that.
_PAGE_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}

_RESOURCES = (
    health,
    specs,
    datasets,
    uploads,
    runs,
    predictions,
    views,
    examples,
    spaces,
    teaching,
    transfer,
    sweeps,
    maps,
    stream,
)

_DESCRIPTION = """Build and train MLPs from JSON specs.

`WS /api/runs/{id}/stream?after=EPOCH` sends a run's epochs and states as they happen.
Each frame is a `StreamMessage`, described under Schemas."""


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """OpenAPI has no place for sockets, so their messages are added to the schemas."""
        document = super().openapi()
        message = TypeAdapter(StreamMessage).json_schema(
            mode="serialization", ref_template="#/components/schemas/{model}"
        )
        schemas = document["components"]["schemas"]
        for name in ("Metrics", "StatusChange", "Progress", "BatchScores"):
            schemas[name] = message["$defs"][name]
        schemas["StreamMessage"] = {"anyOf": message["anyOf"]}
        return document


def create_app() -> FastAPI:
    """The routes find their lab in `app.state.lab`."""
    app = _App(
        title="mlplab",
        version=__version__,
        description=_DESCRIPTION,
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={
            HTTPException: routing.answer_http_error,
            ClientDisconnect: routing.answer_nobody,
            PlainError: routing.answer_plain_error,
            RequestValidationError: routing.answer_invalid_request,
        },
    )
    for resource in _RESOURCES:
        app.include_router(resource.router)

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return _html("index.html")

    @app.get("/docs", include_in_schema=False)
    async def docs() -> FileResponse:
        return _html("docs.html")

    for suffix, media_type in _PAGE_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/assets", StaticFiles(directory=STATIC / "assets", check_dir=False))
    return app


def _html(name: str) -> FileResponse:
    # The assets' names change with their content, so only these files must never be stale.
    return FileResponse(STATIC / name, headers={"Cache-Control": "no-cache"})
