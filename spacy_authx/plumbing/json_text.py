"""The one way that JSON is written."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec


def json_bytes(data: Any) -> bytes:
    """On one line, with a space after each comma and colon."""
    try:
        return msgspec.json.format(msgspec.json.encode(data), indent=0)
    except (UnicodeEncodeError, TypeError):
        # msgspec refuses NumPy's floats, and the lone surrogates that a file's name may hold.
        return json.dumps(data, default=msgspec.to_builtins).encode()


def json_line(data: Any) -> bytes:
    return json_bytes(data) + b"\n"


def json_array(items: Iterable[bytes]) -> Iterator[bytes]:
    """In pieces, of items that are JSON already."""
    yield b"["
    for n, item in enumerate(items):
        yield b",\n" + item if n else item
    yield b"]"
