"""Resolve "ders.", "dies.", "idem" and dashes to the names that they stand for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from ...records.reference import Name, Reference

_DASH = r"[-–—―‒−_]+"
LEADING_DASHES = re.compile(rf"(?:\[\w+\] ?|\d+\. )?((?:{_DASH}(?: ?[/,;&] ?| )?)+)[ .,]*")
_JOINED = re.compile(r"[/,;&]|\b(?:and|und|et|with|mit|u)\b")
EDITED = re.compile(r"[(\[]?(?:eds?|editors?|hr?sg|hgg?|dir)\b", re.IGNORECASE)
SINGULAR = ("ders", "id", "ead")
# More names than this are cut short. Else each "Dies." after a consortium would cost thousands.
MAX_INHERITED = 100
_is_inherited = attrgetter("inherited")


class Earlier(NamedTuple):
    names: list[Name]
    is_cut_short: bool = False


def inherit(entries: Iterable[Reference]) -> None:
    """The entries are those of one paper's lists, in order."""
    list(inheriting(entries))


def inheriting(entries: Iterable[Reference]) -> Iterator[Reference]:
    """`inherit`, lazily. Each entry comes once the next has its names, so it may be changed."""
    previous, bulleted = None, False
    for reference in entries:
        has_dash = bool(LEADING_DASHES.match(reference.text))
        if has_dash or reference.readings or any(map(_is_inherited, reference.all_names())):
            inherit_from(reference, previous, bulleted)
        if previous:
            yield previous
        previous, leading = reference, _leading_names(reference)
        if leading and not leading[0].inherited:
            bulleted = has_dash
    if previous:
        yield previous


def inherit_from(reference: Reference, previous: Reference | None, bulleted: bool = False) -> None:
    """In a list that is `bulleted`, a dash stands for nobody."""
    earlier = earlier_in(previous)
    dashes = LEADING_DASHES.match(reference.text)
    for reading in (reference, *reference.readings):
        _resolve_words(reading, reading.authors, earlier)
        # In "Weber, M.: Title. In: ders. (Hg.)", it is this reference's own author.
        own = Earlier(reading.authors, reading.et_al)
        for names in (reading.editors, reading.translators, reading.container_authors):
            _resolve_words(reading, names, own if own.names else earlier)
        if dashes and earlier.names and not bulleted:
            _resolve_dashes(reading, dashes, earlier)


def earlier_in(previous: Reference | None) -> Earlier:
    leading = _leading_names(previous) if previous else []
    return Earlier(leading, bool(previous and previous.is_cut_short(leading)))


def _resolve_words(reference: Reference, names: list[Name], earlier: Earlier) -> None:
    """Only one word in a list brings names, since no list has a person twice."""
    first = next((at for at, name in enumerate(names) if name.inherited), None)
    if first is None:
        return
    word = names[first]
    names[:] = [name for name in names if not name.inherited]
    if first and names is reference.authors and not _are_neighbours(names[first - 1], word):
        return  # It stands later in the reference, and points at its own authors.
    if (word.literal or "").lower().startswith(SINGULAR):
        earlier = Earlier(earlier.names[:1])
    insert_inherited(reference, names, first, earlier, word.confidence or 1.0)


def _are_neighbours(first: Name, second: Name) -> bool:
    return bool(first.span and second.span and second.span[0] - first.span[1] <= len(", and "))


def _resolve_dashes(reference: Reference, dashes: re.Match[str], earlier: Earlier) -> None:
    text, names = reference.text, _leading_names(reference)
    first_name = names[0].span if names else None
    if first_name and first_name[0] == reference.spans[0][0]:
        if not _JOINED.search(text, dashes.start(1), first_name[0]):
            return  # A bullet.
        # Beside printed names, each dash is one person.
        n_dashes = len(re.findall(_DASH, dashes[1]))
        insert_inherited(reference, names, 0, Earlier(earlier.names[:n_dashes]))
    elif not reference.authors:
        names = reference.editors if EDITED.match(text, dashes.end()) else reference.authors
        insert_inherited(reference, names, 0, earlier)


def _leading_names(reference: Reference) -> list[Name]:
    return reference.authors or reference.editors


def insert_inherited(
    reference: Reference, names: list[Name], at: int, earlier: Earlier, confidence: float = 1.0
) -> None:
    names[at:at] = [
        replace(
            name,
            inherited=True,
            span=None,
            confidence=round((name.confidence or 0) * confidence, 4),
        )
        for name in earlier.names[:MAX_INHERITED]
    ]
    if earlier.is_cut_short or len(earlier.names) > MAX_INHERITED:
        reference.set_cut_short(names)
