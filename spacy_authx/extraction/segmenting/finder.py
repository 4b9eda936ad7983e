"""The model that finds the citations in a note, and tells full ones from short ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from ...chain.lattice import Lattice
from ...features.featurizer import Featurizer, batches
from ...plumbing.archives import Arrays
from ...words.tokens import Tokens
from ..tagging.encoder import Encoder
from ..tagging.large import LargeEncoder

LABELS = ["OUTSIDE", "B-FULL", "B-SHORT", "FULL", "SHORT"]
OUTSIDE, BEGINS_FULL, BEGINS_SHORT, FULL, SHORT = range(len(LABELS))
# Any label may follow any other, except that a citation goes on only where one has begun.
_TRANSITIONS = np.zeros((len(LABELS) + 1, len(LABELS) + 1), np.float32)
_TRANSITIONS[:, [FULL, SHORT]] = -np.inf
_TRANSITIONS[[BEGINS_FULL, FULL], FULL] = _TRANSITIONS[[BEGINS_SHORT, SHORT], SHORT] = 0

_OPENING = re.compile(r"""(?:[„“"‘‚«»]{1,2}|« |<|§§? ?)$""")
_OPEN_QUOTE, _QUOTE_ENDS = re.compile(r"“[^“”]{1,30}$"), re.compile(r"[^“”]{1,200}”")
_CLOSING = re.compile(r"""[.,?!]?[“”"’«»]+| »|[?!/>]+|[)\]]""")
_OPENER_OF = {")": "(", "]": "["}


class Cited(NamedTuple):
    start: int
    end: int
    is_full: bool


@dataclass
class Finder:
    featurizer: Featurizer
    encoder: Encoder

    def find(
        self, texts: Sequence[str], large: LargeEncoder | None = None
    ) -> Iterator[list[Cited]]:
        """The citations of each text."""
        for batch in batches(texts):
            tokens, lattice = self.analyse(texts[batch], large)
            yield from citations(tokens, lattice.best_labels())

    def analyse(
        self, texts: Sequence[str], large: LargeEncoder | None = None
    ) -> tuple[Tokens, Lattice]:
        tokens, hashes = self.featurizer(texts)
        scores = self.encoder(hashes, tokens.offsets)
        if large and large.note_columns == LABELS:
            doubtful = large.doubts(lattice_of(scores, tokens.offsets).best_probabilities)
            if (rows := doubtful[tokens.owners]).any():
                second_opinion = large.in_notes(Tokens(list(compress(texts, doubtful))))
                scores[rows] += large.share * (second_opinion - scores[rows])
        return tokens, lattice_of(scores, tokens.offsets)

    def parts(self) -> tuple[dict[str, Any], Arrays]:
        settings, arrays = self.encoder.parts()
        return {"encoder": settings}, arrays


def lattice_of(scores: np.ndarray, offsets: np.ndarray) -> Lattice:
    return Lattice(np.ascontiguousarray(scores), _TRANSITIONS, offsets, np.arange(len(LABELS)))


def citations(tokens: Tokens, labels: np.ndarray) -> list[list[Cited]]:
    found: list[list[Cited]] = [[] for _ in tokens.texts]
    breaks = np.append(labels < FULL, True).nonzero()[0]
    firsts = ((labels == BEGINS_FULL) | (labels == BEGINS_SHORT)).nonzero()[0]
    lasts = breaks[breaks.searchsorted(firsts, "right")] - 1
    starts, ends = tokens.spans()
    columns = tokens.owners[firsts], starts[firsts], ends[lasts], labels[firsts] == BEGINS_FULL
    for n, start, end, is_full in zip(*(own.tolist() for own in columns), strict=True):
        earliest = found[n][-1].end if found[n] else 0
        found[n].append(Cited(*_with_signs(tokens.texts[n], earliest, start, end), is_full))
    return found


def _with_signs(text: str, earliest: int, start: int, end: int) -> tuple[int, int]:
    """Tokens have no punctuation. A citation has its quotation marks, brackets and full stop."""
    opening = _OPENING.search(text, max(start - 3, earliest), start)
    if not opening and _QUOTE_ENDS.match(text, start, end):
        opening = _OPEN_QUOTE.search(text, max(start - 31, earliest), start)
    if opening:
        start = opening.start()
    elif start > earliest and text[start - 1] in "([":
        closing = text.find(")" if text[start - 1] == "(" else "]", start, end)
        if closing >= 0 and text.find(text[start - 1], start, closing) < 0:
            start -= 1
    while True:
        at = end + text.startswith((".)", ".]"), end)
        sign = _CLOSING.match(text, at)
        if not sign:
            break
        opener = _OPENER_OF.get(sign[0])
        if opener and text.count(opener, start, end) <= text.count(sign[0], start, end):
            break
        end = sign.end()
    return start, end + text.startswith(".", end)
