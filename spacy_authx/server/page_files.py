"""The page's files. A request can only choose among those that the package has."""

import hashlib
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response

FOLDER = Path(__file__).parent.parent / "page"
# Python would ask Windows' registry, which often says that a script is plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


def add_page(app: FastAPI) -> None:
    files = {
        f"/{file.relative_to(FOLDER).as_posix()}": file
        for file in FOLDER.rglob("*")
        if file.suffix in _MEDIA_TYPES
    }
    for path, file in {"/": FOLDER / "index.html", **files}.items():
        app.add_route(path, _endpoint(file), include_in_schema=False)


def _endpoint(file: Path) -> Callable[[Request], Awaitable[Response]]:
    async def send_file(request: Request) -> Response:
        content = file.read_bytes()
        headers = {"Cache-Control": "no-cache", "ETag": f'"{hashlib.sha256(content).hexdigest()}"'}
        if headers["ETag"] in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers)
        return Response(content, 200, headers, _MEDIA_TYPES[file.suffix])

    return send_file
