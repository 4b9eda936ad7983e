"""Carry a change of marks into the record. What the change does not touch stays as it was."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from ...extraction.normalising import heirs
from ...extraction.normalising.assembling import derive_fields
from ...records.labelled import Mark
from ...records.reference import FIELDS, Name, Reference
from ...words.others import others_follow
from .draft import OTHER, Draft, is_field, is_name, is_person, is_repeat, role_of, span_label
from .marking import read_alone, value_of


def revised(
    reference: Reference,
    old: Draft,
    new: Draft,
    previous: Reference | None = None,
    chosen: Mark | None = None,
) -> Reference:
    """`old` has the record's own marks. `chosen` is what the user has just marked, or unmarked."""
    result = deepcopy(replace(reference, readings=[], probability=None))
    result.spans = [
        (mark.start, mark.end, span_label(mark))
        for mark in new.marks
        if is_name(mark) or is_field(mark)
    ]
    _revise_fields(result, old, new, chosen)
    _revise_names(result, old, new, chosen)
    _revise_repeats(result, old, new, previous)
    heirs.follow(result, reference, previous, previous)
    return result


def is_cut_short(draft: Draft, role: str) -> bool:
    return any(others_follow(draft.text, mark.end) for mark in draft.names if role_of(mark) == role)


def _revise_fields(reference: Reference, old: Draft, new: Draft, chosen: Mark | None) -> None:
    before, after = _fields(reference, old), _fields(reference, new, chosen)
    labels = {mark.label for mark in (*old.marks, *new.marks)}
    unmarked = new.printed(chosen) if chosen and chosen.label == OTHER else ""
    for field in FIELDS.values():
        now, was, value = (getattr(own, field.name) for own in (reference, before, after))
        if field.label in labels:
            is_touched = value != was or (chosen and chosen.label == field.label)
        else:  # It follows from another field, or it is a value that has no span.
            is_touched = now == was or (now and _places(now, unmarked))
        if is_touched:
            setattr(reference, field.name, value)


def _fields(reference: Reference, draft: Draft, chosen: Mark | None = None) -> Reference:
    """The fields that the marks give.

    Of a field's several marks, `chosen` wins, then one with the record's value, then the first.
    """
    given = Reference(draft.text)
    for mark in filter(is_field, draft.marks):
        name, value = mark.label.lower(), value_of(draft, mark)
        if value and (not getattr(given, name) or value == getattr(reference, name)):
            setattr(given, name, value)
    if chosen and is_field(chosen):
        setattr(given, chosen.label.lower(), value_of(draft, chosen))
    derive_fields(given)
    return given


def _revise_names(reference: Reference, old: Draft, new: Draft, chosen: Mark | None) -> None:
    by_span = {name.span: name for name in reference.all_names()}
    # A name that only changes its role keeps its ids.
    known = {(*mark[:2], *old.parts(mark)): by_span.get(mark[:2]) for mark in old.names}
    marked = {
        mark: known.get((*mark[:2], *new.parts(mark))) or _name(new, mark) for mark in new.names
    }
    touched = [*(mark for mark in new.wholes if mark not in old.marks), *filter(None, [chosen])]
    placed = [(mark.start, role_of(mark), name) for mark, name in marked.items()]
    placed += _names_without_marks(reference, old, touched)
    placed.sort(key=lambda entry: entry[0])
    for role, names in reference.roles():
        names[:] = [name for _, own, name in placed if own == role]
        if is_cut_short(new, role) != is_cut_short(old, role):
            reference.set_cut_short(names, is_cut_short(new, role))


def _names_without_marks(
    reference: Reference, draft: Draft, touched: list[Mark]
) -> Iterator[tuple[int, str, Name]]:
    """Inherited ones, and those whose spans are lost, unless they are printed where it is touched.

    Each comes with its place, or with that of the name before it.
    """
    spans, taken = {mark[:2] for mark in draft.names}, set()
    for role, names in reference.roles():
        at = -1
        for name in names:
            if name.span in spans:
                at = name.span[0]
                continue
            # Its particles may be printed apart from it.
            printed = name.literal or (name.family or "").rpartition(" ")[2]
            places = [] if name.inherited else _places(printed, draft.text)
            if free := [own for own in places if own not in taken and not draft.over(*own)]:
                taken.add(free[0])
                at, end = free[0]
                if any(mark.start < end and at < mark.end for mark in touched):
                    continue
            yield at, role, replace(name, span=None)


def _name(draft: Draft, mark: Mark) -> Name:
    span = mark.start, mark.end
    if not is_person(mark):
        return Name(literal=draft.printed(mark), span=span)
    return replace(read_alone(draft, mark, mark.end).all_names()[-1], span=span)


def _revise_repeats(
    reference: Reference, old: Draft, new: Draft, previous: Reference | None
) -> None:
    before, after = ({role_of(m): m for m in own.marks if is_repeat(m)} for own in (old, new))
    for role, _ in reference.roles():
        if role in before and role not in after:
            heirs.disinherit(reference, role, is_cut_short(new, role))
        elif role in after and role not in before:
            heirs.inherit_at(reference, role, after[role][:2], previous)


def _places(printed: str, text: str) -> list[tuple[int, int]]:
    found = re.finditer(rf"(?<!\w){re.escape(printed)}(?!\w)", text) if printed else ()
    return [own.span() for own in found]
