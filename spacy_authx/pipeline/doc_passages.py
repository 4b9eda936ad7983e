"""The references and notes that were found in a Doc, before they are parsed."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from spacy.tokens import Doc, SpanGroup

from ..extraction.passage import Passage
from ..extraction.segmenting.gathering import Segmentation, lines_outside
from ..extraction.segmenting.repair import Joiner
from ..extraction.segmenting.segmenter import Input, Segmenter
from ..extraction.tagging.large import LargeEncoder
from .doc_documents import document_of, require_version
from .span_keys import REFERENCES_KEY, SECTIONS_KEY
from .splitting import spans_at

VERSION = 3  # Version 1 has no labels, and version 2 no notes.
_as_row = attrgetter("text", "anchors", "end", "page", "origin", "note", "label")


def segmentations(
    docs: Sequence[Doc],
    segmenter: Segmenter,
    input: Input,
    key: str = REFERENCES_KEY,
    large: LargeEncoder | None = None,
) -> list[Segmentation]:
    """For each Doc, what its span group holds. A Doc without that group is segmented now."""
    documents = [document_of(doc) for doc in docs if key not in doc.spans]
    found = iter(segmenter.segment(documents, input, large))
    return [_stored(doc, key) if key in doc.spans else next(found) for doc in docs]


def store_segmentation(
    doc: Doc, found: Segmentation, key: str = REFERENCES_KEY, sections_key: str = SECTIONS_KEY
) -> None:
    references = [(passage.start, passage.end, "REFERENCE") for passage in found.passages]
    sections = [(start, end, "REFERENCE_SECTION") for start, end in found.sections]
    spans = spans_at(doc, references + sections)
    attrs = {
        "version": VERSION,
        "citations": list(map(_as_row, found.passages)),
        "notes": list(map(_as_row, found.notes)),
        "short": list(map(_as_row, found.short)),
        "prose": found.prose,
    }
    doc.spans[sections_key] = spans[len(references) :]
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans[: len(references)], attrs=attrs)


def set_aside(doc: Doc, key: str, repeats: Sequence[Passage]) -> None:
    """Take repeated citations out of the group, so that it has one span for each record."""
    group, places = doc.spans[key], {(passage.start, passage.end) for passage in repeats}
    spans = [span for span in group if (span.start_char, span.end_char) not in places]
    attrs = {**group.attrs, "repeats": sorted(places)}
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs=attrs)


def stored_passages(doc: Doc, key: str) -> list[Passage]:
    """One for each span of the group, also for those that a user has put there."""
    group = doc.spans[key]
    if "citations" in group.attrs:
        require_version(group.attrs, VERSION, "references")
    stored = _passages(group.attrs.get("citations", ()))
    by_place = {(passage.start, passage.end): passage for passage in stored}
    places = [(span.start_char, span.end_char) for span in group]
    repeats = by_place.keys() & map(tuple, group.attrs.get("repeats", ()))  # See `set_aside`.
    places += sorted(repeats - set(places))
    if unknown := [place for place in places if place not in by_place]:
        joiner = Joiner(document_of(doc))
        by_place |= {place: joiner.join_range(*place) for place in unknown}
    return [by_place[place] for place in places if by_place[place].text]


def _stored(doc: Doc, key: str) -> Segmentation:
    found, attrs = Segmentation(passages=stored_passages(doc, key)), doc.spans[key].attrs
    found.notes, found.short = _passages(attrs.get("notes", ())), _passages(attrs.get("short", ()))
    if found.notes or attrs.get("prose", found.passages):
        found.document = document_of(doc)
        if "prose" in attrs:
            found.prose = [(start, end) for start, end in attrs["prose"]]
        else:
            found.prose = lines_outside(found.document, found.passages)
    return found


def _passages(rows: Iterable[Sequence[Any]]) -> list[Passage]:
    passages = [Passage(text, list(map(tuple, anchors)), *rest) for text, anchors, *rest in rows]
    for passage in passages:
        if isinstance(passage.note, bool):  # Before version 3, a flag stood in this place.
            passage.note = None
    return passages
