"""Every failure as JSON, with a `detail` that names the cause."""

import errno
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from ..errors import AuthxError, ReadError
from ..plumbing.json_text import json_bytes

_NO_JSON = "The body must be JSON, with the header Content-Type: application/json."
# In place of the framework's messages, which name no remedy.
_PLAINER = {
    "There was an error parsing the body": _NO_JSON,
    "Not Found": "There is nothing at this address. /api/openapi.json lists the endpoints.",
    "Method Not Allowed": "This address takes another method. /api/openapi.json says which.",
}


def problem(
    code: int, detail: str, headers: Mapping[str, str] | None = None, **more: Any
) -> Response:
    return Response(json_bytes({"detail": detail, **more}), code, headers, "application/json")


def answer_failures(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, AuthxError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            detail = _PLAINER.get(error.detail, error.detail)
            return problem(error.status_code, detail, error.headers)
        case RequestValidationError():
            return problem(422, _first_fault(error))
        case ReadError():
            code = 413 if error.status == "too_large" else 422
            return problem(code, error.message, status=error.status)
        case AuthxError():
            return problem(400, _without_folder(str(error), request.app.state.index))
        case ClientDisconnect():
            return problem(400, "The request broke off. Send it again.")
        case OSError(errno=errno.ENOSPC):
            return problem(507, "The server's disk is full. Free some space there.")
    return problem(500, "The server has failed, and its log says why. Please report this.")


def _without_folder(message: str, index: Path | None) -> str:
    """Where the index lies is no client's business."""
    if index:
        for path in (index.resolve(), index.absolute(), index):
            message = message.replace(str(path), index.name)
    return message


def _first_fault(error: RequestValidationError) -> str:
    fault = error.errors()[0]
    if isinstance(fault.get("input"), bytes):
        return _NO_JSON
    where, *path = fault["loc"]
    if fault["type"] == "json_invalid":
        return f"The body is no JSON, at character {path[0]}: {fault['ctx']['error']}."
    subject = f"{'.'.join(map(str, path))!r} in the {where}" if path else f"The {where}"
    if fault["type"] == "missing":
        return f"{subject} is missing."
    if fault["type"] == "extra_forbidden":
        return f"{subject} is unknown. /api/openapi.json lists the keys."
    return f"{subject} is wrong. {fault['msg'].rstrip('.')}."
