"""Put first the references whose labels would teach the model most."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...extraction.tagging import facts as f
from ...extraction.tagging.tagger import Tagger
from ...features.featurizer import batches
from ...words.rare_words import RareWordIndex

_WORD = re.compile(r"[^\W\d_]+")
ALIKE = 0.7  # the share of their words that near-duplicates have in common


class Doubt(NamedTuple):
    margin: float  # between the two most probable labels of the hardest token
    text: str
    hardest: str  # that token, between its neighbours


def rank(tagger: Tagger, texts: Sequence[str], answered: Iterable[str] = ()) -> Iterator[Doubt]:
    """The smallest margin first, without those that are much like an earlier or answered one."""
    seen, asked = _Seen(), set()
    for text in answered:
        seen.is_new(text)
    later = []
    for doubt in sorted(_doubts(tagger, list(dict.fromkeys(texts)))):
        if doubt.hardest in asked:  # The same question, in another reference.
            later.append(doubt)
        elif seen.is_new(doubt.text):
            asked.add(doubt.hardest)
            yield doubt
    yield from (doubt for doubt in later if seen.is_new(doubt.text))


def _doubts(tagger: Tagger, texts: Sequence[str]) -> Iterator[Doubt]:
    # Labels that differ only in what they remember look the same to a user.
    facts = tagger.scheme.facts
    visible = np.where(facts & f.PERSON, facts & ~f.ANY_END, facts & f.ANY_CATEGORY)
    classes = np.unique(visible, return_inverse=True)[1]
    for batch in batches(texts):
        tokens, lattice, *_ = tagger.analyse(texts[batch])
        in_class = np.eye(classes.max() + 1)[classes[lattice.labels]]
        beliefs = np.sort(lattice.marginals @ in_class, axis=1)
        margins, (starts, ends) = beliefs[:, -1] - beliefs[:, -2], tokens.spans()
        for text, (first, stop) in zip(
            texts[batch], pairwise(tokens.offsets.tolist()), strict=True
        ):
            if first < stop:
                at = first + margins[first:stop].argmin()
                around = text[starts[max(at - 1, first)] : ends[min(at + 1, stop - 1)]]
                yield Doubt(float(margins[at]), text, around)


class _Seen:
    def __init__(self) -> None:
        self._index = RareWordIndex[frozenset[str]](n_rarest=4)

    def is_new(self, text: str) -> bool:
        """A new one is remembered."""
        words = frozenset(_WORD.findall(text.casefold())) or frozenset([text])
        others = self._index.candidates(words)
        if any(len(words & other) >= ALIKE * len(words | other) for other in others):
            return False
        self._index.add(words, words)
        return True
