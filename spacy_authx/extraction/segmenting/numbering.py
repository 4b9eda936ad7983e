"""What the numbers of a list or of notes say about the lines that they count.

The model labels each line by its surroundings, and can lose a few in the middle of a series. So
each series takes the role that most of its lines were given, and the model decides again among the
labels that this leaves.
"""

from itertools import pairwise

import numpy as np

from ...features.line_cues import Marker
from ...features.line_labels import FIRST, LATER, NAMES, NOTE_FIRST, NOTE_LATER, OTHER
from ...features.lines import Lines
from .series import Numbered, find_series

LONGEST_ENTRY = 40  # lines
NEXT_LINE = 1.5  # ems


class Numbering:
    """`allowed` is bool [lines, labels]. `starts` are those of `Lines`, with more numbers cut."""

    def __init__(self, lines: Lines, labels: np.ndarray) -> None:
        self._lines, self._labels = lines, labels
        self.allowed, self.starts = np.ones((len(labels), len(NAMES)), bool), lines.starts.copy()
        self._is_counted = np.zeros(len(labels), bool)
        for document, (first, stop) in zip(lines.documents, pairwise(lines.offsets), strict=True):
            if document.roles is None and labels[first:stop].any():
                found = list(find_series(lines, labels, slice(first, stop)))
                self._is_counted[[own.line for series in found for own in series]] = True
                for series in found:
                    self._restrict(series, stop)

    def _restrict(self, series: list[Numbered], stop: int) -> None:
        given = self._labels[[own.line for own in series]]
        is_list = (given == FIRST).sum() >= (given == NOTE_FIRST).sum()
        first, later = (FIRST, LATER) if is_list else (NOTE_FIRST, NOTE_LATER)
        if (self._labels[self._between(series[0], series[-1])] == first).sum() > len(series) / 2:
            return  # It counts something else, such as the parts of a list.
        for own, following in pairwise(series):
            between = self._between(own, following)
            if following.number > own.number + 1:
                continue
            if not is_list:
                unstarred = between[self._lines.markers[between] != Marker.ASTERISK]
                self.allowed[unstarred, first] = False
            elif len(between) <= LONGEST_ENTRY:
                self.allowed[between, FIRST] = self.allowed[between, OTHER] = False
        for own in series:
            self.starts[own.line] = own.start
            end = own.line + 1 if self._labels[own.line] == first else self._end_of(own, stop)
            self.allowed[own.line : end] = False
            self.allowed[own.line, first] = self.allowed[own.line + 1 : end, later] = True

    def _between(self, one: Numbered, other: Numbered) -> np.ndarray:
        lines = np.arange(one.line + 1, other.line)
        return lines[~self._is_counted[lines]]

    def _end_of(self, first: Numbered, stop: int) -> int:
        """The first line after it that does not follow closely, in the same type."""
        table, stop = self._lines.table, min(stop, first.line + LONGEST_ENTRY)
        for line in range(first.line + 1, stop):
            own, before = table[line], table[line - 1]
            is_next = -1 < (own["baseline"] - before["baseline"]) / first.size < NEXT_LINE
            is_alike = own["page"] == before["page"] and own["size"] <= 1.1 * first.size
            if self._is_counted[line] or not (is_next and is_alike):
                return line
        return stop
