"""Label a paper's lines from its known references. EXCITE marks no notes, so rules guess those."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...features import line_labels
from ...features.line_attributes import NUMBERED_FOOT, LineAttributes
from ...features.line_cues import Heading
from ...features.lines import Lines
from ...readers.document import Document
from ...records.labelled import LabelledText
from .alignment import Aligner

# Sets of labels, as bits.
FIRST, LATER = 1 << line_labels.FIRST, 1 << line_labels.LATER
NOTE_FIRST, NOTE_LATER = 1 << line_labels.NOTE_FIRST, 1 << line_labels.NOTE_LATER
OTHER = 1 << line_labels.OTHER | 1 << line_labels.INTERRUPTION
NOTE = NOTE_FIRST | NOTE_LATER
ANY = OTHER | FIRST | LATER | NOTE


@dataclass
class LabelledDocument:
    document: Document
    allowed: np.ndarray  # for each of the paper's lines, a set of labels
    weight: float = 1.0


def label_typeset(
    document: Document, references: Sequence[str], notes: Sequence[str]
) -> LabelledDocument | None:
    """None if typesetting has lost something."""
    lines = Lines([document])
    aligner, allowed = Aligner(lines), np.full(len(lines.texts), OTHER)
    for texts, first, later in ((references, FIRST, LATER), (notes, NOTE_FIRST, NOTE_LATER)):
        for text in texts:
            if found := aligner.take(text, last=True):
                allowed[found.lines], allowed[found.lines[0]] = later, first
            elif len(text) > 25:
                return None
    return on_all_lines(lines, allowed)


def label_gold(
    document: Document, gold: Sequence[LabelledText], cites_in_notes: bool
) -> LabelledDocument:
    lines = Lines([document])
    attributes, aligner = LineAttributes(lines), Aligner(lines)
    allowed = _guessed_notes(attributes)
    guessed, marked = allowed & OTHER == 0, (attributes.marker > 0) & (attributes.counting > 0)
    # Long ones first, so that a short one is not found inside another.
    gold = sorted(gold, key=lambda reference: -len(reference.text))
    placed = [aligner.take(reference.text, last=not cites_in_notes) for reference in gold]
    for found in sorted(filter(None, placed), key=lambda own: own.start):
        first = found.lines[0]
        after_note = allowed[first - 1] & OTHER == 0 and allowed[first - 1] & NOTE
        looks_noted = marked[first] or not found.begins_line or after_note
        if cites_in_notes and (
            guessed[first] or (looks_noted and attributes.section[first] != Heading.REFERENCES)
        ):
            allowed[found.lines] = np.where(marked[found.lines], NOTE_FIRST, NOTE_LATER)
            if found.begins_line or attributes.marker[first] > 0:
                allowed[first] |= NOTE_FIRST
            near = allowed[max(first - 8, 0) : found.lines[-1] + 8]
            near[near == OTHER] |= NOTE
            continue
        shared = allowed[first] in (FIRST, LATER)
        allowed[found.lines[1:]] = LATER
        if not shared:
            allowed[first] = FIRST if found.begins_line else FIRST | LATER
    _forgive_omissions(allowed, attributes)
    return on_all_lines(lines, allowed)


def _guessed_notes(attributes: LineAttributes) -> np.ndarray:
    """Numbered small type at the foot of a page, and numbered lines under a heading of notes."""
    counted, foot = (attributes.counting > 0) & (attributes.marker > 0), attributes.foot
    endnotes = (attributes.section == Heading.NOTES) & (attributes.heading == 0)
    surely = (
        (foot == NUMBERED_FOOT)
        | (endnotes & (attributes.marker_before & attributes.marker_after))
        | (endnotes & counted)
    )
    allowed = np.where((foot > 0) | endnotes | counted, OTHER | NOTE, OTHER)
    allowed[surely] = np.where(
        counted, NOTE_FIRST, np.where(attributes.marker > 0, NOTE, NOTE_LATER)
    )[surely]
    return allowed


def _forgive_omissions(allowed: np.ndarray, attributes: LineAttributes) -> None:
    """A few unlabelled lines inside a list are as often a gap in the gold standard as not."""
    listed = np.flatnonzero(allowed & (OTHER | NOTE) == 0)
    is_dated_first = attributes.looks_first & attributes.has_year
    for before, after in pairwise(listed.tolist()):
        between = np.arange(before + 1, after)
        if len(between) <= 40 and is_dated_first[between].any():
            allowed[between[allowed[between] & OTHER > 0]] = ANY
        elif len(between) <= 4:
            allowed[between[(attributes.edge[between] == 0) & (attributes.gap[between] < 3)]] = ANY


def on_all_lines(lines: Lines, allowed: np.ndarray) -> LabelledDocument:
    [document] = lines.documents
    everywhere = np.full(len(document.lines), OTHER)
    everywhere[lines.sources] = allowed
    return LabelledDocument(document, everywhere)
