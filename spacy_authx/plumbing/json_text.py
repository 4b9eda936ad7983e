"""The one way that JSON is written."""

import json
from typing import Any

dumps = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def encoded(text: str) -> bytes:
    """The name of a file may hold what UTF-8 cannot. JSON's own escapes can."""
    return text.encode(errors="backslashreplace")


def json_line(data: Any) -> bytes:
    return encoded(dumps(data) + "\n")
