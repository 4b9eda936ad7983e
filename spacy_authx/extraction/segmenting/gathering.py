"""From labelled lines to sections, references and notes."""

from dataclasses import dataclass, field

from ...features.line_cues import MARKER
from ...features.line_labels import FIRST, LATER, NOTE_FIRST, NOTE_LATER, OTHER
from ...readers.document import Document
from ..passage import Passage
from .bullets import remove_bullets
from .repair import Joiner

Ranges = list[tuple[int, int]]


@dataclass(slots=True)
class Segmentation:
    sections: Ranges = field(default_factory=list)  # in the document's text
    passages: list[Passage] = field(default_factory=list)


def gather(document: Document, rows: list[list[int]]) -> tuple[Segmentation, list[Passage]]:
    """The lists, and the whole notes.

    Each row is a line's label, page, start, start after its number or bullet, and end.
    """
    sections, entries, notes = Ranges(), list[Ranges](), list[Ranges]()
    in_section, note_page = False, None
    for label, page, start, after_number, end in rows:
        if label in (FIRST, LATER):
            if label == FIRST or not entries:
                entries.append([(after_number, end)])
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
    passages = _joined(joiner, entries)
    return Segmentation(sections, passages), list(map(joiner.join, notes))


def one_for_each_line(document: Document) -> Segmentation:
    entries = []
    for start, end in zip(
        document.lines["start"].tolist(), document.lines["end"].tolist(), strict=True
    ):
        marker = MARKER.match(document.text, start, end)
        entries.append([(marker.end() if marker and marker.end() < end else start, end)])
    passages = _joined(Joiner(document), entries)
    return Segmentation([(passages[0].start, passages[-1].end)] if passages else [], passages)


def _joined(joiner: Joiner, entries: list[Ranges]) -> list[Passage]:
    remove_bullets(joiner.text, entries)
    return [passage for passage in map(joiner.join, entries) if passage.text]
