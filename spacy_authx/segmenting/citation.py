"""A reference as it was found in a paper, before its names and fields are known."""

from bisect import bisect_right
from dataclasses import dataclass

from ..records import Origin


@dataclass(slots=True)
class Citation:
    text: str  # repaired: one line, in NFC
    # (offset in `text`, offset in the paper's text): a pair for the first character, and one
    # wherever the two stop running in step.
    anchors: list[tuple[int, int]]
    end: int  # in the paper's text
    page: int | None = None
    origin: Origin = "list"

    @property
    def start(self) -> int:
        return self.anchors[0][1]

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """Turn a range of `text` into a range of the paper's text."""
        return self._source_offset(start), self._source_offset(end - 1) + 1

    def _source_offset(self, offset: int) -> int:
        here, there = self.anchors[bisect_right(self.anchors, offset, key=lambda a: a[0]) - 1]
        return there + offset - here
