"""The records of a Doc, kept so that they survive what spaCy does to Docs.

No one place survives everything. A span group's `attrs` come through a DocBin without user data,
and span extensions through `Doc.from_docs`. Where both are gone, the text is read again.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc

from ..errors import AuthxError
from ..export.jsonl import from_json, from_record, to_json
from ..extractor import Extractor
from ..labelled import NAME_LABELS
from ..records import Reference
from ..segmenting.citation import Citation
from .extensions import RECORD, extension_key
from .papers import FIELDS, find_citations


def references(doc: Doc) -> list[Reference]:
    """The references that `author_crf` found in the Doc."""
    if not isinstance(doc, Doc):
        raise AuthxError(
            f"Expected a Doc, not {type(doc).__name__}. Pass it through nlp(...) first."
        )
    if FIELDS in doc.spans and "references" in doc.spans[FIELDS].attrs:
        return list(map(_reference, doc.spans[FIELDS].attrs["references"]))
    records = _extensions(doc)
    extents = sorted(records)
    if all(_lies_within(extents, start, end) for start, end, _ in _annotated(doc)):
        return list(map(_reference, records.values()))
    return _read_again(doc)


def store(doc: Doc, citations: Sequence[Citation], tagged: Sequence[Reference]) -> None:
    records = doc.spans[FIELDS].attrs["references"] = list(map(to_json, tagged))
    for citation, record in zip(citations, records, strict=True):
        doc.user_data[extension_key(RECORD, citation.start, citation.end)] = record


def forget(doc: Doc) -> None:
    """Take away the records of an earlier run."""
    for start, end in _extensions(doc):
        del doc.user_data[extension_key(RECORD, start, end)]


def _reference(record: str | dict) -> Reference:
    """Version 1 stored them as dictionaries."""
    return from_json(record) if isinstance(record, str) else from_record(record, version=1)


def _extensions(doc: Doc) -> dict[tuple[int, int], str]:
    """By their extents. `Span.as_doc` also copies those that lie outside the span."""
    length = doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0
    user_data: dict[Any, Any] = doc.user_data
    return {
        key[2:]: record
        for key, record in user_data.items()
        if isinstance(key, tuple) and key[:2] == ("._.", RECORD)
        if record and key[2] >= 0 and key[3] <= length
    }


def _lies_within(extents: list[tuple[int, int]], start: int, end: int) -> bool:
    """Columns of plain text interleave, so it need not be the nearest extent."""
    before = bisect_right(extents, start, key=lambda extent: extent[0])
    return any(end <= extents[n][1] for n in reversed(range(before)))


def _annotated(doc: Doc) -> set[tuple[int, int, str]]:
    """The names, and the fields if those are still there."""
    names = (entity for entity in doc.ents if entity.label_ in NAME_LABELS)
    spans = (*names, *doc.spans.get(FIELDS, ()))
    return {(span.start_char, span.end_char, span.label_) for span in spans}


def _read_again(doc: Doc) -> list[Reference]:
    """With the packaged model, and only if that agrees with what the Doc shows."""
    shown = _annotated(doc)
    for input in ("auto", "references"):
        extractor = replace(Extractor.load(), input=input)
        [citations] = find_citations([doc], extractor)
        [tagged] = extractor.parse([citations])
        found = {
            (*citation.locate(start, end), label)
            for citation, reference in zip(citations, tagged, strict=True)
            for start, end, label in reference.spans
            if label in NAME_LABELS or FIELDS in doc.spans
        }
        if found == shown:
            return tagged
    raise AuthxError(
        "This Doc has names, but has lost its records. Pass it through nlp(...) again, or keep "
        f'them with Span.as_doc(copy_user_data=True) or Doc.to_json(underscore=["{RECORD}"]).'
    )
