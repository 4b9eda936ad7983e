"""From the parsed citations of one paper to its works, each once, and the places that cite them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from ...readers.document import Style
from ...records.mention import Mention
from ...records.reference import Reference
from ..normalising.inheritance import inherit, inherit_from
from ..normalising.work_types import UNDIVIDED
from ..passage import Passage
from ..segmenting.gathering import Segmentation
from ..segmenting.repair import Joiner
from .author_year import AuthorYear, same_places
from .labelled_citations import Labelled
from .pointer import Pointer
from .repeats import earlier_record
from .sentences import sentence_around
from .short_citations import ShortCitation, meant_by
from .works import Work, Works


@dataclass(slots=True)
class Extraction:
    passages: list[Passage]  # one for each reference
    references: list[Reference]
    mentions: list[Mention] = field(default_factory=list)
    repeats: list[Passage] = field(default_factory=list)  # full citations that made no record


def resolve(found: Segmentation, parsed: list[Reference], with_context: bool = False) -> Extraction:
    """`parsed` has a record for each of the passages."""
    inherit([reference for reference in parsed if reference.origin == "list"])
    if not (found.notes or (found.prose and parsed) or any(own.origin == "note" for own in parsed)):
        return Extraction(found.passages, parsed)
    return _Resolver(found, with_context).run(parsed)


class _Resolver:
    def __init__(self, found: Segmentation, with_context: bool) -> None:
        self._found, self._with_context = found, with_context
        self._works, self._result = Works(), Extraction([], [])
        self._notes = sorted(found.notes, key=attrgetter("start"))

    def run(self, parsed: list[Reference]) -> Extraction:
        cited: list[tuple[Passage, Reference | None]] = [(own, None) for own in self._found.short]
        for passage, reference in zip(self._found.passages, parsed, strict=True):
            if passage.origin == "list":
                self._add(Work(reference, len(self._works.all), passage.start), passage)
            elif self._found.notes and not _is_findable(reference):
                self._result.repeats.append(passage)
                cited.append((passage, None))
            else:
                cited.append((passage, reference))
        labelled, mentions = Labelled(self._works), self._result.mentions
        by_label = [
            self._mention(note, own) for note in self._notes for own in labelled.in_note(note)
        ]
        taken = sorted(own.span for own in by_label if own.span)
        cited = [(own, record) for own, record in cited if record or not _overlaps(taken, own)]
        mentions += by_label
        mentions += self._in_notes(sorted(cited, key=lambda pair: pair[0].start))
        if self._works.all:
            mentions += self._in_prose(labelled)
        mentions.sort(key=lambda mention: mention.span or (0, 0))
        return self._result

    def _add(self, work: Work, passage: Passage) -> None:
        self._works.add(work)
        self._result.passages.append(passage)
        self._result.references.append(work.reference)

    def _in_notes(self, cited: list[tuple[Passage, Reference | None]]) -> Iterator[Mention]:
        """In two rounds, since a work may be given in full only after a short citation of it."""
        shorts = [None if record else ShortCitation(own.text) for own, record in cited]
        meant: list[Work | None] = [None] * len(cited)
        for _ in range(2):
            in_note: dict[str | None, list[Work]] = defaultdict(list)
            last_cited: dict[int, int] = {}
            for at, ((passage, record), short) in enumerate(zip(cited, shorts, strict=True)):
                previous = meant[at - 1] if at else None
                if not meant[at] and record:
                    meant[at] = self._recorded(record, passage, previous)
                elif not meant[at] and short:
                    pointed_at = in_note[short.note] if short.note else []
                    meant[at] = meant_by(short, self._works, previous, pointed_at, last_cited)
                if at and passage.note != cited[at - 1][0].note:
                    in_note[passage.note] = []  # Each chapter may count its notes from 1.
                if work := meant[at]:
                    in_note[passage.note].append(work)
                    last_cited[work.number] = at
        for (passage, record), short, work in zip(cited, shorts, meant, strict=True):
            locator = record.locator if record else short and short.locator
            yield Mention(
                passage.text,
                passage.page,
                passage.note,
                locator or None,
                work.number if work else None,
                full=record is not None,
                context=self._context_in_note(passage),
                span=(passage.start, passage.end),
            )

    def _recorded(self, reference: Reference, passage: Passage, previous: Work | None) -> Work:
        inherit_from(reference, previous.reference if previous else None)
        work = Work(reference, len(self._works.all), passage.start)
        if earlier := earlier_record(work, self._works):
            self._result.repeats.append(passage)
            return earlier
        self._add(work, passage)
        return work

    def _context_in_note(self, citation: Passage) -> str | None:
        if not self._with_context or not self._notes:
            return None
        note = self._notes[bisect_right(self._notes, citation.start, key=attrgetter("start")) - 1]
        return sentence_around(note.text, *note.place(citation.start, citation.end))

    def _in_prose(self, labelled: Labelled) -> Iterator[Mention]:
        document = self._found.document
        if not document or not self._found.prose:
            return
        prose = Joiner(document).join(self._found.prose)
        # A format that knows its notes has left their calls out.
        n_calls = len(self._notes) if document.roles is None else 0
        pointers = list(labelled.in_prose(prose, document.set_in(Style.RAISED), n_calls))
        taken = {at for own in pointers for at in range(own.start, own.end)}
        by_name = [
            own for own in AuthorYear(prose, self._works).pointers() if own.end - 1 not in taken
        ]
        # Where a paper cites in another way, a name with a year is mostly a person or an event.
        if pointers or not any(own.origin == "list" for own in self._result.references):
            by_name = [own for own in by_name if own.work or own.locator]
        previous = None
        for pointer in sorted(
            [*pointers, *by_name, *same_places(prose.text)], key=lambda own: own[:2]
        ):
            if pointer.is_same_place:
                pointer = pointer._replace(work=previous)
            previous = pointer.work
            yield self._mention(prose, pointer)

    def _mention(self, passage: Passage, pointer: Pointer) -> Mention:
        start, end, work, locator, _ = pointer
        span, document = passage.locate(start, end), self._found.document
        return Mention(
            passage.text[start:end],
            document.page_at(span[0]) if document else None,
            passage.note,
            locator,
            work.number if work else None,
            context=sentence_around(passage.text, start, end) if self._with_context else None,
            span=span,
        )


def _is_findable(reference: Reference) -> bool:
    """A name with only a title, or only a year, is a short citation after all."""
    if reference.type is None or reference.type in UNDIVIDED:  # Some models know no fields.
        return True
    has_imprint = reference.place or reference.publisher
    if reference.url or reference.doi or (reference.year and has_imprint):
        return True
    details = reference.year, reference.container, reference.series, reference.edition, has_imprint
    return any(details) and bool(reference.title or reference.container or reference.series)


def _overlaps(ranges: list[tuple[int, int]], passage: Passage) -> bool:
    before = bisect_left(ranges, (passage.end, 0))
    return before > 0 and ranges[before - 1][1] > passage.start
