"""An inline markup that is quick to write. docs/contributing.md describes it.

<r book><a>{Ost}, Eva</> (<y>1990</>): <t>Stadt und Land</>. <pl>Kiel</>.</r>
"""

import re
from typing import Any

from scripts.corpora.wild import Item
from spacy_authx.records.reference import WORK_TYPES

_NAMES = {"a": "AUTHOR", "e": "EDITOR", "tr": "TRANSLATOR", "ca": "CONTAINER_AUTHOR"}
_LABELS = _NAMES | {
    "rep": "REPEAT", "y": "YEAR", "d": "DATE", "oy": "ORIGINAL_YEAR", "t": "TITLE",
    "c": "CONTAINER", "se": "SERIES", "sn": "SERIES_NUMBER", "ed": "EDITION", "v": "VOLUME",
    "i": "ISSUE", "p": "PAGES", "loc": "LOCATOR", "pub": "PUBLISHER", "pl": "PLACE", "g": "GENRE",
    "doi": "DOI", "url": "URL", "arxiv": "ARXIV", "isbn": "ISBN", "pmid": "PMID",
    "acc": "ACCESSED", "n": "NOTE",
}  # fmt: skip
_DOUBTS = {tag: label.lower() + "s" * (tag in _NAMES) for tag, label in _LABELS.items()}
_DOUBTS |= {"r": "citation", "type": "type"}
_TAG = re.compile(rf"<(r [a-z ?-]+|s|/[rs]?|{'|'.join(_LABELS)})>")
_BRACED = re.compile(r"\{\{(?P<SUFFIX>[^{}]+)\}\}|\{(?P<FAMILY>[^{}]+)\}|(?P<GIVEN>[^{}]+)")
_WORDS = re.compile(r"\w(?:.*\w)?\.?")


def parse_markup(markup: str) -> Item:
    """Raises a ValueError that says what is wrong."""
    text, citations, citation, field = "", [], None, None
    pieces = [*_TAG.split(markup), ""]
    for piece, tag in zip(pieces[::2], pieces[1::2], strict=True):
        start = len(text)
        if field in _NAMES.values():
            piece, parts = _name_parts(piece, start)
            citation["spans"] += parts
        text += piece
        if field:
            if tag != "/" or not piece.strip():
                raise ValueError(f"{field} is empty, or is not closed with </>")
            citation["spans"].append([start, len(text), field])
            field = None
        elif citation and tag in _LABELS:
            field = _LABELS[tag]
        elif citation and tag in ("/r", "/s"):
            citation["spans"].sort(key=lambda span: (span[0], -span[1]))
            citations.append(citation | {"end": len(text)})
            citation = None
        elif not citation and tag.partition(" ")[0] in ("r", "s"):
            citation = {"start": len(text), **_kind(tag), "spans": []}
        elif tag or citation:
            raise ValueError(f"<{tag}> is out of place" if tag else "a citation is not closed")
    return {"text": text, "citations": citations}


def _kind(tag: str) -> dict[str, Any]:
    if tag == "s":
        return {"short": True}
    _, work_type, *doubts = tag.split()
    if work_type not in WORK_TYPES or not {doubt[1:] for doubt in doubts} <= set(_DOUBTS):
        raise ValueError(f"<{tag}> has an unknown type or doubt")
    unsure = [_DOUBTS[doubt[1:]] for doubt in doubts]
    return {"type": work_type} | ({"unsure": unsure} if unsure else {})


def _name_parts(markup: str, origin: int) -> tuple[str, list[list]]:
    """Braces mark the family name, and double ones a suffix. A body has none."""
    if "{" not in markup:
        return markup, []
    name, parts = "", []
    for found in _BRACED.finditer(markup):
        printed = found[found.lastgroup]
        if words := _WORDS.search(printed):
            start = origin + len(name)
            parts.append([start + words.start(), start + words.end(), found.lastgroup])
        name += printed
    return name, parts
