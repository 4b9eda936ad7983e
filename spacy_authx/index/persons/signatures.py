"""A signature is one person's name on one work, however often and in whatever form it is cited."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from rapidfuzz.distance import OSA

from ...names.persons import GivenNames, family_word, given_names
from ...records.reference import Name
from ...words.spelling import plain
from ..works.forms import digest

INITIAL_BITS = 8
BODY = 1  # in place of an initial
_spelling = attrgetter("family", "given", "suffix", "role", "namesake")
MAX_SPELLINGS = 50  # Past these, the names on one work are not compared with each other.


class Occurrence(NamedTuple):
    """One name in one reference."""

    id: int
    block: int
    work: int
    form: int
    file: int
    role: int
    namesake: int  # how many names of its block come before it in its list
    family: str
    given: str
    suffix: str
    person: int
    is_pinned: int
    authority: str | None  # an id that a catalogue has given it


class Signature(NamedTuple):
    block: int
    form: int  # the commonest of its work
    given: GivenNames
    occurrences: list[Occurrence]  # The first has the form and the name.


def block_of(name: Name) -> int:
    """Names are compared only if they share this: their family name and their first initial."""
    return _block(name.family or "", name.given or "", name.literal or "")


@lru_cache(1 << 18)
def _block(family: str, given: str, literal: str) -> int:
    initial = ord(given_names(given).first[:1] or "\0") if family else BODY
    word = (family_word(family) if family else plain(literal)) or family or literal
    return digest(word.encode(errors="replace")) >> INITIAL_BITS << INITIAL_BITS | initial


def initial_in(block: int) -> int:
    return block % (1 << INITIAL_BITS)


def signatures_of(occurrences: Iterable[Occurrence]) -> list[Signature]:
    """From occurrences by block and work. The order depends only on what the papers say."""
    signatures = [
        _signature(group)
        for _, same_work in groupby(occurrences, attrgetter("block", "work"))
        for group in _by_person(list(same_work))
    ]
    return sorted(signatures, key=lambda own: (own[:3], _spelling(own.occurrences[0])))


def _signature(group: list[Occurrence]) -> Signature:
    if len(group) > 1:
        forms, givens = Counter(own.form for own in group), Counter(own.given for own in group)

        def support(own: Occurrence) -> tuple:
            given = given_names(own.given)
            fullness = not given.are_initials, len(given.parts)
            return fullness, givens[own.given], forms[own.form], own.form, _spelling(own)

        group.sort(key=support, reverse=True)
    return Signature(group[0].block, group[0].form, given_names(group[0].given), group)


def _by_person(names: list[Occurrence]) -> Iterator[list[Occurrence]]:
    """Of the names of one block on one work. Most are one person, but not two in one list."""
    if len(names) == 1:
        yield names
        return
    pins = {own.person for own in names if own.is_pinned}
    spellings: dict[tuple, list[Occurrence]] = {}
    for own in names:
        pin = own.person if own.is_pinned and len(pins) > 1 else 0
        spellings.setdefault((given_names(own.given), own.namesake, pin), []).append(own)
    # For each person: the fullest given names, the pin, the lists that name them, and the members.
    groups: list[tuple[GivenNames, int, set[tuple[int, int]], list[Occurrence]]] = []
    for spelling in sorted(spellings, key=lambda own: (-len("".join(own[0].parts)), own)):
        given, _, pin = spelling
        lists = {(own.form, own.role) for own in spellings[spelling]}
        for fullest, its_pin, its_lists, members in groups[:MAX_SPELLINGS]:
            if its_pin == pin and its_lists.isdisjoint(lists) and _alike(given, fullest):
                its_lists |= lists
                members += spellings[spelling]
                break
        else:
            groups.append((given, pin, lists, spellings[spelling]))
    yield from (members for *_, members in groups)


def _alike(one: GivenNames, other: GivenNames) -> bool:
    """On one work, a slip or a short form is likelier than a second person."""
    first, second = one.first, other.first
    is_short_form = first.startswith(second) or second.startswith(first)
    return is_short_form or one.fit(other) or OSA.distance(first, second) <= len(first) // 3


def rivals_of(signatures: Sequence[Signature]) -> list[int]:
    """For each, how many different whole first names its block has."""
    firsts = {(own.block, own.given.first) for own in signatures if len(own.given.first) > 1}
    counts = Counter(block for block, _ in firsts)
    return [counts[own.block] for own in signatures]
