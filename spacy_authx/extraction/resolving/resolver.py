"""From the parsed citations of one paper to its works, each once, and the places that cite them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from ...readers.document import Style
from ...records.mention import Mention
from ...records.reference import Reference
from ..normalising.inheritance import inherit
from ..passage import Passage
from ..segmenting.gathering import Segmentation
from ..segmenting.repair import Joiner
from .author_year import AuthorYear, same_places
from .choosing import Judge
from .labelled_citations import Labelled
from .note_citations import Citation, NoteCitations
from .pointer import Pointer
from .quoted_titles import QuotedTitles
from .sentences import Sentences
from .works import Work, Works


@dataclass(slots=True)
class Extraction:
    passages: list[Passage]  # one for each reference
    references: list[Reference]
    mentions: list[Mention] = field(default_factory=list)
    repeats: list[Passage] = field(default_factory=list)  # those that made no record


def resolve(
    found: Segmentation,
    parsed: list[Reference],
    with_context: bool = False,
    judge: Judge | None = None,
) -> Extraction:
    """`parsed` has a record for each of the passages."""
    inherit([reference for reference in parsed if reference.origin == "list"])
    if not (found.notes or (found.prose and parsed) or any(own.origin == "note" for own in parsed)):
        return Extraction(found.passages, parsed)
    return _Resolver(found, parsed, with_context, judge).run()


class _Resolver:
    def __init__(
        self, found: Segmentation, parsed: list[Reference], with_context: bool, judge: Judge | None
    ) -> None:
        self._found, self._with_context, self._judge = found, with_context, judge
        self._notes = sorted(found.notes, key=attrgetter("start"))
        self._works, self._citations = Works(), [Citation(own, None) for own in found.short]
        for passage, reference in zip(found.passages, parsed, strict=True):
            if passage.origin == "list":
                self._works.add(Work(reference, len(self._works.all), passage))
            else:
                self._citations.append(Citation(passage, reference))
        self._citations.sort(key=lambda own: own.passage.start)
        self._has_list, self._labelled = bool(self._works.all), Labelled(self._works)

    def run(self) -> Extraction:
        mentions = list(self._in_notes())
        mentions += [*self._by_title(mentions), *self._in_prose()]
        mentions.sort(key=attrgetter("span"))
        passages = [work.passage for work in self._works.all]
        recorded = set(map(id, passages))
        repeats = [own for own in self._found.passages if id(own) not in recorded]
        return Extraction(passages, [work.reference for work in self._works.all], mentions, repeats)

    def _in_notes(self) -> Iterator[Mention]:
        taken = []
        for note in self._notes:
            for pointer in self._labelled.in_note(note):
                taken.append(note.locate(pointer.start, pointer.end))
                yield self._mention(note, pointer, Sentences(note.text))
        taken.sort()
        citations = [
            own for own in self._citations if own.record or not _overlaps(taken, own.passage)
        ]
        follower = NoteCitations(self._works, self._notes, self._judge)
        for _ in range(2):  # A short citation may come before the full one.
            follower.follow(citations)
        for own in citations:
            yield Mention(
                own.passage.text,
                own.passage.page,
                own.passage.note,
                own.locator,
                own.work.number if own.work else None,
                full=own.is_full,
                context=self._context(own.passage),
                span=(own.passage.start, own.passage.end),
            )

    def _by_title(self, mentions: list[Mention]) -> Iterator[Mention]:
        """Only what no other mention holds, and only a work that the note does not cite already."""
        if not self._notes:
            return
        titles, taken = QuotedTitles(self._works), sorted(own.span for own in mentions if own.span)
        cited = {(own.note, own.reference) for own in mentions}
        for note in self._notes:
            for pointer in titles.pointers(note.text):
                is_new = pointer.work and (note.note, pointer.work.number) not in cited
                if is_new and not _overlaps(taken, note.excerpt(pointer.start, pointer.end)):
                    yield self._mention(note, pointer, Sentences(note.text))

    def _context(self, citation: Passage) -> str | None:
        if not self._with_context or not self._notes:
            return None
        note = self._notes[bisect_right(self._notes, citation.start, key=attrgetter("start")) - 1]
        return Sentences(note.text).around(*note.place(citation.start, citation.end))

    def _in_prose(self) -> Iterator[Mention]:
        document = self._found.document
        if not (document and self._found.prose and self._works.all):
            return
        prose = Joiner(document).join(self._found.prose)
        # A format that knows its notes has left their calls out.
        n_calls = len(self._notes) if document.roles is None else 0
        by_label = list(self._labelled.in_prose(prose, document.set_in(Style.RAISED), n_calls))
        taken = {at for own in by_label for at in range(own.start, own.end)}
        by_name = [
            own for own in AuthorYear(prose, self._works).pointers() if own.end - 1 not in taken
        ]
        # Where a paper cites in another way, a name with a year is mostly a person or an event.
        if by_label or not self._has_list:
            by_name = [own for own in by_name if own.work or own.locator]
        pointers = sorted([*by_label, *by_name, *same_places(prose.text)], key=lambda own: own[:2])
        lines = self._found.prose if self._with_context else []
        sentences, previous = Sentences.of_lines(prose, lines, document.roles is not None), None
        for pointer in pointers:
            if pointer.is_same_place:
                pointer = pointer._replace(work=previous)
            previous = pointer.work
            yield self._mention(prose, pointer, sentences)

    def _mention(self, passage: Passage, pointer: Pointer, sentences: Sentences) -> Mention:
        start, end, work, locator, _ = pointer
        span, document = passage.locate(start, end), self._found.document
        return Mention(
            passage.text[start:end],
            document.page_at(span[0]) if document else None,
            passage.note,
            locator,
            work.number if work else None,
            context=sentences.around(start, end) if self._with_context else None,
            span=span,
        )


def _overlaps(ranges: list[tuple[int, int]], passage: Passage) -> bool:
    before = bisect_left(ranges, (passage.end, 0))
    return before > 0 and ranges[before - 1][1] > passage.start
