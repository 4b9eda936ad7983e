"""A document's layout and origin, as they travel in a Doc's `user_data`."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
import spacy
import srsly
from spacy import attrs
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from ..errors import AuthxError
from ..extraction.identifying.identifier import identify
from ..plumbing.sketches import sketch_of
from ..readers.document import LINE, Document
from ..readers.text import document_from_text
from ..records.jsonl import paper_from_record, paper_record
from ..records.paper import Paper
from .splitting import text_of

LAYOUT, SOURCE, SHA256 = "spacy_authx.layout", "spacy_authx.source", "spacy_authx.sha256"
UNREAD_PAGES = "spacy_authx.unread_pages"
PAPER, SKETCH = "spacy_authx.paper", "spacy_authx.sketch"
VERSION = 3
# Version 1 was the bytes of this table. Version 2 names its columns, and has no styles.
_LINE_1 = np.dtype(
    [(name, "<i4") for name in ("start", "end", "page")]
    + [(name, "<f4") for name in ("left", "right", "baseline", "size", "page_width", "page_height")]
)


class DocumentInput(bytes):
    """A serialised Doc. A pipeline opens that in its own vocabulary, and at any length."""

    text: str

    @classmethod
    def of(
        cls, document: Document, source: str | None, sha256: str | None, lang: str
    ) -> "DocumentInput":
        columns = {name: document.lines[name].copy() for name in LINE.names or ()}
        styled = np.array(document.styled, np.int32)
        user_data = {
            LAYOUT: {
                "version": VERSION,
                "lines": columns,
                "roles": document.roles,
                "styled": styled,
            },
            SHA256: sha256,
            UNREAD_PAGES: document.unread_pages,
            SKETCH: sketch_of(document.text),
        }
        if paper := identify(document):
            user_data[PAPER] = paper_record(paper)
        if source:
            user_data[SOURCE] = source.encode(errors="replace").decode()
        made = cls(_serialised(document.text, user_data, lang))
        made.text = document.text
        return made

    def __repr__(self) -> str:
        return f"<paper of {len(self.text):,} characters>"

    __str__ = __repr__


def document_of(doc: Doc) -> Document:
    text = text_of(doc)
    if LAYOUT in doc.user_data:
        document = _with_layout(text, doc.user_data[LAYOUT])
        # A Doc that was cut from another, as by `Span.as_doc`, has the layout of the whole.
        if document.lines["end"].max(initial=0) == len(text.rstrip()):
            return document
    return document_from_text(text)


def require_doc(doc: Any) -> None:
    if not isinstance(doc, Doc):
        raise AuthxError(
            f"Expected a Doc, not {type(doc).__name__}. Pass it through nlp(...) first."
        )


def paper_of(doc: Doc) -> Paper | None:
    return paper_from_record(doc.user_data[PAPER]) if PAPER in doc.user_data else None


def require_version(stored: Mapping[str, Any], newest: int, what: str) -> None:
    """Refuse what a later release has stored. What has no version is of version 1."""
    if stored.get("version", 1) > newest:
        raise AuthxError(f"A later release stored this Doc's {what}. Upgrade spacy-authx.")


def _with_layout(text: str, layout: bytes | dict[str, Any]) -> Document:
    if isinstance(layout, bytes):
        table = np.frombuffer(layout, _LINE_1)
        layout = {"lines": {name: table[name] for name in _LINE_1.names or ()}, "roles": None}
    require_version(layout, VERSION, "layout")
    lines = np.zeros(len(layout["lines"]["start"]), LINE)
    for name, column in layout["lines"].items():
        lines[name] = column
    styled = list(map(tuple, layout["styled"].tolist())) if "styled" in layout else []
    return Document(text, lines, roles=layout["roles"], styled=styled)


def _serialised(text: str, user_data: dict[str, Any], lang: str) -> bytes:
    """As `Doc.to_bytes`, without the columns that no tokenizer fills: they take most memory."""
    doc, head = _tokenizer(lang)(text), (attrs.LENGTH, attrs.SPACY, attrs.NORM)
    body: np.ndarray = doc.to_array(list(head))
    norms = [doc.vocab.strings[norm] for norm in np.unique(body[:, -1]).tolist()]
    tokens = {"text": text, "array_head": head, "array_body": body, "strings": norms}
    return srsly.msgpack_dumps(Doc(doc.vocab, user_data=user_data).to_dict() | tokens)


@cache
def _tokenizer(lang: str) -> Tokenizer:
    try:
        nlp = spacy.blank(lang)
    except ImportError as error:
        raise AuthxError(
            f'spaCy has no tokenizer for {lang!r}. Give a code such as "de".'
        ) from error
    # The vocabulary that opens the Doc works out its words' attributes.
    nlp.vocab.lex_attr_getters = {}  # type: ignore[attr-defined]
    return nlp.tokenizer
