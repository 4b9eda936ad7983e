"""Marks on characters to facts about tokens."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from ..errors import AuthxError
from ..labelled import LabelledText, Mark
from ..tagging import facts as f
from ..words.characters import LOWER
from ..words.cues import Kind, kinds_of
from ..words.tokens import Tokens

_PARTS = {"FAMILY": f.FAMILY, "GIVEN": f.GIVEN, "SUFFIX": f.SUFFIX}
_LISTS = {
    "AUTHORS": f.KIND["AUTHOR"] | f.KIND["CORPORATE_AUTHOR"],
    "EDITORS": f.KIND["EDITOR"] | f.CORPORATE,
}
_KINDS = {**f.KIND, **_LISTS, "CORPORATE": f.CORPORATE, "UNKNOWN": f.ANY_KIND}
# In a list of names that is not split, only these may belong to no name.
_BETWEEN_NAMES = [
    Kind.AND, Kind.OTHERS, Kind.IN, Kind.EDITED, Kind.TRANSLATED, Kind.FUNCTION, Kind.DEGREE,
    Kind.NUMBER, Kind.YEAR,
]  # fmt: skip
_WORD = re.compile(r"[^\W\d_]+")


def token_facts(tokens: Tokens, texts: Sequence[LabelledText]) -> tuple[np.ndarray, list[str]]:
    """The facts of each token, and the marked stretches that had to be left out."""
    facts = np.array([_unmarked(text.complete) for text in texts], np.int64)[tokens.owners]
    placed = [
        (mark, text.text, origin)
        for text, origin in zip(texts, tokens.text_starts.tolist(), strict=False)
        for mark in (*text.marks, *_evident_parts(text))
    ]
    placed.sort(key=lambda entry: entry[0].label in _PARTS)
    firsts = tokens.ends.searchsorted([origin + mark.start for mark, _, origin in placed], "right")
    stops = tokens.starts.searchsorted([origin + mark.end for mark, _, origin in placed])
    kinds, taken = kinds_of(tokens), np.zeros(len(tokens), bool)
    may_be_other = np.isin(kinds, _BETWEEN_NAMES) | (tokens.first_characters == LOWER)

    dropped = []
    for (mark, text, _), first, stop in zip(placed, firsts.tolist(), stops.tolist(), strict=True):
        stretch = slice(first, stop)
        if mark.label in _PARTS:
            facts[stretch] &= ~f.ANY_PART | _PARTS[mark.label]
            facts[stretch] |= _PARTS[mark.label]
        elif first >= stop or taken[stretch].any():
            # It has no word, or shares one with another mark. Its words teach nothing.
            facts[stretch] = f.completed(0)
            dropped.append(text[mark.start : mark.end])
        else:
            kind, taken[stretch] = _kinds(mark.label), True
            facts[stretch] = f.completed(kind)
            if mark.label in _LISTS:
                facts[stretch] |= may_be_other[stretch] * f.OTHER
            elif not kind & f.OTHER:
                adjoining = first > tokens.offsets[tokens.owners[first]] and taken[first - 1]
                _bound(
                    facts[stretch], adjoining and facts[first - 1] & f.PERSON > 0 < kind & f.PERSON
                )
    # Corpora put particles on either side, and few mark "ders.".
    facts[kinds == Kind.PARTICLE] |= f.FAMILY
    repeated = np.flatnonzero((kinds == Kind.REPEATED) & (facts & f.REPEATED == 0))
    for role in ("AUTHOR", "EDITOR"):
        may_be = repeated[facts[repeated] & (f.KIND[role] | f.OTHER) > 0]
        facts[may_be] |= f.KIND[f"REPEATED_{role}"] | f.ANY_START | f.ANY_END
    return facts, dropped


def marked_kinds(texts: Sequence[LabelledText]) -> int:
    """The kinds that some mark names."""
    labels = {mark.label for text in texts for mark in text.marks} - {*_PARTS, "UNKNOWN"}
    return int(np.bitwise_or.reduce([0, *map(_kinds, labels)]))


def _bound(facts: np.ndarray, adjoining: bool) -> None:
    """Say that these tokens are one name or field."""
    facts[1:] &= ~f.BEGINS
    facts[:-1] &= ~f.ENDS
    facts[0] &= ~f.ANY_START | (f.ADJOINING if adjoining else f.APART)
    facts[-1] &= ~f.GOES_ON


@cache
def _kinds(label: str) -> int:
    try:
        return int(np.bitwise_or.reduce([_KINDS[name] for name in label.split("|")]))
    except KeyError as error:
        raise AuthxError(f"Unknown label {error}. Use one of {', '.join(_KINDS)}.") from None


@cache
def _unmarked(complete: frozenset[str]) -> int:
    excluded = _kinds("|".join(complete)) if complete else 0
    return f.completed(f.ANY_KIND & ~excluded & ~(f.REPEATED if complete else 0))


def _evident_parts(text: LabelledText) -> Iterator[Mark]:
    """For persons marked without their parts, the parts that the way of printing gives away."""
    parts = [mark.start for mark in text.marks if mark.label in _PARTS]
    for start, end, label in text.marks:
        if label.split("|")[0] in ("AUTHOR", "EDITOR") and not any(
            start <= at < end for at in parts
        ):
            words = list(_WORD.finditer(text.text, start, end))
            if not words:
                continue
            first, last, comma = words[0], words[-1], text.text.find(",", start, end)
            if first.end() <= comma < last.start():
                following = next(word for word in words if word.start() > comma)
                yield Mark(*first.span(), "FAMILY")
                if following[0].lower() not in ("jr", "sr"):
                    yield Mark(*following.span(), "GIVEN")
            elif len(words) == 1:
                yield Mark(*first.span(), "FAMILY")
            elif _is_initials(last[0]) != _is_initials(first[0]):
                yield Mark(*(first if _is_initials(first[0]) else last).span(), "GIVEN")
            elif not first[0].isupper():
                yield Mark(*first.span(), "GIVEN" if first[0][0].isupper() else "FAMILY")


def _is_initials(word: str) -> bool:
    return word.isupper() and len(word) <= 3
