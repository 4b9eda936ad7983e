"""Numbers in a text that may cite a list's entries: "[3-5]", "(1,2)", and raised ones."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from ..passage import Passage
from .locators import CUE, PLACES, locator_in

LOCATOR = rf"(?:(?:[,;]? {CUE}|: ?)(?P<locator>{PLACES}))?"
_NUMBERS = r"\d{1,4}[a-z]?(?: ?[,;–—−-]+ ?\d{1,4}[a-z]?){0,60}"
_IN_BRACKETS = re.compile(rf"\[(?P<numbers>{_NUMBERS}(?:\] ?[–—-] ?\[\d{{1,4}})?){LOCATOR}\]")
_IN_PARENTHESES = re.compile(rf"\((?P<numbers>{_NUMBERS}){LOCATOR}\)")
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹]+(?:[,˒⁻–-] ?[⁰¹²³⁴-⁹]+)*")
_AS_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹˒⁻", "0123456789,-")
_JOINT = re.compile(" ?[,–-] ?")
_RANGE = re.compile(r"(\d{1,5})(?:[a-z]?\]? ?[–—−-]+ ?\[?(\d{1,5}))?")
# A raised number after these is a power or an index.
_MEASURE = re.compile(r"(?:(?<![^\W\d_])(?:[^\W\d_]|[kcmµd]m|Chi|chi)|\b10|[–−-]|^)$")
# A raised number before these is a charge or an isotope's mass.
_CHEMICAL = re.compile(r"[+−⁺]|(?<= \d)[A-Z][a-z]?\b|(?<= \d\d)[A-Z][a-z]?\b")
_VARIABLE = re.compile(r"(?<![\w.])[^\W\d]$")
_FORMULA = re.compile(r"(?i:\b(?:eqs?|equations?|gl|gleichung|formula|figs?|step|example))\.? ?$")
_NAME = re.compile(r"[A-ZÀ-Þ][\w.-]* (?:[a-z]{1,3} )?[A-ZÀ-Þ][\w'’-]+[*,]? ?$|\W\W $")
LONGEST_RANGE, LONGEST_GROUP = 100, 400  # numbers; characters


class Group(NamedTuple):
    start: int
    end: int
    numbers: list[int]  # none if they are rather an interval or a measurement
    locator: str | None = None


def in_brackets(text: str) -> Iterator[Group]:
    groups = map(_enclosed, _IN_BRACKETS.finditer(text))
    return (own for own in groups if not _follows(_VARIABLE, text, own.start))


def in_parentheses(text: str) -> Iterator[Group]:
    groups = map(_enclosed, _IN_PARENTHESES.finditer(text))
    return (own for own in groups if not _follows(_FORMULA, text, own.start))


def raised(prose: Passage, ranges: list[tuple[int, int]]) -> Iterator[Group]:
    """`ranges` are in the paper's text."""
    text, places = prose.text, list[tuple[int, int]]()
    found = [prose.place(*own) for own in ranges]
    found += (own.span() for own in _SUPERSCRIPTS.finditer(text))
    for start, end in sorted(own for own in found if own[0] < own[1]):
        is_joined = places and _JOINT.fullmatch(text, places[-1][1], start)
        places.append((places.pop()[0] if is_joined else start, end))
    # The first ones, after whole names, tie the paper's authors to their addresses.
    for start, end in dropwhile(lambda own: _follows(_NAME, text, own[0]), places):
        is_measure = _follows(_MEASURE, text, start) or _CHEMICAL.match(text, end)
        if end - start <= LONGEST_GROUP and not is_measure:
            yield Group(start, end, _expanded(text[start:end].translate(_AS_PLAIN)))


def _follows(pattern: re.Pattern[str], text: str, at: int) -> bool:
    return bool(pattern.search(text, max(at - 60, 0), at))


def _enclosed(found: re.Match[str]) -> Group:
    return Group(*found.span(), _expanded(found["numbers"]), locator_in(found))


def _expanded(printed: str) -> list[int]:
    numbers: list[int] = []
    for first, last in _RANGE.findall(printed):
        low, high = int(first), int(last or first)
        if first[0] == "0" or not low <= high <= low + LONGEST_RANGE:
            return []
        numbers += range(low, high + 1)
    return list(dict.fromkeys(numbers))
