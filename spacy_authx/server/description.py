"""The OpenAPI description: what FastAPI works out, and the schemas that it cannot know."""

from functools import cache
from typing import Any

import msgspec
from fastapi import FastAPI

from ..errors import Status
from ..records.result import Result

_SCHEMAS = "#/components/schemas/"
_FAILURES = {
    "4XX": "The request is wrong or refused, or its file cannot be read.",
    "503": "The server is busy. Send the request again after the seconds in `Retry-After`.",
}


class Problem(msgspec.Struct):
    """Why a request has failed. A file that cannot be read has a `status` too."""

    detail: str
    status: Status | msgspec.UnsetType = msgspec.UNSET


def answer_of(schema: str, description: str) -> dict[str, Any]:
    """For the `responses` of a route that writes a Result, Reference or Mention by itself."""
    content = {"application/json": {"schema": {"$ref": _SCHEMAS + schema}}}
    return {"description": description, "content": content}


def describe(app: FastAPI) -> None:
    generated = app.openapi
    app.openapi = cache(lambda: _completed(generated()))  # type: ignore[method-assign]


def _completed(description: dict[str, Any]) -> dict[str, Any]:
    schemas = description["components"]["schemas"]
    schemas |= _own_schemas()
    # FastAPI's form for a wrong request is never sent.
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    for operations in description["paths"].values():
        for operation in operations.values():
            answers = operation["responses"]
            answers.pop("422", None)
            answers |= {code: answer_of("Problem", why) for code, why in _FAILURES.items()}
    return description


def _own_schemas() -> dict[str, Any]:
    """The records' classes, as jsonl writes them."""
    _, schemas = msgspec.json.schema_components([Result, Problem], ref_template=_SCHEMAS + "{name}")
    for schema in schemas.values():
        schema["properties"].pop("span", None)
    schemas["Result"]["properties"]["version"] = {"type": "integer"}
    schemas["Result"]["description"] = "What one file or text gives: a line of the format jsonl."
    schemas["Reference"]["description"] = "A record. Keys without a value are left out."
    return schemas
