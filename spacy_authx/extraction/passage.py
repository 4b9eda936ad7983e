"""A reference or a note as it was found in a document, before anything in it is known."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from operator import itemgetter

from ..records.reference import Origin

_OWN_OFFSET = itemgetter(0)


@dataclass(slots=True)
class Passage:
    text: str  # repaired: one line, in NFC
    # (offset in `text`, offset in the document's text): a pair for the first character, and one
    # wherever the two stop running in step.
    anchors: list[tuple[int, int]]
    end: int  # in the document's text
    page: int | None = None
    origin: Origin = "list"
    note: str | None = None  # the number of the note that it is, or stands in
    label: str | None = None  # the number or key that stands before it

    @classmethod
    def alone(cls, text: str) -> "Passage":
        """A text without its document."""
        return cls(text, [(0, 0)], len(text))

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

    def excerpt(self, start: int, end: int) -> "Passage":
        first, last = self.locate(start, end)
        within = slice(
            bisect_right(self.anchors, start, key=_OWN_OFFSET),
            bisect_left(self.anchors, end, key=_OWN_OFFSET),
        )
        anchors = [(0, first), *((here - start, there) for here, there in self.anchors[within])]
        return replace(self, text=self.text[start:end], anchors=anchors, end=last)

    def _source_offset(self, offset: int) -> int:
        here, there = self.anchors[bisect_right(self.anchors, offset, key=_OWN_OFFSET) - 1]
        return there + offset - here
