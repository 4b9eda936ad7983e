"""From the words of a field to its extent and its value. Tokens leave out the punctuation."""

import re
from collections.abc import Callable

from ...records.reference import Notation

_BRACKETS = (("(", ")"), ("[", "]"))
_DOUBLE_OR_OPENING_QUOTES = '"“”„«»‘'  # The others may be apostrophes.
_QUOTES = _DOUBLE_OR_OPENING_QUOTES + "’‚'"
_DOI = re.compile(r"10\. ?\d{4,9} ?/.+")
_LINK_REST = re.compile(
    r"(?:(?!\((?:Stand|Zugriff|[Aa]ccessed|[Aa]bgerufen))[\w/.,;:?=&%#+~@()-]){0,300}"
)
_YEAR = re.compile(r"\d{4}")


Value = tuple[int, int, str | None]  # a field's start and end, and its value if it has one


def field_span(text: str, start: int, end: int) -> tuple[int, int]:
    """Take in a question mark, the partners of brackets and quotes, and an abbreviation's stop."""
    following = text[end : end + 1]
    if following in (",", ":", ";", "") and text[start - 1 : start] in (" ", ""):
        return start, end  # Most fields stand so, with nothing beside them to take in.
    inside = text[start:end]
    if following in ("?", "!") or (following == "." and _is_abbreviated(inside)):
        end += 1
    for opening, closing in _BRACKETS:
        surplus = inside.count(opening) - inside.count(closing)
        if surplus > 0 and text[end : end + 1] == closing:
            end += 1
        elif surplus < 0 and text[start - 1 : start] == opening:
            start -= 1
    if not inside.isalnum() and sum(map(inside.count, _DOUBLE_OR_OPENING_QUOTES)) % 2:
        if end < len(text) and text[end] in _QUOTES:
            end += 1
        elif start and text[start - 1] in _QUOTES:
            start -= 1
    return start, end


def _link_end(text: str, start: int, end: int) -> int:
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


def doi_in(printed: str) -> str | None:
    found = _DOI.search(printed)
    return found[0].replace(" ", "") if found else None


def _text(text: str, start: int, end: int) -> Value:
    start, end = field_span(text, start, end)
    return start, end, text[start:end]


def _year(text: str, start: int, end: int) -> Value:
    found = _YEAR.search(text, start, end)
    return start, end, found[0] if found else None


def _doi(text: str, start: int, end: int) -> Value:
    end = _link_end(text, start, end)
    return start, end, doi_in(text[start:end])


def _url(text: str, start: int, end: int) -> Value:
    end = _link_end(text, start, end)
    return start, end, text[start:end].replace(" ", "")


NOTATIONS: dict[Notation, Callable[[str, int, int], Value]] = {
    "text": _text,
    "year": _year,
    "doi": _doi,
    "url": _url,
}
