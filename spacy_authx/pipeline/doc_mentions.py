"""The mentions of a Doc: a span for each, and their records in the group's `attrs`."""

import json
from collections.abc import Sequence

from spacy.tokens import Doc, Span, SpanGroup

from ..errors import AuthxError
from ..plumbing.json_text import json_bytes
from ..records.jsonl import mention_from_record, mention_record
from ..records.mention import Mention
from .doc_documents import require_doc, require_version
from .span_keys import MENTIONS_KEY

VERSION = 1


def mentions(doc: Doc, spans_key: str = MENTIONS_KEY) -> list[Mention]:
    """One for each span of the group. Its `reference` is an index into `references(doc)`."""
    require_doc(doc)
    if has_lost_mentions(doc, spans_key):
        raise AuthxError(
            "This Doc has lost the records of its mentions, as in Doc.from_docs. "
            "Pass it through nlp(...) again."
        )
    attrs = doc.spans[spans_key].attrs if spans_key in doc.spans else {}
    require_version(attrs, VERSION, "mentions")
    return list(map(mention_from_record, json.loads(attrs.get("mentions", "[]"))))


def has_lost_mentions(doc: Doc, key: str = MENTIONS_KEY) -> bool:
    return key in doc.spans and len(doc.spans[key]) > 0 and "mentions" not in doc.spans[key].attrs


def store_mentions(doc: Doc, key: str, found: Sequence[Mention], spans: list[Span]) -> None:
    for mention, span in zip(found, spans, strict=False):
        if mention.reference is not None:
            span.id_ = str(mention.reference)
    attrs = {"version": VERSION, "mentions": json_bytes(list(map(mention_record, found))).decode()}
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs=attrs)
