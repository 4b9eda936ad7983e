"""Carry a change of marks into the record. What the change does not touch stays as it was."""

from copy import deepcopy
from dataclasses import replace

from ...extraction.normalising.assembling import derive_fields
from ...records.labelled import Mark
from ...records.labels import MINOR_ROLE_LABELS
from ...records.reference import FIELDS, Name, Reference
from ...words.others import others_follow
from .draft import Draft, is_field, is_name, is_person, role_of
from .marking import read_alone, value_of


def revised(reference: Reference, old: Draft, new: Draft, chosen: Mark | None = None) -> Reference:
    """`old` has the record's own marks. A field that was just `chosen` gives its value."""
    result = deepcopy(replace(reference, readings=[], probability=None))
    result.spans = [
        (mark.start, mark.end, _span_label(mark))
        for mark in new.marks
        if is_name(mark) or is_field(mark)
    ]
    _revise_fields(result, old, new, chosen)
    _revise_names(result, old, new)
    return result


def _span_label(mark: Mark) -> str:
    if is_field(mark):
        return mark.label
    role = role_of(mark).upper()
    return role if is_person(mark) or role in MINOR_ROLE_LABELS else "CORPORATE"


def _revise_fields(reference: Reference, old: Draft, new: Draft, chosen: Mark | None) -> None:
    before, after = _fields(reference, old), _fields(reference, new, chosen)
    labels = {mark.label for mark in (*old.marks, *new.marks)}
    for field in FIELDS.values():
        now, was, value = (getattr(own, field.name) for own in (reference, before, after))
        is_chosen = chosen and chosen.label == field.label
        if is_chosen or (value != was and (field.label in labels or now == was)):
            setattr(reference, field.name, value)


def _fields(reference: Reference, draft: Draft, chosen: Mark | None = None) -> Reference:
    """What the marks give. Of several for one field, that which gives its value now goes on to."""
    given = Reference(draft.text)
    for mark in filter(is_field, draft.marks):
        name, value = mark.label.lower(), value_of(draft, mark)
        if value and (not getattr(given, name) or value == getattr(reference, name)):
            setattr(given, name, value)
    if chosen and is_field(chosen):
        setattr(given, chosen.label.lower(), value_of(draft, chosen))
    derive_fields(given)
    return given


def _revise_names(reference: Reference, old: Draft, new: Draft) -> None:
    text = reference.text
    by_span = {name.span: name for name in reference.all_names()}
    # A name that only changes its role keeps its ids.
    known = {(*mark[:2], *old.parts(mark)): by_span.get(mark[:2]) for mark in old.names}
    printed = {
        mark: known.get((*mark[:2], *new.parts(mark))) or _name(new, mark) for mark in new.names
    }
    added = [text[mark.start : mark.end] for mark in new.names if mark not in old.marks]
    for role, names in reference.roles():
        places, at = [], -1
        for name in names:
            if name.span and old.over(*name.span):
                at = name.span[0]
            elif name.inherited:
                places.append((at + 0.5, name))
            elif not any(_key(name) in own for own in added):  # It has no mark, even now.
                at = max(at, text.find(_key(name)))
                places.append((at, replace(name, span=None)))
        places += [(mark.start, name) for mark, name in printed.items() if role_of(mark) == role]
        names[:] = [name for _, name in sorted(places, key=lambda place: place[0])]
    for role, flag in (("author", "et_al"), ("editor", "editors_et_al")):
        if (is_cut_short := others_follow_role(new, role)) != others_follow_role(old, role):
            setattr(reference, flag, is_cut_short)


def others_follow_role(draft: Draft, role: str) -> bool:
    return any(others_follow(draft.text, mark.end) for mark in draft.names if role_of(mark) == role)


def _name(draft: Draft, mark: Mark) -> Name:
    span = mark.start, mark.end
    if not is_person(mark):
        return Name(literal=draft.text[mark.start : mark.end], span=span)
    return replace(read_alone(draft, mark, mark.end).all_names()[-1], span=span)


def _key(name: Name) -> str:
    """What is printed of it in one piece, wherever its particles stand."""
    return name.literal or (name.family or name.given or "").rpartition(" ")[2]
