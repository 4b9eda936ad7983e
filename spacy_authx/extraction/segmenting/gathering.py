"""From labelled lines to sections, references and notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...features.line_cues import MARKER
from ...features.line_labels import FIRST, LATER, NOTE_FIRST, NOTE_LATER, OTHER
from ...readers.document import Document
from ...readers.text import document_from_text
from ..passage import Passage
from .bullets import remove_bullets
from .repair import Joiner, line_ranges

Ranges = list[tuple[int, int]]
_LABEL = re.compile(r"\w(?:.*[\w+])?")  # without its brackets; a bullet has none


@dataclass(slots=True)
class Segmentation:
    sections: Ranges = field(default_factory=list)  # in the document's text
    passages: list[Passage] = field(default_factory=list)


def gather(document: Document, rows: list[list[int]]) -> tuple[Segmentation, list[Passage]]:
    """The lists, and the whole notes.

    Each row is a line's label, page, start, start after its number or bullet, and end.
    """
    sections, entries, notes = Ranges(), list[Ranges](), list[Ranges]()
    in_section, note_page, markers = False, None, []
    for label, page, start, after_number, end in rows:
        if label in (FIRST, LATER):
            if label == FIRST or not entries:
                entries.append([(after_number, end)])
                markers.append(document.text[start:after_number])
            else:
                entries[-1].append((start, end))
            opening = sections.pop()[0] if in_section else start
            sections.append((min(opening, start), end))
            in_section = True
        elif label in (NOTE_FIRST, NOTE_LATER):
            if label == NOTE_FIRST or note_page is None or page > note_page + 1:
                notes.append([(after_number, end)])
            else:
                notes[-1].append((start, end))
            note_page = page
        elif label == OTHER:
            in_section = False
    joiner = Joiner(document)
    passages = [own for own in _joined(joiner, entries, markers) if own.text]
    return Segmentation(sections, passages), list(map(joiner.join, notes))


def one_for_each_line(document: Document) -> Segmentation:
    lines = zip(document.lines["start"].tolist(), document.lines["end"].tolist(), strict=True)
    passages = [own for own in _without_markers(document, [[line] for line in lines]) if own.text]
    return Segmentation([(passages[0].start, passages[-1].end)] if passages else [], passages)


def one_for_each_text(texts: Sequence[str]) -> list[Passage]:
    """Each may have line breaks, or be blank."""
    document, entries, start = document_from_text("\n".join(texts)), [], 0
    for text in texts:
        entries.append(line_ranges(document.text, start, start + len(text)))
        start += len(text) + 1
    return _without_markers(document, entries)


def _without_markers(document: Document, entries: list[Ranges]) -> list[Passage]:
    markers = []
    for entry in entries:
        start, end = entry[0]
        marker = MARKER.match(document.text, start, end)
        entry[0] = marker.end() if marker and marker.end() < end else start, end
        markers.append(document.text[start : entry[0][0]])
    return _joined(Joiner(document), entries, markers)


def _joined(joiner: Joiner, entries: list[Ranges], markers: list[str]) -> list[Passage]:
    remove_bullets(joiner.text, entries)
    passages = list(map(joiner.join, entries))
    for passage, marker in zip(passages, markers, strict=True):
        if marker and (label := _LABEL.search(marker)):
            passage.label = label[0]
    return passages
