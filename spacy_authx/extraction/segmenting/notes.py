"""Find the citations inside a note, and tell new works from those already cited."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...chain.labeller import Labeller
from ...features.featurizer import Featurizer, batches
from ...readers.document import Document
from ...words.rare_words import RareWordIndex
from ..passage import Passage
from .repair import Joiner

# A citation's later words remember whether it has had its year.
OUTSIDE, BEGINS, UNDATED, DATED = range(4)
NOTE_LABELS = ("OUTSIDE", "BEGINS", "UNDATED", "DATED")
_EDGE = -1  # a note's start as a row, and its end as a column
LEGAL = np.ones((len(NOTE_LABELS) + 1, len(NOTE_LABELS) + 1), bool)
LEGAL[[OUTSIDE, DATED, _EDGE], UNDATED] = LEGAL[[OUTSIDE, _EDGE], DATED] = False

_POINTS_BACK = re.compile(
    r"\b(?:ebda?\b|ebenda|ibid|a\. ?a\. ?O\b|(?:op|loc)\. ?cit|supra\b|wie (?:Anm|Fn|Fußn)"
    r"|above,? n\b)"
    r"|\((?:s\. )?(?:Anm|Fn|FN|Fußnote)\.? ?\d",
    re.IGNORECASE,
)
_OPENING, _CLOSING = re.compile(r"[„“\"‘«»]?$"), re.compile(r"[)\]“”\"’«»?!/]*\.?")
_WORD, _YEAR = re.compile(r"[^\W\d_]{3,}"), re.compile(r"\b(?:1[4-9]|20)\d\d")
MIN_WORDS = 3
SAME_WORK = 0.85  # the share of a citation's words that an earlier one must have
MIN_SHARED = 6  # words, for a citation that has all of an earlier and shorter one


@dataclass
class NoteTagger:
    featurizer: Featurizer
    labeller: Labeller

    def new_works(
        self, document: Document, notes: Sequence[Passage], listed: Sequence[Passage]
    ) -> Iterator[Passage]:
        """The citations of works that are neither in a list nor in an earlier note."""
        works, joiner, texts = CitedWorks(), Joiner(document), [note.text for note in notes]
        for passage in listed:
            works.add(passage.text)
        last_note, last_end = 0, 0
        for n, start, end in self._full_citations(texts):
            passage = joiner.excerpt(notes[n], start, end)
            if passage.text not in works:
                if n == last_note:
                    skipped = texts[n][last_end:start]
                else:
                    skipped = " ".join([*texts[last_note:n], texts[n][:start]])[last_end:]
                passage.follows_on = not _cites_something(skipped)
                works.add(passage.text)
                last_note, last_end = n, end
                yield passage

    def _full_citations(self, notes: Sequence[str]) -> Iterator[tuple[int, int, int]]:
        """The note, start and end of each full citation."""
        for batch in batches(notes):
            tokens, hashes = self.featurizer(notes[batch])
            labels = np.append(self.labeller.lattice(hashes, tokens.offsets).best_labels(), OUTSIDE)
            firsts, breaks = (labels == BEGINS).nonzero()[0], (labels <= BEGINS).nonzero()[0]
            lasts = breaks[breaks.searchsorted(firsts, "right")] - 1
            starts, ends = tokens.spans()
            owners = tokens.owners[firsts] + batch.start
            for n, start, end in np.stack([owners, starts[firsts], ends[lasts]], axis=1).tolist():
                text = notes[n][start:end]
                if len(_WORD.findall(text)) >= MIN_WORDS and not _points_back(text):
                    opening = _OPENING.search(notes[n], max(start - 1, 0), start)
                    closing = _CLOSING.match(notes[n], end)
                    assert opening and closing
                    yield n, opening.start(), closing.end()


def _points_back(passage: str) -> bool:
    """After a year, "Fußnote 4" is a place in the cited work."""
    pointer = _POINTS_BACK.search(passage)
    return bool(pointer and (pointer[0][0] != "(" or not _YEAR.search(passage, 0, pointer.start())))


def _cites_something(commentary: str) -> bool:
    """Whether there may be a short citation in it."""
    return bool(_YEAR.search(commentary) or re.search(r"\b(?:S|pp?)\. ?\d", commentary))


class CitedWorks:
    """The works of one document, by their words, so that style and page numbers do not matter."""

    def __init__(self) -> None:
        self._index = RareWordIndex[tuple[set[str], set[str]]](n_rarest=3)

    def add(self, text: str) -> None:
        words, years = _words_and_years(text)
        self._index.add(words, (words, years))

    def __contains__(self, text: str) -> bool:
        words, years = _words_and_years(text)
        for known, known_years in self._index.candidates(words):
            needed = min(SAME_WORK * len(words), max(SAME_WORK * len(known), MIN_SHARED))
            if (years <= known_years or known_years <= years) and len(words & known) >= needed:
                return True
        return False


def _words_and_years(text: str) -> tuple[set[str], set[str]]:
    return set(_WORD.findall(text.casefold())), set(_YEAR.findall(text))
