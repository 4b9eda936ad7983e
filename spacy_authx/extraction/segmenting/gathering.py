"""From labelled lines to sections, references and notes."""

import re
from dataclasses import dataclass, field

from ...features.line_cues import MARKER
from ...features.line_labels import FIRST, LATER, NOTE_FIRST, NOTE_LATER, OTHER
from ...readers.document import Document
from ..passage import Passage
from .bullets import remove_bullets
from .repair import Joiner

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
    passages = _joined(joiner, entries, markers)
    return Segmentation(sections, passages), list(map(joiner.join, notes))


def one_for_each_line(document: Document) -> Segmentation:
    entries, markers = [], []
    for start, end in zip(
        document.lines["start"].tolist(), document.lines["end"].tolist(), strict=True
    ):
        marker = MARKER.match(document.text, start, end)
        after_number = marker.end() if marker and marker.end() < end else start
        entries.append([(after_number, end)])
        markers.append(document.text[start:after_number])
    passages = _joined(Joiner(document), entries, markers)
    return Segmentation([(passages[0].start, passages[-1].end)] if passages else [], passages)


def _joined(joiner: Joiner, entries: list[Ranges], markers: list[str]) -> list[Passage]:
    remove_bullets(joiner.text, entries)
    passages = list(map(joiner.join, entries))
    for passage, marker in zip(passages, markers, strict=True):
        if marker and (label := _LABEL.search(marker)):
            passage.label = label[0]
    return [passage for passage in passages if passage.text]
