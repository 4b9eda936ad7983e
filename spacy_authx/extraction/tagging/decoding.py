"""The labels of tokens to stretches of text. It says what the model said, and no rule is here."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...words.tokens import Tokens
from . import facts as f
from .schemes import Scheme

_ANY_NAME = f.PERSON | f.CORPORATE | f.REPEATED

Word = tuple[int, int, int]  # its start and end, and its part of a name
# A name or field: its category, its words, and for a name the model's confidence. These are plain
# tuples because there are so many.
Stretch = tuple[int, list[Word], float]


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
    """The stretches of each text."""
    columns = *tokens.spans(), scheme.facts[labels] & f.ANY_PART
    words = list(zip(*(column.tolist() for column in columns), strict=True))
    rows = zip(*(column.tolist() for column in (*units, confidences.round(4))), strict=True)
    stretches = [(category, words[a:b], confidence) for a, b, category, confidence in rows]
    bounds = units.starts.searchsorted(tokens.offsets).tolist()
    return (stretches[first:stop] for first, stop in pairwise(bounds))
