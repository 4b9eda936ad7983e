"""Correct a record. The page and `review` both do it here."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

from ...errors import AuthxError
from ...extraction.normalising import heirs
from ...extraction.tagging import facts as f
from ...extraction.tagging.tagger import Tagger
from ...records.labelled import LabelledText, Mark
from ...records.reference import Reference, WorkType
from ..corpora.tasks import Task
from . import marking, recutting
from .draft import OTHER, UNKNOWN, Draft, is_repeat, role_of
from .rereading import Revision, best_readings, reread, retyped
from .revising import is_cut_short, revised
from .selection import require_inside, selected, words_in

Action = Literal["accept", "mark", "unmark", "swap", "type", "reading", "split", "join", "reject"]
LABELS = (*(own for own in f.CATEGORIES if own != OTHER), "FAMILY", "GIVEN", "CORPORATE", UNKNOWN)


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
            room = Mark(*selected(draft.text, start, correction.end), OTHER)
            new = marking.cleared(tagger, draft, room)
            revision = revised(reference, draft, new, previous, room), new
        case "swap":
            require_inside(draft.text, start, start + 1)
            new = marking.swapped(draft, start)
            revision = revised(reference, draft, new, previous), new
        case "type":
            revision = retyped(tagger, reference, draft, correction.type, previous)
        case "reading":
            readings = best_readings(tagger, reference.text)
            if correction.reading not in range(len(readings)):
                raise AuthxError(f"There is no such reading. This reference has {len(readings)}.")
            revision = reread(tagger, reference, draft, readings[correction.reading], previous)
        case other:
            raise AuthxError(f"Unknown action {other!r}. Use one of {', '.join(get_args(Action))}.")
    return [_checked(*revision)]


def readings_of(tagger: Tagger, reference: Reference) -> list[Reference]:
    """The model's best, each with its probability, as the record would be if it were taken."""
    draft = Draft.of(reference, tagger.scheme)
    return [
        replace(
            _checked(*reread(tagger, reference, draft, reading)).reference,
            probability=reading.probability,
        )
        for reading in best_readings(tagger, reference.text)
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
        new = marking.with_part(draft, mark)
        return revised(reference, draft, new, previous), new
    new = marking.marked(tagger, draft, mark)
    return revised(reference, draft, new, previous, new.over(mark.start, mark.end)[-1]), new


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
    result = revised(reference, draft, new, previous)
    if not heirs.inherit_at(result, role, span, previous):
        raise AuthxError("There are no names before this for it to stand for. Mark those first.")
    heirs.follow(result, reference, previous, previous)
    return result, new


def _disinherited(reference: Reference, draft: Draft) -> Revision:
    new = draft.minus(filter(is_repeat, draft.marks))
    result = revised(reference, new, new)
    for role, _ in result.roles():
        heirs.disinherit(result, role, is_cut_short(new, role))
    return result, new
