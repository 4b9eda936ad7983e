"""Turn marks on characters into facts: for each token, the bits of all that it may be."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from ..errors import AuthxError
from ..extraction.tagging import facts as f
from ..records.labelled import LabelledText, Mark
from ..records.labels import MINOR_ROLE_LABELS, ROLE_LABELS
from ..words.characters import LOWER
from ..words.kinds import Kind, kinds_of
from ..words.tokens import Tokens

_LISTS = {f"{role}S": forms & ~f.REPEATED for role, forms in f.ROLE.items()}
_LISTS["EDITORS"] |= f.CATEGORY["CORPORATE_AUTHOR"]  # Corpora file bodies under editors.
_CATEGORIES = {**f.CATEGORY, **_LISTS, "CORPORATE": f.CORPORATE, "UNKNOWN": f.ANY_CATEGORY}
# In a list of names that is not split, only these may belong to no name.
_BETWEEN_NAMES = [
    Kind.AND, Kind.OTHERS, Kind.IN, Kind.EDITED, Kind.TRANSLATED, Kind.FUNCTION, Kind.DEGREE,
    Kind.NUMBER, Kind.YEAR,
]  # fmt: skip
# What a corpus files under "other", unless it marks it.
_FILED_AS_OTHER = f.ANY_FIELD | f.ROLE["TRANSLATOR"] | f.ROLE["CONTAINER_AUTHOR"]
_WORD = re.compile(r"[^\W\d_]+")


def token_facts(tokens: Tokens, texts: Sequence[LabelledText]) -> tuple[np.ndarray, list[str]]:
    """The facts of each token, and the marked stretches that had to be left out."""
    facts = np.array([_unmarked(text.complete) for text in texts], np.int64)[tokens.owners]
    kinds, taken = kinds_of(tokens), np.zeros(len(tokens), bool)
    may_be_other = np.isin(kinds, _BETWEEN_NAMES) | (tokens.first_characters == LOWER)
    dropped = []
    for text, mark, first, stop in _placed_marks(tokens, texts):
        own = facts[first:stop]
        if mark.label in f.PART:
            own[:] = (own & ~f.ANY_PART) | f.PART[mark.label]
            continue
        if first >= stop or taken[first:stop].any():
            # It has no word, or shares one with another mark. Its words teach nothing.
            own[:] = f.completed(0)
            dropped.append(text.text[mark.start : mark.end])
            continue
        categories, taken[first:stop] = _categories(mark.label), True
        own[:] = f.completed(categories)
        if mark.labels[0] in _LISTS:
            own[may_be_other[first:stop]] |= f.OTHER
        elif categories & f.OTHER:
            own |= _unmarked(text.complete) & _FILED_AS_OTHER
        else:
            follows_mark = first > tokens.offsets[tokens.owners[first]] and taken[first - 1]
            are_persons = categories & f.PERSON and facts[first - 1] & f.PERSON
            _bound(own, adjoining=bool(follows_mark and are_persons))
    # Corpora put particles on either side, except as in "María del Carmen". Few mark "ders.".
    is_particle = kinds == Kind.PARTICLE
    goes_on_given = (facts & (f.ANY_PART | f.BEGINS) == f.GIVEN) & ~is_particle
    facts[is_particle & ~np.roll(goes_on_given, -1)] |= f.FAMILY
    repeated = np.flatnonzero((kinds == Kind.REPEATED) & (facts & f.REPEATED == 0))
    for role in ROLE_LABELS:
        may_be = repeated[facts[repeated] & (f.CATEGORY[role] | f.OTHER) > 0]
        facts[may_be] |= f.CATEGORY[f"REPEATED_{role}"] | f.ANY_START | f.ANY_END
    return facts, dropped


def marked_categories(texts: Sequence[LabelledText]) -> int:
    """The categories that some mark names."""
    labels = {mark.label for text in texts for mark in text.marks} - {*f.PART, "UNKNOWN"}
    marked = int(np.bitwise_or.reduce([0, *map(_categories, labels)]))
    # CORPORATE says nothing of a role, and so does not bring one in.
    unnamed = [role for role in MINOR_ROLE_LABELS if not any(role in own for own in labels)]
    return marked & ~sum(f.ROLE[role] for role in unnamed)


def _placed_marks(
    tokens: Tokens, texts: Sequence[LabelledText]
) -> Iterator[tuple[LabelledText, Mark, int, int]]:
    """Each mark with its range of tokens. The parts of names come last."""
    placed = [
        (text, mark, origin)
        for text, origin in zip(texts, tokens.text_starts.tolist(), strict=False)
        for mark in (*text.marks, *_evident_parts(text))
    ]
    placed.sort(key=lambda entry: entry[1].label in f.PART)
    firsts = tokens.ends.searchsorted([origin + mark.start for _, mark, origin in placed], "right")
    stops = tokens.starts.searchsorted([origin + mark.end for _, mark, origin in placed])
    for (text, mark, _), first, stop in zip(placed, firsts.tolist(), stops.tolist(), strict=True):
        yield text, mark, first, stop


def _bound(facts: np.ndarray, adjoining: bool) -> None:
    """Say that these tokens are one name or field."""
    facts[1:] &= ~f.BEGINS
    facts[:-1] &= ~f.ENDS
    facts[0] &= ~f.ANY_START | (f.ADJOINING if adjoining else f.APART)
    facts[-1] &= ~f.GOES_ON


@cache
def _categories(label: str) -> int:
    try:
        return int(np.bitwise_or.reduce([_CATEGORIES[name] for name in label.split("|")]))
    except KeyError as error:
        raise AuthxError(f"Unknown label {error}. Use one of {', '.join(_CATEGORIES)}.") from None


@cache
def _unmarked(complete: frozenset[str]) -> int:
    """The facts of a word without a mark."""
    excluded = _categories("|".join(complete)) | f.REPEATED if complete else 0
    return f.completed(f.ANY_CATEGORY & ~excluded)


def _evident_parts(text: LabelledText) -> Iterator[Mark]:
    """For persons marked without their parts, the parts that the way of printing gives away."""
    parts = [mark.start for mark in text.marks if mark.label in f.PART]
    for mark in text.marks:
        has_parts = any(mark.start <= at < mark.end for at in parts)
        if mark.labels[0] in ROLE_LABELS and not has_parts:
            yield from _parts_by_printing(text.text, mark.start, mark.end)


def _parts_by_printing(text: str, start: int, end: int) -> Iterator[Mark]:
    words = list(_WORD.finditer(text, start, end))
    if not words:
        return
    first, last, comma = words[0], words[-1], text.find(",", start, end)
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
