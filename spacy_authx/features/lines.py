"""The lines of a batch of documents, as the line tagger sees them."""

import re
from collections.abc import Sequence

import numpy as np

from ..chain.sequences import offsets_of
from ..readers.document import LINE, Document, Style
from .furniture import body_lines
from .line_cues import MARKER, Marker, number_of

# After such an ending, a number alone is the rest of a range of pages, or the like.
_RUNS_ON = re.compile(r"(?:\d[-–]|\d\)?[,:;]|\b(?:S|pp?|Nr|[Nn]o)\.)$")
_DIGITS = re.compile(r"[0-9]{1,4}")
# NumPy is slow on enums.
_NONE, _GLUED, _LINE_BEFORE = int(Marker.NONE), int(Marker.GLUED), int(Marker.LINE_BEFORE)


class Lines:
    """Furniture is left out, and so is a line that is only a number: it marks the next."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.texts: list[str] = []  # without their markers
        self._rows: list[tuple[int, int, int, int, bool]] = []
        tables = [self._add(document) for document in documents]
        self.table = np.concatenate([np.zeros(0, LINE), *tables], dtype=LINE, casting="no")
        self.offsets = offsets_of(list(map(len, tables)))
        # Each line's number in its document, where its text begins, its `Marker`, its number, and
        # whether that is raised.
        rows = np.array(self._rows, int).reshape(-1, 5)
        self.sources, self.starts, self.markers, self.numbers, self.raised = rows.T

    def _add(self, document: Document) -> np.ndarray:
        """Return the geometry of the lines that stay."""
        kept, table = body_lines(document)
        stays, number_before, raised = list[int](), 0, dict(document.set_in(Style.RAISED))
        spans = zip(kept.tolist(), table["start"].tolist(), table["end"].tolist(), strict=True)
        for n, (source, start, end) in enumerate(spans):
            found = MARKER.match(document.text, start, end)
            if found and found.end() == end and stays and _RUNS_ON.search(self.texts[-1][-5:]):
                found = None
            is_raised = start in raised
            if is_raised and (digits := _DIGITS.match(document.text, start, raised[start])):
                number = int(digits[0])
                marker = (found.lastindex or 0) if found and number_of(found) == number else _GLUED
                start = end - len(document.text[digits.end() : end].lstrip(".) "))
            elif found:
                marker, number, start = found.lastindex or 0, number_of(found), found.end()
            else:
                marker, number = _LINE_BEFORE if number_before else _NONE, number_before
            number_before = number if start == end else 0
            if start < end:
                stays.append(n)
                self._rows.append((source, start, marker, number, is_raised))
                self.texts.append(_without_soft_hyphens(document.text[start:end]))
        return table if len(stays) == len(table) else table[stays]


def _without_soft_hyphens(line: str) -> str:
    if "\xad" not in line:
        return line
    return line.replace("\xad", "") + ("-" if line.endswith("\xad") else "")
