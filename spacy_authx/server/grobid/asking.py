"""What a client asks for: the fields of its form, and the format of the answer."""

from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import parse_qs

from fastapi import Request
from python_multipart.multipart import parse_options_header
from starlette.concurrency import run_in_threadpool

from ...errors import AuthxError, ReadError
from ..engine import MAX_TEXTS

_FORM = "application/x-www-form-urlencoded"
_OTHER_FIELDS = 100
_SMALL_FORM = 10_000  # bytes, which take less time to decode than to hand to a thread


async def strings_in(request: Request, field: str) -> tuple[list[str], dict[str, str]]:
    """Every value of a field, and the first of each field.

    Starlette's forms take a thousand fields, and read what `curl -d` leaves unquoted as Latin-1.
    """
    missing = AuthxError(f"Send a form as {_FORM}, with the field {field!r}.")
    media_type, options = parse_options_header(request.headers.get("content-type", _FORM).lower())
    if media_type != _FORM.encode():
        raise missing
    body = await request.body()
    if body.count(b"&") > MAX_TEXTS + _OTHER_FIELDS:  # Decoded, millions would fill the memory.
        raise ReadError("too_large", f"A list may have {MAX_TEXTS:,} references. Send it in parts.")
    encoding = "latin-1" if options.get(b"charset") == b"iso-8859-1" else "utf-8"
    is_small = len(body) < _SMALL_FORM
    form = _form(body, encoding) if is_small else await run_in_threadpool(_form, body, encoding)
    if field not in form:
        raise missing
    return form[field], {name: values[0] for name, values in form.items()}


def _form(body: bytes, encoding: str) -> dict[str, list[str]]:
    try:
        text = body.decode(encoding)
        return parse_qs(text, keep_blank_values=True, encoding=encoding, errors="strict")
    except UnicodeDecodeError:
        raise AuthxError("The form is not in UTF-8. Encode it so, and send it again.") from None


def wants_raw(fields: Mapping[str, str]) -> bool:
    return fields.get("includeRawCitations") in ("1", "true")


def wants_bibtex(request: Request) -> bool:
    """Only if it is preferred. Some clients accept text/plain alone, and expect TEI."""
    qualities = {}
    for accepted in ",".join(request.headers.getlist("accept")).lower().split(","):
        media_type, options = parse_options_header(accepted)
        with suppress(ValueError):
            qualities[media_type] = float(options.get(b"q", 1))
    bibtex = _rank(b"application/x-bibtex", qualities)
    return bibtex[0] > 0 and bibtex > _rank(b"application/xml", qualities)


def _rank(media_type: bytes, qualities: dict[bytes, float]) -> tuple[float, bool]:
    """The quality of the narrowest range that has it. Between equals, one that is named wins."""
    ranges = (media_type, b"application/*", b"*/*")
    return next((qualities[own] for own in ranges if own in qualities), 0), media_type in qualities
