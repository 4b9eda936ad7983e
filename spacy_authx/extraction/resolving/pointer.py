"""A citation in the running text, with the work that it means."""

from collections.abc import Sequence
from typing import NamedTuple

from ..passage import Passage
from .works import Work


class Pointer(NamedTuple):
    start: int
    end: int
    work: Work | None
    locator: str | None = None
    is_same_place: bool = False


def nearest(works: Sequence[Work], passage: Passage, offset: int) -> Work:
    """Where each chapter has a list, a citation means the next one's entry."""
    at, _ = passage.locate(offset, offset + 1)
    return next((work for work in works if work.passage.start > at), works[-1])
