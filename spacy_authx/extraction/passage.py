"""A reference or a note as it was found in a document, before anything in it is known."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from operator import itemgetter

from ..records.reference import Origin

_HERE = itemgetter(0)


@dataclass(slots=True)
class Passage:
    text: str  # repaired: one line, in NFC
    # (offset in `text`, offset in the document's text): a pair for the first character, and one
    # wherever the two stop running in step.
    anchors: list[tuple[int, int]]
    end: int  # in the document's text
    page: int | None = None
    origin: Origin = "list"
    # False if another work was cited since the passage before it, so "ders." cannot mean that.
    follows_on: bool = True
    label: str | None = None  # the number or key that stands before it

    @property
    def start(self) -> int:
        return self.anchors[0][1]

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """Turn a range of `text` into a range of the document's text."""
        return self._source_offset(start), self._source_offset(end - 1) + 1

    def place(self, start: int, end: int) -> tuple[int, int]:
        """The reverse of `locate`. What lies outside the passage is cut off."""
        offsets = range(len(self.text))
        first = bisect_left(offsets, start, key=self._source_offset)
        return first, bisect_left(offsets, end, key=self._source_offset)

    def anchors_within(self, start: int, end: int) -> list[tuple[int, int]]:
        first = bisect_right(self.anchors, start, key=_HERE)
        return self.anchors[first : bisect_left(self.anchors, end, key=_HERE)]

    def _source_offset(self, offset: int) -> int:
        here, there = self.anchors[bisect_right(self.anchors, offset, key=_HERE) - 1]
        return there + offset - here
