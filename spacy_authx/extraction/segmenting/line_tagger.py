"""Label each line of a document: does it begin or continue an entry or a note?"""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...chain.labeller import Labeller
from ...chain.lattice import Lattice
from ...chain.positions import Runs
from ...chain.sequences import Sequences
from ...chain.templates import Templates
from ...features.hindsight import Hindsight
from ...features.line_attributes import PDF, SAME_SIZE, LineAttributes
from ...features.line_cues import Heading
from ...features.line_labels import FIRST, INTERRUPTION, LATER, NOTE_FIRST, NOTE_LATER, OTHER
from ...features.lines import Lines
from ...readers.document import Role
from .numbering import Numbering

# In the place of the authors: "———. 1993", "---, editor", "– (1981)".
_RULE = re.compile(r"(?:[—–]{2,}|[-_]{3,})\W*[^\W_]|[-–—] ?\(\d{4}")
_BULLETS = ("- ", "+ ", "– ")


class Stage(NamedTuple):
    templates: Templates
    labeller: Labeller

    def labels(self, hashes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        return self.labeller.lattice(hashes, offsets).best_labels()


@dataclass
class LineTagger:
    first: Stage
    second: Stage  # It knows what the first found, and its features come on top of those.

    def label(self, lines: Lines) -> tuple[np.ndarray, np.ndarray]:
        """Each line's label, and where its text begins after a number or bullet."""
        if not lines.texts:
            return np.zeros(0, int), lines.starts
        attributes = LineAttributes(lines)
        lattice = self._lattice(attributes, lines.offsets)
        labels = lattice.best_labels()
        numbering = Numbering(lines, labels)
        _rule_out(numbering.allowed, attributes, lines, labels)
        if not numbering.allowed[np.arange(len(labels)), labels].all():
            labels = lattice.restricted(numbering.allowed).best_labels()
        for document, (start, stop) in zip(lines.documents, pairwise(lines.offsets), strict=True):
            if document.roles is not None:
                _follow_roles(labels[start:stop], document.roles[lines.sources[start:stop]])
        return labels, numbering.starts

    def _lattice(self, attributes: LineAttributes, offsets: np.ndarray) -> Lattice:
        first, second = self.first.labeller, self.second.labeller
        rows = self.first.templates.rows_in(second.index, attributes, offsets)
        guessed = first.model.predict(Sequences(self._first_rows[rows], offsets)).best_labels()
        more = self.second.templates.rows_in(second.index, Hindsight(attributes, guessed), offsets)
        return second.model.predict(Sequences(np.hstack([rows, more]), offsets))

    @cached_property
    def _first_rows(self) -> np.ndarray:
        """The first pass's row for each row of the second, which has all its features."""
        rows = self.first.labeller.index.find(self.second.labeller.index.keys)
        return np.append(rows, np.int32(-1))


def _rule_out(
    allowed: np.ndarray, attributes: LineAttributes, lines: Lines, labels: np.ndarray
) -> None:
    """Narrow `allowed` where the layout contradicts the model's `labels`."""
    cut_off = _cut_off(attributes, labels)
    allowed[cut_off, OTHER] = allowed[cut_off, INTERRUPTION] = False
    dashed = _dashed(attributes, lines, labels) & allowed[:, FIRST]
    allowed[dashed, LATER] = False
    below = _below_list(attributes, labels) & allowed[:, NOTE_LATER]
    allowed[below, :NOTE_FIRST] = False
    carried = _carried_over(attributes, labels) & allowed[:, NOTE_LATER]
    allowed[carried, :NOTE_LATER] = False


def _cut_off(attributes: LineAttributes, labels: np.ndarray) -> np.ndarray:
    """The lines into which a list's last line runs on. No list ends inside a paragraph."""
    runs_on = (attributes.medium == PDF) & (attributes.gap == 0) & (attributes.room == 0)
    runs_on &= (attributes.resize == SAME_SIZE) & (attributes.heading == Heading.NONE)
    return (labels == OTHER) & (Runs(~runs_on).count_so_far(np.isin(labels, (FIRST, LATER))) > 0)


def _dashed(attributes: LineAttributes, lines: Lines, labels: np.ndarray) -> np.ndarray:
    """After a full stop, a rule for the authors or the list's own bullet continues no entry."""
    dashed = (labels == LATER) & attributes.stops[attributes.documents.shifted(-1)]
    firsts = attributes.documents.latest(labels == FIRST)
    for line in np.flatnonzero(dashed):
        text = lines.texts[line]
        is_bullet = text[:2] in _BULLETS and lines.texts[firsts[line]].startswith(text[:2])
        dashed[line] = is_bullet or bool(_RULE.match(text))
    return dashed


def _below_list(attributes: LineAttributes, labels: np.ndarray) -> np.ndarray:
    """A footnote under a list, which has a raised number and smaller type, and its later lines."""
    is_listed, resize = np.isin(labels, (FIRST, LATER)), attributes.resize
    begins = is_listed & attributes.raised & (resize < SAME_SIZE) & (attributes.gap > 0)
    return is_listed & (Runs((resize != SAME_SIZE) | (attributes.gap < 0)).count_so_far(begins) > 0)


def _carried_over(attributes: LineAttributes, labels: np.ndarray) -> np.ndarray:
    """The end of the last page's note, which stands right above this page's first, in its type."""
    is_alike = (attributes.resize == SAME_SIZE) & (attributes.gap >= 0) & (attributes.gap <= 1)
    is_set_off = (attributes.resize < SAME_SIZE) & (attributes.gap > 0)
    tops, pages = Runs(~is_alike).first, attributes.table["page"]
    notes, carried = attributes.documents.latest(labels >= NOTE_FIRST), np.zeros(len(labels), bool)
    for line in np.flatnonzero(labels == NOTE_FIRST):
        top = tops[line]
        follows_note = labels[notes[top]] >= NOTE_FIRST and pages[notes[top]] == pages[top] - 1
        if is_set_off[top] and follows_note and not labels[top:line].any():
            carried[top:line] = True
    return carried


def _follow_roles(labels: np.ndarray, roles: np.ndarray) -> None:
    """What the format knows goes before what the model guessed."""
    labels[(roles != Role.LINE) & (labels == LATER)] = FIRST
    labels[(roles != Role.LINE) & (labels == NOTE_LATER)] = NOTE_FIRST
    if Role.NOTE in roles:
        labels[np.isin(labels, (NOTE_FIRST, NOTE_LATER))] = OTHER
    labels[roles == Role.REFERENCE] = FIRST
    labels[roles == Role.NOTE] = NOTE_FIRST
