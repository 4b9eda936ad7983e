"""Correct a record. The page and `review` both do it here."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

from ...errors import AuthxError
from ...extraction.normalising import heirs
from ...extraction.normalising.work_types import UNDIVIDED, set_type
from ...extraction.parsing import parse
from ...extraction.tagging import facts as f
from ...extraction.tagging.tagger import Tagger
from ...records.labelled import LabelledText, Mark
from ...records.reference import WORK_TYPES, Reference, WorkType
from ..corpora.tasks import Task
from . import marking, recutting
from .draft import UNKNOWN, Draft, is_repeat, role_of
from .revising import others_follow_role, revised
from .selection import require_inside, selected, words_in

Action = Literal["accept", "mark", "unmark", "swap", "type", "reading", "split", "join", "reject"]
READINGS = 5
LABELS = (*(own for own in f.CATEGORIES if own != "OTHER"), "FAMILY", "GIVEN", "CORPORATE", UNKNOWN)


@dataclass(frozen=True)
class Correction:
    action: Action
    start: int = 0  # Offsets count the code points of the reference's text.
    end: int = 0
    label: str = ""
    type: WorkType | None = None
    reading: int = 0  # its index in `readings_of`


class Entry(NamedTuple):
    reference: Reference
    task: Task | None = None  # its labels, once it has been corrected


Revision = tuple[Reference, Draft]


def correct(
    tagger: Tagger,
    correction: Correction,
    entry: Entry,
    previous: Reference | None = None,
    following: Entry | None = None,
) -> list[Entry]:
    """What stands in the entry's place, or with "join" in that of the `following` one too."""
    reference, start = entry.reference, correction.start
    match correction.action:
        case "reject":
            return [Entry(deepcopy(reference), Task(LabelledText(reference.text), "reject"))]
        case "split":
            return _unchecked(recutting.split(tagger, reference, start, previous))
        case "join":
            if not following:
                raise AuthxError("No reference follows this one, so there is nothing to join.")
            return _unchecked(recutting.join(tagger, reference, following.reference, previous))
    draft = draft_of(tagger, entry)
    match correction.action:
        case "accept":
            revision = revised(reference, draft, draft), draft
        case "mark":
            revision = _marked(tagger, reference, draft, correction, previous)
        case "unmark" if correction.label == "INHERITED":
            revision = _disinherited(reference, draft)
        case "unmark":
            new = marking.unmarked(tagger, draft, *selected(draft.text, start, correction.end))
            revision = _following(reference, draft, new, previous)
        case "swap":
            require_inside(draft.text, start, start + 1)
            revision = _following(reference, draft, marking.swapped(draft, start), previous)
        case "type":
            revision = _retyped(tagger, reference, draft, correction.type, previous)
        case "reading":
            readings = _readings(tagger, reference.text)
            if correction.reading not in range(len(readings)):
                raise AuthxError(f"There is no such reading. This reference has {len(readings)}.")
            revision = _reread(tagger, reference, draft, readings[correction.reading], previous)
        case other:
            raise AuthxError(f"Unknown action {other!r}. Use one of {', '.join(get_args(Action))}.")
    return [_checked(*revision)]


def readings_of(tagger: Tagger, reference: Reference) -> list[Reference]:
    """The model's best, each with its probability, as the record would be if it were taken."""
    draft = Draft.of(reference, tagger.scheme)
    return [
        replace(
            _checked(*_reread(tagger, reference, draft, reading, None)).reference,
            probability=reading.probability,
        )
        for reading in _readings(tagger, reference.text)
    ]


def passed_on(old: Reference, new: Reference, later: Iterable[Reference]) -> list[Reference]:
    """New versions of the first of `later`, whose "ders." or dash stood for names that changed."""
    changed = []
    for reference in later:
        heir = deepcopy(reference)
        heirs.follow(heir, reference, old, new)
        if heir == reference:
            break
        changed.append(replace(heir, readings=[]))
        old, new = reference, heir
    return changed


def draft_of(tagger: Tagger, entry: Entry) -> Draft:
    reference, task = entry
    if task and task.answer == "accept" and task.labelled.text == reference.text:
        return Draft(reference.text, task.labelled.marks, task.labelled.complete)
    return Draft.of(reference, tagger.scheme)


def _checked(reference: Reference, draft: Draft) -> Entry:
    """A user has seen it, so it is sure, and its marks are labels."""
    reference.confidence = 1.0
    for name in reference.all_names():
        name.confidence = 1.0
    return Entry(reference, Task(draft.labelled(reference.type)))


def _unchecked(references: list[Reference]) -> list[Entry]:
    """Nobody has said that the model reads these right, so they teach nothing yet."""
    return [Entry(own, Task(LabelledText(own.text), "ignore")) for own in references]


def _following(
    reference: Reference,
    old: Draft,
    new: Draft,
    previous: Reference | None,
    chosen: Mark | None = None,
) -> Revision:
    """The revised record, with what each "ders." now stands for."""
    result = revised(reference, old, new, chosen)
    before, after = ({role_of(m): m for m in own.marks if is_repeat(m)} for own in (old, new))
    for role in before.keys() - after.keys():
        heirs.disinherit(result, role, others_follow_role(new, role))
    for role, mark in after.items():
        if role not in before:
            heirs.inherit_at(result, role, (mark.start, mark.end), previous)
    heirs.follow(result, reference, previous, previous)
    return result, new


def _marked(
    tagger: Tagger,
    reference: Reference,
    draft: Draft,
    correction: Correction,
    previous: Reference | None,
) -> Revision:
    text, start, end, label = draft.text, correction.start, correction.end, correction.label
    if label not in LABELS:
        raise AuthxError(f"Unknown label {label!r}. Use one of {', '.join(LABELS)}.")
    if label.startswith("REPEATED_"):
        return _repeated(tagger, reference, draft, Mark(start, end, label), previous)
    mark = Mark(*selected(text, start, end), label)
    if label in ("FAMILY", "GIVEN"):
        return _following(reference, draft, marking.with_part(draft, mark), previous)
    new = marking.marked(tagger, draft, mark)
    return _following(reference, draft, new, previous, new.over(mark.start, mark.end)[0])


def _repeated(
    tagger: Tagger, reference: Reference, draft: Draft, mark: Mark, previous: Reference | None
) -> Revision:
    """The mark is on a word such as "ders.", or on a dash, which the model does not label."""
    require_inside(draft.text, mark.start, mark.end)
    span, role, new = mark[:2], role_of(mark), draft
    if role == "author":
        role = heirs.role_at(reference, span)
    if words_in(draft.text, *span):
        span = selected(draft.text, *span)
        new = marking.marked(tagger, draft, Mark(*span, f"REPEATED_{role.upper()}"))
    result, _ = _following(reference, draft, new, previous)
    if not heirs.inherit_at(result, role, span, previous):
        raise AuthxError("There are no names before this for it to stand for. Mark those first.")
    heirs.follow(result, reference, previous, previous)
    return result, new


def _disinherited(reference: Reference, draft: Draft) -> Revision:
    new = draft.minus(filter(is_repeat, draft.marks))
    result = revised(reference, draft, new)
    for role, _ in result.roles():
        heirs.disinherit(result, role, others_follow_role(new, role))
    return result, new


def _retyped(
    tagger: Tagger,
    reference: Reference,
    draft: Draft,
    work_type: WorkType | None,
    previous: Reference | None,
) -> Revision:
    if work_type is None or work_type not in WORK_TYPES:
        raise AuthxError(f"Unknown type {work_type!r}. Use one of {', '.join(WORK_TYPES)}.")
    result = revised(reference, draft, draft)
    is_undivided = reference.type in UNDIVIDED and all(m.label == "LABEL" for m in draft.marks)
    if work_type in UNDIVIDED and (is_undivided or reference.type not in UNDIVIDED):
        if work_type != reference.type:  # It is cited as a whole, and has no names or fields.
            place = {key: getattr(reference, key) for key in ("page", "origin", "note", "label")}
            spans = [span for span in result.spans if span[2] == "LABEL"]
            result = Reference(reference.text, work=reference.work, spans=spans, **place)
            set_type(result, work_type)
            draft = Draft.of(result, tagger.scheme)
    elif is_undivided:
        # The model may see fields in it. Else the citation stays its title, until one is marked.
        reading = next((own for own in _readings(tagger, draft.text) if _has_title(own)), None)
        result.type = work_type
        draft = Draft.of(result, tagger.scheme)
        if reading:
            result, draft = _reread(tagger, result, draft, reading, previous)
    result.type = work_type
    return result, draft


def _has_title(reading: Reference) -> bool:
    return any(label == "TITLE" for _, _, label in reading.spans)


def _readings(tagger: Tagger, text: str) -> list[Reference]:
    """The best reading of each set of marks."""
    readings = parse(tagger, [text], READINGS)[0].readings if words_in(text) else []
    distinct: dict[tuple[Mark, ...], Reference] = {}
    for reading in readings:
        distinct.setdefault(Draft.of(reading, tagger.scheme).marks, reading)
    return list(distinct.values())


def _reread(
    tagger: Tagger,
    reference: Reference,
    draft: Draft,
    reading: Reference,
    previous: Reference | None,
) -> Revision:
    result, new = _following(reference, draft, Draft.of(reading, tagger.scheme), previous)
    # An encoder gives all readings one type, which the user may have corrected.
    result.type = (reference.type if tagger.encoder else None) or reading.type or reference.type
    return result, new
