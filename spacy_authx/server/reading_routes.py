"""Our own endpoints that keep nothing, and so need no token."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from ..batch.job import Kind, release
from ..batch.outcome import Source
from ..errors import AuthxError, ReadError
from ..export import html
from ..plumbing.files import MEGABYTE
from ..records.reference import WorkType
from .bodies import MAX_BODY
from .description import answer_of
from .uploads import MAX_NAME, received

router = APIRouter(prefix="/api", tags=["Reading"])

_RESULT: dict[int | str, Any] = {200: answer_of("Result", "It was read, with or without finds.")}
_FILE = {"required": True, "content": {"application/octet-stream": {}}}


class Settings(BaseModel):
    release: str
    has_index: bool
    needs_token: bool = Field(description="Whether the workspace does.")
    workers: int
    max_bytes: int = Field(description="Of a file.")
    max_body_bytes: int = Field(description="Of any other request.")
    colors: dict[str, str] = Field(description="Of each label of a span.")
    fields: list[str]
    types: list[WorkType]
    sure: float = Field(description="A record with less confidence is worth a look.")


class Pasted(BaseModel, extra="forbid"):
    text: str
    input: Literal["auto", "references", "notes"] = Field(
        "auto", description="What each line is. `auto` finds out whether references are wrapped."
    )
    name: str = Field("text", max_length=MAX_NAME, description="The result's `source`.")


@router.get("/settings")
async def settings(request: Request) -> Settings:
    """What this server has and allows."""
    state = request.app.state
    return Settings(
        release=release(),
        has_index=state.index is not None,
        needs_token=state.access.token is not None,
        workers=state.engine.size,
        max_bytes=int(state.engine.job.reading.max_megabytes * MEGABYTE),
        max_body_bytes=MAX_BODY,
        **html.page_settings(),
    )


@router.post("/extract", responses=_RESULT, openapi_extra={"requestBody": _FILE})
async def extract(
    request: Request,
    name: Annotated[str, Query(description="The result's `source`, such as a.pdf.")] = "upload",
) -> Response:
    """Find the references and mentions in the file that is the body."""
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise AuthxError("Send the file itself as the body, and no form: curl --data-binary @FILE")
    async with received(request, name) as source:
        return await _read(request, source, "auto")


@router.post("/parse", responses=_RESULT)
async def parse(request: Request, pasted: Pasted) -> Response:
    """Parse a bibliography or notes."""
    if not pasted.text.strip():
        raise ReadError("unreadable", "The text is empty. Paste some references.")
    # The byte order mark keeps the reader from guessing the encoding.
    source = Source(pasted.name, pasted.text.encode("utf-8-sig", "replace"))
    return await _read(request, source, "pasted" if pasted.input == "auto" else pasted.input)


async def _read(request: Request, source: Source, input: Kind) -> Response:
    outcome = await request.app.state.engine.read(source, input, request=request)
    if outcome.failed:
        raise ReadError(outcome.status, outcome.message)
    return Response(outcome.line, media_type="application/json")
