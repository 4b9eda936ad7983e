"""Uploads, streamed into temporary files. The name that a client gives is only a label."""

import os
import shutil
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import BinaryIO

from fastapi import HTTPException, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.types import Message

from ..batch.outcome import Source
from ..plumbing.files import MEGABYTE, larger_than

MAX_NAME = 1000
MAX_FIELDS, FIELD_BYTES = 50, 1 << 14
FORM_BYTES = 1 << 16  # for what a form has beside its file


@asynccontextmanager
async def received(request: Request, name: str) -> AsyncIterator[Source]:
    """The body is the file."""
    limited = _limited(request)
    async with request.app.state.uploads.one():
        with _temporary_file() as (path, file):
            async for chunk in limited.stream():
                file.write(chunk)
            file.close()
            yield Source(name[:MAX_NAME], path)


@asynccontextmanager
async def received_form(
    request: Request, field: str
) -> AsyncIterator[tuple[Source, dict[str, str]]]:
    """The file in one field of a multipart form, and the other fields."""
    missing = HTTPException(400, f"Send a multipart form, with the file in its field {field!r}.")
    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        raise missing
    limited = _limited(request, FORM_BYTES)
    async with request.app.state.uploads.one():
        with _temporary_file() as (path, file):
            async with limited.form(
                max_files=MAX_FIELDS, max_fields=MAX_FIELDS, max_part_size=FIELD_BYTES
            ) as form:
                if not isinstance(upload := form.get(field), UploadFile):
                    raise missing
                # Starlette's own file has no name that a worker could open.
                await run_in_threadpool(shutil.copyfileobj, upload.file, file)
            file.close()
            fields = {key: value for key, value in form.items() if isinstance(value, str)}
            yield Source((upload.filename or field)[:MAX_NAME], path), fields


def _limited(request: Request, beside: int = 0) -> Request:
    """The same request, with the limit of a file in place of that of other bodies."""
    body, megabytes = request.scope["body"], request.app.state.engine.job.reading.max_megabytes
    body.is_upload, room = True, megabytes * MEGABYTE + beside
    if body.declared > room:
        raise larger_than(megabytes)

    async def receive() -> Message:
        message = await request.receive()
        if body.size > room:
            raise larger_than(megabytes)
        return message

    return Request(request.scope, receive)


@contextmanager
def _temporary_file() -> Iterator[tuple[Path, BinaryIO]]:
    """It outlasts its closing, without which no other process could open it on Windows."""
    descriptor, name = tempfile.mkstemp(prefix="spacy-authx-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield Path(name), file
    finally:
        Path(name).unlink(missing_ok=True)
