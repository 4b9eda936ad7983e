"""From the words of a field to its extent and its value. Tokens leave out the punctuation."""

import re
from collections.abc import Callable
from functools import partial

from ...records.reference import Notation
from .dates import iso_date
from .identifiers import arxiv_in, doi_in, isbn_in, pmid_in, url_in
from .link_ends import DOI_REST, URL_REST, link_end
from .ordinals import ordinal_in

_CLOSING = dict(zip("([{<《（", ")]}>》）", strict=True))
_OPENING = {closing: opening for opening, closing in _CLOSING.items()}
_DOUBLE_OR_OPENING_QUOTES = '"“”„«»‘'  # The others may be apostrophes.
_QUOTES = _DOUBLE_OR_OPENING_QUOTES + "’‚'"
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
    start, end = with_brackets(text, start, end)
    if not inside.isalnum() and sum(map(inside.count, _DOUBLE_OR_OPENING_QUOTES)) % 2:
        if end < len(text) and text[end] in _QUOTES:
            end += 1
        elif start and text[start - 1] in _QUOTES:
            start -= 1
    return start, end


def with_brackets(text: str, start: int, end: int) -> tuple[int, int]:
    """Take in a bracket beside the words if its partner is among them, as in "Dupont (Jean)"."""
    before, after = text[start - 1 : start], text[end : end + 1]
    if after in _OPENING and _outnumbers(text[start:end], _OPENING[after], after):
        end += 1
    if before in _CLOSING and _outnumbers(text[start:end], _CLOSING[before], before):
        start -= 1
    return start, end


def _outnumbers(words: str, bracket: str, partner: str) -> bool:
    return words.count(bracket) > words.count(partner)


def _is_abbreviated(words: str) -> bool:
    """As in "Frankfurt a. M." or "Phys. Rev. Lett."."""
    last = words.rfind(".")
    return last >= 0 and len(words) - last <= 6 and words[-1].isalpha()


def _text(text: str, start: int, end: int) -> Value:
    start, end = field_span(text, start, end)
    return start, end, text[start:end]


def _pages(text: str, start: int, end: int) -> Value:
    """With the stop of "12 ff."."""
    if text[end - 1] in "fs" and text[end : end + 1] == ".":
        end += 1
    return _text(text, start, end)


def _year_in(printed: str) -> str | None:
    found = _YEAR.search(printed)
    return found[0] if found else None


def _word(value_in: Callable[[str], str | None], text: str, start: int, end: int) -> Value:
    return start, end, value_in(text[start:end])


def _date(text: str, start: int, end: int) -> Value:
    return start, end, iso_date(text[start:end], before=text[max(start - 20, 0) : start])


def _doi(text: str, start: int, end: int) -> Value:
    return _word(doi_in, text, start, link_end(text, start, end, DOI_REST))


def _url(text: str, start: int, end: int) -> Value:
    return _word(url_in, text, start, link_end(text, start, end, URL_REST))


NOTATIONS: dict[Notation, Callable[[str, int, int], Value]] = {
    "text": _text,
    "pages": _pages,
    "year": partial(_word, _year_in),
    "date": _date,
    "ordinal": partial(_word, ordinal_in),
    "arxiv": partial(_word, arxiv_in),
    "isbn": partial(_word, isbn_in),
    "pmid": partial(_word, pmid_in),
    "doi": _doi,
    "url": _url,
}
