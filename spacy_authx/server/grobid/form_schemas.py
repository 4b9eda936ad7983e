"""GROBID's forms and answers, for the OpenAPI description. FastAPI does not read them itself."""

from collections.abc import Sequence
from typing import Any

from fastapi import Response

from ..description import answer_of

STRING = {"type": "string"}
STRINGS = {"type": "array", "items": STRING}
FILE = {"type": "string", "format": "binary"}
_RAW = {"enum": ["0", "1"], "description": "Whether a record has its printed text too."}


def described(
    field: str,
    schema: dict[str, Any],
    answers: Sequence[str] = ("application/xml", "application/x-bibtex"),
) -> dict[str, Any]:
    """The options of a route whose form has this field."""
    media_type = "multipart/form-data" if schema is FILE else "application/x-www-form-urlencoded"
    properties = {field: schema, "includeRawCitations": _RAW}
    form = {"type": "object", "required": [field], "properties": properties}
    responses: dict[int, Any] = {
        200: {"content": {name: {} for name in answers}},
        204: {"description": "Nothing was found."},
    }
    if schema is FILE:
        responses[500] = answer_of("Problem", "The file cannot be read.")
    body = {"required": True, "content": {media_type: {"schema": form}}}
    return {
        "response_class": Response,
        "responses": responses,
        "openapi_extra": {"requestBody": body},
    }
