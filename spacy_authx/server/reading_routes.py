"""Our own endpoints that keep nothing, and so need no token."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from ..batch.job import release
from ..batch.outcome import Outcome, Source
from ..errors import ReadError
from ..export import html
from ..plumbing.files import MEGABYTE
from .uploads import MAX_NAME, received

router = APIRouter(tags=["Reading"])


class Pasted(BaseModel):
    text: str
    input: Literal["auto", "references", "notes"] = "auto"
    name: str = Field("text", max_length=MAX_NAME)


@router.get("/api/settings")
async def settings(request: Request) -> dict[str, Any]:
    state = request.app.state
    return {
        "release": release(),
        "has_index": state.has_index,
        "needs_token": bool(state.access.token),
        "workers": state.engine.size,
        "max_bytes": int(state.engine.job.reading.max_megabytes * MEGABYTE),
        **getattr(html, "page_settings", dict)(),
    }


@router.post("/api/extract")
async def extract(request: Request, name: Annotated[str, Query()] = "upload") -> Response:
    async with received(request, name) as source:
        return _answer(await request.app.state.engine.read(source))


@router.post("/api/parse")
async def parse(request: Request, pasted: Pasted) -> Response:
    source = Source(pasted.name, pasted.text.encode(errors="replace"))
    input = "references" if pasted.input == "auto" else pasted.input
    return _answer(await request.app.state.engine.read(source, input))


def _answer(outcome: Outcome) -> Response:
    if outcome.failed:
        raise ReadError(outcome.status, outcome.message or "")
    return Response(outcome.line, media_type="application/json")
