"""Find the runs of lines whose numbers count on, among all the lines that begin with a number."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...features.line_cues import LOOSE_NUMBER, Marker
from ...features.line_labels import FIRST, NOTE_FIRST
from ...features.lines import Lines

_UNADORNED = {Marker.NONE, Marker.GLUED, Marker.RAISED, Marker.LINE_BEFORE}
SHORTEST = 3  # lines of a series
LONGEST_SKIP = 3  # from one number to the next
# What a line adds to a series if the model took it for a first line, and if not.
SEEN, UNSEEN = 1.0, 0.3
# What a series loses for a number that it lacks, and for a numbered first line that it passes.
SKIPPED, PASSED, MOST_PASSED = 0.8, 0.6, 3
SAME_SIZE = 0.06  # of the size of the type
NEAR = 8  # lines


class Numbered(NamedTuple):
    line: int
    number: int
    marker: int
    start: int  # of what follows the number
    size: float
    is_seen: bool  # The model took it for a first line.


def find_series(lines: Lines, labels: np.ndarray, own: slice) -> Iterator[list[Numbered]]:
    """In the lines of one document: the best chains, of which the model has seen at least half."""
    numbered = list(_numbered(lines, labels, own))
    scores, parents = _chains(numbered)
    taken = [False] * len(numbered)
    for at in sorted(range(len(numbered)), key=lambda at: -scores[at]):
        series = []
        while at >= 0 and not taken[at]:
            series.append(numbered[at])
            taken[at], at = True, parents[at]
        if len(series) >= SHORTEST and 2 * sum(line.is_seen for line in series) >= len(series):
            yield _trimmed(series[::-1], lines, labels)


def _numbered(lines: Lines, labels: np.ndarray, own: slice) -> Iterator[Numbered]:
    columns = lines.numbers, lines.markers, lines.starts, lines.table["size"], labels
    rows = zip(*(column[own].tolist() for column in columns), strict=True)
    for line, (number, marker, start, size, label) in enumerate(rows, own.start):
        if not marker and (loose := LOOSE_NUMBER.match(lines.texts[line])):
            number, start = int(loose[1]), start + loose.end()
        if number:
            form = Marker.BARE if marker in _UNADORNED else marker
            yield Numbered(line, number, form, start, size, label in (FIRST, NOTE_FIRST))


def _chains(numbered: list[Numbered]) -> tuple[list[float], list[int]]:
    """For each line, the score of the best chain that ends in it, and the line before it there."""
    scores, parents, seen_so_far = list[float](), list[int](), list[int]()
    with_number: dict[tuple[int, int], list[int]] = defaultdict(list)
    n_seen: Counter[int] = Counter()
    for at, own in enumerate(numbered):
        best, parent = 0.0, -1
        for step in range(1, LONGEST_SKIP + 1):
            for other in with_number[own.marker, own.number - step][-3:]:
                n_passed = n_seen[own.marker] - seen_so_far[other]
                score = scores[other] - SKIPPED * (step - 1) - PASSED * n_passed
                is_alike = abs(own.size - numbered[other].size) <= 2 * SAME_SIZE * own.size
                if score >= best and is_alike and n_passed <= MOST_PASSED:
                    best, parent = score, other
        scores.append(best + (SEEN if own.is_seen else UNSEEN))
        parents.append(parent)
        n_seen[own.marker] += own.is_seen
        seen_so_far.append(n_seen[own.marker])
        with_number[own.marker, own.number].append(at)
    return scores, parents


def _trimmed(series: list[Numbered], lines: Lines, labels: np.ndarray) -> list[Numbered]:
    """At either end, a line that the model has not seen stays only if it plainly belongs."""

    def belong(one: Numbered, other: Numbered) -> bool:
        first, second = lines.table[[one.line, other.line]]
        are_footnotes = (
            NOTE_FIRST in labels[[one.line, other.line]]
            and first["page_width"] > 0
            and abs(first["left"] - second["left"]) < one.size
            and second["page"] - first["page"] <= 2
        )
        is_next = (
            other.number == one.number + 1 and abs(one.size - other.size) <= SAME_SIZE * one.size
        )
        return is_next and (other.line - one.line < NEAR or are_footnotes)

    seen = [at for at, own in enumerate(series) if own.is_seen]
    first, last = seen[0], seen[-1]
    while first and belong(series[first - 1], series[first]):
        first -= 1
    while last + 1 < len(series) and belong(series[last], series[last + 1]):
        last += 1
    return series[first : last + 1]
