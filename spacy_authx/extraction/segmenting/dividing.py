"""Divide an entry that holds several works: at letters, at the next numbers, or by the model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ...features.featurizer import batches
from ..passage import Passage
from .finder import BEGINS_FULL, Finder, citations
from .gathering import Segmentation

YEAR = re.compile(r"(?<![\d/.–-])(?:1[5-9]|20)\d\d(?![\d/–-])")
YEAR_OR_LINK = re.compile(rf"{YEAR.pattern}|://|www\.")
_LETTERED = re.compile(r"(?:^|(?<=[.;] ))\(?([a-z])\) ")
_NUMBERED = re.compile(
    r"(?<=[.;)] )(?:\[(\d{1,4})\]|\((\d{1,4})\)|(\d{1,3})\.) (?=[A-ZÄÖÜ])(?!Aufl)"
)
_NAME = re.compile(r"(?:\w+ )?[A-ZÀ-Þ][\w'’-]+,? (?:[A-ZÀ-Þ]|\(\d{4})|[A-ZÀ-Þ]\.|[Dd](?:er|ie)s\.")
SHORTEST_PAIR, LONGEST_WORK = 90, 2000  # characters
SURE = 0.6  # as the probability that a work begins


def divide(found: Sequence[Segmentation], finder: Finder) -> None:
    for own in found:
        own.passages = [part for entry in own.passages for part in _at_markers(entry)]
    long = [entry.text for own in found for entry in own.guessed() if _may_be_several(entry.text)]
    cuts = dict(zip(long, _beginnings(long, finder), strict=True))
    if not cuts:
        return
    for own in found:
        own.passages = [
            _part(entry, start, end)
            for entry in own.passages
            for start, end in pairwise([*cuts.get(entry.text, [0]), len(entry.text)])
        ]


def _may_be_several(text: str) -> bool:
    return len(text) >= SHORTEST_PAIR and len(YEAR.findall(text)) > 1


def _beginnings(texts: list[str], finder: Finder) -> Iterator[list[int]]:
    """Each work has a year, and each later one a name after a full stop or a semicolon."""
    for batch in batches(texts):
        tokens, lattice = finder.analyse(texts[batch])
        found = citations(tokens, lattice.best_labels())
        for text, origin, works in zip(tokens.texts, tokens.text_starts, found, strict=False):
            cuts = [0]
            for start, end, _ in works:
                first_token = tokens.starts.searchsorted(origin + start)
                is_sure = lattice.marginals[first_token, BEGINS_FULL] > SURE
                is_apart = text[max(start - 4, 0) : start].rstrip(" –—-").endswith((".", ";"))
                are_dated = YEAR.search(text, cuts[-1], start) and YEAR.search(text, start, end)
                if is_sure and is_apart and are_dated and _NAME.match(text, start):
                    cuts.append(start)
            yield cuts


def _at_markers(entry: Passage) -> list[Passage]:
    """Lettered works share their number, and numbered ones each have their own."""
    text, label = entry.text, entry.label
    cuts = [(0, 0, label)]
    if text.startswith(("(a) ", "a) ")):
        cuts = []
        for marker in _LETTERED.finditer(text):
            if ord(marker[1]) == ord("a") + len(cuts):
                cuts.append((*marker.span(), label))
    elif label and label.isdecimal():
        for marker in _NUMBERED.finditer(text):
            (start, end), number = marker.span(), marker[marker.lastindex or 0]
            sides = (cuts[-1][1], start), (end, end + LONGEST_WORK)
            is_next = int(number) == int(label) + len(cuts)
            if is_next and all(YEAR_OR_LINK.search(text, *side) for side in sides):
                cuts.append((start, end, number))
    ends = [start for start, _, _ in cuts[1:]] + [len(text)]
    return [
        replace(_part(entry, start, end), label=own) if start else _part(entry, 0, end)
        for (_, start, own), end in zip(cuts, ends, strict=True)
    ]


def _part(entry: Passage, start: int, end: int) -> Passage:
    if (start, end) == (0, len(entry.text)):
        return entry
    return entry.excerpt(start, start + max(len(entry.text[start:end].rstrip(" ;–—-")), 1))
