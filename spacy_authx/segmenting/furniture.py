"""Take away what a page adds to a text: running heads, page numbers and line numbers."""

import re
from collections import Counter, defaultdict

import numpy as np

from ..reading.paper import Paper

EDGE_LINES = 3
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_NUMBER_ALONE = re.compile(
    r"[-–—|\[( ]*(?:(?:Seite|Page) )?(\d{1,4})(?: (?:von|of) \d+)?[-–—|\]) ]*"
)
_OUTER_NUMBERS = re.compile(r"^\d{1,4}(?= )|(?<=[^\d,.:–-] )\d{1,4}$")
_LEADING_NUMBER, _TRAILING_NUMBER = re.compile(r"(\d{1,5})\s+"), re.compile(r"\s(\d{1,5})$")
MIN_NUMBERED_LINES = 5


def body_lines(paper: Paper) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of the lines that stay, and those lines without their line numbers."""
    lines = paper.lines
    if len(lines) < MIN_NUMBERED_LINES:
        return np.arange(len(lines)), lines
    texts = [
        paper.text[a:b] for a, b in zip(lines["start"].tolist(), lines["end"].tolist(), strict=True)
    ]
    stays = np.ones(len(lines), bool)
    if lines["page"][0] != lines["page"][-1]:
        stays[_heads_and_feet(lines, texts)] = False
    kept = stays.nonzero()[0]
    return kept, _without_line_numbers(lines, texts)[kept]


def _heads_and_feet(lines: np.ndarray, texts: list[str]) -> list[int]:
    order = np.lexsort((lines["baseline"], lines["page"]))
    pages, baselines = lines["page"].tolist(), lines["baseline"].tolist()
    seen: dict[tuple[str, int], dict[int, int]] = defaultdict(dict)
    numbered, found = [], []
    for page in np.split(order, np.flatnonzero(np.diff(lines["page"][order])) + 1):
        for side, edge in enumerate((page[:EDGE_LINES].tolist(), page[::-1][:EDGE_LINES].tolist())):
            for n in edge:
                if _NUMBER_ALONE.fullmatch(texts[n]):
                    numbered += [
                        (n, int(number) - pages[n]) for number in re.findall(r"\d+", texts[n])[:1]
                    ]
                    found += [n] * (n == edge[0])
                    continue
                seen[_NOT_LETTERS.sub("", texts[n]), side][pages[n]] = n
                if n == edge[0] and not texts[n].endswith("."):
                    numbered += [
                        (n, int(number) - pages[n]) for number in _OUTER_NUMBERS.findall(texts[n])
                    ]

    # A page number keeps in step with the page.
    offsets = Counter(offset for _, offset in set(numbered))
    needed = min(2 + pages[-1] // 8, 5)
    found += [n for n, offset in numbered if offsets[offset] >= needed]
    for (letters, _), by_page in seen.items():
        for page_number, n in by_page.items() if len(letters) > 3 else ():
            # A full stop may be the end of two references that happen to be alike.
            if len(by_page) >= (4 if texts[n].endswith(".") else 2):
                near = (by_page.get(page_number + step) for step in (-2, -1, 1, 2))
                tolerance = 4 if lines["page_width"][n] else np.inf
                if any(
                    m is not None and abs(baselines[m] - baselines[n]) < tolerance for m in near
                ):
                    found.append(n)
    return found


def _without_line_numbers(lines: np.ndarray, texts: list[str]) -> np.ndarray:
    """Unlike the numbers of a list, these count on through sentences."""
    lines = lines.copy()
    for leading in (True, False):
        candidates = (
            (n, _LEADING_NUMBER.match(text) if leading else _TRAILING_NUMBER.search(text[-6:]))
            for n, text in enumerate(texts)
            if text[0 if leading else -1].isdigit()
        )
        matches = {n: found for n, found in candidates if found}
        rows = np.array([(n, int(found[1])) for n, found in matches.items()], int).reshape(-1, 2)
        steps = np.diff(rows, axis=0)
        for run in np.split(
            rows[:, 0], np.flatnonzero((steps[:, 1] < 1) | (steps.max(axis=1) > 2)) + 1
        ):
            if len(run) < MIN_NUMBERED_LINES or (
                leading and np.mean([texts[n][-1] in ".)" for n in run]) > 0.7
            ):
                continue
            for n in run.tolist():
                width = len(matches[n][0])
                lines["start" if leading else "end"][n] += width if leading else -width
    return lines
