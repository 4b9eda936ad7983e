"""From labelled lines to sections, references and notes."""

from dataclasses import dataclass, field

from ..reading.paper import Paper
from .bullets import remove_bullets
from .citation import Citation
from .cues import LABEL
from .labels import FIRST, LATER, NOTE_FIRST, NOTE_LATER, OTHER
from .repair import Joiner

Ranges = list[tuple[int, int]]


@dataclass(slots=True)
class Segmentation:
    sections: Ranges = field(default_factory=list)  # in the paper's text
    citations: list[Citation] = field(default_factory=list)


def gather(paper: Paper, rows: list[list[int]]) -> tuple[Segmentation, list[Citation]]:
    """The lists, and the whole notes.

    Each row is a line's label, page, start, start after its number or bullet, and end.
    """
    sections, entries, notes = Ranges(), list[Ranges](), list[Ranges]()
    in_section, note_page = False, -9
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
            if label == NOTE_FIRST or page > note_page + 1:
                notes.append([(after_number, end)])
            else:
                notes[-1].append((start, end))
            note_page = page
        elif label == OTHER:
            in_section = False
    joiner = Joiner(paper)
    citations = _cited(joiner, entries)
    return Segmentation(sections, citations), list(map(joiner.cite, notes))


def one_for_each_line(paper: Paper) -> Segmentation:
    entries = []
    for start, end in zip(paper.lines["start"].tolist(), paper.lines["end"].tolist(), strict=True):
        label = LABEL.match(paper.text, start, end)
        entries.append([(label.end() if label and label.end() < end else start, end)])
    citations = _cited(Joiner(paper), entries)
    return Segmentation([(citations[0].start, citations[-1].end)] if citations else [], citations)


def _cited(joiner: Joiner, entries: list[Ranges]) -> list[Citation]:
    remove_bullets(joiner.text, entries)
    return [citation for citation in map(joiner.cite, entries) if citation.text]
