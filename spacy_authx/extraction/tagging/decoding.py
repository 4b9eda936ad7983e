"""The labels of tokens to stretches of text. It says what the model said, and no rule is here."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from ...words.tokens import Tokens
from . import facts as f
from .schemes import Scheme

_ANY_NAME = f.PERSON | f.CORPORATE | f.REPEATED

Word = tuple[int, int, int]  # its start and end, and its part of a name
# A name or field: its category, start and end, a person's words, and a name's confidence. These are
# plain tuples because there are so many.
Stretch = tuple[int, int, int, list[Word] | None, float]


class Units(NamedTuple):
    """The names and fields of a batch, in order, as ranges of tokens."""

    starts: np.ndarray
    stops: np.ndarray
    categories: np.ndarray

    @classmethod
    def of(cls, tokens: Tokens, scheme: Scheme, labels: np.ndarray) -> "Units":
        begins = np.ones(len(labels) + 1, bool)
        begins[1:-1] = ~scheme.joins[labels[:-1], labels[1:]]
        begins[tokens.offsets] = True
        edges = begins.nonzero()[0]
        categories = scheme.first_categories[labels[edges[:-1]]]
        kept = categories != f.OTHER
        return cls(edges[:-1][kept], edges[1:][kept], categories[kept])

    @property
    def are_names(self) -> np.ndarray:
        return (self.categories & _ANY_NAME) > 0


def decode(
    tokens: Tokens, scheme: Scheme, labels: np.ndarray, units: Units, confidences: np.ndarray
) -> Iterator[list[Stretch]]:
    """The stretches of each text. Made one text at a time, they set off no garbage collection."""
    starts, ends = (column.tolist() for column in tokens.spans())
    parts = (scheme.facts[labels] & f.ANY_PART).tolist()
    rows = zip(*(column.tolist() for column in (*units, confidences.round(4))), strict=True)
    for earlier, so_far in pairwise(units.starts.searchsorted(tokens.offsets).tolist()):
        stretches: list[Stretch] = []
        for first, stop, category, confidence in islice(rows, so_far - earlier):
            words = None
            if category & f.PERSON:
                words = [(starts[at], ends[at], parts[at]) for at in range(first, stop)]
            stretches.append((category, starts[first], ends[stop - 1], words, confidence))
        yield stretches
