"""Whether a full citation in a note is of a work that the paper has given already."""

import re

from ...records.reference import Reference
from ...words.folding import words_of
from ..normalising.work_types import UNDIVIDED
from .works import TELLING_TITLE, Work, Works

_SCHEME = re.compile(r"^\w+://(?:www\.)?|[\s/.]+$|\s")
SAME_TITLE = 0.8  # the share of their words that two titles have in common
SAME_WORDS, MIN_WORDS = 0.85, 4  # for records without titles


def earlier_record(work: Work, works: Works) -> Work | None:
    candidates = works.with_words(work.title) + works.with_words(work.words)
    alike = [other for other in candidates if _are_one(work, other)]
    return max(
        alike,
        key=lambda other: (work.title == other.title, len(work.words & other.words), -other.number),
        default=None,
    )


def _are_one(work: Work, other: Work) -> bool:
    one, two = work.reference, other.reference
    if work.without_pinpoint == other.without_pinpoint:
        return not work.leading or not other.leading or not work.first.isdisjoint(other.words)
    if one.type in UNDIVIDED or two.type in UNDIVIDED or _differ(work, other):
        return False
    share_link = any(
        own and own == theirs for own, theirs in zip(_links(one), _links(two), strict=True)
    )
    if work.title and other.title:
        are_named = bool(work.leading and other.leading)
        if are_named and work.names.isdisjoint(other.words) and other.names.isdisjoint(work.words):
            return False
        is_telling = (
            are_named or share_link or min(len(work.title), len(other.title)) >= TELLING_TITLE
        )
        links_differ = not share_link and one.url and two.url
        are_other_pages = links_differ and (not are_named or work.title != other.title)
        return is_telling and not are_other_pages and _have_one_title(work, other)
    if share_link:
        return True
    if one.container and two.container and work.first & other.first:
        # As in "Kern, NJW 2009, 123".
        pages = words_of(one.pages)[:1], words_of(two.pages)[:1]
        return words_of(one.container) == words_of(two.container) and pages[0] == pages[1]
    letters = {word for word in work.words if word.isalpha()}
    is_within = len(letters & other.words) >= max(SAME_WORDS * len(letters), MIN_WORDS)
    return is_within and not one.url and not one.container


def _differ(work: Work, other: Work) -> bool:
    """Another year, day, volume, edition or DOI is another record."""
    if work.year and other.year and work.year not in other.years and other.year not in work.years:
        return True
    one, two = work.reference, other.reference
    pairs = [(getattr(one, key), getattr(two, key)) for key in ("date", "volume", "edition")]
    pairs += [(work.letter, other.letter), (_links(one)[0], _links(two)[0])]
    return any(
        a and b and not (a.startswith(b + "-") or b.startswith(a + "-") or a == b) for a, b in pairs
    )


def _have_one_title(work: Work, other: Work) -> bool:
    """One may lack the subtitle, or have been read with a little more or less."""
    shorter, longer = sorted((work.title, other.title), key=len)
    numbers = [[word for word in title if _is_number(word)] for title in (shorter, longer)]
    if all(numbers) and numbers[0][0] != numbers[1][0]:
        return False
    if longer[: len(shorter)] == shorter:
        is_dated = bool(work.year and other.year)
        is_later_part = _is_number(" ".join(longer[len(shorter) :]))
        return (is_dated or len(shorter) > 1 or shorter == longer) and not is_later_part
    shared = len(set(shorter) & set(longer))
    is_within = shared == len(set(shorter)) >= TELLING_TITLE + 1 and bool(work.first & other.first)
    return (
        is_within
        or shared >= SAME_TITLE * len({*shorter, *longer})
        or "".join(shorter) == "".join(longer)
    )


def _is_number(word: str) -> bool:
    return word.isdecimal() or word in ("i", "ii", "iii", "iv")


def _links(reference: Reference) -> tuple[str, str]:
    url = _SCHEME.sub("", reference.url or "").lower()
    return (reference.doi or "").lower(), url if "/" in url else ""
