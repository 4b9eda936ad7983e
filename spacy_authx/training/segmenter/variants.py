"""The plain texts that people make of a paper: whole, retyped, or in small pieces."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from ...readers.text import document_from_text
from .line_labelling import FIRST, LATER, OTHER, LabelledDocument

Row = tuple[str, int]  # a line, and the set of its labels


def from_rows(rows: Sequence[Row], weight: float = 1.0) -> LabelledDocument:
    document = document_from_text("\n".join(text for text, _ in rows))
    starts = np.cumsum([0, *(len(text) + 1 for text, _ in rows)])
    own_rows = starts.searchsorted(document.lines["start"], "right") - 1
    return LabelledDocument(
        document, np.array([allowed for _, allowed in rows], int)[own_rows], weight
    )


def rows_of(labelled: LabelledDocument) -> list[Row]:
    lines, text = labelled.document.lines, labelled.document.text
    return [
        (text[a:b], c)
        for a, b, c in zip(lines["start"], lines["end"], labelled.allowed, strict=True)
    ]


def as_text(labelled: LabelledDocument, chance: random.Random) -> LabelledDocument:
    """With or without form feeds, indentation and blank lines, as converters write it."""
    lines, rows = labelled.document.lines, []
    breaks, layout = chance.random() < 0.7, chance.random() < 0.25
    margins = {page: lines["left"][lines["page"] == page].min() for page in set(lines["page"])}
    for line, previous, (text, allowed) in zip(
        lines, np.roll(lines, 1), rows_of(labelled), strict=True
    ):
        if layout:
            if line["baseline"] - previous["baseline"] > 1.7 * line["size"]:
                rows.append(("", OTHER))
            text = " " * round(float(line["left"] - margins[line["page"]]) / 5) + text
        if breaks and line["page"] > previous["page"]:
            text = "\f" + text
        rows.append((text, allowed))
    return from_rows(rows, labelled.weight)


def unwrapped(rows: Sequence[Row]) -> list[Row]:
    """Each reference, and each paragraph of prose, on one line."""
    joined: list[Row] = []
    for text, allowed in rows:
        last, last_allowed = joined[-1] if joined else ("", 0)
        runs_on = allowed == last_allowed == OTHER and len(last) > 55 and not last.endswith(".")
        if runs_on or (allowed == LATER and last_allowed == FIRST):
            joined[-1] = (last[:-1] if last.endswith("-") else last + " ") + text, last_allowed
        elif allowed != LATER:
            joined.append((text, allowed))
    return joined


def excerpts(
    labelled: LabelledDocument, chance: random.Random, count: int
) -> Iterator[LabelledDocument]:
    """A few references, or some prose, as a user would paste them."""
    for rows in (rows_of(labelled), unwrapped(rows_of(labelled))):
        firsts = [n for n, (_, allowed) in enumerate(rows) if allowed == FIRST]
        for _ in range(count if len(firsts) > 1 else 0):
            at = chance.randrange(len(firsts) - 1)
            stop = firsts[min(at + chance.choice([1, 1, 2, 3, 6]), len(firsts) - 1)]
            yield from_rows(rows[firsts[at] : stop][:40])
        for _ in range(count * 3):
            at = chance.randrange(len(rows))
            is_paragraph = len(rows[at][0]) > 120
            size = chance.choice([1, 1, 1, 2]) if is_paragraph else chance.randint(2, 9)
            prose = rows[at : at + size]
            if all(allowed == OTHER for _, allowed in prose):
                yield from_rows(prose)
