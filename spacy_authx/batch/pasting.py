"""Tell a text with one reference on each line from one whose references run over several."""

import re
from itertools import pairwise

from ..features.line_cues import Heading, heading_of
from ..readers.document import Document

SAMPLE = 200  # lines
WIDEST = 200  # characters in a line that was wrapped
_YEAR = re.compile(r"(?<!\d)(?:1[4-9]|20)\d\d(?!\d)")


def looks_wrapped(lines: list[str]) -> bool:
    """Short lines, many of which stop in mid-sentence or have no number, not even a year."""
    sample = lines[:SAMPLE]
    broken = sum(
        line.endswith(("-", ",", "&", ":"))
        or not any(map(str.isdigit, line))
        or (line[-1] != "." and (following[0].islower() or following[0].isdigit()))
        for line, following in pairwise(sample)
    )
    return broken > 0.15 * len(sample) and max(map(len, sample)) < 135


def as_plain_list(document: Document) -> Document | None:
    """The document without its heading if it has one reference on each line, and else None.

    Doubtful texts are left to the segmenter, which seldom joins lines that are whole.
    """
    lines = [document.text[start:end] for start, end in document.lines[["start", "end"]].tolist()]
    first = 1 if lines and heading_of(lines[0]) == Heading.REFERENCES else 0
    lines = lines[first:]
    if not lines or looks_wrapped(lines) or _may_be_wrapped(lines[:SAMPLE]):
        return None
    if any(heading_of(line) in (Heading.REFERENCES, Heading.NOTES) for line in lines):
        return None
    return Document(document.text, document.lines[first:])


def _may_be_wrapped(lines: list[str]) -> bool:
    """Many lines lack a year, or stop with no full stop where the next word has no room."""
    width = sorted(map(len, lines))[len(lines) * 9 // 10]  # A link may stick out.
    broken = sum(
        not (_YEAR.search(line) and _YEAR.search(following))
        or (line[-1] != "." and len(line) + len(following.split()[0]) >= 0.8 * width)
        for line, following in pairwise(lines)
    )
    return width < WIDEST and broken > 0.3 * len(lines)
