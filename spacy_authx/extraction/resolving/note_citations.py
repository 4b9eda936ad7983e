"""Follow the citations of a paper's notes in order, since each may lean on those before it."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, replace
from operator import attrgetter

from ...records.reference import Reference
from ..normalising.inheritance import inherit_from
from ..normalising.work_types import UNDIVIDED
from ..passage import Passage
from ..segmenting.case_chains import with_reporter
from ..segmenting.notes import host_in
from .choosing import Judge, meant_by
from .locators import split_locator
from .repeats import earlier_record
from .short_citations import ShortCitation
from .works import PINPOINT, Work, Works


@dataclass(slots=True)
class Citation:
    passage: Passage
    record: Reference | None  # what the tagger made of it, unless it is plainly short
    work: Work | None = None
    is_full: bool = False

    @property
    def locator(self) -> str | None:
        if not (self.record and self.is_full):
            return ShortCitation(self.passage.text).locator
        pinpoint = self.record.type in UNDIVIDED and PINPOINT.search(self.record.text)
        return split_locator(pinpoint[0])[1] if pinpoint else self.record.locator


class NoteCitations:
    """A citation of a new work adds that to `works`."""

    def __init__(self, works: Works, notes: list[Passage], judge: Judge | None) -> None:
        self._works, self._notes, self._judge = works, notes, judge
        self._in_note: dict[str | None, list[Work]] = defaultdict(list)
        self._last_cited: dict[int, int] = {}

    def follow(self, citations: list[Citation]) -> None:
        """Give each its `work`. A second call finds those given in full only after a short one."""
        self._last_cited.clear()
        for at, (own, before) in enumerate(zip(citations, [None, *citations], strict=False)):
            is_next = before and not self._cites_between(before.passage, own.passage)
            own.work = own.work or self._work_of(own, before.work if before and is_next else None)
            if not before or own.passage.note != before.passage.note:
                self._in_note[own.passage.note] = []  # Each chapter may count its notes from 1.
            if own.work:
                self._in_note[own.passage.note].append(own.work)
                self._last_cited[own.work.number] = at

    def _cites_between(self, one: Passage, other: Passage) -> bool:
        """A note with a number in it may cite what is no work, such as a section of a statute."""
        first, last = (
            bisect_right(self._notes, own.start, key=attrgetter("start")) for own in (one, other)
        )
        return first < last - 1 and bool(re.search(r"\d", self._notes[last - 2].text))

    def _work_of(self, citation: Citation, previous: Work | None) -> Work | None:
        record, text = citation.record, citation.passage.text
        if record and previous and (title := with_reporter(text, previous.reference.title)):
            record = citation.record = _decision(record, title, previous.reference)
        pointer = record and record.title and not record.year and host_in(text)
        if record and pointer and (host := self._meant_by(pointer, previous)):
            _place_in(record, host.reference)
        # References that come without their notes were records before, and stay so.
        if not record or (self._notes and not _is_findable(record)):
            return self._meant_by(text, previous)
        citation.is_full = True
        inherit_from(record, previous.reference if previous else None)
        work = Work(record, len(self._works.all), citation.passage)
        if earlier := earlier_record(work, self._works):
            return earlier
        self._works.add(work)
        return work

    def _meant_by(self, text: str, previous: Work | None) -> Work | None:
        short = ShortCitation(text)
        pointed_at = self._in_note[short.note] if short.note else []
        return meant_by(short, self._works, previous, pointed_at, self._last_cited, self._judge)


def _decision(record: Reference, title: str, before: Reference) -> Reference:
    """Without the fields that the tagger saw in its bare numbers."""
    bare = Reference(record.text, record.page, record.origin, note=record.note)
    return replace(bare, type="case", title=title, confidence=before.confidence)


def _place_in(record: Reference, host: Reference) -> None:
    """The host may be the volume itself, or another piece in it."""
    record.type = host.type if host.container else "chapter"
    record.container = host.container or host.title
    record.year, record.place, record.publisher = host.year, host.place, host.publisher
    record.volume = record.volume or host.volume
    if not any(name.span for name in record.editors):
        record.editors = [replace(name, inherited=True, span=None) for name in host.editors]


def _is_findable(record: Reference) -> bool:
    """A name with only a title, or only a year, is a short citation after all."""
    if record.type is None or record.type in UNDIVIDED:  # Some models know no fields.
        return bool(record.year) or not ShortCitation(record.text).was_cited
    has_imprint = record.place or record.publisher
    if record.url or record.doi or (record.year and has_imprint):
        return True
    if not record.year and (host_in(record.text) or ShortCitation(record.text).note):
        return False
    details = record.year, record.container, record.series, record.edition, has_imprint
    return any(details) and bool(record.title or record.container or record.series)
