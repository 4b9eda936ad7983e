"""What every reader makes of a file: its text, and the place or the role of each line."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np

from .metadata import Metadata

# Lengths are in points, from the top left corner of the upright page.
LINE = np.dtype(
    [
        ("start", np.int32),  # in Document.text, without the white space around the line
        ("end", np.int32),
        ("page", np.int32),  # from 1
        ("left", np.float32),
        ("right", np.float32),
        ("baseline", np.float32),
        ("size", np.float32),
        ("page_width", np.float32),  # 0 in plain text, whose lengths are made up
        ("page_height", np.float32),
    ]
)


class Role(IntEnum):
    """What a file's format says that a block of text is. Docs store the numbers."""

    PARAGRAPH = 0  # It may still be a reference or a note, but is never part of another block.
    REFERENCE = 1
    NOTE = 2
    LINE = 3  # It follows a line break, and may be part of the block before it.


class Style(IntEnum):
    """How a stretch of text is set. Docs store the numbers."""

    RAISED = 0  # Only numbers are marked so.
    EMPHASISED = 1  # In italics or small capitals. A PDF has this only for its small type.


Styled = tuple[int, int, int]  # a start, an end and a `Style`


@dataclass
class Document:
    text: str
    lines: np.ndarray  # of LINE, in reading order
    unread_pages: list[int] = field(default_factory=list)
    has_ocr: bool = False  # Some page was read from its picture.
    # If the format knows its blocks, each is one line, and this is the `Role` of each.
    roles: np.ndarray | None = None
    styled: list[Styled] = field(default_factory=list)  # in order
    metadata: Metadata = field(default_factory=Metadata)

    @property
    def n_pages(self) -> int:
        return len(self._page_ends)

    def page_at(self, offset: int) -> int | None:
        """Each page ends in a form feed. Text that has none has no pages."""
        return bisect_right(self._page_ends, offset) + 1 if self._page_ends else None

    def set_in(self, style: Style) -> list[tuple[int, int]]:
        return [(start, end) for start, end, own in self.styled if own == style]

    @cached_property
    def _page_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\f", self.text)]


def moved(styled: Iterable[Styled], distance: int) -> list[Styled]:
    return [(start + distance, end + distance, style) for start, end, style in styled]
