"""Find known strings in a paper's lines, though either may be damaged."""

import re
import unicodedata
from collections import Counter
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from ...features.lines import Lines

_LETTER = re.compile(r"[^\W_]")
GRAM = 10  # letters in each piece by which a damaged string is looked for
SLACK = 600  # letters of running heads and notes that may interrupt a string


class Found(NamedTuple):
    lines: list[int]  # those that it fills or shares
    start: int  # in the paper's text
    end: int
    begins_line: bool


def _letters(text: str) -> str:
    return "".join(
        unicodedata.normalize("NFKD", sign)[0].lower()[0] for sign in _LETTER.findall(text)
    )


class Aligner:
    def __init__(self, lines: Lines) -> None:
        [document] = lines.documents
        self._starts = lines.starts
        spans = zip(lines.table["start"].tolist(), lines.table["end"].tolist(), strict=True)
        places = [
            (n, m.start())
            for n, span in enumerate(spans)
            for m in _LETTER.finditer(document.text, *span)
        ]
        self._line, self._offset = np.array(places, int).reshape(-1, 2).T
        self._sizes = np.bincount(self._line)
        # The paper's letters. Those that are taken become spaces, so that no offset moves.
        self._free = _letters("".join(document.text[offset] for _, offset in places))

    def take(self, text: str, *, last: bool) -> Found | None:
        """Find the first or the last occurrence that was not taken before."""
        wanted = _letters(text)
        at = self._free.rfind(wanted) if last else self._free.find(wanted)
        matched = np.arange(at, at + len(wanted)) if at >= 0 else self._nearly(wanted, last)
        if len(matched) < max(0.7 * len(wanted), 8):
            return None
        first, final = matched[0], matched[-1]
        counts = np.bincount(self._line[matched])
        filled = np.flatnonzero(counts > 0.4 * self._sizes[: len(counts)])
        free = np.frombuffer(self._free.encode("utf-32-le"), np.uint32).copy()
        free[matched] = ord(" ")
        self._free = free.tobytes().decode("utf-32-le")
        lines = sorted({self._line[first], *filled.tolist(), self._line[final]})
        start = self._offset[first]
        return Found(lines, start, self._offset[final] + 1, start - self._starts[lines[0]] < 9)

    def _nearly(self, wanted: str, last: bool) -> np.ndarray:
        """The letters that match, around the place that most of its pieces vote for."""
        votes: Counter[int] = Counter()
        for offset in range(0, len(wanted) - GRAM + 1, GRAM // 2):
            places = re.finditer(re.escape(wanted[offset : offset + GRAM]), self._free)
            votes.update({(found.start() - offset) // 20 * 20 for found in places})
        if not votes:
            return np.zeros(0, int)
        best = max(votes, key=lambda at: (votes[at], at if last else -at))
        for slack in (40, SLACK, 4 * SLACK):
            low = max(best - slack, 0)
            window = self._free[low : best + len(wanted) + slack]
            blocks = SequenceMatcher(None, window, wanted, autojunk=False).get_matching_blocks()
            shortest = 3 if slack == 40 else 7
            matched = [
                low + a + i for a, _, size in blocks if size >= shortest for i in range(size)
            ]
            if len(matched) > 0.93 * len(wanted):
                break
        return np.array(matched, int)
