"""The one way that JSON is written."""

import json
from typing import Any

import msgspec


def json_bytes(data: Any) -> bytes:
    """On one line, with a space after each comma and colon."""
    try:
        return msgspec.json.format(msgspec.json.encode(data), indent=0)
    except (UnicodeEncodeError, TypeError):
        # msgspec refuses NumPy's floats, and the lone surrogates that a file's name may hold.
        return json.dumps(data).encode()


def json_line(data: Any) -> bytes:
    return json_bytes(data) + b"\n"
