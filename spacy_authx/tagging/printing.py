"""From a run of words to the name or field as printed. Tokens leave out the punctuation."""

import re

from ..records import Name
from ..words.particles import TRAILING_PARTICLES

_ABBREVIATIONS = frozenset("Th Ch Chr Ph St Fr Wm Joh Friedr Wilh Heinr Jr Sr Jun Jnr Yu".split())
_BRACKETS = (("(", ")"), ("[", "]"))
_QUOTES = "\"“”„«»‘’‚'"
_DOI = re.compile(r"10\. ?\d{4,9} ?/.+")
_LINK_REST = re.compile(
    r"(?:(?!\((?:Stand|Zugriff|[Aa]ccessed|[Aa]bgerufen))[\w/.,;:?=&%#+~@()-]){0,300}"
)
_YEAR = re.compile(r"\d{4}")


def name_end(text: str, word_start: int, end: int, *, bare_initials: bool) -> int:
    """Take in the full stop of an initial or abbreviation, but not one that ends a sentence."""
    following = text[end : end + 1]
    if following != ".":
        elided = end - word_start == 1 and following in ("'", "’") and text[word_start].islower()
        return end + elided
    if end - word_start == 1:
        return end + (not bare_initials)
    if end - word_start <= 4 and text[end + 1 : end + 2] in (",", ";", "/", ":"):
        return end + 1
    return end + (text[word_start:end] in _ABBREVIATIONS)


def person(family: str | None, given: str | None, suffix: str | None, particle: str | None) -> Name:
    """A particle printed after the given names goes in front of the family name."""
    if given and " " in given and (trailing := TRAILING_PARTICLES.search(given)):
        given, particle = given[: trailing.start()], f"{trailing[0]} {particle or ''}".strip()
    if particle:
        family = f"{particle}{'' if particle[-1] in _QUOTES else ' '}{family or ''}".strip()
    return Name(family, given, suffix) if family else Name(given, None, suffix)


def field_span(text: str, start: int, end: int) -> tuple[int, int]:
    """Take in a question mark, the partners of brackets and quotes, and an abbreviation's stop."""
    following = text[end : end + 1]
    if following in (",", ":", ";", "") and text[start - 1 : start] in (" ", ""):
        return start, end
    inside = text[start:end]
    if following in ("?", "!") or (following == "." and _is_abbreviated(inside)):
        end += 1
    for opening, closing in _BRACKETS:
        surplus = inside.count(opening) - inside.count(closing)
        end += surplus > 0 and text[end : end + 1] == closing
        start -= surplus < 0 and text[start - 1 : start] == opening
    if not inside.isalnum() and sum(map(inside.count, _QUOTES[:7])) % 2:
        if end < len(text) and text[end] in _QUOTES:
            end += 1
        elif start and text[start - 1] in _QUOTES:
            start -= 1
    return start, end


def link_end(text: str, start: int, end: int) -> int:
    """A link runs to the next space, less the punctuation of the sentence around it."""
    rest = _LINK_REST.match(text, end)
    assert rest
    link = text[start : rest.end()]
    while len(link) > end - start and (
        link[-1] in ".,;:" or (link[-1] == ")" and link.count(")") > link.count("("))
    ):
        link = link[:-1]
    return start + len(link)


def _is_abbreviated(words: str) -> bool:
    """As in "Frankfurt a. M." or "Phys. Rev. Lett."."""
    last = words.rfind(".")
    return last >= 0 and len(words) - last <= 6 and words[-1].isalpha()


def year(printed: str) -> str | None:
    found = _YEAR.search(printed)
    return found[0] if found else None


def doi(printed: str) -> str | None:
    found = _DOI.search(printed)
    return found[0].replace(" ", "") if found else None
