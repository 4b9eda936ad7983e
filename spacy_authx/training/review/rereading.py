"""Corrections that change all of a record's marks: another reading, or another type."""

from ...errors import AuthxError
from ...extraction.normalising.work_types import UNDIVIDED, set_type
from ...extraction.parsing import parse
from ...extraction.tagging.tagger import Tagger
from ...records.labelled import Mark
from ...records.reference import WORK_TYPES, Reference, WorkType
from .draft import Draft
from .revising import revised
from .selection import words_in

READINGS = 5
Revision = tuple[Reference, Draft]


def best_readings(tagger: Tagger, text: str) -> list[Reference]:
    """No two have the same marks."""
    readings = parse(tagger, [text], READINGS)[0].readings if words_in(text) else []
    distinct: dict[tuple[Mark, ...], Reference] = {}
    for reading in readings:
        distinct.setdefault(Draft.of(reading, tagger.scheme).marks, reading)
    return list(distinct.values())


def reread(
    tagger: Tagger,
    reference: Reference,
    draft: Draft,
    reading: Reference,
    previous: Reference | None = None,
) -> Revision:
    new = Draft.of(reading, tagger.scheme)
    result = revised(reference, draft, new, previous)
    # An encoder gives all readings one type, which the user may have corrected.
    result.type = (reference.type if tagger.encoder else None) or reading.type or reference.type
    return result, new


def retyped(
    tagger: Tagger,
    reference: Reference,
    draft: Draft,
    work_type: WorkType | None,
    previous: Reference | None,
) -> Revision:
    if work_type is None or work_type not in WORK_TYPES:
        raise AuthxError(f"Unknown type {work_type!r}. Use one of {', '.join(WORK_TYPES)}.")
    result = revised(reference, draft, draft)
    result.type = work_type
    was_whole = reference.type in UNDIVIDED and all(own[2] == "LABEL" for own in result.spans)
    if work_type == reference.type:
        return result, draft
    if work_type in UNDIVIDED and (was_whole or reference.type not in UNDIVIDED):
        result = _undivided(result, work_type)
        return result, Draft.of(result, tagger.scheme)
    if was_whole:
        # The model may see fields in it. Else the citation stays its title, until one is marked.
        draft = Draft.of(result, tagger.scheme)
        if reading := next(filter(_marks_title, best_readings(tagger, draft.text)), None):
            result, draft = reread(tagger, result, draft, reading, previous)
            result.type = work_type
    return result, draft


def _undivided(reference: Reference, work_type: WorkType) -> Reference:
    """A case, a law or an archival source is cited as a whole, and has no names or fields."""
    kept = ("page", "origin", "note", "label", "work", "record", "link_confidence")
    result = Reference(reference.text, **{key: getattr(reference, key) for key in kept})
    result.spans = [span for span in reference.spans[:1] if span[2] == "LABEL"]
    set_type(result, work_type)
    return result


def _marks_title(reading: Reference) -> bool:
    return any(label == "TITLE" for _, _, label in reading.spans)
