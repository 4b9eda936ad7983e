"""A paper's layout, and the references found in it, as they travel in a Doc."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import spacy
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc, SpanGroup

from ..errors import AuthxError
from ..extractor import Extractor
from ..reading.paper import LINE, Paper
from ..reading.text import paper_from_text
from ..segmenting.citation import Citation
from ..segmenting.gathering import Segmentation
from ..segmenting.repair import Joiner
from .tokens import spans_at, text_of

LAYOUT, SOURCE, SHA256 = "spacy_authx.layout", "spacy_authx.source", "spacy_authx.sha256"
UNREAD_PAGES = "spacy_authx.unread_pages"
REFERENCES, SECTIONS, FIELDS = "references", "reference_sections", "reference_fields"


class PaperInput(bytes):
    """A serialised Doc. A pipeline opens that in its own vocabulary, and at any length."""

    text: str

    @classmethod
    def of(cls, paper: Paper, source: str, sha256: str | None, lang: str) -> "PaperInput":
        doc = _tokenizer(lang)(paper.text)
        doc.user_data |= {
            LAYOUT: paper.lines.tobytes(),
            SOURCE: source.encode(errors="replace").decode(),
            SHA256: sha256,
            UNREAD_PAGES: paper.unread_pages,
        }
        made = cls(doc.to_bytes())
        made.text = paper.text
        return made

    def __repr__(self) -> str:
        return f"<paper of {len(self.text):,} characters>"


@cache
def _tokenizer(lang: str) -> Tokenizer:
    try:
        return spacy.blank(lang).tokenizer
    except ImportError as error:
        raise AuthxError(
            f'spaCy has no tokenizer for {lang!r}. Give a code such as "de".'
        ) from error


def paper_of(doc: Doc) -> Paper:
    text = text_of(doc)
    if LAYOUT in doc.user_data:
        lines = np.frombuffer(doc.user_data[LAYOUT], LINE)
        if lines["end"].max(initial=0) == len(text.rstrip()):  # Else it is a copy of a part.
            return Paper(text, lines)
    return paper_from_text(text)


def find_citations(docs: Sequence[Doc], extractor: Extractor) -> list[list[Citation]]:
    """Those in doc.spans["references"] or, without that group, those that the segmenter finds."""
    papers = [paper_of(doc) for doc in docs if REFERENCES not in doc.spans]
    found = iter(extractor.segmenter.segment(papers, extractor.input))
    return [
        stored_citations(doc) if REFERENCES in doc.spans else next(found).citations for doc in docs
    ]


def store_segmentation(doc: Doc, found: Segmentation) -> None:
    references = [(citation.start, citation.end, "REFERENCE") for citation in found.citations]
    sections = [(start, end, "REFERENCE_SECTION") for start, end in found.sections]
    spans = spans_at(doc, references + sections)
    attrs = {
        "citations": [
            (c.text, c.anchors, c.end, c.page, c.origin, c.follows_on) for c in found.citations
        ]
    }
    doc.spans[SECTIONS] = spans[len(references) :]
    doc.spans[REFERENCES] = SpanGroup(
        doc, name=REFERENCES, spans=spans[: len(references)], attrs=attrs
    )


def stored_citations(doc: Doc) -> list[Citation]:
    """One for each span of doc.spans["references"], also for those that a user has put there."""
    group = doc.spans[REFERENCES]
    known = (
        Citation(text, list(map(tuple, anchors)), *rest)
        for text, anchors, *rest in group.attrs.get("citations", ())
    )
    by_place = {(citation.start, citation.end): citation for citation in known}
    places = [(span.start_char, span.end_char) for span in group]
    if any(place not in by_place for place in places):
        joiner = Joiner(paper_of(doc))
        by_place = {place: by_place.get(place) or joiner.cite_range(*place) for place in places}
    return [by_place[place] for place in places if by_place[place].text]
