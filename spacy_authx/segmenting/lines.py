"""The lines of a batch of papers, as the line tagger sees them."""

import re
from collections.abc import Sequence

import numpy as np

from ..chain.sequences import offsets_of
from ..reading.paper import LINE, Paper
from .cues import ALONE, LABEL, number_of
from .furniture import body_lines

# After such an ending, a number alone is the rest of a range of pages, or the like.
_RUNS_ON = re.compile(r"(?:\d[-–]|\d\)?[,:;]|\b(?:S|pp?|Nr|[Nn]o)\.)$")


class Lines:
    """Furniture is left out, and so is a line that is only a number: it labels the next."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self.papers = papers
        self.texts: list[str] = []  # without their labels
        tables, rows, sizes = [np.zeros(0, LINE)], [], []
        for paper in papers:
            kept, table = body_lines(paper)
            stays, alone = list[int](), 0
            spans = zip(kept.tolist(), table["start"].tolist(), table["end"].tolist(), strict=True)
            for n, (source, start, end) in enumerate(spans):
                label = LABEL.match(paper.text, start, end)
                if label and not (
                    label.end() == end and stays and _RUNS_ON.search(self.texts[-1][-5:])
                ):
                    kind, number, start = label.lastindex, number_of(label), label.end()
                else:
                    kind, number = ALONE * bool(alone), alone
                alone = number if start == end else 0
                if start < end:
                    stays.append(n)
                    rows.append((source, start, kind, number))
                    self.texts.append(_without_soft_hyphens(paper.text[start:end]))
            tables.append(table if len(stays) == len(table) else table[stays])
            sizes.append(len(stays))
        self.table = np.concatenate(tables, dtype=LINE, casting="no")
        self.offsets = offsets_of(sizes)
        # Each line's number in its paper, where its text begins, and its label's kind and number.
        self.sources, self.starts, self.labels, self.numbers = np.array(rows, int).reshape(-1, 4).T


def _without_soft_hyphens(line: str) -> str:
    return line.replace("\xad", "") + "-" * line.endswith("\xad") if "\xad" in line else line
