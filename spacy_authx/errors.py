"""Failures that a user can put right. Each message names the cause and the remedy."""

from typing import Literal

Status = Literal[
    "ok", "no_references", "no_text", "encrypted", "unreadable", "too_large", "timeout"
]

# What parsing a line of JSON, and taking it for one of our records, can raise.
BAD_RECORD = (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError)


def is_failure(status: Status) -> bool:
    return status not in ("ok", "no_references")


class AuthxError(ValueError):
    """The command line shows this as a message, without a traceback."""


class ReadError(AuthxError):
    """One input file cannot be read."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(status, message)
        self.status = status
        self.message = message

    def __str__(self) -> str:
        return self.message
