"""The place inside a work that a short citation names."""

import re

_CUES = """S Sp Seite Seiten p pp page pages pag pagg pág at Rn Rdnr Rdn Rz Tz para paras paragraph
    paragraphs par fol Bl col Kap Kapitel ch chap chapter section"""
_NUMBER = r"(?:\d{1,5}[a-erv]?(?:\.\d+)*|[ivxlc]{1,7}\b(?!\.? ?[^\W\d]))"
_ONWARDS = r"(?: ?(?:ff?|ss?|sq+|sgg?|et seq+)\b\.?)?"
_RANGE = rf"{_NUMBER}(?: ?[-–—/] ?{_NUMBER})?{_ONWARDS}"
_NO_YEAR = r"(?!(?:1[5-9]|20)\d\d(?![-–\d]))"
CUE = rf"(?:\b(?i:{'|'.join(_CUES.split())})\b\.?|§§?|¶¶?) ?"
PLACES = rf"{_RANGE}(?:(?:, ?| (?:und|and|et|u\.) ){_NO_YEAR}{_RANGE})*"
_CUED = re.compile(rf"{CUE}(?P<locator>{PLACES}(?:,? {CUE}{PLACES})?)")
_AT_END = re.compile(
    r"""(?:(?<=[,:.)”’"«»“\]]) ?|(?<=\w) )(?<!Bd\. )(?<!vol\. )\[?"""
    rf"{_NO_YEAR}(?P<locator>{PLACES})\W{{0,3}}$"
)


def split_locator(text: str) -> tuple[str, str | None]:
    """What comes before it, and its value."""
    found = _CUED.search(text) or _AT_END.search(text, max(len(text) - 80, 1))
    return (text[: found.start()], locator_in(found)) if found else (text, None)


def locator_in(found: re.Match[str]) -> str | None:
    return found["locator"] and re.sub(" ?[-–—] ?", "-", found["locator"])
