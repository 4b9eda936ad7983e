"""Find the citations inside a note, and tell new works from those already cited."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..chain.labeller import Labeller
from ..reading.paper import Paper
from ..tagging.features import Featurizer, batches
from .citation import Citation
from .repair import Joiner

# A citation's later words remember whether it has had its year.
OUTSIDE, BEGINS, UNDATED, DATED = range(4)
LEGAL = np.ones((5, 5), bool)
LEGAL[[OUTSIDE, DATED, -1], UNDATED] = LEGAL[[OUTSIDE, -1], DATED] = False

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
_CANDIDATES = 50


@dataclass
class NoteTagger:
    featurizer: Featurizer
    labeller: Labeller

    def new_works(
        self, paper: Paper, notes: Sequence[Citation], listed: Sequence[Citation]
    ) -> Iterator[Citation]:
        """The citations of works that are neither in a list nor in an earlier note."""
        works, joiner, texts = CitedWorks(), Joiner(paper), [note.text for note in notes]
        for citation in listed:
            works.add(citation.text)
        last_note, last_end = 0, 0
        for n, start, end in self._full_citations(texts):
            citation = joiner.excerpt(notes[n], start, end)
            if citation.text not in works:
                if n == last_note:
                    skipped = texts[n][last_end:start]
                else:
                    skipped = " ".join([*texts[last_note:n], texts[n][:start]])[last_end:]
                citation.follows_on = not _cites_something(skipped)
                works.add(citation.text)
                last_note, last_end = n, end
                yield citation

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


def _points_back(citation: str) -> bool:
    """After a year, "Fußnote 4" is a place in the cited work."""
    pointer = _POINTS_BACK.search(citation)
    return bool(
        pointer and (pointer[0][0] != "(" or not _YEAR.search(citation, 0, pointer.start()))
    )


def _cites_something(commentary: str) -> bool:
    """Whether there may be a short citation in it."""
    return bool(_YEAR.search(commentary) or re.search(r"\b(?:S|pp?)\. ?\d", commentary))


class CitedWorks:
    """The works of one paper, by their words, so that style and page numbers do not matter."""

    def __init__(self) -> None:
        self._works: list[tuple[set[str], set[str]]] = []
        self._with_word: dict[str, list[int]] = defaultdict(list)

    def add(self, text: str) -> None:
        words = set(_WORD.findall(text.casefold()))
        for word in words:
            self._with_word[word].append(len(self._works))
        self._works.append((words, set(_YEAR.findall(text))))

    def __contains__(self, text: str) -> bool:
        words, years = set(_WORD.findall(text.casefold())), set(_YEAR.findall(text))
        rarest = sorted(filter(None, map(self._with_word.get, sorted(words))), key=len)[:3]
        for number, _ in Counter(n for works in rarest for n in works[-_CANDIDATES:]).most_common(
            5
        ):
            known, known_years = self._works[number]
            same_year = not years or not known_years or years <= known_years or known_years <= years
            shared = len(words & known)
            if same_year and (
                shared >= SAME_WORK * len(words) or shared >= max(SAME_WORK * len(known), 6)
            ):
                return True
        return False
