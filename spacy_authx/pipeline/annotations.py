"""Write references and mentions to a Doc."""

from typing import Any

from spacy.tokens import Doc, Span

from ..extraction.resolving.resolver import Extraction
from ..records.labels import MINOR_ROLE_LABELS, NAME_LABELS
from . import doc_records
from .doc_mentions import store_mentions
from .extensions import NAME_EXTENSIONS, extension_key
from .span_keys import FIELDS_KEY, MENTIONS_KEY
from .splitting import Range, spans_at


def annotate(
    doc: Doc, found: Extraction, key: str = FIELDS_KEY, mentions_key: str = MENTIONS_KEY
) -> None:
    passages, tagged = found.passages, found.references
    doc_records.forget(doc)
    names: list[tuple[Range, tuple[Any, ...]]] = []
    fields: list[Range] = []
    for passage, reference in zip(passages, tagged, strict=True):
        values = {
            name.span: (name.family, name.given, role, name.confidence)
            for role, group in reference.roles()
            for name in group
        }
        for start, end, label in reference.spans:
            placed = (*passage.locate(start, end), label)
            if label not in NAME_LABELS:
                fields.append(placed)
                if label in MINOR_ROLE_LABELS and (start, end) in values:
                    _set_name_extensions(doc, placed, values[start, end])
            elif (start, end) in values:
                names.append((placed, values[start, end]))
    # Where columns of plain text interleave, a name that runs over two lines may hold another.
    names.sort(key=lambda placed: placed[0])
    entities, reach = [], 0
    for (start, end, label), extensions in names:
        if start >= reach:
            entities.append((start, end, label))
            reach = end
            _set_name_extensions(doc, entities[-1], extensions)
    # A record is an extension of its reference's span, which must begin and end with a token.
    edges = [edge for passage in passages for edge in (passage.start, passage.end)]
    cited = [
        (*mention.span, "FULL" if mention.full else "SHORT")
        for mention in found.mentions
        if mention.span
    ]
    # In one call, since splitting tokens would leave the spans of an earlier call out of place.
    spans = spans_at(doc, entities + fields + cited, edges)
    n_parsed = len(entities) + len(fields)
    _add_entities(doc, spans[: len(entities)])
    doc.spans[key] = spans[len(entities) : n_parsed]
    store_mentions(doc, mentions_key, found.mentions, spans[n_parsed:])
    doc_records.store(doc, key, passages, tagged)


def _set_name_extensions(doc: Doc, name: Range, values: tuple[Any, ...]) -> None:
    for extension, value in zip(NAME_EXTENSIONS, values, strict=True):
        doc.user_data[extension_key(extension, name[0], name[1])] = value


def _add_entities(doc: Doc, entities: list[Span]) -> None:
    """An older entity that overlaps one of ours goes whole; spaCy would leave its ends behind."""
    leftovers = []
    if older := doc.ents:
        taken = {token for span in entities for token in range(span.start, span.end)}
        overlapped = (
            range(e.start, e.end) for e in older if not taken.isdisjoint(range(e.start, e.end))
        )
        leftovers = [doc[t : t + 1] for tokens in overlapped for t in tokens if t not in taken]
    doc.set_ents(entities, outside=leftovers, default="unmodified")
