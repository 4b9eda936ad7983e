"""Where a page's papers are: in the index, or else in memory, for that page alone."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from fastapi import HTTPException

from ..index.store.database import Database, InMemory, reading, writing
from ..plumbing.files import MEGABYTE

IDLE_SECONDS = 12 * 3600
MAX_PAGES, MAX_MEGABYTES = 200, 1000  # of all pages together
_START_WITH_INDEX = "Close some, or start `serve` with an index."

Opener = Callable[[], AbstractContextManager[Database]]


@dataclass
class Workspace:
    reading: Opener
    writing: Opener
    # Writers wait here, where SQLite would refuse them after some seconds.
    turn: threading.Lock = field(default_factory=threading.Lock)
    listing: tuple[int, bytes] | None = None  # the last that was made, with its revision


@dataclass
class _Page:
    memory: InMemory
    workspace: Workspace
    last_used: float = 0

    @classmethod
    def empty(cls) -> "_Page":
        memory = InMemory()
        return cls(memory, Workspace(memory.reading, memory.writing))


class Workspaces:
    """Used from the event loop only."""

    def __init__(self, index: Path | None) -> None:
        self._pages: dict[str, _Page] = {}
        self._index = index and Workspace(partial(reading, index), partial(writing, index))
        if index:
            is_new = not index.exists() or not index.stat().st_size
            with writing(index, may_create=True) if is_new else reading(index):
                pass

    def of(self, page: str | None, *, to_add: bool = False) -> Workspace:
        """A page is remembered once it adds something."""
        if self._index:
            return self._index
        if not page:
            message = "This server has no index. Start it with one, or send the header Authx-Page."
            raise HTTPException(400, message)
        now = time.monotonic()
        self._pages = {
            id: own for id, own in self._pages.items() if now - own.last_used < IDLE_SECONDS
        }
        found = self._pages.get(page) or _Page.empty()
        if to_add:
            self._require_room(page)
            self._pages[page] = found
        found.last_used = now
        return found.workspace

    def forget(self, page: str | None) -> None:
        self._pages.pop(page or "", None)

    def _require_room(self, page: str) -> None:
        if page not in self._pages and len(self._pages) >= MAX_PAGES:
            raise HTTPException(507, f"{MAX_PAGES} pages hold papers. {_START_WITH_INDEX}")
        if sum(own.memory.n_bytes for own in self._pages.values()) > MAX_MEGABYTES * MEGABYTE:
            message = f"The open pages hold more than {MAX_MEGABYTES:,} MB. {_START_WITH_INDEX}"
            raise HTTPException(507, message)
