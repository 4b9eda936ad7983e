"""Put first the references whose labels would teach the model most."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..tagging import facts as f
from ..tagging.features import batches
from ..tagging.tagger import Tagger

_WORD = re.compile(r"[^\W\d_]+")
ALIKE = 0.7  # the share of their words that near-duplicates have in common
_CANDIDATES = 50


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
    visible = np.where(facts & f.PERSON, facts & ~f.ANY_END, facts & f.ANY_KIND)
    classes = np.unique(visible, return_inverse=True)[1]
    for batch in batches(texts):
        tokens, lattice = tagger.lattice(texts[batch])
        beliefs = np.sort(
            lattice.marginals @ np.eye(classes.max() + 1)[classes[lattice.labels]], axis=1
        )
        margins, (starts, ends) = beliefs[:, -1] - beliefs[:, -2], tokens.spans()
        for text, first, stop in zip(
            texts[batch], tokens.offsets.tolist(), tokens.offsets[1:].tolist(), strict=False
        ):
            if first < stop:
                at = first + margins[first:stop].argmin()
                yield Doubt(
                    float(margins[at]),
                    text,
                    text[starts[max(at - 1, first)] : ends[min(at + 1, stop - 1)]],
                )


class _Seen:
    def __init__(self) -> None:
        self._with_word: dict[str, list[frozenset[str]]] = defaultdict(list)

    def is_new(self, text: str) -> bool:
        words = frozenset(_WORD.findall(text.casefold())) or frozenset([text])
        rarest = sorted(filter(None, map(self._with_word.get, sorted(words))), key=len)[:4]
        for other, _ in Counter(
            other for others in rarest for other in others[-_CANDIDATES:]
        ).most_common(5):
            if len(words & other) >= ALIKE * len(words | other):
                return False
        for word in words:
            self._with_word[word].append(words)
        return True
