"""What segmenters of formats 1 and 2 have in place of a `Finder`. It marks only full citations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...chain.labeller import Labeller
from ...features.featurizer import Featurizer, batches
from ...plumbing.archives import Arrays
from ..tagging.large import LargeEncoder
from .finder import BEGINS_FULL, FULL, OUTSIDE, Cited, citations

# Its labels are OUTSIDE, BEGINS, and two for what follows, before and after the year.
_AS_FINDERS = np.array([OUTSIDE, BEGINS_FULL, FULL, FULL])
_POINTS_BACK = re.compile(
    r"\b(?:ebda?\b|ebenda|ibid|a\. ?a\. ?O\b|(?:op|loc)\. ?cit|supra\b|wie (?:Anm|Fn|Fußn)"
    r"|above,? n\b)"
    r"|^\D*\((?:s\. )?(?:Anm|Fn|FN|Fußnote)\.? ?\d",
    re.IGNORECASE,
)
_SHORT = re.compile(r"\b(?:[Ee]bd|[Ii]bid)\w*\.?|\b[A-ZÄÖÜ][\w/]+,? \(?(?:\d{4}|(?:S|pp?)\. ?\d+)")
_WORD = re.compile(r"[^\W\d_]{3,}")
MIN_WORDS = 3


@dataclass
class LinearFinder:
    featurizer: Featurizer
    labeller: Labeller

    def find(
        self, texts: Sequence[str], large: LargeEncoder | None = None
    ) -> Iterator[list[Cited]]:
        for batch in batches(texts):
            tokens, hashes = self.featurizer(texts[batch])
            labels = _AS_FINDERS[self.labeller.lattice(hashes, tokens.offsets).best_labels()]
            for text, found in zip(tokens.texts, citations(tokens, labels), strict=True):
                yield list(_with_short_ones(text, found))

    def parts(self) -> tuple[dict[str, Any], Arrays]:
        return self.labeller.parts()


def _with_short_ones(text: str, found: list[Cited]) -> Iterator[Cited]:
    done = 0
    for start, end, _ in [*found, Cited(len(text), len(text), False)]:
        yield from (Cited(*short.span(), False) for short in _SHORT.finditer(text, done, start))
        own, done = text[start:end], end
        if own:
            is_full = len(_WORD.findall(own)) >= MIN_WORDS and not _POINTS_BACK.search(own)
            yield Cited(start, end, is_full)
