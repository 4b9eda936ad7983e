"""The references that were found in a Doc, before they are parsed."""

from collections.abc import Sequence

from spacy.tokens import Doc, SpanGroup

from ..extraction.passage import Passage
from ..extraction.segmenting.gathering import Segmentation
from ..extraction.segmenting.repair import Joiner
from ..extraction.segmenting.segmenter import Input, Segmenter
from .doc_documents import document_of, require_version
from .span_keys import REFERENCES_KEY, SECTIONS_KEY
from .splitting import spans_at

VERSION = 2  # Version 1 has no labels.


def find_passages(
    docs: Sequence[Doc], segmenter: Segmenter, input: Input, key: str = REFERENCES_KEY
) -> list[list[Passage]]:
    """Those in the span group or, in a Doc without it, those that the segmenter finds."""
    documents = [document_of(doc) for doc in docs if key not in doc.spans]
    found = iter(segmenter.segment(documents, input))
    return [stored_passages(doc, key) if key in doc.spans else next(found).passages for doc in docs]


def store_segmentation(
    doc: Doc, found: Segmentation, key: str = REFERENCES_KEY, sections_key: str = SECTIONS_KEY
) -> None:
    references = [(passage.start, passage.end, "REFERENCE") for passage in found.passages]
    sections = [(start, end, "REFERENCE_SECTION") for start, end in found.sections]
    spans = spans_at(doc, references + sections)
    rows = [
        (p.text, p.anchors, p.end, p.page, p.origin, p.follows_on, p.label) for p in found.passages
    ]
    doc.spans[sections_key] = spans[len(references) :]
    attrs = {"version": VERSION, "citations": rows}
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans[: len(references)], attrs=attrs)


def stored_passages(doc: Doc, key: str) -> list[Passage]:
    """One for each span of the group, also for those that a user has put there."""
    group, by_place = doc.spans[key], {}
    if "citations" in group.attrs:
        require_version(group.attrs, VERSION, "references")
    for text, anchors, *rest in group.attrs.get("citations", ()):
        passage = Passage(text, list(map(tuple, anchors)), *rest)
        by_place[passage.start, passage.end] = passage
    places = [(span.start_char, span.end_char) for span in group]
    if unknown := [place for place in places if place not in by_place]:
        joiner = Joiner(document_of(doc))
        by_place |= {place: joiner.join_range(*place) for place in unknown}
    return [by_place[place] for place in places if by_place[place].text]
