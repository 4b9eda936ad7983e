"""Resolve "ders.", "dies.", "idem" and dashes to the names that they stand for."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..records import Name, Reference

_DASH = r"[-–—―‒−_]+"
_LEADING_DASHES = re.compile(rf"(?:\[\w+\] ?|\d+\. )?((?:{_DASH}(?: ?[/,;&] ?| )?)+)[ .,]*")
_JOINED = re.compile(r"[/,;&]|\b(?:and|und|et|with|mit|u)\b")
_EDITED = re.compile(r"[(\[]?(?:eds?|hr?sg|hgg?)\b", re.IGNORECASE)
_SINGULAR = ("ders", "id", "ead")


def inherit(references: Sequence[Reference], follows_on: Sequence[bool]) -> None:
    """The references are those of one paper, in order. See `Citation.follows_on`."""
    previous: dict[str, list[Name]] = {}
    bulleted = False
    for n, reference in enumerate(references):
        earlier = previous.get(reference.origin, []) if follows_on[n] else []
        dashes = _LEADING_DASHES.match(reference.text)
        for reading in (reference, *reference.readings):
            _resolve_words(reading, earlier)
            if dashes and earlier and not bulleted:
                _resolve_dashes(reading, dashes, earlier)
        leading = _leading_names(reference)
        previous[reference.origin] = leading
        if leading and not leading[0].inherited:
            bulleted = bool(dashes)


def _resolve_words(reference: Reference, earlier: list[Name]) -> None:
    for names in (reference.authors, reference.editors):
        for mark in [name for name in names if name.inherited]:
            # In "Weber, M.: Title. In: ders. (Hg.)", it is this reference's own author.
            own = reference.authors if names is reference.editors else names[: names.index(mark)]
            meant = own or earlier
            if (mark.literal or "").lower().startswith(_SINGULAR):
                meant = meant[:1]
            at = names.index(mark)
            names[at : at + 1] = _copies(meant, mark.confidence or 1.0)


def _resolve_dashes(reference: Reference, dashes: re.Match[str], earlier: list[Name]) -> None:
    text, names = reference.text, _leading_names(reference)
    first_name = names[0].span if names else None
    if first_name and first_name[0] == reference.spans[0][0]:
        if not _JOINED.search(text, dashes.start(1), first_name[0]):
            return  # A bullet.
        # Beside printed names, each dash is one person.
        names[:0] = _copies(earlier[: len(re.findall(_DASH, dashes[1]))], 1.0)
    elif not reference.authors:
        names = reference.editors if _EDITED.match(text, dashes.end()) else reference.authors
        names[:0] = _copies(earlier, 1.0)


def _leading_names(reference: Reference) -> list[Name]:
    return reference.authors or reference.editors


def _copies(names: list[Name], confidence: float) -> list[Name]:
    return [
        replace(
            name,
            inherited=True,
            span=None,
            confidence=round((name.confidence or 0) * confidence, 4),
        )
        for name in names
    ]
