"""Decisions that share the name of their reporter: "BVerfGE 99, 101 (104); 102, 33"."""

import re
from collections.abc import Iterable, Iterator

from .finder import Cited

_PLACE = r"\d{1,3}, \d{1,4}(?: ?ff?\.)?(?:, \d{1,4}(?: ?ff?\.)?| [(\[][^()\[\]]{1,20}[)\]])?"
# The official reporters are abbreviations such as BGHZ, BVerwGE and RGSt.
_REPORTER = re.compile(rf"\b((?:[A-Z][a-z]{{0,4}}){{3,6}}) (?={_PLACE})")
_CHAIN = re.compile(rf"{_REPORTER.pattern}{_PLACE}(?:; {_PLACE}(?=[;.]|$| [^\d])){{1,50}}")
_LATER = re.compile(_PLACE)


def with_chains_divided(text: str, citations: Iterable[Cited]) -> Iterator[Cited]:
    """Each link of a chain is a full citation, in the place of what was found there."""
    links = []
    for chain in _CHAIN.finditer(text):
        start = chain.start()
        for link in chain[0].split("; "):
            links.append(Cited(start, start + len(link), True))
            start += len(link) + len("; ")
    others = (own for own in citations if all(own.end <= a or own.start >= b for a, b, _ in links))
    yield from sorted([*links, *others])


def with_reporter(text: str, before: str | None) -> str | None:
    """The whole name of a later link, from that of the decision before it."""
    reporter = _REPORTER.match(before or "")
    return f"{reporter[1]} {text}" if reporter and _LATER.fullmatch(text) else None
