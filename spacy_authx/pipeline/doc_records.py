"""The records of a Doc, kept so that they survive what spaCy does to Docs.

No one place survives everything. A span group's `attrs` come through a DocBin without user data,
and span extensions through `Doc.from_docs`. Where both are gone, the text is read again.
"""

import json
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc

from ..errors import BAD_RECORD, AuthxError
from ..extraction.extractor import Extractor
from ..extraction.passage import Passage
from ..records.jsonl import from_record, to_json
from ..records.labels import NAME_LABELS
from ..records.reference import Reference
from .doc_documents import require_doc
from .doc_passages import segmentations
from .extensions import RECORD, extension_key
from .span_keys import FIELDS_KEY

_RECORDS = "spacy_authx.records"  # in the `attrs` of the group of fields


def references(doc: Doc, spans_key: str | None = None) -> list[Reference]:
    """The references that `author_crf` found in the Doc. With several, `spans_key` chooses one."""
    require_doc(doc)
    for key in [spans_key] if spans_key else [FIELDS_KEY, *doc.spans]:
        if (stored := stored_records(doc, key)) is not None:
            return list(map(_reference, stored))
    if spans_key and (keys := [key for key in doc.spans if stored_records(doc, key) is not None]):
        raise AuthxError(f"This Doc has no records under {spans_key!r}, only {', '.join(keys)}.")
    records, shown = _records_in_extensions(doc), _annotated(doc, spans_key or FIELDS_KEY)
    extents = sorted(records)
    if all(_lies_within(extents, start, end) for start, end, _ in shown):
        return list(map(_reference, records.values()))
    return _read_again(doc, shown)


def stored_records(doc: Doc, key: str) -> Sequence[str | dict] | None:
    attrs = doc.spans[key].attrs if key in doc.spans else {}
    # Version 1 had them under "references", as dictionaries.
    return attrs.get(_RECORDS, attrs.get("references") if key == FIELDS_KEY else None)


def store(doc: Doc, key: str, passages: Sequence[Passage], parsed: Sequence[Reference]) -> None:
    records = doc.spans[key].attrs[_RECORDS] = list(map(to_json, parsed))
    for passage, record in zip(passages, records, strict=True):
        doc.user_data[extension_key(RECORD, passage.start, passage.end)] = record


def forget(doc: Doc) -> None:
    """Take away the records of an earlier run."""
    if doc.user_data:
        for start, end in _records_in_extensions(doc):
            del doc.user_data[extension_key(RECORD, start, end)]


def _reference(record: str | dict) -> Reference:
    try:
        return from_record(json.loads(record) if isinstance(record, str) else record)
    except BAD_RECORD as error:
        raise AuthxError(f"This Doc's records cannot be read ({error}).") from None


def _records_in_extensions(doc: Doc) -> dict[tuple[int, int], str]:
    """The records by their extents, without those that `Span.as_doc` copied from outside."""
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


def _annotated(doc: Doc, key: str) -> set[tuple[int, int, str]]:
    """The names, and the fields if those are still there."""
    names = (entity for entity in doc.ents if entity.label_ in NAME_LABELS)
    spans = (*names, *doc.spans.get(key, ()))
    return {(span.start_char, span.end_char, span.label_) for span in spans}


def _read_again(doc: Doc, shown: set[tuple[int, int, str]]) -> list[Reference]:
    """With the packaged model, and only if that agrees with what the Doc shows."""
    extractor = Extractor.load()
    has_fields = any(label not in NAME_LABELS for _, _, label in shown) or FIELDS_KEY in doc.spans
    for input in ("auto", "references", "notes"):
        [again] = extractor.parse(segmentations([doc], extractor.segmenter, input))
        found = {
            (*passage.locate(start, end), label)
            for passage, reference in zip(again.passages, again.references, strict=True)
            for start, end, label in reference.spans
            if label in NAME_LABELS or has_fields
        }
        if found == shown:
            return again.references
    raise AuthxError(
        "This Doc has names, but has lost its records. Pass it through nlp(...) again, or keep "
        f'them with Span.as_doc(copy_user_data=True) or Doc.to_json(underscore=["{RECORD}"]).'
    )
