"""Plain text as a document. Columns and rows of characters stand in for geometry."""

import re
from collections import Counter

import numpy as np

from ..errors import ReadError
from ..plumbing.plain_text import decode
from .document import LINE, Document
from .read_options import ReadOptions

# Each character counts as half an em wide, and each row as 1.2 em high.
SIZE, COLUMN, ROW = 10.0, 5.0, 12.0
_BREAKS = re.compile(r"[\n\r\v\f\u2028\u2029](?:(?<=\r)\n)?")
_GUTTER = re.compile(r"(?<=\S) {3,}(?=\S)")
MIN_COLUMN_WIDTH, MIN_COLUMN_ROWS = 24, 3
EMPTY = "The file is empty. Fetch or save it again."

Row = tuple[int, int, int]  # the number of the row on its page, its start and its end


def read(content: bytes, options: ReadOptions) -> Document:
    document = document_from_file(decode(content))
    if not len(document.lines):
        raise ReadError("unreadable", EMPTY)
    return document


def document_from_file(text: str) -> Document:
    """How many line ends close a file must not move its lines on their made-up page."""
    return Document(text, document_from_text(text.rstrip("\r\n\t ") + "\n").lines)


def document_from_text(text: str) -> Document:
    lines, rows = [], list[Row]()
    page, start = 1, 0
    for end, following in [*(found.span() for found in _BREAKS.finditer(text)), (len(text), -1)]:
        rows.append((len(rows) + 1, start, end))
        start = following
        if following < 0 or text[end] == "\f":
            for number, first, last, left in _cells(text, rows):
                right = left + last - first
                place = left * COLUMN, right * COLUMN, number * ROW, SIZE, 0.0, len(rows) * ROW
                lines.append((first, last, page, *place))
            page, rows = page + 1, []
    return Document(text, np.array(lines, LINE))


def _cells(text: str, rows: list[Row]) -> list[tuple[int, int, int, int]]:
    """The row, start, end and indentation of each line. Columns are read one after the other."""
    cells, waiting = [], []
    gutter = _gutter(text, rows) if len(rows) >= MIN_COLUMN_ROWS else 0
    for number, start, end in rows:
        cut = start + gutter
        if gutter and cut < end and text[cut - 2 : cut] == "  ":
            waiting += _trimmed(text, number, cut, end, gutter)
            end = cut
        elif gutter and cut < end:  # A line across the page ends the columns above it.
            cells += waiting
            waiting = []
        cells += _trimmed(text, number, start, end, 0)
    return cells + waiting


def _trimmed(
    text: str, number: int, start: int, end: int, left: int
) -> list[tuple[int, int, int, int]]:
    row = text[start:end].rstrip()
    indent = len(row) - len(row.lstrip())
    width = len(row[:indent].expandtabs(4))
    return [(number, start + indent, start + len(row), left + width)] if row else []


def _gutter(text: str, rows: list[Row]) -> int:
    """The column at which a second column of text begins, or 0."""
    edges = Counter(
        gap.end() - start
        for _, start, end in rows
        if text.find("   ", start + MIN_COLUMN_WIDTH // 2, end) >= 0
        for gap in _GUTTER.finditer(text, start, end)
        if gap.end() - start >= MIN_COLUMN_WIDTH and end - gap.end() >= MIN_COLUMN_WIDTH // 2
    )
    if not edges:
        return 0
    commonest = edges.most_common(1)[0][0]
    # Hanging lines begin a little further right than the column does.
    near = [edge for edge in edges if abs(edge - commonest) <= 6]
    filled = sum(end - start > commonest for _, start, end in rows)
    return min(near) if sum(edges[edge] for edge in near) >= max(MIN_COLUMN_ROWS, filled / 3) else 0
