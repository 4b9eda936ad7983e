"""The endpoints that read and change a workspace. FastAPI runs the plain functions in threads."""

import gzip
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, Any, BinaryIO, cast

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi import Path as InPath
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from ..index.store import decisions
from ..index.store.changes import Changes
from ..index.store.corrected import stored
from ..index.store.database import revision_of
from ..index.store.ids import REFERENCE, WORK
from ..plumbing.files import MEGABYTE
from ..plumbing.json_text import json_bytes
from ..records.jsonl import to_record
from ..records.reference import Reference
from ..records.result_files import read_file
from ..training.review.corrections import readings_of
from . import workspace_shapes as shapes
from . import workspace_views as views
from . import workspace_writes as writes
from .downloads import OFFERED, write_download
from .uploads import received
from .workspaces import Workspace

MAX_IDS = 200
_BYTES = {"schema": {"type": "string", "format": "binary"}}

router = APIRouter(prefix="/api", tags=["Workspace"])

Page = Annotated[
    str | None,
    Header(
        alias="Authx-Page",
        pattern="^[0-9a-f]{32}$",
        description="Where the server has no index: random digits that name a workspace in memory",
    ),
]
Number = Annotated[int, InPath(ge=1, lt=2**63)]


async def _workspace(request: Request, page: Page = None) -> Workspace:
    return request.app.state.workspaces.of(page)


Space = Annotated[Workspace, Depends(_workspace)]


@router.get("/revision", response_model=shapes.Revision)
def revision(workspace: Space) -> Response:
    """A number that every write changes, that of the command line too."""
    with workspace.reading() as database:
        return _json(shapes.Revision(revision_of(database)))


@router.get("/listing", response_model=shapes.Listing)
def listing(request: Request, workspace: Space) -> Response:
    """All papers, references and persons in brief."""
    packed = views.gzipped_listing(workspace)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(packed, headers={"Content-Encoding": "gzip"}, media_type="application/json")
    return Response(gzip.decompress(packed), media_type="application/json")


@router.get("/references", response_model=list[shapes.Shown])
def references(
    workspace: Space,
    id: Annotated[list[shapes.ReferenceId], Query(max_length=MAX_IDS)],
    mentions: bool = False,
) -> Response:
    """Whole records, and the places that cite them. Unknown ids are left out."""
    with workspace.reading() as database:
        refs = list(map(REFERENCE.number, id))
        return _json(list(views.shown_references(database, refs, mentions)))


@router.get("/works", response_model=list[shapes.Shown])
def works(
    workspace: Space, id: Annotated[list[shapes.WorkId], Query(max_length=MAX_IDS)]
) -> Response:
    """The fields that each work's references best support."""
    with workspace.reading() as database:
        return _json(list(views.shown_works(database, list(map(WORK.number, id)))))


@router.get("/references/{id}/readings", response_model=list[Reference])
def readings(request: Request, workspace: Space, id: shapes.ReferenceId) -> Response:
    """The model's best readings of a reference."""
    with workspace.reading() as database:
        reference = stored(database, REFERENCE.number(id)).reference
    return _json(list(map(to_record, readings_of(request.app.state.engine.tagger, reference))))


@router.post(
    "/papers",
    response_model=shapes.Change,
    openapi_extra={"requestBody": {"required": True, "content": {"application/jsonl": _BYTES}}},
)
async def add_papers(request: Request, page: Page = None) -> Response:
    """Add results, one on each line. `ids` has the paper of each, or null for a failed one."""
    workspace = request.app.state.workspaces.of(page, to_add=True)
    async with received(request, "The upload") as source:
        results = read_file(Path(source.name), source.content)
        return await run_in_threadpool(_write, workspace, partial(writes.add, results=results))


@router.delete("/papers/{paper}", response_model=shapes.Change)
def remove_paper(workspace: Space, paper: Number) -> Response:
    """Its corrections go with it."""
    return _write(workspace, partial(writes.remove, paper=paper))


@router.post("/references/{id}/corrections", response_model=shapes.Change)
def correct(
    request: Request, workspace: Space, id: shapes.ReferenceId, asked: shapes.Correcting
) -> Response:
    """`ids` has the references that stand in its place."""
    tagger, ref = request.app.state.engine.tagger, REFERENCE.number(id)
    change = writes.change(workspace, partial(writes.correct, tagger=tagger, ref=ref, asked=asked))
    change.correction = change.revision
    return _json(change)


@router.delete("/corrections/{correction}", response_model=shapes.Change)
def undo(workspace: Space, correction: Number) -> Response:
    """`ids` has the references that are back."""
    return _write(workspace, partial(writes.undo, step=correction))


@router.post("/merge", response_model=shapes.Change)
def merge(workspace: Space, asked: shapes.Deciding) -> Response:
    """Make one of several works, or of several persons."""
    return _write(workspace, lambda changes: [decisions.merge(changes, asked.ids)])


@router.post("/split", response_model=shapes.Change)
def split(workspace: Space, asked: shapes.Deciding) -> Response:
    """Part a work or a person. `ids` has the parts."""
    return _write(workspace, lambda changes: decisions.split(changes, asked.ids))


@router.get("/formats")
async def formats() -> list[shapes.OfferedFormat]:
    return OFFERED


@router.post(
    "/export",
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": _BYTES}}},
)
def export(workspace: Space, wanted: shapes.Exporting) -> Response:
    """It is written whole before it is sent, so that a failure is never a file cut short."""
    file = cast(BinaryIO, TemporaryFile())  # noqa: SIM115
    with workspace.reading() as database:
        name = write_download(database, wanted, file)
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Content-Length": str(file.tell()),
    }
    return StreamingResponse(_blocks(file), headers=headers, media_type="application/octet-stream")


@router.delete("/page", status_code=204)
async def forget(request: Request, page: Page = None) -> None:
    """Drop a workspace that is in memory. An index is not touched."""
    request.app.state.workspaces.forget(page)


def _write(workspace: Workspace, write: Callable[[Changes], writes.Ids]) -> Response:
    return _json(writes.change(workspace, write))


def _json(data: Any) -> Response:
    return Response(json_bytes(data), media_type="application/json")


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, MEGABYTE), b"")
