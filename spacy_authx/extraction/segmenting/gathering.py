"""From labelled lines to sections, references and notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from ...features.line_cues import LOOSE_NUMBER, MARKER, SUPERSCRIPTS, number_of
from ...features.line_labels import FIRST, LATER, NOTE_FIRST, NOTE_LATER, OTHER
from ...readers.document import Document, Role
from ...readers.text import document_from_text
from ...words.doi import DOI
from ..passage import Passage
from .bullets import remove_bullets
from .repair import Joiner, line_ranges

Ranges = list[tuple[int, int]]
_LABEL = re.compile(r"\w(?:.*[\w+])?")  # without its brackets; a bullet has none
_NOTE_NUMBER = re.compile(r"\d+|[*†‡]+")


@dataclass(slots=True)
class Segmentation:
    """Ranges are in the document's text."""

    sections: Ranges = field(default_factory=list)
    # The entries of lists, and then the full citations in notes.
    passages: list[Passage] = field(default_factory=list)
    notes: list[Passage] = field(default_factory=list)
    short: list[Passage] = field(default_factory=list)  # the other citations in notes
    prose: Ranges = field(default_factory=list)  # the lines of the running text
    document: Document | None = None

    def guessed(self) -> list[Passage]:
        """The passages that the file's format does not vouch for."""
        if not self.document or self.document.roles is None:
            return self.passages
        lines = self.document.lines["end"].searchsorted([own.start for own in self.passages])
        return list(compress(self.passages, self.document.roles[lines] != Role.REFERENCE))


def gather(document: Document, rows: list[list[int]]) -> Segmentation:
    """Each row is a line's label, page, number, start, start after its marker, and end."""
    found, entries, notes = Segmentation(document=document), list[Ranges](), list[Ranges]()
    sections, entry_markers, note_markers = found.sections, [], []
    in_section, note_page = False, None
    for label, page, number, start, after_number, end in rows:
        marker = document.text[start:after_number] or str(number or "")
        if label in (FIRST, LATER):
            if label == FIRST or not entries:
                entries.append([(after_number, end)])
                entry_markers.append(marker)
            else:
                entries[-1].append((start, end))
            opening = sections.pop()[0] if in_section else start
            sections.append((min(opening, start), end))
            in_section = True
        elif label in (NOTE_FIRST, NOTE_LATER):
            if label == NOTE_FIRST or note_page is None or page > note_page + 1:
                notes.append([(after_number, end)])
                note_markers.append(marker)
            else:
                notes[-1].append((start, end))
            note_page = page
        elif label == OTHER:
            found.prose.append((start, end))
            in_section = False
    joiner = Joiner(document)
    found.passages = [own for own in _joined(joiner, entries, entry_markers) if own.text]
    found.notes = _notes(joiner, notes, note_markers)
    return found


def one_note_for_each_line(document: Document) -> Segmentation:
    notes, markers, previous = list[Ranges](), [], 0
    for start, end in document.lines[["start", "end"]].tolist():
        marker, loose = (own.match(document.text, start, end) for own in (MARKER, LOOSE_NUMBER))
        marker = marker or (loose if loose and int(loose[1]) == previous + 1 else None)
        notes.append([(marker.end() if marker else start, end)])
        markers.append(marker[0] if marker else "")
        previous = number_of(marker) if marker else previous
    return Segmentation(notes=_notes(Joiner(document), notes, markers), document=document)


def _notes(joiner: Joiner, ranges: list[Ranges], markers: list[str]) -> list[Passage]:
    notes = []
    for place, (note, marker) in enumerate(zip(map(joiner.join, ranges), markers, strict=True), 1):
        number = _NOTE_NUMBER.search(marker.translate(SUPERSCRIPTS))
        note.origin, note.note = "note", number[0] if number else str(place)
        # Small type on the first page that has a DOI and no number tells of the paper itself.
        if note.text and (number or note.page != 1 or not DOI.search(note.text)):
            notes.append(note)
    return notes


def lines_outside(document: Document, passages: Sequence[Passage]) -> Ranges:
    covered = np.zeros(len(document.text) + 1, bool)
    for passage in passages:
        covered[passage.start : passage.end] = True
    lines = document.lines[["start", "end"]].tolist()
    return [(start, end) for start, end in lines if not covered[start:end].any()]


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
