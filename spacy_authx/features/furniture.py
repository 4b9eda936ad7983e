"""Take away what a page adds to a text: running heads, page numbers and line numbers."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from ..readers.document import Document, Style

# A head or foot has fewer lines than this.
EDGE_LINES = 4
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_NUMBER_ALONE = re.compile(
    r"[-–—|\[( ]*(?:(?:Seite|Page) )?(\d{1,4})(?: (?:von|of) \d+)?[-–—|\]) ]*"
)
_OUTER_NUMBERS = re.compile(r"^\d{1,4}(?= )|(?<=[^\d,.:–-] )\d{1,4}$")
_LEADING_NUMBER, _TRAILING_NUMBER = re.compile(r"(\d{1,5})\s+"), re.compile(r"\s(\d{1,5})$")
_SHORT_NOTE = re.compile(
    r"\d{1,4}[.)]? ?(?:\w+\.? )?(?:ebd|ebenda|ibid|ivi\b|id\.|a\. ?a\. ?O)", re.I
)
MIN_NUMBERED_LINES = 5


class Edge(NamedTuple):
    page: int
    is_foot: bool
    lines: list[int]  # from the outside in


def body_lines(document: Document) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of the lines that stay, and those lines without their line numbers."""
    lines = document.lines
    if len(lines) < MIN_NUMBERED_LINES:
        return np.arange(len(lines)), lines
    texts = [
        document.text[a:b]
        for a, b in zip(lines["start"].tolist(), lines["end"].tolist(), strict=True)
    ]
    stays = np.ones(len(lines), bool)
    raised = {start for start, _ in document.set_in(Style.RAISED)}
    if lines["page"][0] != lines["page"][-1]:
        edges = _edges(lines)
        stays[_page_numbers(edges, lines, texts) + _running_heads(edges, lines, texts)] = False
        # Short notes recur at the foot too.
        for n in np.flatnonzero(~stays).tolist():
            stays[n] = lines["start"][n] in raised or bool(_SHORT_NOTE.match(texts[n]))
    kept = stays.nonzero()[0]
    return kept, _without_line_numbers(lines, texts, raised)[kept]


def _edges(lines: np.ndarray) -> list[Edge]:
    order = np.lexsort((lines["baseline"], lines["page"]))
    pages = np.split(order, np.flatnonzero(np.diff(lines["page"][order])) + 1)
    edges = []
    for top_down in pages:
        page = int(lines["page"][top_down[0]])
        edges.append(Edge(page, False, top_down[:EDGE_LINES].tolist()))
        edges.append(Edge(page, True, top_down[::-1][:EDGE_LINES].tolist()))
    return edges


def _page_numbers(edges: list[Edge], lines: np.ndarray, texts: list[str]) -> list[int]:
    """A number alone on the outermost line, or one that keeps in step with the page."""
    found, offsets = [], set[tuple[int, int]]()  # (line, its number less that of its page)
    for page, _, (outermost, *inner) in edges:
        for n in (outermost, *inner[:2]):
            if alone := _NUMBER_ALONE.fullmatch(texts[n]):
                offsets.add((n, int(alone[1]) - page))
                if n == outermost:
                    found.append(n)
        if not texts[outermost].endswith("."):
            offsets.update(
                (outermost, int(n) - page) for n in _OUTER_NUMBERS.findall(texts[outermost])
            )
    votes, needed = Counter(offset for _, offset in offsets), min(2 + lines["page"][-1] // 8, 5)
    return found + [n for n, offset in offsets if votes[offset] >= needed]


def _running_heads(edges: list[Edge], lines: np.ndarray, texts: list[str]) -> list[int]:
    """Lines whose letters stand in the same place on a page nearby."""
    letters = {n: _NOT_LETTERS.sub("", texts[n]) for edge in edges for n in edge.lines}
    places: dict[tuple[str, bool], dict[int, float]] = defaultdict(dict)
    for page, is_foot, own in edges:
        for n in own:
            places[letters[n], is_foot][page] = float(lines["baseline"][n])
    tolerance = 4 if lines["page_width"][0] else np.inf

    def recurs(n: int, edge: Edge) -> bool:
        by_page = places[letters[n], edge.is_foot]
        # A full stop may be the end of two references that happen to be alike.
        if len(letters[n]) <= 3 or len(by_page) < (4 if texts[n].endswith(".") else 2):
            return False
        near = (
            by_page[p]
            for p in range(edge.page - 2, edge.page + 3)
            if p in by_page and p != edge.page
        )
        return any(abs(baseline - by_page[edge.page]) < tolerance for baseline in near)

    found = []
    for edge in edges:
        recurring = [n for n in edge.lines if recurs(n, edge)]
        if len(recurring) < EDGE_LINES:  # Else it is the text itself that recurs.
            found += [n for n in recurring if n in edge.lines[:3]]
    return found


def _without_line_numbers(lines: np.ndarray, texts: list[str], raised: set[int]) -> np.ndarray:
    """Unlike the numbers of a list or of notes, these count on through sentences."""
    lines = lines.copy()
    leading = {n: m for n, text in enumerate(texts) if (m := _LEADING_NUMBER.match(text))}
    trailing = {
        n: m
        for n, t in enumerate(texts)
        if t[-1].isdigit() and (m := _TRAILING_NUMBER.search(t[-6:]))
    }
    for run in _counting_runs(leading):
        n_ending = sum(texts[n][-1] in ".)" for n in run)
        n_beginning = sum(not texts[n][leading[n].end()].islower() for n in run)
        are_raised = not raised.isdisjoint(lines["start"][run].tolist())
        skip_lines = run[-1] - run[0] > int(leading[run[-1]][1]) - int(leading[run[0]][1])
        are_notes = are_raised or (skip_lines and n_beginning == len(run))
        if n_ending <= 0.7 * len(run) and not are_notes:
            lines["start"][run] += [len(leading[n][0]) for n in run]
    for run in _counting_runs(trailing):
        lines["end"][run] -= [len(trailing[n][0]) for n in run]
    return lines


def _counting_runs(numbers: dict[int, re.Match[str]]) -> list[np.ndarray]:
    """Runs of lines whose numbers rise by one or two, at most two lines apart."""
    rows = np.array([(n, int(found[1])) for n, found in numbers.items()], int).reshape(-1, 2)
    steps = np.diff(rows, axis=0)
    runs = np.split(rows[:, 0], np.flatnonzero((steps[:, 1] < 1) | (steps.max(axis=1) > 2)) + 1)
    return [run for run in runs if len(run) >= MIN_NUMBERED_LINES]
