"""The sentence around a citation. Scholarly prose is full of stops that end none."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from ..passage import Passage

_END = re.compile(
    r"(?:(?<=[^\W\d_]{4})|(?<=[)\]“”«»\"])|(?<=\d\d\d\d)|(?<= [a-zäöü]{3})|(?<= [aeiu][mnst])"
    r"|\b(?:S|pp?)\. ?[\d–-]{1,12}(?: ?ff?)?)"
    r"[.!?][”“\"«»]?(?:[\d⁰¹²³⁴-⁹][\d⁰¹²³⁴-⁹,–-]{0,11})? (?=[„“\"«»]?[A-ZÀ-Þ])"
)
_ABBREVIATION = re.compile(
    r"\b(?i:vgl|bzw|etc|cfr|hrsg|aufl|prof|bspw|insb|ibid|ebd|vol|eds|trans|zit|sog|ggf|ders)$"
)
REACH = 600  # characters on either side
SHORT_LINE = 0.4  # of the usual length
LONGEST_LINE = 200  # A longer one was never wrapped.


@dataclass
class Sentences:
    text: str
    breaks: Sequence[int] = ()  # where paragraphs begin

    @classmethod
    def of_lines(
        cls, prose: Passage, lines: list[tuple[int, int]], are_blocks: bool
    ) -> "Sentences":
        """A paragraph or heading ends with a block, or with a line much shorter than most."""
        usual = median(end - start for start, end in lines) if lines else 0
        breaks = [
            prose.place(*line)[0]
            for (start, end), line in pairwise(lines)
            if are_blocks or end - start < SHORT_LINE * usual or end - start > LONGEST_LINE
        ]
        return cls(prose.text, breaks)

    def around(self, start: int, end: int) -> str:
        text, breaks = self.text, self.breaks
        before, after = bisect_right(breaks, start), bisect_left(breaks, end)
        low = max(start - REACH, breaks[before - 1] if before else 0)
        high = min(end + REACH, breaks[after] if after < len(breaks) else len(text))
        ends = [
            found.end()
            for found in _END.finditer(text, low, high)
            if not _ABBREVIATION.search(text, max(found.start() - 6, 0), found.start())
        ]
        first = max((at for at in ends if at <= start), default=low)
        return text[first : min((at for at in ends if at >= end), default=high)].strip()
